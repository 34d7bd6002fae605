// The text of single elements in NumPy's style, all of one width.

#ifndef XLA_PRINT_INTERNAL_NUMPY_ELEMENTS_H_
#define XLA_PRINT_INTERNAL_NUMPY_ELEMENTS_H_

#include <cstdint>
#include <functional>
#include <string>

#include "xla/literal.h"
#include "xla/print/numpy_style.h"

namespace xla::internal {

// From an element's position in memory to its text.
using NumpyFormatter = std::function<std::string(int64_t)>;

// Looks at all elements to choose the notation and the width. `array` must
// outlive the result.
NumpyFormatter MakeNumpyFormatter(const Literal& array,
                                  const NumpyOptions& options);

}  // namespace xla::internal

#endif  // XLA_PRINT_INTERNAL_NUMPY_ELEMENTS_H_
