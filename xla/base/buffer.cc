#include "xla/base/buffer.h"

#include <sys/mman.h>

#include <algorithm>

#include "absl/strings/str_cat.h"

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
  constexpr int64_t kHugePage = int64_t{2} << 20;
  if (bytes < 2 * kHugePage) return;
  const auto lead =
      static_cast<int64_t>(-reinterpret_cast<uintptr_t>(start) % kHugePage);
  madvise(static_cast<char*>(start) + lead,
          (bytes - lead) / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace xla::internal
