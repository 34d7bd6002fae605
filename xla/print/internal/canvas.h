// Rectangles and text on an RGB image. What falls outside it is dropped.

#ifndef XLA_PRINT_INTERNAL_CANVAS_H_
#define XLA_PRINT_INTERNAL_CANVAS_H_

#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "xla/io/internal/containers/png.h"

namespace xla::internal {

using Colour = std::array<uint8_t, 3>;

inline constexpr Colour kInk = {50, 50, 56};

struct Area {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
};

class Canvas {
 public:
  enum class Align { kLeft, kCentre, kRight };

  // What one character takes, in pixels.
  static constexpr int kCharacterWidth = 12;

  // White all over.
  Canvas(int width, int height);

  void Fill(const Area& area, Colour colour);

  // A line just outside `area`.
  void Frame(const Area& area);

  // `y` is the middle of the line.
  void Text(int x, int y, absl::string_view text, Align align = Align::kLeft);

  const Image& image() const { return image_; }

 private:
  Image image_;
};

}  // namespace xla::internal

#endif  // XLA_PRINT_INTERNAL_CANVAS_H_
