// The state of one call of io::Open, which a format reads and adds to.

#ifndef XLA_IO_INTERNAL_READING_H_
#define XLA_IO_INTERNAL_READING_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "xla/base/input_file.h"
#include "xla/base/remedy.h"
#include "xla/io/internal/origin.h"
#include "xla/io/options.h"

namespace xla::internal {

struct Source {
  // For finding the files that lie beside it. Messages use `file.name()`.
  std::string path;
  // Unzipped.
  InputFile file;
  // How many times larger that made it.
  int64_t gzip_ratio = 1;
};

struct Reading {
  explicit Reading(const io::ReadOptions& given);

  // All files of an archive are opened with these, so that `origin` has them.
  // The second unpacks gzip.
  absl::StatusOr<InputFile> OpenFile(const std::string& path) const;
  absl::StatusOr<Source> OpenSource(const std::string& path,
                                    bool is_headerless = false) const;

  // The most memory that the names and shapes of an index may take beyond the
  // file's size. No real one comes near the limit on values.
  int64_t max_index_expansion() const {
    return options.max_expansion_bytes / 16;
  }

  const std::shared_ptr<Origin> origin = std::make_shared<Origin>();

  // Its `on_warning` is for data that is dropped or guessed: after one, the
  // archive is equal to nothing and is not saved over its file. `on_note` is
  // for what is odd but kept.
  io::ReadOptions options;
  const WarningCallback on_note;

  // Which of kAs, kShape and kFill the format has used.
  std::set<Remedy> used;

  // The name after the colon. A format may leave other entries out, which it
  // says in io::Archive::left_out, and may replace a short name by the full.
  std::optional<std::string> wanted;
};

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_READING_H_
