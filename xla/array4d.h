// An Array of rank 4, as convolutions take it. Its dimensions are planes (P,
// n1), depth (Z, n2), height (Y, n3) and width (X, n4):
//
//   Array4D<float> images(/*planes=*/8, /*depth=*/3, /*height=*/2, 2);
//   images.FillWithYX({{1, 2}, {3, 4}});
//   images(7, 2, 1, 0);  // 3
//
// xla/array.h has most of the methods.

#ifndef XLA_ARRAY4D_H_
#define XLA_ARRAY4D_H_

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "absl/types/span.h"
#include "xla/array.h"    // IWYU pragma: export
#include "xla/array2d.h"  // IWYU pragma: export
#include "xla/base/logging.h"
#include "xla/util_index.h"

namespace xla {

template <typename T>
class Array4D : public Array<T> {
  template <typename U>
  using Lists = std::initializer_list<
      std::initializer_list<std::initializer_list<std::initializer_list<U>>>>;

 public:
  Array4D() : Array4D(0, 0, 0, 0) {}
  Array4D(int64_t planes, int64_t depth, int64_t height, int64_t width)
      : Array<T>(DimensionVector{planes, depth, height, width}) {}
  Array4D(int64_t planes, int64_t depth, int64_t height, int64_t width, T value)
      : Array<T>(DimensionVector{planes, depth, height, width}, value) {}
  // `cells` has one value for each cell, in row-major order.
  template <typename Container = std::initializer_list<T>,
            typename = decltype(std::begin(std::declval<const Container&>()))>
  Array4D(int64_t planes, int64_t depth, int64_t height, int64_t width,
          const Container& cells)
      : Array4D(planes, depth, height, width) {
    this->SetValues(cells);
  }
  Array4D(Lists<T> planes) : Array<T>(planes) {}
  // Spelled out, since clang 14 cannot deduce U through an alias.
  template <typename U, internal::IfFloatsFor<T, U> = 0>
  Array4D(std::initializer_list<std::initializer_list<
              std::initializer_list<std::initializer_list<U>>>>
              planes)
      : Array<T>(planes) {}

  int64_t planes() const { return this->dim(0); }
  int64_t depth() const { return this->dim(1); }
  int64_t height() const { return this->dim(2); }
  int64_t width() const { return this->dim(3); }
  int64_t n1() const { return planes(); }
  int64_t n2() const { return depth(); }
  int64_t n3() const { return height(); }
  int64_t n4() const { return width(); }

  // `matrix` spans the two named dimensions and repeats along the others.
  void FillWithPZ(const Array2D<T>& matrix) { Repeat(matrix, 0); }
  void FillWithZY(const Array2D<T>& matrix) { Repeat(matrix, 1); }
  void FillWithYX(const Array2D<T>& matrix) { Repeat(matrix, 2); }

  // Fills the Y by X matrices with 0, 1, 2, ... in turn.
  void FillWithMinorDimNum() {
    this->Each([&](absl::Span<const int64_t> index, T* cell) {
      *cell = static_cast<T>(index[0] * depth() + index[1]);
    });
  }

 private:
  void Repeat(const Array2D<T>& matrix, int first) {
    CHECK(matrix.dimensions() == this->dimensions().subspan(first, 2))
        << "Array4D::FillWith: the matrix is " << matrix.height() << " by "
        << matrix.width() << ", not " << this->dim(first) << " by "
        << this->dim(first + 1);
    this->Each([&](absl::Span<const int64_t> index, T* cell) {
      *cell = matrix(index.subspan(first, 2));
    });
  }
};

}  // namespace xla

#endif  // XLA_ARRAY4D_H_
