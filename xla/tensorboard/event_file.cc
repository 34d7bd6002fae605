#include "xla/tensorboard/event_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <filesystem>
#include <mutex>
#include <utility>

#include "absl/strings/str_format.h"
#include "xla/base/descriptor.h"
#include "xla/base/file_lock.h"
#include "xla/base/message.h"
#include "xla/base/output_file.h"
#include "xla/tensorboard/internal/event_records.h"

namespace xla::tensorboard {
namespace {

// TensorBoard reads the files of a run in the order of their names.
std::string EventFileName(double wall_time, int attempt) {
  char host[HOST_NAME_MAX + 1] = {};
  gethostname(host, HOST_NAME_MAX);
  return absl::StrFormat("events.out.tfevents.%010d.%s.%d.%d",
                         static_cast<int64_t>(wall_time), host, getpid(),
                         attempt);
}

// A path in `folder` that is free, and stays so while the folder is locked.
std::string UnusedPath(const std::filesystem::path& folder) {
  const double now = internal::WallTimeNow();
  for (int attempt = 0;; ++attempt) {
    std::string path = folder / EventFileName(now, attempt);
    struct stat status = {};
    if (lstat(path.c_str(), &status) != 0) return path;
  }
}

absl::Status MakeFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) return absl::OkStatus();
  return internal::FileError(internal::Printable(folder.native()),
                             "make the log folder", error.value());
}

Event SummaryEvent(const Summary& summary, int64_t step, double wall_time) {
  Event event;
  event.set_wall_time(wall_time);
  event.set_step(step);
  *event.mutable_summary() = summary;
  return event;
}

// A log that appears whole or not at all. Its folder is made with its first
// event.
class PendingLog {
 public:
  explicit PendingLog(std::string folder) : folder_(std::move(folder)) {}

  absl::Status Add(const Event& event) {
    if (!file_) TF_RETURN_IF_ERROR(Start());
    const absl::StatusOr<std::string> record = internal::EventRecord(event);
    TF_RETURN_IF_ERROR(internal::WithContext(file_->name(), record.status()));
    return file_->Write(*record);
  }

  absl::Status Commit() {
    if (!file_) TF_RETURN_IF_ERROR(Start());
    const auto lock = internal::FileLock::ForFolderOf(UnusedPath(folder_));
    return file_->CommitAs(UnusedPath(folder_));
  }

 private:
  absl::Status Start() {
    TF_RETURN_IF_ERROR(MakeFolder(folder_));
    TF_ASSIGN_OR_RETURN(auto file,
                        internal::OutputFile::Create(UnusedPath(folder_)));
    file_.emplace(std::move(file));
    return Add(internal::VersionEvent());
  }

  const std::string folder_;
  std::optional<internal::OutputFile> file_;
};

}  // namespace

class EventWriter::File {
 public:
  absl::Status Start(const std::filesystem::path& folder) {
    TF_RETURN_IF_ERROR(MakeFolder(folder));
    while (!descriptor_.is_open()) {
      const auto lock = internal::FileLock::ForFolderOf(UnusedPath(folder));
      path_ = UnusedPath(folder);
      descriptor_ = internal::Descriptor(
          open(path_.c_str(),
               O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
      if (!descriptor_.is_open() && errno != EEXIST) return Failed("create");
    }
    std::error_code ignored;
    absolute_path_ = std::filesystem::absolute(path_, ignored);
    absl::Status status = Append(internal::VersionEvent());
    if (!status.ok()) unlink(path_.c_str());
    return status;
  }

  absl::Status Append(const Event& event) {
    const absl::StatusOr<std::string> record = internal::EventRecord(event);
    TF_RETURN_IF_ERROR(
        internal::WithContext(internal::Printable(path_), record.status()));
    const auto file_lock = internal::FileLock::ForFile(absolute_path_);
    const std::lock_guard<std::mutex> lock(mutex_);
    TF_ASSIGN_OR_RETURN(const off_t size, ReopenIfReplaced());
    if (descriptor_.WriteAll(*record)) return absl::OkStatus();
    absl::Status failure = Failed("write");
    // Nothing could be read after half a record.
    if (ftruncate(descriptor_.get(), size) != 0) descriptor_.Close();
    return failure;
  }

  const std::string& path() const { return path_; }

 private:
  // io::Save into a live log puts another file in its place. Returns the size
  // of the file that is open afterwards.
  absl::StatusOr<off_t> ReopenIfReplaced() {
    struct stat opened = {};
    struct stat named = {};
    if (fstat(descriptor_.get(), &opened) != 0) return Failed("write");
    if (stat(absolute_path_.c_str(), &named) != 0 ||
        (named.st_dev == opened.st_dev && named.st_ino == opened.st_ino)) {
      return opened.st_size;
    }
    internal::Descriptor replacement(
        open(absolute_path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!replacement.is_open()) return Failed("write");
    descriptor_ = std::move(replacement);
    return named.st_size;
  }

  absl::Status Failed(absl::string_view action) const {
    const int cause = errno;
    return internal::FileError(internal::Printable(path_), action, cause);
  }

  std::string path_;
  std::string absolute_path_;  // The program may change its folder.
  std::mutex mutex_;           // For file systems without locks.
  internal::Descriptor descriptor_;
};

absl::StatusOr<EventWriter> EventWriter::Create(const std::string& folder) {
  auto file = std::make_unique<File>();
  TF_RETURN_IF_ERROR(file->Start(folder));
  return EventWriter(std::move(file));
}

EventWriter::EventWriter(std::unique_ptr<File> file) : file_(std::move(file)) {}
EventWriter::EventWriter(EventWriter&&) noexcept = default;
EventWriter& EventWriter::operator=(EventWriter&&) noexcept = default;
EventWriter::~EventWriter() = default;

const std::string& EventWriter::path() const { return file_->path(); }

absl::Status EventWriter::Write(const Summary& summary, int64_t step,
                                std::optional<double> wall_time) {
  return file_->Append(
      SummaryEvent(summary, step, wall_time.value_or(internal::WallTimeNow())));
}

absl::Status StreamLog(const std::string& folder, int64_t step,
                       absl::FunctionRef<absl::Status(SummarySink)> produce) {
  PendingLog log(folder);
  absl::Status written;  // A failed write may have left half a record.
  TF_RETURN_IF_ERROR(produce([&](const Summary& summary) {
    if (!written.ok()) return written;
    written = log.Add(SummaryEvent(summary, step, internal::WallTimeNow()));
    return written;
  }));
  return written.ok() ? log.Commit() : written;
}

absl::Status WriteLog(const std::string& folder,
                      absl::Span<const Summary> summaries, int64_t step) {
  return StreamLog(folder, step, [&](SummarySink write) -> absl::Status {
    for (const Summary& summary : summaries) TF_RETURN_IF_ERROR(write(summary));
    return absl::OkStatus();
  });
}

absl::Status ForEachEvent(const std::string& path,
                          absl::FunctionRef<void(const Event&)> visit,
                          const InputOptions& options) {
  TF_ASSIGN_OR_RETURN(const auto file,
                      internal::InputFile::Open(path, !options.map_file));
  return internal::ForEachEventRecord(
             file,
             [&](const Event& event, internal::EventPlace) { visit(event); })
      .status();
}

}  // namespace xla::tensorboard
