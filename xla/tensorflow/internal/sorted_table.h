// The index of a checkpoint is a table in LevelDB's format. This reads and
// writes one whole.

#ifndef XLA_TENSORFLOW_INTERNAL_SORTED_TABLE_H_
#define XLA_TENSORFLOW_INTERNAL_SORTED_TABLE_H_

#include <cstdint>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/base/output_file.h"

namespace xla::internal {

using SortedTable = std::map<std::string, std::string>;

// Whether `file` ends as a table does.
bool HasTableMagic(const InputFile& file);

// Verifies the checksum of every block. Shared prefixes and compression may
// make the rows larger than the file by `max_expansion_bytes`.
absl::StatusOr<SortedTable> ReadSortedTable(const InputFile& file,
                                            int64_t max_expansion_bytes);

absl::Status WriteSortedTable(const SortedTable& table, OutputFile& file);

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_SORTED_TABLE_H_
