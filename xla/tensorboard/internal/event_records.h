// An event file is a series of records, each an Event between checksums:
//
//   uint64 length | checksum of the length | the Event | checksum of the Event

#ifndef XLA_TENSORBOARD_INTERNAL_EVENT_RECORDS_H_
#define XLA_TENSORBOARD_INTERNAL_EVENT_RECORDS_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/tensorflow/summary.pb.h"

namespace xla::internal {

// Seconds since 1970, as an Event counts them.
double WallTimeNow();

// The event that a file starts with.
tf::Event VersionEvent();

// Fails above protobuf's 2 GiB.
absl::StatusOr<std::string> EventRecord(const tf::Event& event);

// Whether `file` starts with the record of a version event.
bool StartsAsEventFile(const InputFile& file);

// Whether a length and its checksum stand at any offset, as they do in a log
// whose start is damaged.
absl::StatusOr<bool> HasRecordAnywhere(const InputFile& file);

// Reads small parts of a log, in any order, without a call of the system for
// each. One thread at a time may use it.
class LogWindow {
 public:
  explicit LogWindow(const InputFile& file) : file_(file.Growing()) {}

  // Up to `count` bytes, valid until the next call.
  absl::StatusOr<absl::string_view> Read(int64_t offset, int64_t count);

 private:
  const InputFile file_;
  std::string scratch_;
  absl::string_view bytes_;
  int64_t offset_ = 0;
};

// Where the bytes of an Event lie in its file.
struct EventPlace {
  int64_t offset;
  int32_t size;
};

// Calls `visit` with each event, and returns where the last whole record ends.
// A record that is cut short may follow, since a live log has one. A damaged
// record is DataLoss, with its offset, and ends the visits.
absl::StatusOr<int64_t> ForEachEventRecord(
    const InputFile& file,
    absl::FunctionRef<void(const tf::Event&, EventPlace)> visit);

}  // namespace xla::internal

#endif  // XLA_TENSORBOARD_INTERNAL_EVENT_RECORDS_H_
