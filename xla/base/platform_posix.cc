#include "xla/base/platform.h"

#ifndef XLIT_PLATFORM_LINUX

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace xla::internal::platform {

int CreateUnnamedFile(const std::string&, mode_t) { return -1; }

std::string PathOfUnnamedFile(int) { return ""; }

int CreateScratchFile(const std::string& folder) {
  std::string path = folder + "/xlit-XXXXXX";
  const int file = mkstemp(path.data());
  if (file >= 0) {
    unlink(path.c_str());
    fcntl(file, F_SETFD, FD_CLOEXEC);
  }
  return file;
}

bool HoldsDescriptors(const std::string& folder) { return folder == "/dev/fd"; }

std::string ProgramPath() { return ""; }

int UsableCores() {
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

void AdviseHugePages(void*, int64_t) {}

}  // namespace xla::internal::platform

#endif  // XLIT_PLATFORM_LINUX
