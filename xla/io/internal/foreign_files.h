// Says what a file is that xlit cannot read, so that a refusal names it.

#ifndef XLA_IO_INTERNAL_FOREIGN_FILES_H_
#define XLA_IO_INTERNAL_FOREIGN_FILES_H_

#include "absl/status/status.h"
#include "xla/base/input_file.h"

namespace xla::internal {

// An error if `file` only stands for a file that version control has not
// fetched. It is asked first, since such text could pass for values.
absl::Status CheckIsNoPointer(const InputFile& file);

// An error if `file` has the magic number of a format that xlit does not read.
// It is asked after a reader has failed, since any bytes may be elements.
absl::Status CheckIsNotForeign(const InputFile& file);

// Whether the start of `file` is no text in any encoding.
bool IsBinary(const InputFile& file);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_FOREIGN_FILES_H_
