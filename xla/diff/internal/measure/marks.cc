#include "xla/diff/internal/measure/marks.h"

#include <algorithm>

#include "absl/numeric/bits.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal::diffing {
namespace {

// The bits of its word that lie before `position`.
uint64_t Before(int64_t position) {
  return (uint64_t{1} << (position % 64)) - 1;
}

}  // namespace

void Marks::Set(int64_t position, const uint8_t* flags, int64_t count) {
  // In a product with this, the low bits of eight bytes meet in the top byte.
  constexpr uint64_t kGather = 0x0102040810204080;
  for (int64_t i = 0; i < count;) {
    const int64_t at = position + i;
    if (at % 8 == 0 && i + 8 <= count) {
      const auto eight =
          LoadUnaligned<uint64_t>(reinterpret_cast<const char*>(flags + i));
      words_[at / 64] |= (eight * kGather >> 56) << (at % 64);
      i += 8;
    } else {
      words_[at / 64] |= uint64_t{flags[i++]} << (at % 64);
    }
  }
}

int64_t Marks::Count(int64_t begin, int64_t end) const {
  if (end == begin + 1) return (*this)[begin];
  int64_t count = absl::popcount(words_[end / 64] & Before(end)) -
                  absl::popcount(words_[begin / 64] & Before(begin));
  for (int64_t w = begin / 64; w < end / 64; ++w) {
    if (words_[w] != 0) count += absl::popcount(words_[w]);
  }
  return count;
}

int64_t Marks::Find(int64_t begin, int64_t end) const {
  if (begin >= end) return end;
  int64_t w = begin / 64;
  uint64_t word = words_[w] & ~Before(begin);
  while (word == 0 && w < end / 64) word = words_[++w];
  return word == 0 ? end : std::min(end, 64 * w + absl::countr_zero(word));
}

}  // namespace xla::internal::diffing
