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
  return ~uint64_t{0} / (~uint64_t{0} >> (64 - lane_bits)) *
         ((uint64_t{1} << bits) - 1);
}

// Closes the gap between the `bits` at the start of each half of a lane.
constexpr uint64_t Join(uint64_t word, int bits, int lane_bits) {
  const uint64_t low = LowBitsOfLanes(bits, lane_bits);
  return (word & low) | (word >> lane_bits / 2 & low) << bits;
}

constexpr uint64_t Split(uint64_t word, int bits, int lane_bits) {
  const uint64_t low = LowBitsOfLanes(bits, lane_bits);
  return (word & low) | (word >> bits & low) << lane_bits / 2;
}

template <int kBits>
uint64_t PackEight(uint64_t word) {
  return Join(Join(Join(word, kBits, 16), 2 * kBits, 32), 4 * kBits, 64);
}

template <int kBits>
uint64_t UnpackEight(uint64_t word) {
  return Split(Split(Split(word, 4 * kBits, 64), 2 * kBits, 32), kBits, 16);
}

// Eight elements fill kBits bytes.
template <int kBits>
void Pack(const char* in, char* out, int64_t count) {
  const int64_t groups = count / 8;
  for (int64_t i = 0; i < groups; ++i) {
    const uint64_t packed = PackEight<kBits>(LoadUnaligned<uint64_t>(in, i));
    std::memcpy(out + i * kBits, &packed, kBits);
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
    std::conditional_t<kBits == 6, uint64_t, UnsignedOfSize<kBits>> packed = 0;
    std::memcpy(&packed, in + i * kBits, kBits);
    StoreUnaligned(UnpackEight<kBits>(packed), out, i);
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
  if (bits == 6) return Pack<6>(from, to, count);
  CHECK_EQ(bits, 4) << "PackBits takes elements of 1, 2, 4 or 6 bits";
  Pack<4>(from, to, count);
}

void UnpackBits(int bits, const void* in, void* out, int64_t count) {
  const auto* from = static_cast<const char*>(in);
  auto* to = static_cast<char*>(out);
  if (bits == 1) return Unpack<1>(from, to, count);
  if (bits == 2) return Unpack<2>(from, to, count);
  if (bits == 6) return Unpack<6>(from, to, count);
  CHECK_EQ(bits, 4) << "UnpackBits takes elements of 1, 2, 4 or 6 bits";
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
