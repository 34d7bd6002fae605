#include "xla/base/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "absl/algorithm/container.h"
#include "xla/base/descriptor.h"
#include "xla/base/file_path.h"

namespace xla::internal {
namespace {

using Inode = std::pair<dev_t, ino_t>;

std::optional<Inode> InodeAt(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return Inode(status.st_dev, status.st_ino);
}

// One flock, on a file or a folder.
class InodeLock {
 public:
  // Waits for the lock. Null if there is none to be had.
  static std::unique_ptr<InodeLock> Take(const std::string& path) {
    // NFS locks only what is open for writing, and says so with EBADF.
    for (const int access : {O_RDONLY, O_WRONLY}) {
      Descriptor file(open(path.c_str(), access | O_NONBLOCK | O_CLOEXEC));
      struct stat status = {};
      if (!file.is_open() || fstat(file.get(), &status) != 0) continue;
      int result = 0;
      do {
        result = flock(file.get(), LOCK_EX);
      } while (result != 0 && errno == EINTR);
      if (result == 0) {
        return std::make_unique<InodeLock>(std::move(file),
                                           Inode(status.st_dev, status.st_ino));
      }
      if (errno != EBADF) break;
    }
    return nullptr;
  }

  InodeLock(Descriptor file, Inode inode)
      : file_(std::move(file)), inode_(std::move(inode)) {}

  // A forked child shares the lock. Merely closing the file would leave the
  // lock with the child, and the child must not release it for its parent.
  ~InodeLock() {
    if (process_ == getpid()) flock(file_.get(), LOCK_UN);
  }

  bool Holds(const Inode& inode) const {
    return inode == inode_ && process_ == getpid();
  }

 private:
  const Descriptor file_;
  const Inode inode_;
  const pid_t process_ = getpid();
};

}  // namespace

// What a thread holds for one path. All holders are listed, so that a thread
// finds its own instead of waiting for itself.
class FileLock::Holder : public std::enable_shared_from_this<Holder> {
 public:
  static std::shared_ptr<Holder> OfThisThread(const std::string& path) {
    std::optional<Inode> inode;
    const std::lock_guard<std::mutex> guard(mutex_);
    for (Holder* holder : All()) {
      if (holder->thread_ != std::this_thread::get_id()) continue;
      if (!inode) inode = InodeAt(path);
      if (inode && holder->Holds(*inode)) {
        return holder->weak_from_this().lock();
      }
    }
    return nullptr;
  }

  explicit Holder(std::unique_ptr<InodeLock> lock) : first_(std::move(lock)) {
    const std::lock_guard<std::mutex> guard(mutex_);
    All().push_back(this);
  }

  ~Holder() {
    const std::lock_guard<std::mutex> guard(mutex_);
    All().erase(absl::c_find(All(), this));
  }

  void SetReplacement(std::unique_ptr<InodeLock> lock) {
    replacement_ = std::move(lock);
  }

 private:
  // Never destroyed, since files are also written while a program exits.
  static std::vector<Holder*>& All() {
    static auto* const all = new std::vector<Holder*>;
    return *all;
  }

  bool Holds(const Inode& inode) const {
    return first_->Holds(inode) || (replacement_ && replacement_->Holds(inode));
  }

  static inline std::mutex mutex_;  // Guards All().

  const std::thread::id thread_ = std::this_thread::get_id();
  const std::unique_ptr<InodeLock> first_;
  std::unique_ptr<InodeLock> replacement_;  // The latest file put in place.
};

FileLock FileLock::ForFile(const std::string& path) {
  // While this waits, the holder may create, replace or remove the file.
  while (const std::optional<std::string> file = FileToReplace(path)) {
    const std::string folder = FolderOf(*file);
    if (auto own = Holder::OfThisThread(*file)) return FileLock(own);
    if (auto own = Holder::OfThisThread(folder)) return FileLock(own);

    const std::optional<Inode> before = InodeAt(*file);
    std::unique_ptr<InodeLock> lock = InodeLock::Take(before ? *file : folder);
    const std::optional<Inode> after = InodeAt(*file);
    if (after != before) continue;
    if (lock == nullptr) break;
    // The number of a replaced inode may be in use again, under the same name.
    if (after && !lock->Holds(*after)) continue;
    return FileLock(std::make_shared<Holder>(std::move(lock)));
  }
  return FileLock();
}

FileLock FileLock::ForFolderOf(const std::string& path) {
  std::error_code ignored;
  const std::optional<std::string> file =
      std::filesystem::is_directory(path, ignored) ? path : FileToReplace(path);
  if (!file) return FileLock();
  const std::string folder = FolderOf(*file);
  if (auto own = Holder::OfThisThread(folder)) return FileLock(own);
  std::unique_ptr<InodeLock> lock = InodeLock::Take(folder);
  return FileLock(lock ? std::make_shared<Holder>(std::move(lock)) : nullptr);
}

bool FileLock::Replace(const std::string& from, const std::string& to) {
  // An outer lock must have the new file before anyone else can find it.
  std::unique_ptr<InodeLock> next =
      holder_.use_count() > 1 ? InodeLock::Take(from) : nullptr;
  if (rename(from.c_str(), to.c_str()) != 0) return false;
  if (next) holder_->SetReplacement(std::move(next));
  return true;
}

}  // namespace xla::internal
