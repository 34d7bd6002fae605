#include "xla/base/platform.h"

#ifdef XLIT_PLATFORM_LINUX

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>

namespace xla::internal::platform {

int CreateUnnamedFile(const std::string& folder, mode_t mode) {
  const int file = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (file < 0 || access(PathOfUnnamedFile(file).c_str(), F_OK) == 0)
    return file;
  close(file);  // Without /proc it could never be named.
  return -1;
}

std::string PathOfUnnamedFile(int descriptor) {
  return "/proc/self/fd/" + std::to_string(descriptor);
}

int CreateScratchFile(const std::string& folder) {
  const int file = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  // A read-only machine, or a file system that has no unnamed files.
  return file >= 0 ? file : memfd_create("xlit", MFD_CLOEXEC);
}

bool HoldsDescriptors(const std::string& folder) {
  return folder.rfind("/proc/", 0) == 0;
}

std::string ProgramPath() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

int UsableCores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) != 0) return 1;
  return CPU_COUNT(&cores);
}

void AdviseHugePages(void* start, int64_t bytes) {
  constexpr int64_t kHugePage = int64_t{2} << 20;
  if (bytes < 2 * kHugePage) return;
  const auto lead =
      static_cast<int64_t>(-reinterpret_cast<uintptr_t>(start) % kHugePage);
  madvise(static_cast<char*>(start) + lead,
          (bytes - lead) / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace xla::internal::platform

#endif  // XLIT_PLATFORM_LINUX
