// Walks the cells in a stretch of indexed text:
//
//   CellScanner scanner(text, shape, lines, /*may_overflow=*/false);
//   while (scanner.Next()) Store(scanner.offset(), scanner.value());
//   TF_RETURN_IF_ERROR(scanner.status());
//
// A line as programs write it, `(0, 1): 2.5` with or without the spaces, is
// read in place. Any other, and any faulty one, goes to ParseCellLine, which
// alone defines the format and words the errors.
//
// A caller that needs no line positions goes faster by mixing in NextBatch,
// which takes many such lines at once (see text_batch.h). Only Next gets past
// any other line, and tells the end.

#ifndef XLA_TEXT_TEXT_SCANNER_H_
#define XLA_TEXT_TEXT_SCANNER_H_

#include <array>
#include <cstdint>
#include <cstring>
#include <string>

#include "absl/base/attributes.h"
#include "absl/base/optimization.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "xla/kernels/strided_view.h"
#include "xla/numeric/number_text.h"
#include "xla/shape.h"
#include "xla/text/text_batch.h"

namespace xla::internal {

// Room for one element of any type.
using ElementBytes = std::array<char, 16>;

class CellScanner {
 public:
  // `lines` are whole lines within `text`, which may be read beyond them.
  CellScanner(absl::string_view text, const Shape& shape,
              absl::string_view lines, bool may_overflow);

  // Moves to the next cell. False at the end, and at an error.
  ABSL_ATTRIBUTE_ALWAYS_INLINE bool Next() {
    return ABSL_PREDICT_TRUE(next_ < plain_end_ && ReadPlainLine()) ||
           ReadAnyLine();
  }

  // Moves past the cells ahead that can be read in one go, which may be none.
  void NextBatch(CellBatch& batch);

  // The cell's place in memory, in elements, and its bytes.
  int64_t offset() const { return offset_; }
  const char* value() const { return value_.data(); }

  // The start of the line of the cell or of the error.
  const char* line() const { return line_; }
  const absl::Status& status() const { return status_; }

 private:
  // What a coordinate of a plain line may have: 18 digits cannot overflow.
  static constexpr int kMaxDigits = 18;

  // The processor stops fetching ahead at the end of each page.
  static constexpr int kPrefetchBytes = 1024;

  // Null unless `text` starts with a number below `size`.
  static const char* ReadCoordinate(const char* text, uint64_t size,
                                    uint64_t& coordinate) {
    coordinate = static_cast<uint8_t>(*text - '0');
    if (coordinate > 9) return nullptr;
    for (int length = 1; length <= kMaxDigits; ++length) {
      const auto digit = static_cast<uint8_t>(text[length] - '0');
      if (digit > 9) return coordinate < size ? text + length : nullptr;
      coordinate = coordinate * 10 + digit;
    }
    return nullptr;
  }

  // The head of a line is all that precedes the last coordinate. In an ordered
  // file it changes once a row, so comparing bytes replaces parsing it.
  bool RepeatsHead(const char* text) const {
    HeadWords words;
    std::memcpy(&words, text, sizeof(words));
    if (((words[0] & head_mask_[0]) ^ head_words_[0]) |
        ((words[1] & head_mask_[1]) ^ head_words_[1])) {
      return false;
    }
    return head_.size() <= sizeof(words) ||
           std::memcmp(text, head_.data(), head_.size()) == 0;
  }
  bool ReadHead(const char* text);

  ABSL_ATTRIBUTE_ALWAYS_INLINE bool ReadPlainLine() {
    const char* text = next_;
    __builtin_prefetch(text + kPrefetchBytes);
    if (!RepeatsHead(text) && !ReadHead(text)) return false;
    uint64_t last = 0;
    text = ReadCoordinate(text + head_.size(), last_size_, last);
    if (text == nullptr || std::memcmp(text, "):", 2) != 0) return false;
    text += text[2] == ' ' ? 3 : 2;
    const auto [end, outcome] =
        parse_(text, text + kMaxValueBytes, value_.data());
    if (outcome != ParseOutcome::kOk) return false;
    line_ = next_;
    offset_ = head_offset_ + static_cast<int64_t>(last) * last_stride_;
    if (ABSL_PREDICT_TRUE(*end == '\n')) {
      next_ = end + 1;
    } else if (*end == '\r') {
      next_ = end + (end[1] == '\n' ? 2 : 1);
    } else {
      return false;
    }
    return true;
  }

  bool ReadAnyLine();

  using HeadWords = std::array<uint64_t, 2>;

  const Shape& shape_;
  const Strides strides_;
  const ElementParser parse_;
  const bool may_overflow_;
  uint64_t last_size_ = 0;
  int64_t last_stride_ = 0;

  const char* next_;
  const char* const end_;
  // A plain line that starts before this cannot reach the end of the text.
  const char* plain_end_;

  absl::string_view head_;
  HeadWords head_mask_ = {};
  HeadWords head_words_ = {1, 1};  // Matches nothing under an empty mask.
  int64_t head_offset_ = 0;

  const char* line_ = nullptr;
  int64_t offset_ = 0;
  ElementBytes value_ = {};
  absl::Status status_;
  std::string scratch_;
};

}  // namespace xla::internal

#endif  // XLA_TEXT_TEXT_SCANNER_H_
