// For formats whose own readers refuse names in any other encoding.

#ifndef XLA_BASE_UTF8_H_
#define XLA_BASE_UTF8_H_

#include "absl/strings/string_view.h"

namespace xla::internal {

// False for a cut or overlong sequence, a surrogate, or a code above U+10FFFF.
bool IsUtf8(absl::string_view text);

}  // namespace xla::internal

#endif  // XLA_BASE_UTF8_H_
