// The text of an MLIR file in memory, without the digits of its hex strings.
// Those are nearly all of a large module, and stay in the file until wanted.

#ifndef XLA_MLIR_INTERNAL_SOURCE_TEXT_H_
#define XLA_MLIR_INTERNAL_SOURCE_TEXT_H_

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"

namespace xla::internal::mlir_text {

class SourceText {
 public:
  // `file` may have a byte-order mark.
  static absl::StatusOr<SourceText> Read(const InputFile& file);

  const std::string& name() const { return file_.name(); }

  // A string such as "0x12AB" is "0x" here. Lines keep their numbers.
  absl::string_view text() const { return text_; }

  // The digits that were taken out of `token`, a part of text(). Nothing unless
  // it is a string of hex digits.
  std::optional<InputFile> DigitsOf(absl::string_view token) const;

  // Passes on a part of text() as the file has it.
  absl::Status Restore(absl::string_view part, ByteSink sink) const;

 private:
  struct Gap {
    size_t position;  // In `text_`.
    int64_t offset;   // In `file_`.
    int64_t size;
  };

  explicit SourceText(InputFile file) : file_(std::move(file)) {}

  std::vector<Gap>::const_iterator FirstGapAfter(const char* place) const;

  InputFile file_;
  std::string text_;
  std::vector<Gap> gaps_;
};

}  // namespace xla::internal::mlir_text

#endif  // XLA_MLIR_INTERNAL_SOURCE_TEXT_H_
