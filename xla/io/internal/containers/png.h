// PNG images in memory.

#ifndef XLA_IO_INTERNAL_CONTAINERS_PNG_H_
#define XLA_IO_INTERNAL_CONTAINERS_PNG_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace xla::internal {

struct Image {
  int width = 0;
  int height = 0;
  // 1 is grey, 2 grey and alpha, 3 RGB, 4 RGBA.
  int channels = 0;
  // Row by row from the top, a byte for each channel.
  std::vector<uint8_t> pixels;
};

absl::StatusOr<std::string> EncodePng(const Image& image);

// The numbers as they are stored, whatever the gamma. Refuses an image of more
// than `max_bytes`, or of 16 bits a channel.
absl::StatusOr<Image> DecodePng(absl::string_view bytes, int64_t max_bytes);

// The sizes that DecodePng would give, without the pixels.
absl::StatusOr<Image> DecodePngHeader(absl::string_view bytes);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_CONTAINERS_PNG_H_
