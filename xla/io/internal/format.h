// What a file format provides. Each defines one Format, which format_table.cc
// lists. Open and Save do the rest: paths, pipes, gzip, picking entries,
// checking what fits, and replacing the file in one step.

#ifndef XLA_IO_INTERNAL_FORMAT_H_
#define XLA_IO_INTERNAL_FORMAT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/base/output_file.h"
#include "xla/io/archive.h"
#include "xla/io/options.h"

namespace xla::internal {

// What a format can hold beyond one static row-major array.
enum Holds : unsigned {
  kOneArray = 0,
  kManyEntries = 1U << 0,
  kTuples = 1U << 1,  // And tokens.
  kDynamicSizes = 1U << 2,
  kColumnMajor = 1U << 3,
  kAnyLayout = 1U << 4,
};

struct Source {
  // For finding the files that lie beside it. Messages use `file.name()`.
  std::string path;
  // Unzipped.
  InputFile file;
  // How many times larger that made it.
  int64_t gzip_ratio = 1;
  // If a folder stands for several files, those after the first.
  std::vector<InputFile> later_files = {};
};

// All errors start with the name of the file.
struct Format {
  absl::string_view name;

  // Shell patterns for the name of a file, in lower case and separated by
  // blanks. Of those that match, the longest wins.
  absl::string_view patterns;

  unsigned holds = kOneArray;

  // Null if the format has every element type.
  bool (*has_type)(PrimitiveType type) = nullptr;

  // Whether the bytes are surely of this format. Null if it has no magic.
  bool (*sniff)(absl::string_view bytes) = nullptr;

  // Checks all that it can without reading the values of large entries.
  absl::StatusOr<io::Archive> (*open)(const Source& source,
                                      const io::ReadOptions& options) = nullptr;

  // All entries are readable, fit `holds` and `has_type`, and have distinct
  // names; without kManyEntries there is exactly one. Null if read-only.
  absl::Status (*write)(const io::Archive& archive, OutputFile& file,
                        const io::WriteOptions& options) = nullptr;

  // Only for a format of several files. `main_file` gives the one to open for
  // a path that is not itself a file, and `write_files` replaces `write`.
  std::string (*main_file)(const std::string& path) = nullptr;
  absl::Status (*write_files)(const io::Archive& archive,
                              const std::string& path,
                              const io::WriteOptions& options) = nullptr;

  // Only for a format that a folder can stand for: its files there, in order.
  std::vector<std::string> (*files_in)(const std::string& folder) = nullptr;
  // Whether one of those turns out to be no part of it. Null if none can.
  bool (*is_stray)(const Source& source) = nullptr;

  // Only for a format with short names: the entry that one stands for.
  std::optional<io::Entry> (*find_alias)(const io::Archive& archive,
                                         absl::string_view name) = nullptr;

  // Any bytes are valid, so the file's magic means nothing.
  bool is_headerless = false;
};

// The archive of a format that holds a single nameless value.
inline io::Archive ArchiveOf(io::Entry entry) { return {{std::move(entry)}}; }

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_FORMAT_H_
