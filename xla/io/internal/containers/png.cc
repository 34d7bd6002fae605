#include "xla/io/internal/containers/png.h"

#include <png.h>

#include <array>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"

namespace xla::internal {
namespace {

constexpr std::array<png_uint_32, 4> kFormatOfChannels = {
    PNG_FORMAT_GRAY, PNG_FORMAT_GA, PNG_FORMAT_RGB, PNG_FORMAT_RGBA};

absl::Status PngError(const png_image& png) {
  return absl::InvalidArgumentError(
      absl::StrCat("bad PNG image: ", png.message));
}

// libpng would correct the pixels for a gAMA chunk. A chunk is its length,
// type, data and checksum.
std::string WithoutGamma(absl::string_view png) {
  constexpr size_t kSignatureBytes = 8;
  constexpr size_t kFrameBytes = 12;
  std::string kept(png.substr(0, kSignatureBytes));
  png.remove_prefix(kept.size());
  while (png.size() >= kFrameBytes) {
    const size_t length =
        png_get_uint_32(reinterpret_cast<png_const_bytep>(png.data()));
    const absl::string_view chunk = png.substr(0, kFrameBytes + length);
    if (chunk.substr(4, 4) != "gAMA") absl::StrAppend(&kept, chunk);
    png.remove_prefix(chunk.size());
  }
  absl::StrAppend(&kept, png);
  return kept;
}

absl::StatusOr<Image> BeginDecoding(absl::string_view bytes, png_image& png) {
  png.version = PNG_IMAGE_VERSION;
  if (!png_image_begin_read_from_memory(&png, bytes.data(), bytes.size())) {
    return PngError(png);
  }
  if ((png.format & PNG_FORMAT_FLAG_LINEAR) != 0) {
    return absl::UnimplementedError("a PNG image of 16 bits a channel");
  }
  png.format &= PNG_FORMAT_RGBA;
  return Image{static_cast<int>(png.width), static_cast<int>(png.height),
               static_cast<int>(PNG_IMAGE_PIXEL_CHANNELS(png.format))};
}

}  // namespace

absl::StatusOr<std::string> EncodePng(const Image& image) {
  if (image.width <= 0 || image.height <= 0 || image.channels < 1 ||
      image.channels > 4 ||
      CheckedProduct({image.width, image.height, image.channels}) !=
          static_cast<int64_t>(image.pixels.size())) {
    return absl::InvalidArgumentError(absl::StrCat(
        "no PNG image has ", image.width, " x ", image.height, " pixels of ",
        image.channels, " channels in ", image.pixels.size(), " bytes"));
  }
  png_image png = {};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = kFormatOfChannels[image.channels - 1];
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&png, bytes.data(), &size, 0,
                                 image.pixels.data(), 0, nullptr)) {
    return PngError(png);
  }
  bytes.resize(size);
  return bytes;
}

absl::StatusOr<Image> DecodePngHeader(absl::string_view bytes) {
  png_image png = {};
  const absl::Cleanup free_png = [&] { png_image_free(&png); };
  return BeginDecoding(bytes, png);
}

absl::StatusOr<Image> DecodePng(absl::string_view bytes, int64_t max_bytes) {
  png_image png = {};
  const absl::Cleanup free_png = [&] { png_image_free(&png); };
  const std::string plain = WithoutGamma(bytes);
  TF_ASSIGN_OR_RETURN(Image image, BeginDecoding(plain, png));
  const auto size = CheckedProduct({image.width, image.height, image.channels});
  if (!size || *size > max_bytes) {
    return ExpansionError("the PNG image", max_bytes);
  }
  image.pixels.resize(*size);
  if (!png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr)) {
    return PngError(png);
  }
  return image;
}

}  // namespace xla::internal
