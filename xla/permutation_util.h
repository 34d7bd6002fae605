// Permutations, written as lists that hold each of 0, 1, ..., n - 1 once:
//
//   std::vector<int64_t> nchw = {8, 3, 480, 640};
//   std::vector<int64_t> nhwc = Permute(nchw, {0, 2, 3, 1});
//
// Apart from the two predicates, these functions abort on any other list.

#ifndef XLA_PERMUTATION_UTIL_H_
#define XLA_PERMUTATION_UTIL_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"

namespace xla {
namespace internal {

// Aborts in the name of `caller` unless `permutation` permutes `size` items.
void CheckPermutation(const char* caller, absl::Span<const int64_t> permutation,
                      size_t size);

}  // namespace internal

bool IsPermutation(absl::Span<const int64_t> permutation);
template <typename Container = std::vector<int64_t>>
bool IsIdentityPermutation(const Container& permutation) {
  int64_t expected = 0;
  for (const int64_t entry : permutation) {
    if (entry != expected++) return false;
  }
  return true;
}

// Moves one item to another position, and shifts those between by one.
void MoveSingleElement(absl::Span<int64_t> items, int64_t from, int64_t to);

// The permutation that undoes `permutation`: {1, 2, 0} for {2, 0, 1}.
template <typename Container = std::vector<int64_t>>
Container InversePermutation(absl::Span<const int64_t> permutation) {
  internal::CheckPermutation("InversePermutation", permutation,
                             permutation.size());
  Container inverse(permutation.size());
  int64_t position = 0;
  for (const int64_t entry : permutation) inverse[entry] = position++;
  return inverse;
}

// Gathers: {a, b, c} under {2, 0, 1} is {c, a, b}.
template <typename Container>
std::vector<typename Container::value_type> Permute(
    const Container& items, absl::Span<const int64_t> permutation) {
  internal::CheckPermutation("Permute", permutation, items.size());
  std::vector<typename Container::value_type> permuted;
  permuted.reserve(permutation.size());
  for (const int64_t source : permutation) {
    permuted.push_back(items.begin()[source]);
  }
  return permuted;
}

// The one permutation that has the effect of `first` and then `second`.
template <typename Container = std::vector<int64_t>>
Container ComposePermutations(absl::Span<const int64_t> first,
                              absl::Span<const int64_t> second) {
  const std::vector<int64_t> composed = Permute(first, second);
  return Container(composed.begin(), composed.end());
}

// Scatters: {a, b, c} under {2, 0, 1} is {b, c, a}.
template <typename Container>
std::vector<typename Container::value_type> PermuteInverse(
    const Container& items, absl::Span<const int64_t> permutation) {
  return Permute(items, InversePermutation(permutation));
}

}  // namespace xla

#endif  // XLA_PERMUTATION_UTIL_H_
