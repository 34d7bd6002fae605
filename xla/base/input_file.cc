#include "xla/base/input_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/buffer.h"
#include "xla/base/message.h"
#include "xla/base/platform.h"
#include "xla/base/status_macros.h"

namespace xla::internal {
namespace {

constexpr int64_t kLargestSpoolInMemory = int64_t{2} << 20;
constexpr int64_t kLargestReadAtOnce = int64_t{64} << 10;
constexpr int64_t kBlockBytes = int64_t{256} << 10;

std::optional<FileVersion> VersionFrom(const struct stat& facts) {
  if (!S_ISREG(facts.st_mode)) return std::nullopt;
  // Unsigned, since a date may be any number.
  const uint64_t modified =
      uint64_t{1'000'000'000} * facts.st_mtim.tv_sec + facts.st_mtim.tv_nsec;
  return FileVersion{facts.st_dev, facts.st_ino, facts.st_size,
                     static_cast<int64_t>(modified)};
}

std::optional<FileVersion> VersionOf(int descriptor) {
  struct stat facts = {};
  return fstat(descriptor, &facts) == 0 ? VersionFrom(facts) : std::nullopt;
}

// A program may hold entries of more files than it may have open. So files
// keep a quarter of the descriptors at most, and the others are opened again
// for each read.
std::atomic<uint64_t> kept_descriptors{0};

bool MayKeepDescriptor() {
  rlimit limit = {};
  return getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
         kept_descriptors < limit.rlim_cur / 4;
}

bool IsAllZero(absl::string_view bytes) {
  return !bytes.empty() && bytes[0] == '\0' &&
         std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0;
}

}  // namespace

std::optional<FileVersion> FileVersion::Of(const std::string& path) {
  struct stat facts = {};
  return stat(path.c_str(), &facts) == 0 ? VersionFrom(facts) : std::nullopt;
}

// The bytes are in memory, behind `descriptor`, or at `path`.
struct InputFile::Store {
  explicit Store(std::string name, Descriptor kept = Descriptor())
      : name(std::move(name)), descriptor(std::move(kept)) {
    if (descriptor.is_open()) ++kept_descriptors;
  }
  ~Store() {
    if (descriptor.is_open()) --kept_descriptors;
  }

  bool in_memory() const { return !descriptor.is_open() && path.empty(); }

  absl::Status Changed() const {
    return absl::DataLossError(
        name + ": the file shrank or changed while it was being read");
  }

  // The descriptor to read from, which may be `reopened`.
  absl::StatusOr<int> Open(Descriptor& reopened) const {
    if (descriptor.is_open()) return descriptor.get();
    // A pipe in the file's place must not keep the reader waiting.
    reopened =
        Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!reopened.is_open()) return FileError(name, "open again", errno);
    const std::optional<FileVersion> now = VersionOf(reopened.get());
    if (!now || !now->IsSameFile(*version)) return Changed();
    return reopened.get();
  }

  absl::Status CheckUnchanged(int number, bool may_grow) const {
    if (is_private) return absl::OkStatus();
    const std::optional<FileVersion> now = VersionOf(number);
    const bool has_grown = may_grow && now && now->size >= version->size;
    return has_grown || now == version ? absl::OkStatus() : Changed();
  }

