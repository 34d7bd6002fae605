// Rearranges the bits and bytes of elements as files and devices want them.
// Nothing here needs alignment.

#ifndef XLA_KERNELS_BIT_PACKING_H_
#define XLA_KERNELS_BIT_PACKING_H_

#include <cstdint>

namespace xla::internal {

// The widths that the three functions below take.
constexpr bool IsPackedWidth(int64_t bits) {
  return bits == 1 || bits == 2 || bits == 4 || bits == 6;
}

// The bytes that `count` packed elements take. Eight fill `bits` bytes.
constexpr int64_t PackedSize(int bits, int64_t count) {
  return count / 8 * bits + (count % 8 * bits + 7) / 8;
}

// Packs the low `bits` of each of `count` bytes, the first element into the
// lowest bits, and fills the last byte with zeros. `in` and `out` must not
// overlap.
void PackBits(int bits, const void* in, void* out, int64_t count);

// The reverse: writes `count` bytes, whose high bits are zero.
void UnpackBits(int bits, const void* in, void* out, int64_t count);

// Whether a byte is a valid element of the bits in `mask`: those above are
// clear, or repeat the sign as some programs write it.
constexpr bool IsNarrowElement(uint8_t byte, uint8_t mask, bool is_signed) {
  return byte <= mask || (is_signed && (byte | mask >> 1) == 0xff);
}

// Reverses the bytes of each of `count` words of 1, 2, 4 or 8 bytes. A complex
// number is two words. `out` may equal `in`, but not overlap it otherwise.
void SwapBytes(int word_bytes, const void* in, void* out, int64_t count);

}  // namespace xla::internal

#endif  // XLA_KERNELS_BIT_PACKING_H_
