// The one parser of indexed text, behind TextLiteralReader and xla/io.

#ifndef XLA_TEXT_TEXT_READER_H_
#define XLA_TEXT_TEXT_READER_H_

#include "absl/status/statusor.h"
#include "xla/base/input_file.h"
#include "xla/input_options.h"
#include "xla/literal.h"

namespace xla::internal {

// `file` is not compressed. TextReadOptions explains `strict`.
absl::StatusOr<Literal> ReadIndexedText(const InputFile& file,
                                        const InputOptions& options,
                                        bool strict);

}  // namespace xla::internal

#endif  // XLA_TEXT_TEXT_READER_H_
