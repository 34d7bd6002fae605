// Prints an array as NumPy's `array2string` does:
//
//   ToNumpyString(LiteralUtil::CreateR2<float>({{1.5, -2}, {0.25, 4}}));
//
//   [[ 1.5  -2.  ]
//    [ 0.25  4.  ]]
//
// A float that NumPy lacks, such as bf16, is printed as the f32 that it equals.

#ifndef XLA_PRINT_NUMPY_STYLE_H_
#define XLA_PRINT_NUMPY_STYLE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/literal.h"
#include "xla/tensor_slice.h"

namespace xla {

// NumPy's print options, with its defaults.
struct NumpyOptions {
  // An array of more elements shows only `edge_items` at each end of each
  // dimension, with "..." where that hides something. Above rank 4, where
  // NumPy's summary can take megabytes, the outer dimensions may show fewer.
  int64_t threshold = 1000;
  int64_t edge_items = 3;
  int64_t line_width = 75;
  // The most digits after the point.
  int precision = 8;
  // Keeps small values from switching all to exponents.
  bool suppress_small = false;
};

// Gives the parts of an array that is not in memory, one for each slice, as
// io::Entry::ReadSlices does.
using SliceReader = absl::FunctionRef<absl::StatusOr<std::vector<Literal>>(
    absl::Span<const TensorSlice>)>;

// No line end follows the text. These fail on a tuple or a negative option.
absl::StatusOr<std::string> ToNumpyString(const LiteralBase& array,
                                          const NumpyOptions& options = {});

// Calls `read` once, for only the elements that are shown. `shape` is static.
absl::StatusOr<std::string> ToNumpyString(const Shape& shape, SliceReader read,
                                          const NumpyOptions& options = {});

}  // namespace xla

#endif  // XLA_PRINT_NUMPY_STYLE_H_
