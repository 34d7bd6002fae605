#include "xla/permutation_util.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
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

void MoveSingleElement(absl::Span<int64_t> items, int64_t from, int64_t to) {
  CHECK(std::min(from, to) >= 0 &&
        std::max(from, to) < static_cast<int64_t>(items.size()))
      << "MoveSingleElement: from " << from << " to " << to << " among "
      << items.size() << " items";
  for (const int64_t step = from < to ? 1 : -1; from != to; from += step) {
    std::swap(items[from], items[from + step]);
  }
}

}  // namespace xla
