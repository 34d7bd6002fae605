#include "xla/util.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"

namespace xla {
namespace {

// Returns the number of elements in one packed byte.
size_t CheckPacking(int bits, size_t count, size_t packed_bytes) {
  CHECK(bits == 1 || bits == 2 || bits == 4)
      << "PackIntN and UnpackIntN take 1, 2 or 4 bits, not " << bits;
  const size_t per_byte = 8 / bits;
  CHECK_GE(packed_bytes, CeilOfRatio(count, per_byte))
      << "PackIntN or UnpackIntN: too few bytes for " << count << " elements";
  return per_byte;
}

}  // namespace

absl::Status AddStatus(const absl::Status& prior, absl::string_view context) {
  return internal::WithContext(context, prior);
}

absl::Status AppendStatus(const absl::Status& prior,
                          absl::string_view context) {
  return {prior.code(), absl::StrCat(prior.message(), ": ", context)};
}

std::string Reindent(absl::string_view text, absl::string_view indentation) {
  return absl::StrJoin(absl::StrSplit(text, '\n'), "\n",
                       [indentation](std::string* out, absl::string_view line) {
                         absl::StrAppend(out, indentation,
                                         absl::StripAsciiWhitespace(line));
                       });
}

std::string SanitizeFileName(std::string name) {
  std::replace_if(
      name.begin(), name.end(),
      [](char c) { return absl::StrContains("/\\[] ", c); }, '_');
  return name;
}

void PackIntN(int bits, absl::Span<const char> unpacked,
              absl::Span<char> packed) {
  const size_t per_byte = CheckPacking(bits, unpacked.size(), packed.size());
  for (size_t first = 0; first < unpacked.size(); first += per_byte) {
    unsigned byte = 0;
    int shift = 8;
    for (const char element : unpacked.subspan(first, per_byte)) {
      shift -= bits;
      byte |= KeepLowerBits<unsigned>(static_cast<uint8_t>(element), bits)
              << shift;
    }
    packed[first / per_byte] = static_cast<char>(byte);
  }
}

void UnpackIntN(int bits, absl::Span<const char> packed,
                absl::Span<char> unpacked) {
  const size_t per_byte = CheckPacking(bits, unpacked.size(), packed.size());
  for (size_t first = 0; first < unpacked.size(); first += per_byte) {
    const unsigned byte = static_cast<uint8_t>(packed[first / per_byte]);
    int shift = 8;
    for (char& element : unpacked.subspan(first, per_byte)) {
      shift -= bits;
      element = static_cast<char>(KeepLowerBits(byte >> shift, bits));
    }
  }
}

std::vector<std::string> internal::SplitLines(absl::string_view text) {
  return absl::StrSplit(absl::StripSuffix(text, "\n"), '\n');
}

}  // namespace xla
