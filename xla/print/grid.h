// Prints an array as planes of aligned columns, byte for byte as the Arm
// Compute Library prints a tensor:
//
//   std::cout << Grid(LiteralUtil::CreateR2<int>({{1, 20}, {300, 4}}));
//
//     1  20
//   300   4
//
// The last two dimensions are the rows and columns of a plane, and all others
// just number the planes. Nothing is left out or wrapped. Unlike Arm's printer
// this one takes every element type, prints u32 without a sign, and applies the
// precision to bf16.

#ifndef XLA_PRINT_GRID_H_
#define XLA_PRINT_GRID_H_

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/literal.h"

namespace xla {

// The first six are Arm's IOFormatInfo, with its defaults.
struct GridOptions {
  enum class Region { kValid, kNoPadding, kFull };
  // Significant digits: 6; `precision`; or 9, and 17 for f64 and c128.
  enum class Precision { kDefault, kCustom, kFull };

  struct Padding {
    int64_t top = 0;
    int64_t right = 0;
    int64_t bottom = 0;
    int64_t left = 0;
  };
  struct Rectangle {
    int64_t x = 0;
    int64_t y = 0;
    int64_t width = 0;
    int64_t height = 0;
  };

  Region region = Region::kValid;
  Precision precision_type = Precision::kDefault;
  int precision = 10;
  // To the longest element of each plane.
  bool align_columns = true;
  // These follow every element and every row. A plane ends with one more
  // `row_delim`.
  std::string element_delim = " ";
  std::string row_delim = "\n";

  // Above 1, the size of the array's last dimension, whose elements then stand
  // side by side within a row.
  int64_t channels = 1;

  // How much of each plane of the array is a border.
  Padding padding;
  // Within that border; by default all that is.
  std::optional<Rectangle> valid_region;
};

// Fails on a tuple, and on options that do not fit the array.
absl::StatusOr<std::string> ToGridString(const LiteralBase& array,
                                         const GridOptions& options = {});

// "TITLE:", a line end and the grid, if the array has fewer than `limit`
// elements, not counting channels. Otherwise nothing.
absl::StatusOr<std::string> ToTitledGridString(const LiteralBase& array,
                                               absl::string_view title,
                                               int64_t limit,
                                               const GridOptions& options = {});

// For streams. It refers to the array, and prints an error in place of a grid.
struct Grid {
  explicit Grid(const LiteralBase& array, GridOptions options = {})
      : array(array), options(std::move(options)) {}

  const LiteralBase& array;
  GridOptions options;
};

std::ostream& operator<<(std::ostream& out, const Grid& grid);

}  // namespace xla

#endif  // XLA_PRINT_GRID_H_
