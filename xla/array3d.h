// An Array of rank 3:
//
//   Array3D<int> cube(2, 3, 4, /*value=*/7);
//   cube(1, 2, 3);  // 7
//
// xla/array.h has most of the methods.

#ifndef XLA_ARRAY3D_H_
#define XLA_ARRAY3D_H_

#include <cstdint>
#include <initializer_list>

#include "xla/array.h"  // IWYU pragma: export
#include "xla/util_index.h"

namespace xla {

template <typename T>
class Array3D : public Array<T> {
  template <typename U>
  using Lists =
      std::initializer_list<std::initializer_list<std::initializer_list<U>>>;

 public:
  Array3D() : Array3D(0, 0, 0) {}
  Array3D(int64_t n1, int64_t n2, int64_t n3)
      : Array<T>(DimensionVector{n1, n2, n3}) {}
  Array3D(int64_t n1, int64_t n2, int64_t n3, T value)
      : Array<T>(DimensionVector{n1, n2, n3}, value) {}
  Array3D(Lists<T> planes) : Array<T>(planes) {}
  // Spelled out, since clang 14 cannot deduce U through an alias.
  template <typename U, internal::IfFloatsFor<T, U> = 0>
  Array3D(std::initializer_list<std::initializer_list<std::initializer_list<U>>>
              planes)
      : Array<T>(planes) {}

  int64_t n1() const { return this->dim(0); }
  int64_t n2() const { return this->dim(1); }
  int64_t n3() const { return this->dim(2); }
};

}  // namespace xla

#endif  // XLA_ARRAY3D_H_
