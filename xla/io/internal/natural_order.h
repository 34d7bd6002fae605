// The order in which people number their files: "layer2" before "layer10".

#ifndef XLA_IO_INTERNAL_NATURAL_ORDER_H_
#define XLA_IO_INTERNAL_NATURAL_ORDER_H_

#include <string>

#include "absl/strings/string_view.h"

namespace xla::internal {

// Bytes that sort as `path` does when runs of digits are compared as numbers,
// of any length, and a folder comes before longer names that start as it does.
// Paths that differ only in leading zeros have the same key.
std::string NaturalKey(absl::string_view path);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_NATURAL_ORDER_H_
