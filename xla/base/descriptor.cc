#include "xla/base/descriptor.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace xla::internal {

bool Descriptor::WriteAll(absl::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = write(number_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

bool Descriptor::Close() {
  return !is_open() || close(std::exchange(number_, -1)) == 0;
}

std::string TemporaryFolder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

}  // namespace xla::internal
