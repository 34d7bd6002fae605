// Shows a value in one of four styles, reading no more of it than is shown.
// This is what `xlit print` does for each entry:
//
//   PreviewOptions options;
//   options.style = PreviewOptions::Style::kGrid;
//   TF_ASSIGN_OR_RETURN(std::string text, Preview("w", weights, options));
//
// Options that do not suit the value are an error.

#ifndef XLA_PRINT_PREVIEW_H_
#define XLA_PRINT_PREVIEW_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/literal.h"
#include "xla/print/grid.h"
#include "xla/print/numpy_style.h"

namespace xla {

struct PreviewOptions {
  enum class Style { kNumpy, kXla, kGrid, kIndexed };

  Style style = Style::kNumpy;

  // `numpy.threshold` holds for every style. Above it, those that have no
  // ellipsis show the first corner of the array and then say so in a line.
  NumpyOptions numpy;
  GridOptions grid;

  // With a title, a grid takes its titled form and is never cut.
  std::optional<std::string> grid_title;
  int64_t grid_limit = INT64_MAX;

  // Ends the line about a corner, to tell the reader how to see the rest.
  std::string corner_hint;
};

// The text ends in a line end. NumPy's style has a line with `name` and the
// shape above it, and the others have one only if `name` is not empty. A tuple
// is shown array by array, unless it is small and the style is XLA's.
absl::StatusOr<std::string> Preview(absl::string_view name,
                                    const LiteralBase& value,
                                    const PreviewOptions& options = {});

// The same for a static array that is not in memory.
absl::StatusOr<std::string> Preview(absl::string_view name, const Shape& shape,
                                    SliceReader read,
                                    const PreviewOptions& options = {});

}  // namespace xla

#endif  // XLA_PRINT_PREVIEW_H_
