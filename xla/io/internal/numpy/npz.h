// NumPy's .npz: a zip archive of .npy files.

#ifndef XLA_IO_INTERNAL_NUMPY_NPZ_H_
#define XLA_IO_INTERNAL_NUMPY_NPZ_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kNpzFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_NUMPY_NPZ_H_
