// All that xlit uses of an operating system beyond POSIX. platform_linux.cc has
// it for Linux, and platform_posix.cc makes do without it on any other system,
// or wherever XLIT_POSIX_ONLY is defined.

#ifndef XLA_BASE_PLATFORM_H_
#define XLA_BASE_PLATFORM_H_

#include <sys/types.h>

#include <cstdint>
#include <string>

#if defined(__linux__) && !defined(XLIT_POSIX_ONLY)
#define XLIT_PLATFORM_LINUX 1
#endif

namespace xla::internal::platform {

// A new file in `folder` that has no name, and so is gone after a kill. The
// result is a descriptor to write to, or -1 if there are no such files here.
int CreateUnnamedFile(const std::string& folder, mode_t mode);

// A path to that file, from which linkat can give it a name.
std::string PathOfUnnamedFile(int descriptor);

// A file without a name to write and read back, preferably in `folder`; or -1
// with the cause in errno.
int CreateScratchFile(const std::string& folder);

// Whether the entries of `folder`, which has no links in its path, stand for a
// process's open descriptors.
bool HoldsDescriptors(const std::string& folder);

// The running program's file, or "" if that cannot be known.
std::string ProgramPath();

// The number of cores that this process may use; at least 1.
int UsableCores();

// Asks for huge pages under a large block of memory, if there are any.
void AdviseHugePages(void* start, int64_t bytes);

}  // namespace xla::internal::platform

#endif  // XLA_BASE_PLATFORM_H_
