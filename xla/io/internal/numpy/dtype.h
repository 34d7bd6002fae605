// NumPy's names for element types, as they stand in the `descr` of a header.

#ifndef XLA_IO_INTERNAL_NUMPY_DTYPE_H_
#define XLA_IO_INTERNAL_NUMPY_DTYPE_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

struct Dtype {
  PrimitiveType type = PRIMITIVE_TYPE_INVALID;
  bool big_endian = false;
  bool is_untyped = false;  // So `as` gave the type.
};

// Reads "<f4", "float32" and the like. `as` is the type of the opaque bytes
// that NumPy makes of ml_dtypes arrays; other dtypes ignore it. The error is
// Unimplemented for a dtype that is no element type.
absl::StatusOr<Dtype> ParseDtype(absl::string_view descr,
                                 std::optional<PrimitiveType> as);

// The bytes of an element of text, time, `longdouble` or no type; else 0.
int64_t OpaqueElementBytes(absl::string_view descr);

// Whether NumPy or ml_dtypes has the type.
bool HasDtype(PrimitiveType type);

// NumPy's own spelling, or else the name that ml_dtypes registers with it.
std::string DescrOf(PrimitiveType type);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_NUMPY_DTYPE_H_
