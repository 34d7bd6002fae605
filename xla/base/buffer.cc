#include "xla/base/buffer.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "xla/base/platform.h"

namespace xla::internal {

absl::StatusOr<Buffer> AllocateBuffer(int64_t bytes) {
  void* memory = nullptr;
  if (bytes < 0 || posix_memalign(&memory, kBufferAlignment,
                                  std::max<int64_t>(bytes, 1)) != 0) {
    return absl::ResourceExhaustedError(
        absl::StrCat("not enough memory for ", bytes, " bytes"));
  }
  AdviseHugePages(memory, bytes);
  return Buffer(static_cast<char*>(memory));
}

void AdviseHugePages(void* start, int64_t bytes) {
  platform::AdviseHugePages(start, bytes);
}

}  // namespace xla::internal
