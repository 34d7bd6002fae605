// Writes an array as rows of numbers, with no header.

#ifndef XLA_IO_INTERNAL_TABLES_TABLE_WRITER_H_
#define XLA_IO_INTERNAL_TABLES_TABLE_WRITER_H_

#include "absl/status/status.h"
#include "xla/base/output_file.h"
#include "xla/io/options.h"
#include "xla/literal.h"

namespace xla::internal::tables {

// A vector is one column. Of a higher rank, each row is the last dimension.
absl::Status WriteTable(const LiteralBase& array, char separator,
                        OutputFile& file, const io::WriteOptions& options);

}  // namespace xla::internal::tables

#endif  // XLA_IO_INTERNAL_TABLES_TABLE_WRITER_H_
