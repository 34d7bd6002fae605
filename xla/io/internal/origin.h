// What reading an archive has found out about its files. A comparison asks
// whether anything was dropped or guessed, and a save asks whether it is about
// to replace one of them.

#ifndef XLA_IO_INTERNAL_ORIGIN_H_
#define XLA_IO_INTERNAL_ORIGIN_H_

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "xla/base/input_file.h"

namespace xla::internal {

// All copies of an archive share one. It is thread-safe, since entries may warn
// when they are read.
class Origin {
 public:
  // The archive was read from, or last saved to, this version of `path`.
  void SetFile(const std::string& path,
               const std::optional<FileVersion>& version);
  void ForgetFile(const std::string& path);

  // Whether `path` is one of those, as it is spelled.
  bool HasPath(const std::string& path) const;

  // A file that belongs to the input, but whose contents the archive's entries
  // do not hold: any other file of a folder, or a list of checkpoints.
  void AddOtherFile(const std::string& path);

  enum class Relation : uint8_t { kUnrelated, kOther, kUnchanged, kChanged };

  // Whether `path` leads to a file of either kind and, for the first, whether
  // someone else has changed or replaced it since.
  Relation RelationTo(const std::string& path) const;

  // A reader's warning that it dropped or guessed data. The first is kept.
  void AddDoubt(const std::string& message);
  std::string doubt() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, FileVersion> files_;  // By absolute path.
  std::vector<FileVersion> other_files_;
  std::string doubt_;
};

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_ORIGIN_H_
