#include "xla/io/internal/containers/proto_wire.h"

#include <algorithm>
#include <memory>

#include "absl/strings/str_cat.h"
#include "google/protobuf/io/coded_stream.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"

namespace xla::internal {
namespace {

using ::google::protobuf::io::CodedInputStream;
using ::google::protobuf::io::CodedOutputStream;

constexpr int64_t kWindowBytes = 4096;
constexpr int64_t kBlockBytes = int64_t{256} << 10;
constexpr int kLongestVarint = 10;
constexpr int kLongestHeader = 2 * kLongestVarint;

const uint8_t* Unsigned(absl::string_view bytes) {
  return reinterpret_cast<const uint8_t*>(bytes.data());
}

// For kBytes, the length.
bool ReadNumber(CodedInputStream& stream, Wire type, uint64_t& value) {
  switch (type) {
    case Wire::kVarint:
    case Wire::kBytes:
      return stream.ReadVarint64(&value);
    case Wire::kFixed64:
      return stream.ReadLittleEndian64(&value);
    case Wire::kFixed32: {
      uint32_t bits = 0;
      const bool is_read = stream.ReadLittleEndian32(&bits);
      value = bits;
      return is_read;
    }
  }
  return false;
}

absl::Status Broken(const InputFile& file, int64_t offset,
                    absl::string_view problem) {
  return absl::DataLossError(
      absl::StrCat(file.name(), ": at byte ", offset, ", ", problem,
                   ": the file is cut short, damaged or of another format"));
}

void AppendVarint(uint64_t value, std::string& out) {
  uint8_t bytes[kLongestVarint];
  out.append(bytes, CodedOutputStream::WriteVarint64ToArray(value, bytes));
}

}  // namespace

absl::StatusOr<absl::string_view> WireReader::Bytes(WireRange range) {
  if (range.begin < window_begin_ ||
      range.end > window_begin_ + static_cast<int64_t>(window_.size())) {
    window_ = {};
    window_begin_ = range.begin;
    TF_ASSIGN_OR_RETURN(
        window_, file_.Part(range.begin, std::max(range.size(), kWindowBytes))
                     .Read(scratch_));
  }
  return window_.substr(range.begin - window_begin_, range.size());
}

absl::StatusOr<std::string> WireReader::Text(WireRange range) {
  TF_ASSIGN_OR_RETURN(const absl::string_view bytes, Bytes(range));
  return std::string(bytes);
}

absl::StatusOr<std::string> WireReader::TextIn(WireRange message, int number) {
  while (message.size() > 0) {
    TF_ASSIGN_OR_RETURN(const WireField field, Next(message));
    if (field.Is(number)) return Text(field.payload);
  }
  return "";
}

absl::StatusOr<WireField> WireReader::Next(WireRange& rest, bool may_be_cut) {
  const int64_t start = rest.begin;
  TF_ASSIGN_OR_RETURN(
      const absl::string_view header,
      Bytes({start, std::min(rest.end, start + kLongestHeader)}));
  CodedInputStream stream(Unsigned(header), static_cast<int>(header.size()));
  const uint32_t tag = stream.ReadTag();
  WireField field = {static_cast<int>(tag >> 3), static_cast<Wire>(tag & 7)};
  field.tag = {start, start + stream.CurrentPosition()};
  if (field.number == 0 || !ReadNumber(stream, field.type, field.value)) {
    return Broken(file_, start, "no field of a message starts");
  }
  field.payload = {field.tag.end, start + stream.CurrentPosition()};
  if (field.type == Wire::kBytes) {
    const auto left = static_cast<uint64_t>(rest.end - field.payload.end);
    if (field.value > left && !may_be_cut) {
      return Broken(file_, start,
                    absl::StrCat("field ", field.number, " claims ",
                                 field.value, " bytes of the ", left, " left"));
    }
    field.payload.begin = field.payload.end;
    field.payload.end += static_cast<int64_t>(std::min(field.value, left));
  }
  rest.begin = field.payload.end;
  return field;
}

absl::Status WireReader::ForEach(
    WireRange message,
    absl::FunctionRef<absl::Status(const WireField&)> visit) {
  while (message.size() > 0) {
    TF_ASSIGN_OR_RETURN(const WireField field, Next(message));
    TF_RETURN_IF_ERROR(visit(field));
  }
  return absl::OkStatus();
}

absl::Status WireReader::ForEachNumber(
    const WireField& field, Wire type,
    absl::FunctionRef<void(uint64_t)> visit) {
  if (field.type == type) {
    visit(field.value);
    return absl::OkStatus();
  }
  if (field.type != Wire::kBytes) return WrongType(field, "list of numbers");
  for (WireRange rest = field.payload; rest.size() > 0;) {
    TF_ASSIGN_OR_RETURN(
        const absl::string_view block,
        Bytes({rest.begin, std::min(rest.end, rest.begin + kBlockBytes)}));
    const auto size = static_cast<int>(block.size());
    // A number that may cross the end of the block waits for the next.
    const int stop = size == rest.size() ? size : size - kLongestVarint;
    CodedInputStream stream(Unsigned(block), size);
    for (uint64_t value = 0; stream.CurrentPosition() < stop; visit(value)) {
      if (!ReadNumber(stream, type, value)) {
        return Broken(file_, field.tag.begin, "a list has half a number");
      }
    }
    rest.begin += stream.CurrentPosition();
  }
  return absl::OkStatus();
}

absl::Status WireReader::WrongType(const WireField& field,
                                   absl::string_view message_name) const {
  return Invalid(file_.name(), ": at byte ", field.tag.begin, ", field ",
                 field.number, " does not fit a ", message_name,
                 ": this is another kind of message");
}

void WireRemainder::Add(WireRange range) {
  if (!ranges_.empty() && ranges_.back().size() > 0 &&
      ranges_.back().end == range.begin) {
    ranges_.back().end = range.end;
  } else {
    ranges_.push_back(range);
  }
}

absl::Status WireRemainder::Enter(
    WireReader& reader, const WireField& field,
    absl::FunctionRef<absl::Status(const WireField&)> visit) {
  Add(field.tag);
  TF_RETURN_IF_ERROR(reader.ForEach(field.payload, visit));
  ranges_.emplace_back();
  return absl::OkStatus();
}

std::function<absl::StatusOr<InputFile>()> WireRemainder::DataIn(
    InputFile file) && {
  return [file = std::move(file),
          ranges = std::make_shared<std::vector<WireRange>>(
              std::move(ranges_))]() -> absl::StatusOr<InputFile> {
    WireReader reader(file);
    Spool spool(file.name());
    for (WireRange range : *ranges) {
      // No field starts with a zero.
      if (range.size() == 0) TF_RETURN_IF_ERROR(spool.Append({"", 1}));
      for (; range.size() > 0; range.begin += kBlockBytes) {
        TF_ASSIGN_OR_RETURN(
            const absl::string_view block,
            reader.Bytes(
                {range.begin, std::min(range.end, range.begin + kBlockBytes)}));
        TF_RETURN_IF_ERROR(spool.Append(block));
      }
    }
    return std::move(spool).Finish();
  };
}

void AppendVarintField(int number, uint64_t value, std::string& out) {
  AppendVarint(number << 3 | static_cast<int>(Wire::kVarint), out);
  AppendVarint(value, out);
}

void AppendBytesHeader(int number, int64_t size, std::string& out) {
  AppendVarint(number << 3 | static_cast<int>(Wire::kBytes), out);
  AppendVarint(size, out);
}

}  // namespace xla::internal
