// An Array of rank 2, whose dimensions are height (n1) and width (n2):
//
//   Array2D<float> matrix = {{1, 2, 3}, {4, 5, 6}};
//   matrix.width();  // 3
//
// xla/array.h has most of the methods.

#ifndef XLA_ARRAY2D_H_
#define XLA_ARRAY2D_H_

#include <cstdint>
#include <initializer_list>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "xla/array.h"  // IWYU pragma: export
#include "xla/util_index.h"
#include "xla/util_math.h"

namespace xla {

template <typename T>
class Array2D : public Array<T> {
  template <typename U>
  using Lists = std::initializer_list<std::initializer_list<U>>;

 public:
  Array2D() : Array2D(0, 0) {}
  Array2D(int64_t height, int64_t width)
      : Array<T>(DimensionVector{height, width}) {}
  Array2D(int64_t height, int64_t width, T value)
      : Array<T>(DimensionVector{height, width}, value) {}
  Array2D(Lists<T> rows) : Array<T>(rows) {}
  // Spelled out, since clang 14 cannot deduce U through an alias.
  template <typename U, internal::IfFloatsFor<T, U> = 0>
  Array2D(std::initializer_list<std::initializer_list<U>> rows)
      : Array<T>(rows) {}

  int64_t height() const { return this->dim(0); }
  int64_t width() const { return this->dim(1); }
  int64_t n1() const { return height(); }
  int64_t n2() const { return width(); }

  // Visits each cell with its row and column, row by row.
  void Each(absl::FunctionRef<void(int64_t, int64_t, T*)> visit) {
    Array<T>::Each([&](absl::Span<const int64_t> index, T* cell) {
      visit(index[0], index[1], cell);
    });
  }

  // Gives each cell `offset` plus a number with the column in its low bits and
  // the row above them.
  void FillUnique(T offset = 0) {
    const int column_bits = Log2Ceiling(static_cast<uint64_t>(width()));
    Each([&](int64_t row, int64_t column, T* cell) {
      *cell = static_cast<T>((row << column_bits) + column + offset);
    });
  }
};

// Evenly spaced values in row-major order, of which the last is exactly `to`.
template <typename T = float>
std::unique_ptr<Array2D<T>> MakeLinspaceArray2D(double from, double to,
                                                int64_t height, int64_t width) {
  auto array = std::make_unique<Array2D<T>>(height, width);
  const int64_t last = array->num_elements() - 1;
  const double step = last > 0 ? (to - from) / static_cast<double>(last) : 0;
  for (int64_t i = 0; i <= last; ++i) {
    array->data()[i] =
        static_cast<T>(i == last ? to : from + static_cast<double>(i) * step);
  }
  return array;
}

}  // namespace xla

#endif  // XLA_ARRAY2D_H_
