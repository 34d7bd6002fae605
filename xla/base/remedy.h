// An error that one option would cure says so in a payload. The library's
// message ends with what to do, and the caller adds its own name for the
// option:
//
//   return WithRemedy(Remedy::kFill, Invalid("...; give a fill value"));
//
//   if (RemedyOf(status) == Remedy::kFill) message += " (--fill)";
//
// WithContext keeps the payload.

#ifndef XLA_BASE_REMEDY_H_
#define XLA_BASE_REMEDY_H_

#include <cstdint>
#include <optional>

#include "absl/status/status.h"

namespace xla::internal {

enum class Remedy : uint8_t {
  // Of io::ReadOptions.
  kInputFormat,
  kAs,
  kShape,
  kFill,
  kMaxExpansion,
  // Of io::WriteOptions.
  kOutputFormat,
  kCompress,
  // Of io::Transformation.
  kType,
  kLossy,
  kLayout,
  // Of diff::Options.
  kOnly,
  // Of eval::RunOptions.
  kMaxIterations,
};

absl::Status WithRemedy(Remedy remedy, absl::Status error);
std::optional<Remedy> RemedyOf(const absl::Status& status);

}  // namespace xla::internal

#endif  // XLA_BASE_REMEDY_H_
