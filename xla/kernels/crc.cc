#include "xla/kernels/crc.h"

#include <array>

#include "xla/kernels/inner_loops.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {
namespace {

// Polynomials are reflected: the top bit is the coefficient of x^0.
class Crc {
 public:
  explicit constexpr Crc(uint32_t polynomial) : polynomial_(polynomial) {
    for (uint32_t byte = 0; byte < 256; ++byte) {
      uint32_t remainder = byte;
      for (auto& table : tables_) table[byte] = remainder = Shift(remainder, 8);
    }
    constexpr uint32_t kOne = 0x80000000;
    factors_ = {uint64_t{Shift(kOne, kCrcBlock * 8 + 32)} << 1,
                uint64_t{Shift(kOne, kCrcBlock * 8 - 32)} << 1};
  }

  uint32_t Extend(uint32_t crc, absl::string_view bytes) const {
    crc = ~crc;
    if (bytes.size() >= size_t{2} * kCrcBlock) {
      std::array<char, kCrcBlock> block;
      bytes.remove_prefix(bytes.copy(block.data(), kCrcBlock));
      StoreUnaligned(LoadUnaligned<uint32_t>(block.data()) ^ crc, block.data());
      bytes.remove_prefix(ActiveLoops().fold_crc(factors_.data(), block.data(),
                                                 bytes.data(), bytes.size()));
      crc = Divide(0, {block.data(), kCrcBlock});
    }
    return ~Divide(crc, bytes);
  }

 private:
  // `value` times x^`bits`, modulo the polynomial.
  constexpr uint32_t Shift(uint32_t value, int bits) const {
    while (bits-- > 0) value = value >> 1 ^ (value & 1) * polynomial_;
    return value;
  }

  uint32_t Divide(uint32_t crc, absl::string_view bytes) const {
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
      const uint64_t word = LoadUnaligned<uint64_t>(bytes.data()) ^ crc;
      crc = 0;
      for (int i = 0; i < 8; ++i) crc ^= tables_[7 - i][word >> 8 * i & 0xff];
    }
    for (const char byte : bytes) {
      crc = crc >> 8 ^ tables_[0][static_cast<uint8_t>(crc ^ byte)];
    }
    return crc;
  }

  uint32_t polynomial_;
  // The remainder of a byte that is followed by 0 to 7 zero bytes.
  std::array<std::array<uint32_t, 256>, 8> tables_ = {};
  std::array<uint64_t, 2> factors_ = {};
};

constexpr Crc kCrc32(0xedb88320);
constexpr Crc kCrc32c(0x82f63b78);

}  // namespace

uint32_t Crc32(absl::string_view bytes, uint32_t so_far) {
  return kCrc32.Extend(so_far, bytes);
}

uint32_t Crc32c(absl::string_view bytes, uint32_t so_far) {
  return kCrc32c.Extend(so_far, bytes);
}

}  // namespace xla::internal
