// What a file format provides. Each defines one Format, which format_table.cc
// lists. Open and Save do the rest: paths, pipes, gzip, picking entries,
// checking what fits, and replacing the file in one step.

#ifndef XLA_IO_INTERNAL_FORMAT_H_
#define XLA_IO_INTERNAL_FORMAT_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/base/output_file.h"
#include "xla/io/archive.h"
#include "xla/io/internal/reading.h"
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
  kCompression = 1U << 5,
};

// How a format that is made of several files finds, opens and replaces them.
class FileSet {
 public:
  // The files to open for `path`, which is a folder or names no file, such as
  // the prefix of a checkpoint. Empty if it stands for no set of this format.
  virtual std::vector<std::string> Find(const std::string& path) const = 0;

  // `files` are what Find gave for `path`. The result has its name; there is
  // none if they all turn out to be something else.
  virtual absl::StatusOr<std::optional<io::Archive>> Open(
      const std::string& path, absl::Span<const std::string> files,
      Reading& reading) const = 0;

  // For a format without Format::write, and under the same conditions. Once all
  // is written and `may_commit` agrees, replaces the set in one step.
  virtual absl::Status Write(
      const io::Archive& /*archive*/, const std::string& path,
      const io::WriteOptions& /*options*/,
      absl::FunctionRef<absl::Status()> /*may_commit*/) const {
    return absl::UnimplementedError(path + ": the format is only read");
  }

 protected:
  ~FileSet() = default;  // Each is a constant.
};

// All errors start with the name of the file.
struct Format {
  absl::string_view name;

  // Shell patterns for the name of a file, in lower case and separated by
  // spaces. Of those that match, the longest wins.
  absl::string_view patterns;

  unsigned holds = kOneArray;

  // Null if the format has every element type.
  bool (*has_type)(PrimitiveType type) = nullptr;

  // The values of StoredForm::encoding that it can write as they are, and the
  // keys of an archive's metadata that it keeps, or "*". Separated by spaces.
  absl::string_view carries = {};
  absl::string_view metadata_keys = {};

  // Whether the file is surely of this format. Null if it has no magic.
  bool (*sniff)(const InputFile& file) = nullptr;

  // Checks all that it can without reading the values of large entries.
  absl::StatusOr<io::Archive> (*open)(const Source& source,
                                      Reading& reading) = nullptr;

  // The entries have distinct names; without kManyEntries there is exactly one.
  // Each entry and extra is carried, or else has values that fit `holds` and
  // `has_type`; only a carried one has a stored form. Null if read-only.
  absl::Status (*write)(const io::Archive& archive, OutputFile& file,
                        const io::WriteOptions& options) = nullptr;

  // For a file that is about to be rewritten: the text above its values, which
  // is written again first. Fails if the file has comments or other parts that
  // neither this nor the archive holds. Null if the format has no such parts.
  absl::StatusOr<std::string> (*title_to_keep)(const InputFile& file) = nullptr;

  // Null unless the format is made of several files.
  const FileSet* files = nullptr;

  // Any bytes are valid, so the file's magic means nothing.
  bool is_headerless = false;

  // A file of it names others that hold its data, as an index does. In a
  // folder, those give no entries of their own.
  bool names_other_files = false;

  bool Has(Holds what) const { return (holds & what) != 0; }
};

// The io::Archive::format of a folder of files, which is no row of the table.
inline constexpr absl::string_view kFolderFormatName = "folder";

// The error of Format::title_to_keep.
inline absl::Status WouldLose(absl::string_view what) {
  return absl::FailedPreconditionError(what);
}

// The archive of a format that holds a single nameless value.
inline io::Archive ArchiveOf(io::Entry entry) { return {{std::move(entry)}}; }

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_FORMAT_H_
