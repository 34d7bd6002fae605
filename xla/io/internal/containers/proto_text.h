// Splits a message in protobuf's text form into its fields, without a schema.
// A format uses it to find the parts that it knows among those that change with
// every version of their program.

#ifndef XLA_IO_INTERNAL_CONTAINERS_PROTO_TEXT_H_
#define XLA_IO_INTERNAL_CONTAINERS_PROTO_TEXT_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"

namespace xla::internal {

// The views point into the text.
struct TextField {
  absl::string_view name;
  // A message without its braces, a string without its quotes, or as it stands.
  absl::string_view value;
  absl::string_view whole;
  bool is_message = false;

  bool IsMessage(absl::string_view other) const {
    return is_message && name == other;
  }
};

class ProtoText {
 public:
  // Decodes `file` and holds it in memory. It must be under 2 GiB.
  static absl::StatusOr<ProtoText> Read(const InputFile& file);

  const std::string& name() const { return name_; }
  absl::string_view whole() const { return text_.bytes; }

  // `message` is whole(), or the value of a field. Errors have their line.
  absl::Status ForEach(
      absl::string_view message,
      absl::FunctionRef<absl::Status(const TextField&)> visit) const;

  // The line, from 1, on which `part` starts. This reads all text before it.
  int64_t LineOf(absl::string_view part) const;

 private:
  std::string name_;
  FileBytes text_;
};

// Appends `text` without its comments, and with one space after each token.
void AppendTokens(absl::string_view text, std::string& out);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_CONTAINERS_PROTO_TEXT_H_
