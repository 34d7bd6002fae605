#include "xla/base/text_encoding.h"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"
#include "xla/base/status_macros.h"

namespace xla::internal {
namespace {

struct Encoding {
  absl::string_view mark;
  const char* name;
};

// UTF-32LE comes first, since its mark starts with that of UTF-16LE.
constexpr Encoding kWideEncodings[] = {
    {{"\xff\xfe\0\0", 4}, "UTF-32LE"},
    {{"\0\0\xfe\xff", 4}, "UTF-32BE"},
    {"\xff\xfe", "UTF-16LE"},
    {"\xfe\xff", "UTF-16BE"},
};

constexpr int64_t kBlockBytes = int64_t{128} << 10;

constexpr absl::string_view kUtf8Mark = "\xef\xbb\xbf";

absl::StatusOr<InputFile> Transcode(const InputFile& file,
                                    const Encoding& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.name);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    return FileError(file.name(), "decode the text", errno);
  }
  const absl::Cleanup close = [&] { iconv_close(converter); };

  Spool spool(file.name());
  std::string scratch;
  std::string block(kBlockBytes, '\0');
  for (int64_t done = encoding.mark.size(); done < file.size();) {
    TF_ASSIGN_OR_RETURN(const absl::string_view input,
                        file.Part(done, kBlockBytes / 2).Read(scratch));
    char* in = const_cast<char*>(input.data());
    size_t in_left = input.size();
    char* out = block.data();
    size_t room = block.size();
    // It stops before a character that the block cuts, and before a bad one.
    iconv(converter, &in, &in_left, &out, &room);
    if (in == input.data()) {
      return absl::InvalidArgumentError(
          absl::StrCat(file.name(), ": at byte ", done, ": a cut or invalid ",
                       encoding.name, " character"));
    }
    done += in - input.data();
    TF_RETURN_IF_ERROR(spool.Append({block.data(), block.size() - room}));
  }
  return std::move(spool).Finish();
}

}  // namespace

absl::StatusOr<InputFile> DecodeText(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(const std::string front, file.Peek(4));
  for (const Encoding& encoding : kWideEncodings) {
    if (absl::StartsWith(front, encoding.mark)) {
      return Transcode(file, encoding);
    }
  }
  // In the wide encodings, the first character has a zero among its first
  // bytes.
  if (absl::StrContains(front.substr(0, 2), '\0')) {
    return WithRemedy(
        Remedy::kInputFormat,
        absl::InvalidArgumentError(
            file.name() +
            ":1: a zero byte: this is a binary file, or UTF-16 or UTF-32 "
            "without a byte-order mark; if it is binary, name its format"));
  }
  return file.Part(absl::StartsWith(front, kUtf8Mark) ? kUtf8Mark.size() : 0);
}

int64_t LineNumberAt(absl::string_view text, size_t offset) {
  int64_t line = 1;
  for (size_t i = 0; i < offset; ++i) {
    const bool lone_cr =
        text[i] == '\r' && (i + 1 == text.size() || text[i + 1] != '\n');
    if (text[i] == '\n' || lone_cr) ++line;
  }
  return line;
}

absl::StatusOr<int64_t> LineNumberAt(const InputFile& text, int64_t offset) {
  int64_t line = 1;
  std::string scratch;
  for (int64_t done = 0; done < offset; done += kBlockBytes) {
    // One byte more tells whether a last CR stands alone.
    TF_ASSIGN_OR_RETURN(const absl::string_view block,
                        text.Part(done, kBlockBytes + 1).Read(scratch));
    line += LineNumberAt(block, std::min(offset - done, kBlockBytes)) - 1;
  }
  return line;
}

}  // namespace xla::internal
