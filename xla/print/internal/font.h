// A pixel font for the labels of pictures, so that they need no font files.

#ifndef XLA_PRINT_INTERNAL_FONT_H_
#define XLA_PRINT_INTERNAL_FONT_H_

namespace xla::internal {

inline constexpr int kGlyphWidth = 5;
inline constexpr int kGlyphHeight = 8;

// Whether the glyph of `character` has ink at (x, y), counted from its top
// left. Capitals other than N are drawn as small letters, and the unknown as a
// `?`.
bool GlyphHasInk(char character, int x, int y);

}  // namespace xla::internal

#endif  // XLA_PRINT_INTERNAL_FONT_H_
