#include "xla/print/internal/canvas.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "xla/print/internal/font.h"

namespace xla::internal {

Canvas::Canvas(int width, int height)
    : image_{width, height, 3,
             std::vector<uint8_t>(size_t{3} * width * height, 255)} {}

void Canvas::Fill(const Area& area, Colour colour) {
  const int right = std::min(area.right(), image_.width);
  const int bottom = std::min(area.bottom(), image_.height);
  for (int y = std::max(area.y, 0); y < bottom; ++y) {
    for (int x = std::max(area.x, 0); x < right; ++x) {
      absl::c_copy(colour,
                   &image_.pixels[colour.size() * (y * image_.width + x)]);
    }
  }
}

void Canvas::Frame(const Area& area) {
  for (const int y : {area.y - 1, area.bottom()}) {
    Fill({area.x - 1, y, area.width + 2, 1}, kInk);
  }
  for (const int x : {area.x - 1, area.right()}) {
    Fill({x, area.y, 1, area.height}, kInk);
  }
}

void Canvas::Text(int x, int y, absl::string_view text, Align align) {
  constexpr int kDot = kCharacterWidth / (kGlyphWidth + 1);
  const int width = static_cast<int>(text.size()) * kCharacterWidth - kDot;
  if (align != Align::kLeft) x -= align == Align::kRight ? width : width / 2;
  y -= (kGlyphHeight - 1) * kDot / 2;
  for (const char character : text) {
    for (int row = 0; row < kGlyphHeight; ++row) {
      for (int column = 0; column < kGlyphWidth; ++column) {
        if (GlyphHasInk(character, column, row)) {
          Fill({x + column * kDot, y + row * kDot, kDot, kDot}, kInk);
        }
      }
    }
    x += kCharacterWidth;
  }
}

}  // namespace xla::internal
