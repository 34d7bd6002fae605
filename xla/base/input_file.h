// Gives every reader its input in the same way, wherever it comes from:
//
//   TF_ASSIGN_OR_RETURN(InputFile file, InputFile::Open(path));
//   TF_ASSIGN_OR_RETURN(std::string header, file.Peek(16));
//   TF_RETURN_IF_ERROR(file.Part(16, size).CopyTo(elements));
//
// A large regular file is read as its parts are wanted. A pipe, or what a
// decoder produces, is collected by a Spool. A file that shrinks or changes
// while it is open gives an error, never a mixture of old and new bytes.

#ifndef XLA_BASE_INPUT_FILE_H_
#define XLA_BASE_INPUT_FILE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/descriptor.h"
#include "xla/base/ordered_output.h"

namespace xla::internal {

// Tells a regular file from any other, and from itself after a change.
struct FileVersion {
  uint64_t device = 0;
  uint64_t inode = 0;
  int64_t size = 0;
  int64_t modified_ns = 0;

  // Nothing unless `path` leads to a regular file.
  static std::optional<FileVersion> Of(const std::string& path);

  bool IsSameFile(const FileVersion& other) const {
    return device == other.device && inode == other.inode;
  }
  bool operator==(const FileVersion& other) const {
    return IsSameFile(other) && size == other.size &&
           modified_ns == other.modified_ns;
  }
};

// Bytes in memory, and what keeps them there.
struct FileBytes {
  absl::string_view bytes;
  std::shared_ptr<const void> owner;
};

// A file or a part of one. Copies are cheap and keep it open. Several threads
// may read at once. Errors start with name().
class InputFile {
 public:
  // "-" is standard input. With `private_copy`, all is read now.
  static absl::StatusOr<InputFile> Open(const std::string& path,
                                        bool private_copy = false);

  // Bytes in memory. The caller keeps borrowed ones alive.
  static InputFile Own(std::string name, std::string bytes);
  static InputFile Borrow(std::string name, absl::string_view bytes);

  // What messages call the file.
  const std::string& name() const;

  int64_t size() const { return size_; }

  // When it was opened, if it is a regular file.
  const std::optional<FileVersion>& version() const;

  // Up to `count` bytes from `offset`.
  InputFile Part(int64_t offset, int64_t count = INT64_MAX) const;

  // The same file, for a log: bytes may be appended while it is read.
  InputFile Growing() const;

  // Up to `count` bytes from the start, for a header. Only reading the rest
  // finds out that the file has changed.
  absl::StatusOr<std::string> Peek(int64_t count) const;

  // All bytes. The first form may use `scratch`, which it enlarges as needed.
  absl::StatusOr<absl::string_view> Read(std::string& scratch) const;
  absl::StatusOr<FileBytes> Read() const;

  absl::Status CopyTo(char* out) const;

  // Passes the bytes to `sink` in blocks that fit the cache. They also end up
  // in `copy`, unless that is null.
  absl::Status ForEachBlock(ByteSink sink, char* copy = nullptr) const;

  // All bytes without a copy. If another program then shortens the file,
  // touching them raises SIGBUS.
  absl::StatusOr<FileBytes> Map() const;

 private:
  friend class Spool;
  struct Store;

  explicit InputFile(std::shared_ptr<const Store> store, int64_t size)
      : store_(std::move(store)), size_(size) {}

  absl::Status Fetch(char* out, bool must_be_unchanged) const;

  std::shared_ptr<const Store> store_;
  int64_t offset_ = 0;
  int64_t size_ = 0;
  bool may_grow_ = false;
};

// The offset of the first byte that differs, or at which one file ends before
// the other. Nothing if they are equal.
absl::StatusOr<std::optional<int64_t>> FindDifference(const InputFile& a,
                                                      const InputFile& b);

// Collects a stream into an InputFile: in memory while it is small, and after
// that in a nameless file in TemporaryFolder().
class Spool {
 public:
  explicit Spool(std::string name) : name_(std::move(name)) {}

  absl::Status Append(absl::string_view bytes);
  int64_t size() const { return size_; }
  absl::StatusOr<InputFile> Finish() &&;

 private:
  friend class InputFile;

  absl::Status Failure() const;

  std::string name_;
  std::string memory_;
  Descriptor file_;
  int64_t size_ = 0;
  std::optional<FileVersion> version_;  // Of the file that it copies.
};

}  // namespace xla::internal

#endif  // XLA_BASE_INPUT_FILE_H_
