#include "xla/io/internal/reading.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "xla/base/gzip.h"
#include "xla/base/status_macros.h"

namespace xla::internal {

Reading::Reading(const io::ReadOptions& given)
    : options(given), on_note(given.on_warning) {
  options.on_warning = [origin = origin,
                        warn = given.on_warning](const std::string& message) {
    origin->AddDoubt(message);
    Warn(warn, message);
  };
}

absl::StatusOr<InputFile> Reading::OpenFile(const std::string& path) const {
  absl::StatusOr<InputFile> file = InputFile::Open(path, !options.map_file);
  if (file.ok()) origin->SetFile(path, file->version());
  return file;
}

absl::StatusOr<Source> Reading::OpenSource(const std::string& path,
                                           bool is_headerless) const {
  TF_ASSIGN_OR_RETURN(const InputFile file, OpenFile(path));
  const bool named_gzip = absl::EndsWithIgnoreCase(path, ".gz");
  if (named_gzip) {
    // The start of gzip's magic would pass for raw elements.
    TF_ASSIGN_OR_RETURN(const std::string front, file.Peek(3));
    if (front == "\x1f" || front == "\x1f\x8b") {
      return absl::DataLossError(file.name() + ": the file is cut short");
    }
  }
  if ((is_headerless && !named_gzip) || !IsGzip(file)) {
    return Source{path, file};
  }
  TF_ASSIGN_OR_RETURN(const InputFile unzipped,
                      Gunzip(file, options.max_expansion_bytes));
  return Source{path, unzipped,
                std::max<int64_t>(unzipped.size() / file.size(), 1)};
}

}  // namespace xla::internal
