// The one writer of indexed text, behind TextLiteralWriter and xla/io.

#ifndef XLA_TEXT_TEXT_WRITER_H_
#define XLA_TEXT_TEXT_WRITER_H_

#include "absl/status/status.h"
#include "xla/base/ordered_output.h"
#include "xla/literal.h"

namespace xla::internal {

// OK for an array that has values.
absl::Status CheckFitsIndexedText(const LiteralBase& literal);

// Threads format the text in pieces. `sink` gets them in order and one at a
// time, though not always on the calling thread.
absl::Status WriteIndexedText(const LiteralBase& literal, ByteSink sink);

}  // namespace xla::internal

#endif  // XLA_TEXT_TEXT_WRITER_H_
