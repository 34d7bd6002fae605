// NumPy's .npy: a header and the elements of an array, once or several times.

#ifndef XLA_IO_INTERNAL_NUMPY_NPY_H_
#define XLA_IO_INTERNAL_NUMPY_NPY_H_

#include <functional>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "xla/base/ordered_output.h"
#include "xla/io/internal/elements.h"
#include "xla/io/internal/format.h"
#include "xla/io/internal/numpy/npy_header.h"

namespace xla::internal {

extern const Format kNpyFormat;

// The StoredForm::encoding of what NpyEntry makes.
inline constexpr absl::string_view kNpyEncoding = "npy";

// The bytes of an .npy file, wherever they lie.
struct NpyInput {
  std::string name;     // Of the entry.
  std::string context;  // What messages call it.
  std::string front;    // As for ReadNpyHeader.
  int64_t size;
  std::function<absl::StatusOr<InputFile>()> open;
};

// An opaque entry if no literal has the dtype, and an encoded one if bytes
// follow the elements. `make_array` is called for a header with a shape.
absl::StatusOr<io::Entry> NpyEntry(
    const NpyInput& input, Reading& reading,
    absl::FunctionRef<absl::StatusOr<io::Entry>(const NpyHeader&)> make_array);

// The .npy form of an entry. An array that is column-major and not also
// row-major is written in Fortran order.
class NpyBytes {
 public:
  static absl::StatusOr<NpyBytes> Of(const io::Entry& entry);

  int64_t size() const;
  absl::Status WriteTo(ByteSink sink) const;

 private:
  NpyBytes() = default;

  std::string header_;
  // One of these two is set.
  std::optional<InputFile> stored_;
  std::optional<Elements> elements_;
};

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_NUMPY_NPY_H_
