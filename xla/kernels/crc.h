// The two checksums that files use. Each continues from `so_far`, which is the
// checksum of the bytes before.

#ifndef XLA_KERNELS_CRC_H_
#define XLA_KERNELS_CRC_H_

#include <cstdint>

#include "absl/strings/string_view.h"

namespace xla::internal {

// That of zip.
uint32_t Crc32(absl::string_view bytes, uint32_t so_far = 0);

// That of TensorFlow. No library of it is both in Debian 12 and in Bazel's
// registry.
uint32_t Crc32c(absl::string_view bytes, uint32_t so_far = 0);

}  // namespace xla::internal

#endif  // XLA_KERNELS_CRC_H_
