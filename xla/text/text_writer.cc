#include "xla/text/text_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/checked_math.h"
#include "xla/base/ordered_output.h"
#include "xla/base/status_macros.h"
#include "xla/kernels/format.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"
#include "xla/numeric/number_text.h"
#include "xla/shape/shape_array.h"

namespace xla::internal {
namespace {

// About the room for one piece of text, which should stay in a core's cache.
constexpr int64_t kPieceBytes = int64_t{512} << 10;

// A line is a head, a tail and the value. The tail is the last two digits of
// the last coordinate with "): ", so the head changes once in 100 lines or once
// a row. Both are copied in blocks of fixed size, which may overshoot.
constexpr int kTailsPerHead = 100;
constexpr size_t kHeadBlock = 32;
constexpr int kMaxCoordinateBytes = 21;  // 19 digits and ", ".

struct Tail {
  std::array<char, 7> text;
  uint8_t size;
};

constexpr std::array<Tail, kTailsPerHead> MakeTails(bool leading_zero) {
  std::array<Tail, kTailsPerHead> tails = {};
  for (int i = 0; i < kTailsPerHead; ++i) {
    const char tens = static_cast<char>('0' + i / 10);
    const char ones = static_cast<char>('0' + i % 10);
    tails[i] = i >= 10 || leading_zero ? Tail{{tens, ones, ')', ':', ' '}, 5}
                                       : Tail{{ones, ')', ':', ' '}, 4};
  }
  return tails;
}

constexpr auto kFirstTails = MakeTails(/*leading_zero=*/false);
constexpr auto kLaterTails = MakeTails(/*leading_zero=*/true);

// Formats consecutive cells of an array of rank 1 or more.
class LineFormatter {
 public:
  // Starts at the `cell`th in index order.
  LineFormatter(absl::Span<const int64_t> sizes, int64_t cell)
      : sizes_(sizes),
        last_(static_cast<int>(sizes_.size()) - 1),
        index_(RowMajorIndex(sizes, cell)) {
    head_[0] = '(';
    starts_[0] = 1;
    RewriteHeadFrom(0);
  }

  char* Write(RunFormatter& values, int64_t count, char* out) {
    while (true) {
      const int64_t run =
          std::min({count, sizes_[last_] - index_[last_],
                    kTailsPerHead - index_[last_] % kTailsPerHead});
      out = WriteUnderOneHead(values, run, out);
      count -= run;
      if (count == 0) return out;
      Advance(run);
    }
  }

 private:
  char* WriteUnderOneHead(RunFormatter& values, int64_t count,
                          char* out) const {
    const auto& tails =
        index_[last_] < kTailsPerHead ? kFirstTails : kLaterTails;
    const Tail* tail = &tails[index_[last_] % kTailsPerHead];
    const size_t head_size = head_size_;
    for (int64_t i = 0; i < count; ++i) {
      std::memcpy(out, head_.data(), kHeadBlock);
      if (head_size > kHeadBlock) std::memcpy(out, head_.data(), head_size);
      std::memcpy(out + head_size, &tail[i], sizeof(Tail));
      out = values.WriteNext(out + head_size + tail[i].size);
      *out++ = '\n';
    }
    return out;
  }

  void Advance(int64_t count) {
    int i = last_;
    for (index_[i] += count; index_[i] == sizes_[i]; ++index_[--i]) {
      index_[i] = 0;
    }
    RewriteHeadFrom(i);
  }

  void RewriteHeadFrom(int dimension) {
    char* out = &head_[starts_[dimension]];
    for (int i = dimension; i < last_; ++i) {
      out = std::to_chars(out, out + kMaxCoordinateBytes, index_[i]).ptr;
      *out++ = ',';
      *out++ = ' ';
      starts_[i + 1] = out - head_.data();
    }
    if (const int64_t hundreds = index_[last_] / kTailsPerHead; hundreds > 0) {
      out = std::to_chars(out, out + kMaxCoordinateBytes, hundreds).ptr;
    }
    head_size_ = out - head_.data();
  }

  const absl::Span<const int64_t> sizes_;
  const int last_;

  DimensionVector index_;
  std::array<char, 1 + kMaxRank* kMaxCoordinateBytes> head_ = {};
  std::array<size_t, kMaxRank> starts_ = {};  // Of each coordinate in `head_`.
  size_t head_size_ = 0;
};

std::string HeaderLine(const LiteralBase& literal) {
  const Shape& shape = literal.shape();
  DimensionVector sizes(shape.dimensions().begin(), shape.dimensions().end());
  for (int i = 0; i < shape.rank(); ++i) {
    if (shape.is_dynamic_dimension(i)) sizes[i] = literal.GetDynamicSize(i);
  }
  if (shape.dimensions() == sizes) return shape.ToString() + "\n";
  return absl::StrCat(shape.ToString(), "(", absl::StrJoin(sizes, ","), ")\n");
}

int64_t LongestLine(const Shape& shape) {
  int64_t bytes = MaxFormattedSize(shape.element_type()) + 3;
  for (const int64_t size : shape.dimensions()) {
    bytes += static_cast<int64_t>(absl::AlphaNum(size).size()) + 2;
  }
  return bytes;
}

}  // namespace

absl::Status CheckFitsIndexedText(const LiteralBase& literal) {
  const Shape& shape = literal.shape();
  if (!shape.IsArray()) {
    return Invalid("indexed text holds one array, not ", Brief(shape),
                   "; write each member to a file of its own, or use a proto");
  }
  if (literal.untyped_data() == nullptr) {
    return absl::FailedPreconditionError("the literal has no values");
  }
  return absl::OkStatus();
}

absl::Status WriteIndexedText(const LiteralBase& literal, ByteSink sink) {
  TF_RETURN_IF_ERROR(CheckFitsIndexedText(literal));
  TF_RETURN_IF_ERROR(sink(HeaderLine(literal)));
  if (literal.shape().rank() == 0) {
    return sink(absl::StrCat(
        "(): ",
        FormatElement(literal.shape().element_type(), literal.untyped_data()),
        "\n"));
  }
  const int64_t cells = literal.element_count();
  if (cells == 0) return absl::OkStatus();
  const int64_t longest_line = LongestLine(literal.shape());
  const int64_t per_piece = std::min(cells, kPieceBytes / longest_line);
  const ArrayView view = ViewOf(literal.shape(), literal.untyped_data());
  return WritePiecesInOrder(
      DivideRoundingUp(cells, per_piece),
      per_piece * longest_line + kHeadBlock + kFormatRoom,
      [&](int64_t piece, char* out) {
        const int64_t first = piece * per_piece;
        const int64_t count = std::min(per_piece, cells - first);
        RunReader reader(view);
        RunFormatter values(view.type, reader.Read(first, count), count);
        return LineFormatter(view.extents, first).Write(values, count, out);
      },
      sink);
}

}  // namespace xla::internal
