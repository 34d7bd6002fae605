#include "xla/tensorflow/internal/event_records.h"

#include <chrono>
#include <limits>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/numeric/unaligned.h"
#include "xla/tensorflow/internal/crc32c.h"

namespace xla::internal {
namespace {

constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr size_t kCrcBytes = sizeof(uint32_t);
constexpr size_t kHeaderBytes = kLengthBytes + kCrcBytes;
constexpr size_t kLongestEvent = std::numeric_limits<int>::max();

// How much of a file that has been read may stay in memory.
constexpr size_t kResidentBytes = size_t{16} << 20;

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

bool StartsAsEventFile(absl::string_view bytes) {
  constexpr size_t kBytesSearched = 64;
  return bytes.size() >= kHeaderBytes && IsIntact(bytes, kLengthBytes) &&
         absl::StrContains(bytes.substr(0, kBytesSearched), "brain.Event:");
}

bool HasRecordAnywhere(absl::string_view bytes) {
  for (; bytes.size() >= kHeaderBytes; bytes.remove_prefix(1)) {
    const auto size = LoadUnaligned<uint64_t>(bytes.data());
    if (size > 0 && size <= kLongestEvent && IsIntact(bytes, kLengthBytes)) {
      return true;
    }
  }
  return false;
}

absl::Status ForEachEventRecord(
    const InputFile& file,
    absl::FunctionRef<void(const tf::Event&, absl::string_view)> visit) {
  const absl::string_view bytes = file.bytes();
  size_t offset = 0;
  size_t released = 0;
  const auto damaged = [&](absl::string_view cause) {
    return absl::DataLossError(
        absl::StrCat(file.name(), ": the record at offset ", offset, cause));
  };
  tf::Event event;
  while (bytes.size() - offset >= kHeaderBytes) {
    if (!IsIntact(bytes.substr(offset), kLengthBytes)) {
      return damaged(" has a wrong checksum of its length");
    }
    const auto size = LoadUnaligned<uint64_t>(bytes.data() + offset);
    if (size > kLongestEvent) return damaged(" claims more than 2 GiB");
    const absl::string_view rest = bytes.substr(offset + kHeaderBytes);
    if (size + kCrcBytes > rest.size()) break;
    if (!IsIntact(rest, size)) {
      return damaged(" has a wrong checksum of its data");
    }
    if (!event.ParseFromArray(rest.data(), static_cast<int>(size))) {
      return damaged(" is not an Event");
    }
    visit(event, rest.substr(0, size));
    offset += kHeaderBytes + size + kCrcBytes;
    if (offset - released > kResidentBytes) {
      file.Release(bytes.substr(released, offset - released));
      released = offset;
    }
  }
  return absl::OkStatus();
}

}  // namespace xla::internal
