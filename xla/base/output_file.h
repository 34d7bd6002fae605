// Writes a file so that readers see the old one or the new one, never a part:
//
//   TF_ASSIGN_OR_RETURN(OutputFile file, OutputFile::Create(path));
//   TF_RETURN_IF_ERROR(file.Write(bytes));
//   return file.Commit();
//
// The bytes go to a nameless file in the same folder, which Commit() renames
// into place. Without a Commit(), even after a kill, nothing is left behind.
// A file that replaces another is synced first, so that a loss of power also
// leaves one of the two. A new file is not synced.

#ifndef XLA_BASE_OUTPUT_FILE_H_
#define XLA_BASE_OUTPUT_FILE_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/descriptor.h"
#include "xla/base/ordered_output.h"

namespace xla::internal {

class OutputFile {
 public:
  // Passes the bytes on in another form. `last` marks the end of the file.
  using Encoder =
      std::function<absl::Status(absl::string_view bytes, bool last, ByteSink)>;

  // A symbolic link is followed, and an existing file keeps its mode. Pipes,
  // devices and "-", which is standard output, are written as a stream.
  static absl::StatusOr<OutputFile> Create(const std::string& path,
                                           Encoder encoder = nullptr);

  OutputFile(OutputFile&&) noexcept;
  OutputFile& operator=(OutputFile&&) = delete;
  ~OutputFile();

  // What messages call the file. Errors from this class start with it.
  const std::string& name() const { return name_; }

  // Small pieces are gathered before they reach the system.
  absl::Status Write(absl::string_view bytes);

  // Writes what is gathered and ends the encoding. A writer of several
  // files calls this on all of them before it commits the first.
  absl::Status Finish();

  // Finishes and syncs the file, and makes it appear under the unused name
  // `path` too: as a hard link where that is possible, or else as a copy.
  absl::Status LinkAs(const std::string& path);

  // Finishes the file and puts it in place, under FileLock::ForFile. After a
  // failure the old file is still there.
  absl::Status Commit();

  // The same under another path in that folder, for a file whose name is only
  // known at the end. Not for a stream.
  absl::Status CommitAs(const std::string& path);

 private:
  OutputFile() = default;

  absl::Status OpenReplacement(const std::string& target);
  absl::Status Emit(absl::string_view bytes, bool last);

  std::string name_;
  Descriptor descriptor_;
  std::string target_;  // Empty for a stream.
  // Null while the file has no name. A pointer, so that a move clears it.
  std::unique_ptr<std::string> temporary_;
  bool linked_ = false;
  std::string gathered_;
  Encoder encoder_;
};

// Create, Write and Commit in one.
absl::Status WriteWholeFile(const std::string& path, absl::string_view bytes);

}  // namespace xla::internal

#endif  // XLA_BASE_OUTPUT_FILE_H_
