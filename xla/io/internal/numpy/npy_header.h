// The header of an .npy file or of a member of an .npz file:
//
//   "\x93NUMPY", two bytes of version, the length of the text, and the text
//   {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }

#ifndef XLA_IO_INTERNAL_NUMPY_NPY_HEADER_H_
#define XLA_IO_INTERNAL_NUMPY_NPY_HEADER_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/io/internal/numpy/dtype.h"
#include "xla/io/options.h"
#include "xla/shape.h"

namespace xla::internal {

// NumPy's own limit on the text, and the most that a whole header takes.
inline constexpr int64_t kMaxNpyText = 10000;
inline constexpr int64_t kMaxNpyHeader = kMaxNpyText + 12;

struct NpyHeader {
  // Fortran order is a layout. An error if no literal has the dtype.
  absl::StatusOr<Shape> shape;
  Dtype dtype;
  // The dictionary, without its padding.
  std::string text;
  // Where the elements lie. Their size is unknown for records and pickles.
  int64_t data_offset = 0;
  int64_t data_bytes = 0;
  bool has_size = true;
};

bool HasNpyMagic(absl::string_view bytes);

// `front` is the start of a file of `file_bytes`: all of it, or kMaxNpyHeader
// bytes at least. Checks that the file has room for the elements. Errors and
// warnings start with `context`.
absl::StatusOr<NpyHeader> ReadNpyHeader(absl::string_view front,
                                        int64_t file_bytes,
                                        absl::string_view context,
                                        const io::ReadOptions& options);

// The bytes that NumPy writes before such an array.
std::string FormatNpyHeader(PrimitiveType type,
                            absl::Span<const int64_t> dimensions,
                            bool fortran_order);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_NUMPY_NPY_HEADER_H_
