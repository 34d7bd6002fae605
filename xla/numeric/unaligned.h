// Loads and stores that need no alignment and may alias anything.

#ifndef XLA_NUMERIC_UNALIGNED_H_
#define XLA_NUMERIC_UNALIGNED_H_

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace xla::internal {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "Words are treated as runs of bytes, lowest first.");

// Element `index` of an array of T at `data`.
template <typename T>
T LoadUnaligned(const void* data, int64_t index = 0) {
  T value;
  std::memcpy(&value,
              static_cast<const char*>(data) + index * int64_t{sizeof(T)},
              sizeof(T));
  return value;
}

template <typename T>
void StoreUnaligned(T value, void* data, int64_t index = 0) {
  std::memcpy(static_cast<char*>(data) + index * int64_t{sizeof(T)}, &value,
              sizeof(T));
}

// The unsigned integer of 1, 2, 4 or 8 bytes.
template <int kBytes>
using UnsignedOfSize =
    std::conditional_t<(kBytes <= 2),
                       std::conditional_t<kBytes == 1, uint8_t, uint16_t>,
                       std::conditional_t<kBytes == 4, uint32_t, uint64_t>>;

// Calls `visit` with a zero of the unsigned type of 1, 2, 4 or 8 `bytes`.
template <typename Visitor>
decltype(auto) VisitUnsignedOfSize(int64_t bytes, Visitor visit) {
  if (bytes == 1) return visit(uint8_t{});
  if (bytes == 2) return visit(uint16_t{});
  if (bytes == 4) return visit(uint32_t{});
  return visit(uint64_t{});
}

// The value of the low `bits` of `word` in two's complement.
constexpr int64_t SignExtend(uint64_t word, int bits) {
  return static_cast<int64_t>(word << (64 - bits)) >> (64 - bits);
}

}  // namespace xla::internal

#endif  // XLA_NUMERIC_UNALIGNED_H_
