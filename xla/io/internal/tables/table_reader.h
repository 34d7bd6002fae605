// Reads the values of a table as an array.

#ifndef XLA_IO_INTERNAL_TABLES_TABLE_READER_H_
#define XLA_IO_INTERNAL_TABLES_TABLE_READER_H_

#include "absl/status/statusor.h"
#include "xla/io/internal/reading.h"
#include "xla/io/internal/tables/heading.h"
#include "xla/literal.h"

namespace xla::internal::tables {

// `usual` is the separator of the format; the text may show another.
absl::StatusOr<Literal> ReadTable(const TableText& table, char usual,
                                  Reading& reading);

}  // namespace xla::internal::tables

#endif  // XLA_IO_INTERNAL_TABLES_TABLE_READER_H_