  const std::string name;
  const Descriptor descriptor;
  std::string path;
  std::string owned;
  absl::string_view memory;
  std::optional<FileVersion> version;
  bool is_private = true;  // No other program can change the bytes.
};

absl::StatusOr<InputFile> InputFile::Open(const std::string& path,
                                          bool private_copy) {
  const bool is_stdin = path == "-";
  std::string name = is_stdin ? "<stdin>" : Printable(path);
  Descriptor descriptor(is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!descriptor.is_open()) return FileError(name, "open", errno);
  const std::optional<FileVersion> version = VersionOf(descriptor.get());
  if (!private_copy && version && version->size > kLargestReadAtOnce &&
      lseek(descriptor.get(), 0, SEEK_CUR) == 0) {
    std::error_code ignored;
    std::string whole_path;
    if (!is_stdin && !MayKeepDescriptor()) {
      whole_path = std::filesystem::canonical(path, ignored);
    }
    auto store = std::make_shared<Store>(
        std::move(name),
        whole_path.empty() ? std::move(descriptor) : Descriptor());
    store->path = std::move(whole_path);
    store->version = version;
    store->is_private = false;
    return InputFile(std::move(store), version->size);
  }

  Spool spool(name);
  spool.version_ = version;
  TF_ASSIGN_OR_RETURN(const Buffer block, AllocateBuffer(kLargestReadAtOnce));
  while (true) {
    const ssize_t got = read(descriptor.get(), block.get(), kLargestReadAtOnce);
    if (got == 0) return std::move(spool).Finish();
    if (got > 0) {
      TF_RETURN_IF_ERROR(spool.Append(absl::string_view(block.get(), got)));
    } else if (errno != EINTR) {
      return FileError(name, "read", errno);
    }
  }
}

InputFile InputFile::Own(std::string name, std::string bytes) {
  auto store = std::make_shared<Store>(std::move(name));
  store->memory = store->owned = std::move(bytes);
  return InputFile(store, static_cast<int64_t>(store->memory.size()));
}

InputFile InputFile::Borrow(std::string name, absl::string_view bytes) {
  auto store = std::make_shared<Store>(std::move(name));
  store->memory = bytes;
  return InputFile(std::move(store), static_cast<int64_t>(bytes.size()));
}

const std::string& InputFile::name() const { return store_->name; }

const std::optional<FileVersion>& InputFile::version() const {
  return store_->version;
}

InputFile InputFile::Part(int64_t offset, int64_t count) const {
  InputFile part = *this;
  offset = std::min(offset, size_);
  part.offset_ += offset;
  part.size_ = std::min(count, size_ - offset);
  return part;
}

InputFile InputFile::Growing() const {
  InputFile log = *this;
  log.may_grow_ = true;
  return log;
}

absl::Status InputFile::Fetch(char* out, bool must_be_unchanged) const {
  if (store_->in_memory()) {
    store_->memory.copy(out, size_, offset_);
    return absl::OkStatus();
  }
  Descriptor reopened;
  TF_ASSIGN_OR_RETURN(const int number, store_->Open(reopened));
  for (int64_t done = 0; done < size_;) {
    const ssize_t got = pread(number, out + done, size_ - done, offset_ + done);
    if (got == 0) return store_->Changed();
    if (got < 0 && errno != EINTR) return FileError(name(), "read", errno);
    done += std::max<ssize_t>(got, 0);
  }
  return must_be_unchanged ? store_->CheckUnchanged(number, may_grow_)
                           : absl::OkStatus();
}

absl::Status InputFile::CopyTo(char* out) const {
  return Fetch(out, /*must_be_unchanged=*/true);
}

absl::StatusOr<std::string> InputFile::Peek(int64_t count) const {
  const InputFile front = Part(0, count);
  std::string bytes(front.size(), '\0');
  TF_RETURN_IF_ERROR(front.Fetch(bytes.data(), /*must_be_unchanged=*/false));
  return bytes;
}

absl::StatusOr<absl::string_view> InputFile::Read(std::string& scratch) const {
  if (store_->in_memory()) return store_->memory.substr(offset_, size_);
  scratch.resize(std::max<size_t>(scratch.size(), size_));
  TF_RETURN_IF_ERROR(CopyTo(scratch.data()));
  return absl::string_view(scratch.data(), size_);
}

absl::StatusOr<FileBytes> InputFile::Read() const {
  if (store_->in_memory()) {
    return FileBytes{store_->memory.substr(offset_, size_), store_};
  }
  absl::StatusOr<Buffer> buffer = AllocateBuffer(size_);
  TF_RETURN_IF_ERROR(WithContext(name(), buffer.status()));
  TF_RETURN_IF_ERROR(CopyTo(buffer->get()));
  const absl::string_view bytes(buffer->get(), size_);
  return FileBytes{bytes, *std::move(buffer)};
}

absl::Status InputFile::ForEachBlock(ByteSink sink, char* copy) const {
  std::string scratch;
  for (int64_t done = 0; done < size_; done += kBlockBytes) {
    const InputFile part = Part(done, kBlockBytes);
    absl::string_view block;
    if (copy == nullptr) {
      TF_ASSIGN_OR_RETURN(block, part.Read(scratch));
    } else {
      TF_RETURN_IF_ERROR(part.CopyTo(copy + done));
      block = absl::string_view(copy + done, part.size());
    }
    TF_RETURN_IF_ERROR(sink(block));
  }
  return absl::OkStatus();
}

absl::StatusOr<FileBytes> InputFile::Map() const {
  if (store_->in_memory() || size_ <= kLargestReadAtOnce) return Read();
  Descriptor reopened;
  TF_ASSIGN_OR_RETURN(const int number, store_->Open(reopened));
  TF_RETURN_IF_ERROR(store_->CheckUnchanged(number, may_grow_));
  const int64_t lead = offset_ % sysconf(_SC_PAGESIZE);
  const size_t length = lead + size_;
  void* start =
      mmap(nullptr, length, PROT_READ, MAP_SHARED, number, offset_ - lead);
  if (start == MAP_FAILED) return FileError(name(), "map into memory", errno);
  return FileBytes{absl::string_view(static_cast<char*>(start) + lead, size_),
                   {start, [length](void* pages) { munmap(pages, length); }}};
}

absl::StatusOr<std::optional<int64_t>> FindDifference(const InputFile& a,
                                                      const InputFile& b) {
  std::string scratch[2];
  const int64_t size = std::max(a.size(), b.size());
  for (int64_t done = 0; done < size; done += kBlockBytes) {
    TF_ASSIGN_OR_RETURN(const absl::string_view left,
                        a.Part(done, kBlockBytes).Read(scratch[0]));
    TF_ASSIGN_OR_RETURN(const absl::string_view right,
                        b.Part(done, kBlockBytes).Read(scratch[1]));
    if (left == right) continue;
    const auto ends =
        std::mismatch(left.begin(), left.end(), right.begin(), right.end());
    return done + (ends.first - left.begin());
  }
  return std::nullopt;
}

absl::Status Spool::Failure() const {
  const int cause = errno;
  return FileError(
      name_, absl::StrCat("keep a working copy in ", TemporaryFolder()), cause);
}

absl::Status Spool::Append(absl::string_view bytes) {
  size_ += static_cast<int64_t>(bytes.size());
  if (size_ <= kLargestSpoolInMemory) {
    memory_.append(bytes.data(), bytes.size());
    return absl::OkStatus();
  }
  if (!file_.is_open())
    file_ = Descriptor(platform::CreateScratchFile(TemporaryFolder()));
  // What compresses best is zeros, and as a hole they take no room.
  const bool written =
      file_.is_open() && file_.WriteAll(std::exchange(memory_, {})) &&
      (IsAllZero(bytes) ? lseek(file_.get(), size_, SEEK_SET) == size_
                        : file_.WriteAll(bytes));
  return written ? absl::OkStatus() : Failure();
}

absl::StatusOr<InputFile> Spool::Finish() && {
  if (file_.is_open() && ftruncate(file_.get(), size_) != 0) return Failure();
  auto store =
      std::make_shared<InputFile::Store>(std::move(name_), std::move(file_));
  store->memory = store->owned = std::move(memory_);
  store->version = version_;
  return InputFile(std::move(store), size_);
}

}  // namespace xla::internal
