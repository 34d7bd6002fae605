#include "xla/tensorboard/internal/event_records.h"

#include <algorithm>
#include <chrono>
#include <limits>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/numeric/unaligned.h"
#include "xla/tensorflow/internal/crc32c.h"

namespace xla::internal {
namespace {

constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr size_t kCrcBytes = sizeof(uint32_t);
constexpr size_t kHeaderBytes = kLengthBytes + kCrcBytes;
constexpr size_t kLongestEvent = std::numeric_limits<int>::max();

constexpr int64_t kWindowBytes = int64_t{64} << 10;

// Whether the first `size` bytes are followed by their checksum.
bool IsIntact(absl::string_view bytes, size_t size) {
  return MaskCrc(Crc32c(bytes.substr(0, size))) ==
         LoadUnaligned<uint32_t>(bytes.data() + size);
}

// Stores the checksum of the `size` bytes at `start` after them.
void Seal(char* start, size_t size) {
  StoreUnaligned(MaskCrc(Crc32c({start, size})), start + size);
}

}  // namespace

double WallTimeNow() {
  return std::chrono::duration<double>(
             std::chrono::system_clock::now().time_since_epoch())
      .count();
}

tf::Event VersionEvent() {
  tf::Event event;
  event.set_wall_time(WallTimeNow());
  event.set_file_version("brain.Event:2");
  event.mutable_source_metadata()->set_writer("xlit");
  return event;
}

absl::StatusOr<std::string> EventRecord(const tf::Event& event) {
  const uint64_t size = event.ByteSizeLong();
  if (size > kLongestEvent) {
    return absl::ResourceExhaustedError("an event holds at most 2 GiB, not " +
                                        HumanBytes(size));
  }
  std::string record(kHeaderBytes + size + kCrcBytes, '\0');
  char* const data = record.data() + kHeaderBytes;
  StoreUnaligned(size, record.data());
  Seal(record.data(), kLengthBytes);
  auto* const start = reinterpret_cast<uint8_t*>(data);
  Seal(data, event.SerializeWithCachedSizesToArray(start) - start);
  return record;
}

bool StartsAsEventFile(const InputFile& file) {
  constexpr int64_t kBytesSearched = 64;
  const std::string bytes = file.Peek(kBytesSearched).value_or("");
  return bytes.size() >= kHeaderBytes && IsIntact(bytes, kLengthBytes) &&
         absl::StrContains(bytes, "brain.Event:");
}

absl::StatusOr<bool> HasRecordAnywhere(const InputFile& file) {
  LogWindow window(file);
  for (int64_t offset = 0; offset < file.size(); offset += kWindowBytes) {
    TF_ASSIGN_OR_RETURN(absl::string_view bytes,
                        window.Read(offset, kWindowBytes + kHeaderBytes));
    for (; bytes.size() >= kHeaderBytes; bytes.remove_prefix(1)) {
      const auto size = LoadUnaligned<uint64_t>(bytes.data());
      if (size > 0 && size <= kLongestEvent && IsIntact(bytes, kLengthBytes)) {
        return true;
      }
    }
  }
  return false;
}

absl::StatusOr<absl::string_view> LogWindow::Read(int64_t offset,
                                                  int64_t count) {
  if (offset < offset_ ||
      offset + count > offset_ + static_cast<int64_t>(bytes_.size())) {
    bytes_ = {};
    offset_ = offset;
    TF_ASSIGN_OR_RETURN(
        bytes_,
        file_.Part(offset, std::max(count, kWindowBytes)).Read(scratch_));
  }
  return bytes_.substr(offset - offset_, count);
}

absl::StatusOr<int64_t> ForEachEventRecord(
    const InputFile& file,
    absl::FunctionRef<void(const tf::Event&, EventPlace)> visit) {
  LogWindow window(file);
  int64_t offset = 0;
  const auto damaged = [&](absl::string_view cause) {
    return absl::DataLossError(
        absl::StrCat(file.name(), ": the record at offset ", offset, cause));
  };
  for (tf::Event event;;) {
    TF_ASSIGN_OR_RETURN(const absl::string_view header,
                        window.Read(offset, kHeaderBytes));
    if (header.size() < kHeaderBytes) return offset;
    if (!IsIntact(header, kLengthBytes)) {
      return damaged(" has a wrong checksum of its length");
    }
    const auto size = LoadUnaligned<uint64_t>(header.data());
    if (size > kLongestEvent) return damaged(" claims more than 2 GiB");
    const EventPlace place = {offset + int64_t{kHeaderBytes},
                              static_cast<int32_t>(size)};
    const int64_t end = place.offset + place.size + int64_t{kCrcBytes};
    if (end > file.size()) return offset;
    TF_ASSIGN_OR_RETURN(const absl::string_view data,
                        window.Read(place.offset, end - place.offset));
    if (!IsIntact(data, size)) {
      return damaged(" has a wrong checksum of its data");
    }
    if (!event.ParseFromArray(data.data(), place.size)) {
      return damaged(" is not an Event");
    }
    visit(event, place);
    offset = end;
  }
}

}  // namespace xla::internal
