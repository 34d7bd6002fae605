// Tables of numbers. The three formats are read alike, whatever separator the
// file turns out to have, and differ in the one that they write.

#ifndef XLA_IO_INTERNAL_TABLES_TABLES_H_
#define XLA_IO_INTERNAL_TABLES_TABLES_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kCsvFormat;
extern const Format kTsvFormat;
extern const Format kSavetxtFormat;

// The format of a file without a magic number, whose name suggests `named`.
// That stands, unless the file is a table where indexed text or raw elements
// were presumed, or is indexed text under the name of a table.
const Format* TextOrTable(const Format& named, const InputFile& file,
                          const io::ReadOptions& options);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_TABLES_TABLES_H_
