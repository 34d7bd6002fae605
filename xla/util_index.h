// Lists of dimensions and indices. Part of xla/util.h.

#ifndef XLA_UTIL_INDEX_H_
#define XLA_UTIL_INDEX_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"

namespace xla {

// Shapes and indices up to this rank stay off the heap.
constexpr int InlineRank() { return 6; }

// One number for each dimension of an array.
using DimensionVector = absl::InlinedVector<int64_t, InlineRank()>;

using Vector2 = std::array<int64_t, 2>;
using Vector3 = std::array<int64_t, 3>;

// 1 for an empty list. Aborts on overflow.
int64_t Product(absl::Span<const int64_t> factors);

// {a[0] * b[0], a[1] * b[1], ...} for two lists of one length.
std::vector<int64_t> ElemwiseProduct(absl::Span<const int64_t> a,
                                     absl::Span<const int64_t> b);

// The row-major index of element `n` among `bounds`: {1, 2} for 5 in {2, 3}.
std::vector<int64_t> ToMixedRadix(int64_t n, absl::Span<const int64_t> bounds);
template <typename Container>
Container ToMixedRadix(int64_t n, absl::Span<const int64_t> bounds) {
  const std::vector<int64_t> digits = ToMixedRadix(n, bounds);
  return Container(digits.begin(), digits.end());
}

// Cuts two lists of equal product into the shortest runs of equal product,
// which are the groups of dimensions that a reshape regroups. Returns the cuts
// as positions in `a` and `b`, both ends included:
//
//   CommonFactors({2, 3, 5}, {6, 5}) == {{0, 0}, {2, 1}, {3, 2}}
//
// If the product is zero, all from the first regrouping on is one run.
absl::InlinedVector<std::pair<int64_t, int64_t>, 8> CommonFactors(
    absl::Span<const int64_t> a, absl::Span<const int64_t> b);

// The dimensions below `rank` that are in neither list, in ascending order.
DimensionVector GetNonContractingDims(int64_t rank,
                                      absl::Span<const int64_t> contracting,
                                      absl::Span<const int64_t> batch);

// True for {3, 1, 2}, false for {1, 3}. The numbers must all differ.
bool DistinctNumbersAreConsecutiveIfSorted(absl::Span<const int64_t> numbers);

// Where `value` first occurs, or the container's size.
template <typename Container, typename Value>
int64_t FindIndex(const Container& container, const Value& value) {
  return std::distance(container.begin(),
                       std::find(container.begin(), container.end(), value));
}
template <typename Container>
int64_t PositionInContainer(const Container& container, int64_t value) {
  return FindIndex(container, value);
}

template <typename Container, typename Value>
void InsertAt(Container* container, int64_t index, Value&& value) {
  container->insert(std::next(container->begin(), index),
                    std::forward<Value>(value));
}
template <typename Container>
void EraseAt(Container* container, int64_t index) {
  container->erase(std::next(container->begin(), index));
}

// A copy of `container` without the elements at `sorted_positions`.
template <typename Container>
Container RemoveElements(absl::Span<const int64_t> sorted_positions,
                         const Container& container) {
  Container kept;
  int64_t position = 0;
  for (const auto& element : container) {
    if (!std::binary_search(sorted_positions.begin(), sorted_positions.end(),
                            position++)) {
      kept.push_back(element);
    }
  }
  return kept;
}

template <typename Container, typename T = typename Container::value_type>
bool ContainersEqual(const Container& container,
                     std::initializer_list<T> elements) {
  return std::equal(container.begin(), container.end(), elements.begin(),
                    elements.end());
}

template <typename T>
std::vector<T> SpanToVector(absl::Span<const T> elements) {
  return {elements.begin(), elements.end()};
}
template <typename T, size_t N>
std::vector<T> InlinedVectorToVector(
    const absl::InlinedVector<T, N>& elements) {
  return {elements.begin(), elements.end()};
}

}  // namespace xla

#endif  // XLA_UTIL_INDEX_H_
