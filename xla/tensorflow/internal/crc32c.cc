#include "xla/tensorflow/internal/crc32c.h"

#include "isa-l/crc.h"

namespace xla::internal {

uint32_t Crc32c(absl::string_view bytes, uint32_t so_far) {
  // ISA-L counts in an int, and leaves both inversions to its caller.
  constexpr size_t kLongestRun = size_t{1} << 30;
  uint32_t state = ~so_far;
  while (!bytes.empty()) {
    const absl::string_view run = bytes.substr(0, kLongestRun);
    state = crc32_iscsi(
        reinterpret_cast<unsigned char*>(const_cast<char*>(run.data())),
        static_cast<int>(run.size()), state);
    bytes.remove_prefix(run.size());
  }
  return ~state;
}

}  // namespace xla::internal
