// Plain file descriptors, under InputFile and OutputFile.

#ifndef XLA_BASE_DESCRIPTOR_H_
#define XLA_BASE_DESCRIPTOR_H_

#include <string>
#include <utility>

#include "absl/strings/string_view.h"

namespace xla::internal {

// Owns a descriptor. Calls that fail return false and leave the cause in errno.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept
      : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { Close(); }

  bool is_open() const { return number_ >= 0; }
  int get() const { return number_; }

  // Writes everything, through interruptions and short writes.
  bool WriteAll(absl::string_view bytes) const;

  bool Close();

 private:
  int number_;
};

// TMPDIR, or /tmp.
std::string TemporaryFolder();

}  // namespace xla::internal

#endif  // XLA_BASE_DESCRIPTOR_H_
