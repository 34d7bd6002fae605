#include "xla/base/utf8.h"

#include "re2/re2.h"

namespace xla::internal {

bool IsUtf8(absl::string_view text) {
  // The well-formed sequences of RFC 3629, matched byte by byte.
  static const LazyRE2 kCharacters = {
      R"((?:[\x00-\x7f]|(?:[\xc2-\xdf]|\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|)"
      R"((?:[\xe1-\xec\xee\xef]|\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|)"
      R"(\xf4[\x80-\x8f])[\x80-\xbf])[\x80-\xbf])*)",
      RE2::Latin1};
  return RE2::FullMatch({text.data(), text.size()}, *kCharacters);
}

}  // namespace xla::internal
