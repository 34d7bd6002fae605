// The header of a safetensors file: its length in 8 bytes, then JSON such as
//
//   {"__metadata__":{"format":"pt"},
//    "step":{"dtype":"I64","shape":[],"data_offsets":[0,8]}}
//
// Errors do not name the file.

#ifndef XLA_IO_INTERNAL_SAFETENSORS_HEADER_H_
#define XLA_IO_INTERNAL_SAFETENSORS_HEADER_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/io/archive.h"

namespace xla::internal {

// The limit of the reference reader.
inline constexpr uint64_t kMaxSafetensorsHeader = 100'000'000;

struct SafetensorsDtype {
  absl::string_view name;
  PrimitiveType type;
  int bits;
};

// Null if the format lacks the type. The rows lie in the order in which the
// reference writer sorts tensors, which keeps each one aligned.
const SafetensorsDtype* SafetensorsDtypeOf(PrimitiveType type);
const SafetensorsDtype* SafetensorsDtypeNamed(absl::string_view name);

struct SafetensorsTensor {
  const SafetensorsDtype* dtype = nullptr;
  DimensionVector dimensions;
  // Counted from the end of the header.
  int64_t begin = 0;
  int64_t end = 0;

  // What the dtype and dimensions take: an error unless whole bytes.
  absl::StatusOr<int64_t> NeededBytes() const;
};

struct SafetensorsHeader {
  std::map<std::string, SafetensorsTensor> tensors;
  io::Metadata metadata;
  // The names of tensors that stand twice. The last counts.
  std::vector<std::string> repeated;
  // Whether a tensor has a field that the format does not define.
  bool has_other_fields = false;
  // The tensors cover exactly the rest of the file from here.
  int64_t data_offset = 0;
};

bool HasSafetensorsHeader(const InputFile& file);

absl::StatusOr<SafetensorsHeader> ReadSafetensorsHeader(const InputFile& file);

// The bytes that the reference writer puts before `tensors`, given in the order
// of their data.
absl::StatusOr<std::string> FormatSafetensorsHeader(
    absl::Span<const std::pair<std::string, SafetensorsTensor>> tensors,
    const io::Metadata& metadata);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_SAFETENSORS_HEADER_H_
