// Lets threads prepare the pieces of a stream while another piece is written.

#ifndef XLA_BASE_ORDERED_OUTPUT_H_
#define XLA_BASE_ORDERED_OUTPUT_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace xla::internal {

// Takes the next piece of a stream.
using ByteSink = absl::FunctionRef<absl::Status(absl::string_view)>;

// Calls `prepare` for each piece from 0 to `pieces`, on several threads. It may
// use `room` bytes at `out`, and returns the end of what it wrote. `sink` gets
// the pieces in order and one at a time; its first error ends the work.
absl::Status WritePiecesInOrder(
    int64_t pieces, int64_t room,
    absl::FunctionRef<char*(int64_t piece, char* out)> prepare, ByteSink sink);

}  // namespace xla::internal

#endif  // XLA_BASE_ORDERED_OUTPUT_H_
