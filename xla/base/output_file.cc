#include "xla/base/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "xla/base/file_lock.h"
#include "xla/base/file_path.h"
#include "xla/base/message.h"
#include "xla/base/platform.h"
#include "xla/base/status_macros.h"

namespace xla::internal {
namespace {

namespace fs = std::filesystem;

constexpr size_t kGatherBytes = size_t{64} << 10;
constexpr mode_t kNewFileMode = 0666;  // Less the umask.

// Finds a free name beside `target` for which `create` succeeds, or else null.
std::unique_ptr<std::string> CreateBeside(
    const std::string& target, absl::FunctionRef<bool(const char*)> create) {
  for (int attempt = 0;; ++attempt) {
    auto path = std::make_unique<std::string>(
        FolderOf(target) / absl::StrCat(".xlit-", getpid(), "-", attempt));
    if (create(path->c_str())) return path;
    if (errno != EEXIST) return nullptr;
  }
}

// A file system that cannot sync is no reason to refuse a write.
bool Sync(const Descriptor& file) {
  return fsync(file.get()) == 0 || errno == EINVAL || errno == ENOTSUP ||
         errno == ENOSYS;
}

bool Sync(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file.is_open() && Sync(file);
}

}  // namespace

absl::StatusOr<OutputFile> OutputFile::Create(const std::string& path,
                                              Encoder encoder) {
  OutputFile file;
  file.encoder_ = std::move(encoder);
  file.name_ = path == "-" ? "<stdout>" : Printable(path);
  if (path == "-") {
    file.descriptor_ = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  } else if (const auto target = FileToReplace(path)) {
    TF_RETURN_IF_ERROR(file.OpenReplacement(*target));
  } else {
    file.descriptor_ =
        Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  }
  if (!file.descriptor_.is_open()) return FileError(file.name_, "write", errno);
  return file;
}

absl::Status OutputFile::OpenReplacement(const std::string& target) {
  target_ = target;
  struct stat old = {};
  const bool exists = stat(target.c_str(), &old) == 0;
  // A rename would get around the old file's lack of write permission.
  if (exists && access(target.c_str(), W_OK) != 0) {
    return FileError(name_, "write", errno);
  }
  const mode_t mode = exists ? old.st_mode & ~S_IFMT : kNewFileMode;
  descriptor_ = Descriptor(platform::CreateUnnamedFile(FolderOf(target), mode));
  if (!descriptor_.is_open()) {
    temporary_ = CreateBeside(target, [&](const char* path) {
      descriptor_ =
          Descriptor(open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode));
      return descriptor_.is_open();
    });
  }
  if (!descriptor_.is_open()) return FileError(name_, "create", errno);
  if (exists) {
    // Only root may give a file away, and some file systems have no modes.
    [[maybe_unused]] const int given =
        fchown(descriptor_.get(), old.st_uid, old.st_gid);
    fchmod(descriptor_.get(), mode);
  }
  return absl::OkStatus();
}

OutputFile::OutputFile(OutputFile&&) noexcept = default;

OutputFile::~OutputFile() {
  if (temporary_ != nullptr) unlink(temporary_->c_str());
}

absl::Status OutputFile::Write(absl::string_view bytes) {
  if (gathered_.size() + bytes.size() > kGatherBytes) {
    TF_RETURN_IF_ERROR(Emit(gathered_, /*last=*/false));
    gathered_.clear();
  }
  if (bytes.size() >= kGatherBytes) return Emit(bytes, /*last=*/false);
  gathered_.append(bytes.data(), bytes.size());
  return absl::OkStatus();
}

absl::Status OutputFile::Emit(absl::string_view bytes, bool last) {
  const auto write = [this](absl::string_view piece) {
    return descriptor_.WriteAll(piece) ? absl::OkStatus()
                                       : FileError(name_, "write", errno);
  };
  return encoder_ ? encoder_(bytes, last, write) : write(bytes);
}

absl::Status OutputFile::Finish() {
  TF_RETURN_IF_ERROR(Emit(gathered_, /*last=*/true));
  gathered_.clear();
  encoder_ = nullptr;
  return absl::OkStatus();
}

absl::Status OutputFile::LinkAs(const std::string& path) {
  TF_RETURN_IF_ERROR(Finish());
  if (target_.empty()) return FileError(name_, "replace", ESPIPE);
  if (!Sync(descriptor_)) return FileError(name_, "write", errno);
  linked_ = true;
  const std::string source =
      temporary_ ? *temporary_ : platform::PathOfUnnamedFile(descriptor_.get());
  if (linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path.c_str(),
             AT_SYMLINK_FOLLOW) != 0) {
    std::error_code error;
    if (!fs::copy_file(source, path, error) || !Sync(path)) {
      return FileError(Printable(path), "create",
                       error ? error.value() : errno);
    }
  }
  Sync(FolderOf(path));
  return absl::OkStatus();
}

absl::Status OutputFile::Commit() {
  TF_RETURN_IF_ERROR(Finish());
  if (target_.empty()) {
    return descriptor_.Close() ? absl::OkStatus()
                               : FileError(name_, "write", errno);
  }
  FileLock lock = FileLock::ForFile(target_);
  // Otherwise a loss of power could keep the rename and lose the bytes.
  const bool sync = linked_ || access(target_.c_str(), F_OK) == 0;
  if (sync && !Sync(descriptor_)) return FileError(name_, "write", errno);
  if (temporary_ == nullptr) {
    const std::string source = platform::PathOfUnnamedFile(descriptor_.get());
    temporary_ = CreateBeside(target_, [&](const char* path) {
      return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path,
                    AT_SYMLINK_FOLLOW) == 0;
    });
    if (temporary_ == nullptr) return FileError(name_, "create", errno);
  }
  if (!descriptor_.Close()) return FileError(name_, "write", errno);
  if (!lock.Replace(*temporary_, target_)) {
    return FileError(name_, "replace", errno);
  }
  temporary_.reset();
  // The file is in place, so a failure here must not say otherwise.
  if (sync) Sync(FolderOf(target_));
  return absl::OkStatus();
}

absl::Status OutputFile::CommitAs(const std::string& path) {
  TF_RET_CHECK(!target_.empty());
  name_ = Printable(path);
  target_ = path;
  return Commit();
}

absl::Status WriteWholeFile(const std::string& path, absl::string_view bytes) {
  TF_ASSIGN_OR_RETURN(OutputFile file, OutputFile::Create(path));
  TF_RETURN_IF_ERROR(file.Write(bytes));
  return file.Commit();
}

}  // namespace xla::internal
