#include "xla/base/message.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "xla/base/remedy.h"

namespace xla::internal {
namespace {

// The length of the printable UTF-8 character that `text` starts with, or 0.
size_t PrintableLength(absl::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  uint32_t code = lead & (0xff >> (length + 1));
  for (size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3f);
  }
  // Below these lie overlong forms and the second range of control codes.
  constexpr std::array<uint32_t, 3> kLeast = {0xa0, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  // These turn the rest of the line around.
  const bool sets_direction =
      (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  const bool is_valid =
      code >= kLeast[length - 2] && code <= 0x10ffff && !surrogate;
  return is_valid && !sets_direction ? length : 0;
}

}  // namespace

std::string Printable(absl::string_view text) {
  return Abbreviated(text, std::string::npos);
}

std::string Abbreviated(absl::string_view text, size_t limit) {
  std::string result;
  while (!text.empty() && result.size() < limit) {
    const size_t length = PrintableLength(text);
    if (length == 0) {
      absl::StrAppendFormat(&result, "\\x%02x", static_cast<uint8_t>(text[0]));
    } else {
      result.append(text.data(), length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return text.empty() ? result : result + "...";
}

std::string Quoted(absl::string_view text, size_t limit) {
  return absl::StrCat("\"", Abbreviated(text, limit), "\"");
}

std::string Counted(int64_t count, absl::string_view noun,
                    absl::string_view plural) {
  if (count == 1) return absl::StrCat("1 ", noun);
  return plural.empty() ? absl::StrCat(count, " ", noun, "s")
                        : absl::StrCat(count, " ", plural);
}

std::string IndexText(absl::Span<const int64_t> index) {
  return absl::StrCat("(", absl::StrJoin(index, ", "), ")");
}

std::string HumanBytes(int64_t bytes) {
  if (bytes < 1024) return absl::StrCat(bytes, " B");
  const char* unit = "KMGTPE";
  double amount = static_cast<double>(bytes) / 1024;
  for (; amount >= 1024; amount /= 1024) ++unit;
  return absl::StrFormat("%.*g %ciB", amount < 999 ? 3 : 4, amount, *unit);
}

absl::Status FileError(absl::string_view path, absl::string_view action,
                       int error_number) {
  return absl::ErrnoToStatus(error_number,
                             absl::StrCat(path, ": cannot ", action));
}

absl::Status ExpansionError(absl::string_view what, int64_t limit) {
  return WithRemedy(Remedy::kMaxExpansion,
                    absl::ResourceExhaustedError(absl::StrCat(
                        what, " would expand to more than ", HumanBytes(limit),
                        "; if that is intended, raise the limit")));
}

}  // namespace xla::internal
