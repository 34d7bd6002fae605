// Reads the nested braces from which arrays and literals are made, as in
// {{1, 2}, {3, 4}}.

#ifndef XLA_SHAPE_NESTED_LIST_H_
#define XLA_SHAPE_NESTED_LIST_H_

#include <cstdint>
#include <initializer_list>

#include "xla/base/logging.h"
#include "xla/util_index.h"

namespace xla::internal {

// A braced list of T that is nested kRank deep.
template <typename T, int kRank>
struct NestedList {
  using Inner = NestedList<T, kRank - 1>;
  using Type = std::initializer_list<typename Inner::Type>;

  // Judged by the first list of each level.
  static DimensionVector Dimensions(Type list) {
    DimensionVector dimensions(kRank, 0);
    Measure(list, dimensions.data());
    return dimensions;
  }
  static void Measure(Type list, int64_t* dimensions) {
    *dimensions = list.size();
    if (list.size() != 0) Inner::Measure(*list.begin(), dimensions + 1);
  }

  // Writes the values in row-major order. Aborts on a ragged list.
  template <typename Cell>
  static void Flatten(Type list, const int64_t* dimensions, Cell*& out) {
    CHECK_EQ(static_cast<int64_t>(list.size()), *dimensions)
        << "the nested lists of an array differ in length";
    for (const auto& inner : list) Inner::Flatten(inner, dimensions + 1, out);
  }
};

template <typename T>
struct NestedList<T, 0> {
  using Type = T;

  static void Measure(const T&, int64_t*) {}
  template <typename Cell>
  static void Flatten(const T& value, const int64_t*, Cell*& out) {
    *out++ = static_cast<Cell>(value);
  }
};

}  // namespace xla::internal

#endif  // XLA_SHAPE_NESTED_LIST_H_
