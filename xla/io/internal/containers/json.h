// Reads JSON without building a tree, so that a header costs no more than what
// is kept of it. nlohmann's large header stays out of sight.

#ifndef XLA_IO_INTERNAL_CONTAINERS_JSON_H_
#define XLA_IO_INTERNAL_CONTAINERS_JSON_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace xla::internal {

struct JsonValue {
  // A count is an integer from 0 to 2^63 - 1.
  enum Kind { kObject, kArray, kString, kCount, kNull, kOther };

  Kind kind = kOther;
  // The contents of a string, or else the value as a message would name it.
  absl::string_view text;
  int64_t count = 0;

  // "WHAT is VALUE, not EXPECTED".
  absl::Status IsNot(absl::string_view what, absl::string_view expected) const;
};

// The keys that lead to a value, with "" for a step into an array.
using JsonPath = absl::Span<const std::string>;
using JsonVisitor = absl::FunctionRef<absl::Status(JsonPath, const JsonValue&)>;

// Visits every value in order, a container before its contents, up to the first
// error. `text` must be one value, in UTF-8 without a byte-order mark.
absl::Status WalkJson(absl::string_view text, JsonVisitor visit);

// `text`, which must be UTF-8, as a JSON string.
std::string JsonString(absl::string_view text);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_CONTAINERS_JSON_H_
