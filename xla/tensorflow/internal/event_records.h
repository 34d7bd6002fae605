// An event file is a series of records, each an Event between checksums:
//
//   uint64 length | checksum of the length | the Event | checksum of the Event

#ifndef XLA_TENSORFLOW_INTERNAL_EVENT_RECORDS_H_
#define XLA_TENSORFLOW_INTERNAL_EVENT_RECORDS_H_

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

// Whether `bytes` start with the record of a version event.
bool StartsAsEventFile(absl::string_view bytes);

// Whether a length and its checksum stand at any offset, as they do in a log
// whose start is damaged.
bool HasRecordAnywhere(absl::string_view bytes);

// Calls `visit` with each event and the bytes of `file` that it was parsed
// from. A last record that is cut short is not an error, since a live log has
// one. A damaged record is DataLoss, with its offset, and ends the visits.
absl::Status ForEachEventRecord(
    const InputFile& file,
    absl::FunctionRef<void(const tf::Event& event, absl::string_view bytes)>
        visit);

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_EVENT_RECORDS_H_
