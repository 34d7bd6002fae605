// NumPy's .npy: a header and the elements of one array.

#ifndef XLA_IO_INTERNAL_NUMPY_NPY_H_
#define XLA_IO_INTERNAL_NUMPY_NPY_H_

#include <string>

#include "absl/status/status.h"
#include "xla/base/ordered_output.h"
#include "xla/internal/literal_view.h"
#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kNpyFormat;

// The .npy form of an array, which must outlive this object. One that is
// column-major and not also row-major is written in Fortran order.
class NpyBytes {
 public:
  explicit NpyBytes(const LiteralBase& array);

  int64_t size() const;
  absl::Status WriteTo(ByteSink sink) const;

 private:
  std::string header_;
  ArrayView elements_;  // With its dimensions in the order of the file.
};

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_NUMPY_NPY_H_
