#include "xla/permutation_util.h"

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"

namespace xla {

void internal::CheckPermutation(const char* caller,
                                absl::Span<const int64_t> permutation,
                                size_t size) {
  CHECK(permutation.size() == size && IsPermutation(permutation))
      << caller << ": {" << absl::StrJoin(permutation, ",")
      << "} is not a permutation of " << size << " items";
}

bool IsPermutation(absl::Span<const int64_t> permutation) {
  constexpr size_t kWordBits = 64;
  absl::InlinedVector<uint64_t, 1> seen(permutation.size() / kWordBits + 1);
  // A negative entry wraps to a large one.
  for (const uint64_t entry : permutation) {
    if (entry >= permutation.size()) return false;
    uint64_t& word = seen[entry / kWordBits];
    const uint64_t bit = uint64_t{1} << (entry % kWordBits);
    if ((word & bit) != 0) return false;
    word |= bit;
  }
  return true;
}

bool IsIdentityPermutation(absl::Span<const int64_t> permutation) {
  int64_t expected = 0;
  for (const int64_t entry : permutation) {
    if (entry != expected++) return false;
  }
  return true;
}

std::vector<int64_t> InversePermutation(absl::Span<const int64_t> permutation) {
  internal::CheckPermutation("InversePermutation", permutation,
                             permutation.size());
  std::vector<int64_t> inverse(permutation.size());
  int64_t position = 0;
  for (const int64_t entry : permutation) inverse[entry] = position++;
  return inverse;
}

std::vector<int64_t> ComposePermutations(absl::Span<const int64_t> first,
                                         absl::Span<const int64_t> second) {
  return Permute(first, second);
}

}  // namespace xla
