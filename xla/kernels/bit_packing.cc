#include "xla/kernels/bit_packing.h"

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "xla/base/logging.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {
namespace {

// The low `bits` of each lane of a word, for lanes of `lane_bits`.
constexpr uint64_t LowBitsOfLanes(int bits, int lane_bits) {
  return ~uint64_t{0} / ((uint64_t{1} << lane_bits) - 1) *
         ((uint64_t{1} << bits) - 1);
}

// Packs eight bytes by joining neighbouring lanes three times.
template <int kBits>
uint64_t PackEight(uint64_t word) {
  word &= LowBitsOfLanes(kBits, 8);
  word = (word | word >> (8 - kBits)) & LowBitsOfLanes(2 * kBits, 16);
  word = (word | word >> (16 - 2 * kBits)) & LowBitsOfLanes(4 * kBits, 32);
  return word | word >> (32 - 4 * kBits);
}

template <int kBits>
uint64_t UnpackEight(uint64_t word) {
  word = (word | word << (32 - 4 * kBits)) & LowBitsOfLanes(4 * kBits, 32);
  word = (word | word << (16 - 2 * kBits)) & LowBitsOfLanes(2 * kBits, 16);
  return (word | word << (8 - kBits)) & LowBitsOfLanes(kBits, 8);
}

// Eight elements fill kBits bytes.
template <int kBits>
void Pack(const char* in, char* out, int64_t count) {
  const int64_t groups = count / 8;
  for (int64_t i = 0; i < groups; ++i) {
    const uint64_t packed = PackEight<kBits>(LoadUnaligned<uint64_t>(in, i));
    StoreUnaligned(static_cast<UnsignedOfSize<kBits>>(packed), out, i);
  }
  if (count % 8 == 0) return;
  uint64_t last = 0;
  std::memcpy(&last, in + groups * 8, count % 8);
  last = PackEight<kBits>(last);
  std::memcpy(out + groups * kBits, &last, PackedSize(kBits, count % 8));
}

template <int kBits>
void Unpack(const char* in, char* out, int64_t count) {
  const int64_t groups = count / 8;
  for (int64_t i = 0; i < groups; ++i) {
    StoreUnaligned(
        UnpackEight<kBits>(LoadUnaligned<UnsignedOfSize<kBits>>(in, i)), out,
        i);
  }
  if (count % 8 == 0) return;
  uint64_t last = 0;
  std::memcpy(&last, in + groups * kBits, PackedSize(kBits, count % 8));
  last = UnpackEight<kBits>(last);
  std::memcpy(out + groups * 8, &last, count % 8);
}

uint8_t Swapped(uint8_t word) { return word; }
uint16_t Swapped(uint16_t word) { return __builtin_bswap16(word); }
uint32_t Swapped(uint32_t word) { return __builtin_bswap32(word); }
uint64_t Swapped(uint64_t word) { return __builtin_bswap64(word); }

}  // namespace

void PackBits(int bits, const void* in, void* out, int64_t count) {
  const auto* from = static_cast<const char*>(in);
  auto* to = static_cast<char*>(out);
  if (bits == 1) return Pack<1>(from, to, count);
  if (bits == 2) return Pack<2>(from, to, count);
  CHECK_EQ(bits, 4) << "PackBits takes elements of 1, 2 or 4 bits";
  Pack<4>(from, to, count);
}

void UnpackBits(int bits, const void* in, void* out, int64_t count) {
  const auto* from = static_cast<const char*>(in);
  auto* to = static_cast<char*>(out);
  if (bits == 1) return Unpack<1>(from, to, count);
  if (bits == 2) return Unpack<2>(from, to, count);
  CHECK_EQ(bits, 4) << "UnpackBits takes elements of 1, 2 or 4 bits";
  Unpack<4>(from, to, count);
}

void SwapBytes(int word_bytes, const void* in, void* out, int64_t count) {
  CHECK(word_bytes == 1 || word_bytes == 2 || word_bytes == 4 ||
        word_bytes == 8)
      << "SwapBytes got words of " << word_bytes << " bytes";
  VisitUnsignedOfSize(word_bytes, [=](auto word) {
    for (int64_t i = 0; i < count; ++i) {
      StoreUnaligned(Swapped(LoadUnaligned<decltype(word)>(in, i)), out, i);
    }
  });
}

}  // namespace xla::internal
