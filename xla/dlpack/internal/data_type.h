// Element types to and from DLPack's codes.

#ifndef XLA_DLPACK_INTERNAL_DATA_TYPE_H_
#define XLA_DLPACK_INTERNAL_DATA_TYPE_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "dlpack/dlpack.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

// Says that elements under 8 bits take a byte each. DLPack 1.0 lacks its name.
inline constexpr uint64_t kDLPackPaddedFlag = 4;

// Every array type has one.
DLDataType ToDLDataType(PrimitiveType type);

absl::StatusOr<PrimitiveType> FromDLDataType(DLDataType type);

}  // namespace xla::internal

#endif  // XLA_DLPACK_INTERNAL_DATA_TYPE_H_
