#include "xla/base/text_encoding.h"

#include <iconv.h>

#include <cerrno>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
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

constexpr absl::string_view kUtf8Mark = "\xef\xbb\xbf";

absl::StatusOr<InputFile> Transcode(const InputFile& file,
                                    const Encoding& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.name);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    return FileError(file.name(), "decode the text", errno);
  }
  const absl::Cleanup close = [&] { iconv_close(converter); };

  Spool spool(file.name());
  std::string block(size_t{64} << 10, '\0');
  char* in = const_cast<char*>(file.bytes().data()) + encoding.mark.size();
  size_t in_left = file.bytes().size() - encoding.mark.size();
  while (in_left > 0) {
    char* out = block.data();
    size_t room = block.size();
    if (iconv(converter, &in, &in_left, &out, &room) == SIZE_MAX &&
        errno != E2BIG) {
      return absl::InvalidArgumentError(
          absl::StrCat(file.name(), ": at byte ", in - file.bytes().data(),
                       ": a cut or invalid ", encoding.name, " character"));
    }
    TF_RETURN_IF_ERROR(spool.Append({block.data(), block.size() - room}));
  }
  return std::move(spool).Finish();
}

}  // namespace

absl::StatusOr<InputFile> DecodeText(const InputFile& file) {
  for (const Encoding& encoding : kWideEncodings) {
    if (absl::StartsWith(file.bytes(), encoding.mark)) {
      return Transcode(file, encoding);
    }
  }
  // In the wide encodings, the first character has a zero among its first
  // bytes.
  if (absl::StrContains(file.bytes().substr(0, 2), '\0')) {
    return absl::InvalidArgumentError(
        file.name() +
        ":1: a zero byte: this is a binary file, or UTF-16 or UTF-32 without a "
        "byte-order mark; --from names another format");
  }
  return file.Skip(absl::StartsWith(file.bytes(), kUtf8Mark) ? kUtf8Mark.size()
                                                             : 0);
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

}  // namespace xla::internal
