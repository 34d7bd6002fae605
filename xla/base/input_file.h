// Gives every reader its input as one run of bytes, wherever they come from:
//
//   TF_ASSIGN_OR_RETURN(InputFile file, InputFile::Open(path));
//   Parse(file.bytes());
//
// A regular file is mapped. A pipe, or what a decoder produces, is collected by
// a Spool. Either way a large input is not on the heap.

#ifndef XLA_BASE_INPUT_FILE_H_
#define XLA_BASE_INPUT_FILE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/descriptor.h"

namespace xla::internal {

// Copies are cheap and share the bytes, which live as long as any of them.
class InputFile {
 public:
  // "-" is standard input. Touching a mapped page after another program has
  // shortened the file raises SIGBUS; without `map`, a private copy is read.
  static absl::StatusOr<InputFile> Open(const std::string& path,
                                        bool map = true);

  // Bytes that the caller keeps alive.
  static InputFile Borrow(std::string name, absl::string_view bytes);

  // What messages call the file.
  const std::string& name() const { return name_; }

  absl::string_view bytes() const { return bytes_; }

  // The same file without its first `count` bytes.
  InputFile Skip(size_t count) const;

  // Takes the pages inside `part` of bytes() out of the process's resident
  // memory. They stay readable.
  void Release(absl::string_view part) const;

 private:
  friend class Spool;

  InputFile() = default;

  static absl::StatusOr<InputFile> Map(std::string name,
                                       const Descriptor& descriptor,
                                       size_t size);

  std::string name_;
  absl::string_view bytes_;
  std::shared_ptr<const void> owner_;
  bool mapped_ = false;
};

// Collects a stream into an InputFile: in memory while it is small, and after
// that in a nameless file in TemporaryFolder().
class Spool {
 public:
  explicit Spool(std::string name) : name_(std::move(name)) {}

  absl::Status Append(absl::string_view bytes);
  int64_t size() const { return size_; }
  absl::StatusOr<InputFile> Finish() &&;

 private:
  std::string name_;
  std::string memory_;
  Descriptor file_;
  int64_t size_ = 0;
};

}  // namespace xla::internal

#endif  // XLA_BASE_INPUT_FILE_H_
