#include "xla/base/input_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"

namespace xla::internal {
namespace {

constexpr int64_t kLargestInMemory = int64_t{2} << 20;

// Below this size a copy is cheaper than a mapping.
constexpr int64_t kSmallestMapped = int64_t{64} << 10;

absl::StatusOr<InputFile> ReadToEnd(const std::string& name,
                                    const Descriptor& descriptor) {
  Spool spool(name);
  std::string block(kSmallestMapped, '\0');
  while (true) {
    const ssize_t count = read(descriptor.get(), block.data(), block.size());
    if (count == 0) return std::move(spool).Finish();
    if (count > 0) {
      TF_RETURN_IF_ERROR(spool.Append(absl::string_view(block.data(), count)));
    } else if (errno != EINTR) {
      return FileError(name, "read", errno);
    }
  }
}

Descriptor OpenNamelessFile() {
  Descriptor file(
      open(TemporaryFolder().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600));
  // A read-only machine, or a file system that has no nameless files.
  if (!file.is_open()) file = Descriptor(memfd_create("xlit", MFD_CLOEXEC));
  return file;
}

}  // namespace

absl::StatusOr<InputFile> InputFile::Open(const std::string& path, bool map) {
  const bool is_stdin = path == "-";
  const std::string name = is_stdin ? "<stdin>" : Printable(path);
  const Descriptor descriptor(is_stdin
                                  ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat facts = {};
  if (!descriptor.is_open() || fstat(descriptor.get(), &facts) != 0) {
    return FileError(name, "open", errno);
  }
  if (map && S_ISREG(facts.st_mode) && facts.st_size >= kSmallestMapped &&
      lseek(descriptor.get(), 0, SEEK_CUR) == 0) {
    return Map(name, descriptor, facts.st_size);
  }
  return ReadToEnd(name, descriptor);
}

InputFile InputFile::Borrow(std::string name, absl::string_view bytes) {
  InputFile file;
  file.name_ = std::move(name);
  file.bytes_ = bytes;
  return file;
}

absl::StatusOr<InputFile> InputFile::Map(std::string name,
                                         const Descriptor& descriptor,
                                         size_t size) {
  void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor.get(), 0);
  if (start == MAP_FAILED) return FileError(name, "map into memory", errno);
  InputFile file = Borrow(std::move(name), {static_cast<char*>(start), size});
  file.owner_.reset(start, [size](void* pages) { munmap(pages, size); });
  file.mapped_ = true;
  return file;
}

InputFile InputFile::Skip(size_t count) const {
  InputFile rest = *this;
  rest.bytes_.remove_prefix(count);
  return rest;
}

void InputFile::Release(absl::string_view part) const {
  static const size_t page = sysconf(_SC_PAGESIZE);
  const size_t lead = -reinterpret_cast<uintptr_t>(part.data()) % page;
  if (!mapped_ || part.size() < lead + page) return;
  madvise(const_cast<char*>(part.data()) + lead,
          (part.size() - lead) / page * page, MADV_DONTNEED);
}

absl::Status Spool::Append(absl::string_view bytes) {
  size_ += static_cast<int64_t>(bytes.size());
  if (size_ <= kLargestInMemory) {
    memory_.append(bytes.data(), bytes.size());
    return absl::OkStatus();
  }
  if (!file_.is_open()) file_ = OpenNamelessFile();
  if (file_.is_open() && file_.WriteAll(std::exchange(memory_, {})) &&
      file_.WriteAll(bytes)) {
    return absl::OkStatus();
  }
  const int cause = errno;
  return FileError(
      name_, absl::StrCat("keep a working copy in ", TemporaryFolder()), cause);
}

absl::StatusOr<InputFile> Spool::Finish() && {
  if (file_.is_open()) return InputFile::Map(std::move(name_), file_, size_);
  auto owner = std::make_shared<const std::string>(std::move(memory_));
  InputFile file = InputFile::Borrow(std::move(name_), *owner);
  file.owner_ = std::move(owner);
  return file;
}

}  // namespace xla::internal
