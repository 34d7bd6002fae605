// io::Open for a caller with several inputs, whose options need not apply to
// each of them.

#ifndef XLA_IO_INTERNAL_OPEN_H_
#define XLA_IO_INTERNAL_OPEN_H_

#include <map>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/remedy.h"
#include "xla/io/archive.h"
#include "xla/io/options.h"

namespace xla::internal {

// For each of `as`, `shape` and `fill` that was given: OK, or why it does not
// apply.
using OptionUse = std::map<Remedy, absl::Status>;

absl::StatusOr<io::Archive> OpenWithUse(absl::string_view location,
                                        const io::ReadOptions& options,
                                        OptionUse& use);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_OPEN_H_
