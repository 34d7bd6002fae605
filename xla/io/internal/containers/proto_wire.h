// Walks a binary protobuf message where it lies in its file. Large fields are
// passed over and not read, which protobuf's own parser cannot do:
//
//   WireReader reader(file);
//   TF_RETURN_IF_ERROR(reader.ForEach(reader.whole(), [&](const WireField& f) {
//     if (f.Is(9)) values = reader.Part(f.payload);
//     return absl::OkStatus();
//   }));

#ifndef XLA_IO_INTERNAL_CONTAINERS_PROTO_WIRE_H_
#define XLA_IO_INTERNAL_CONTAINERS_PROTO_WIRE_H_

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"

namespace xla::internal {

// The wire types but groups, which no message that xlit reads has.
enum class Wire : uint8_t {
  kVarint = 0,
  kFixed64 = 1,
  kBytes = 2,
  kFixed32 = 5,
};

// Offsets in the file.
struct WireRange {
  int64_t begin = 0;
  int64_t end = 0;

  int64_t size() const { return end - begin; }
};

struct WireField {
  int number = 0;
  Wire type = Wire::kVarint;
  // The bits of a number, or the length that a kBytes field claims.
  uint64_t value = 0;
  WireRange tag;
  WireRange payload;

  bool Is(int other, Wire other_type = Wire::kBytes) const {
    return number == other && type == other_type;
  }
};

// Errors start with the name of the file, and give the offset. One thread at a
// time may use a reader.
class WireReader {
 public:
  explicit WireReader(InputFile file) : file_(std::move(file)) {}
  WireReader(const WireReader&) = delete;
  WireReader& operator=(const WireReader&) = delete;

  const InputFile& file() const { return file_; }
  WireRange whole() const { return {0, file_.size()}; }
  InputFile Part(WireRange range) const {
    return file_.Part(range.begin, range.size());
  }

  // Takes the first field from `rest`. With `may_be_cut`, one that is too long
  // ends where `rest` does.
  absl::StatusOr<WireField> Next(WireRange& rest, bool may_be_cut = false);

  // `visit` may use the reader too.
  absl::Status ForEach(WireRange message,
                       absl::FunctionRef<absl::Status(const WireField&)> visit);

  // The numbers of `type` in one occurrence of a repeated field, packed or not.
  // `visit` must not use the reader.
  absl::Status ForEachNumber(const WireField& field, Wire type,
                             absl::FunctionRef<void(uint64_t)> visit);

  absl::StatusOr<std::string> Text(WireRange range);

  // The payload of the first kBytes field of that number, or "".
  absl::StatusOr<std::string> TextIn(WireRange message, int number);

  // Valid until the next call.
  absl::StatusOr<absl::string_view> Bytes(WireRange range);

  // The error for a known field of another wire type.
  absl::Status WrongType(const WireField& field,
                         absl::string_view message_name) const;

 private:
  const InputFile file_;
  std::string scratch_;
  absl::string_view window_;
  int64_t window_begin_ = 0;
};

// Collects the parts of a message that a format makes no entries of, so that
// they can be compared. The lengths of entered messages are left out, since
// they depend on the parts that are not kept.
class WireRemainder {
 public:
  void Keep(const WireField& field) {
    Add({field.tag.begin, field.payload.end});
  }

  // Walks the message in `field`, of which `visit` keeps what it wants.
  absl::Status Enter(WireReader& reader, const WireField& field,
                     absl::FunctionRef<absl::Status(const WireField&)> visit);

  // For StoredForm::data. The parts are read when it is called.
  std::function<absl::StatusOr<InputFile>()> DataIn(InputFile file) &&;

 private:
  void Add(WireRange range);

  std::vector<WireRange> ranges_;  // An empty one ends an entered message.
};

// These write a whole field, and what stands before the payload of one.
void AppendVarintField(int number, uint64_t value, std::string& out);
void AppendBytesHeader(int number, int64_t size, std::string& out);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_CONTAINERS_PROTO_WIRE_H_
