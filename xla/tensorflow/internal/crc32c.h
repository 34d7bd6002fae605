// The checksum of checkpoints and event files: CRC-32C, which is not zip's.

#ifndef XLA_TENSORFLOW_INTERNAL_CRC32C_H_
#define XLA_TENSORFLOW_INTERNAL_CRC32C_H_

#include <cstdint>

#include "xla/kernels/crc.h"  // IWYU pragma: export

namespace xla::internal {

// The form that files store.
constexpr uint32_t MaskCrc(uint32_t crc) {
  return (crc >> 15 | crc << 17) + 0xa282ead8U;
}

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_CRC32C_H_
