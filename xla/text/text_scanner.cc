#include "xla/text/text_scanner.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "xla/text/text_line.h"

namespace xla::internal {

CellScanner::CellScanner(absl::string_view text, const Shape& shape,
                         absl::string_view lines, bool may_overflow)
    : shape_(shape),
      strides_(
          DenseStrides(shape.dimensions(), shape.layout().minor_to_major())),
      parse_(ActiveLoops().parser_for(shape.element_type())),
      may_overflow_(may_overflow),
      next_(lines.data()),
      end_(lines.data() + lines.size()),
      plain_end_(next_) {
  const int64_t longest_plain_line =
      (shape.rank() + 1) * (kMaxDigits + 2) + kMaxValueBytes;
  const int64_t readable = text.data() + text.size() - next_;
  if (shape.rank() == 0 || readable < longest_plain_line) return;
  // An empty array has no valid line, and its strides could overflow an offset.
  if (absl::c_linear_search(shape.dimensions(), 0)) return;
  plain_end_ = std::min(end_, next_ + readable - longest_plain_line);
  last_size_ = shape.dimensions().back();
  last_stride_ = strides_.back();
}

void CellScanner::NextBatch(CellBatch& batch) {
  batch.count = 0;
  if (next_ >= plain_end_) return;
  next_ =
      ReadCellBatch(ElementTypeOf(shape_.element_type()),
                    {shape_.dimensions(), strides_, next_, plain_end_}, batch);
}

bool CellScanner::ReadHead(const char* text) {
  if (*text != '(') return false;
  const char* end = text + 1;
  const absl::Span<const int64_t> sizes = shape_.dimensions();
  int64_t offset = 0;
  for (size_t i = 0; i + 1 < sizes.size(); ++i) {
    uint64_t coordinate = 0;
    end = ReadCoordinate(end, sizes[i], coordinate);
    if (end == nullptr || *end != ',') return false;
    end += end[1] == ' ' ? 2 : 1;
    offset += static_cast<int64_t>(coordinate) * strides_[i];
  }
  head_ = absl::string_view(text, end - text);
  head_offset_ = offset;

  // Two words of ones and two of zeros, read at an offset, give any mask.
  static constexpr std::array<uint64_t, 4> kMasks = {~uint64_t{0},
                                                     ~uint64_t{0}};
  const size_t zeros =
      sizeof(HeadWords) - std::min(head_.size(), sizeof(HeadWords));
  std::memcpy(&head_mask_, reinterpret_cast<const char*>(&kMasks) + zeros,
              sizeof(HeadWords));
  std::memcpy(&head_words_, text, sizeof(HeadWords));
  head_words_[0] &= head_mask_[0];
  head_words_[1] &= head_mask_[1];
  return true;
}

bool CellScanner::ReadAnyLine() {
  while (next_ < end_) {
    line_ = next_;
    absl::string_view rest(next_, end_ - next_);
    const absl::StatusOr<absl::string_view> line = ConsumeLine(rest, scratch_);
    next_ = rest.data();
    if (line.ok() && line->empty()) continue;
    DimensionVector index;
    status_ = line.ok() ? ParseCellLine(*line, shape_, may_overflow_, index,
                                        value_.data())
                        : line.status();
    if (!status_.ok()) return false;
    offset_ = absl::c_inner_product(index, strides_, int64_t{0});
    return true;
  }
  return false;
}

}  // namespace xla::internal
