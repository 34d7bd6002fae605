// Makes the writers of one file take turns, across threads and processes:
//
//   const FileLock lock = FileLock::ForFile(path);
//   TF_ASSIGN_OR_RETURN(const std::string old, ReadOrEmpty(path));
//   return WriteWholeFile(path, old + more);
//
// The locks are those of flock(2), so they leave no file behind and end with
// their process. Readers, and programs that do not ask, are not held up.
//
// Taking a lock waits for its holder, and never fails. For "-", a pipe, a
// device, a path that cannot be opened or a file system without locks, the
// FileLock holds nothing. The thread that took a lock may take it again, and
// keeps it when it creates or replaces the file through OutputFile.
//
// Files come before folders in the lock order: a thread that holds a folder
// never waits for a file in it, and so does not exclude that file's holder.
// All writers of a group of files must therefore use ForFolderOf. A thread that
// locks two files, or two folders, must keep to an order of its own.

#ifndef XLA_BASE_FILE_LOCK_H_
#define XLA_BASE_FILE_LOCK_H_

#include <memory>
#include <string>
#include <utility>

namespace xla::internal {

class [[nodiscard]] FileLock {
 public:
  // Locks the file at the end of the links from `path`, or its folder if there
  // is no such file yet.
  static FileLock ForFile(const std::string& path);

  // Locks the folder of that file, whether the file exists or not.
  static FileLock ForFolderOf(const std::string& path);

  FileLock(FileLock&&) noexcept = default;
  FileLock& operator=(FileLock&&) noexcept = default;

 private:
  friend class OutputFile;
  class Holder;

  explicit FileLock(std::shared_ptr<Holder> holder = nullptr)
      : holder_(std::move(holder)) {}

  // Renames `from` over the locked file `to`, which stays locked. A failure
  // leaves its cause in errno.
  bool Replace(const std::string& from, const std::string& to);

  // Shared with the other FileLocks of this thread for the same file.
  std::shared_ptr<Holder> holder_;
};

}  // namespace xla::internal

#endif  // XLA_BASE_FILE_LOCK_H_
