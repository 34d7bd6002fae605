#include "xla/print/numpy_style.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/print/internal/numpy_elements.h"

namespace xla {
namespace {

constexpr char kEllipsis[] = "...";

// The elements that are shown, with the hidden middles closed up.
struct Excerpt {
  Literal values;  // Row-major.
  std::vector<bool> is_cut;
};

absl::StatusOr<Excerpt> ReadExcerpt(const Shape& shape, SliceReader read,
                                    const NumpyOptions& options) {
  const int64_t edge = options.edge_items;
  const bool summarise = ShapeUtil::ElementsIn(shape) > options.threshold;
  Excerpt excerpt;
  DimensionVector sizes;
  // Each cut dimension doubles the corners.
  std::vector<std::vector<TensorSlice::Extent>> corners(1);
  for (const int64_t size : shape.dimensions()) {
    const bool is_cut = summarise && size - edge > edge;
    excerpt.is_cut.push_back(is_cut);
    sizes.push_back(is_cut ? 2 * edge : size);
    for (size_t i = 0, count = corners.size(); i < count; ++i) {
      corners[i].push_back(is_cut ? TensorSlice::Extent{0, edge}
                                  : TensorSlice::Extent{});
      if (is_cut) corners.emplace_back(corners[i]).back().start = size - edge;
    }
  }
  std::vector<TensorSlice> slices;
  for (const auto& corner : corners) {
    TF_ASSIGN_OR_RETURN(slices.emplace_back(), TensorSlice::Create(corner));
  }
  TF_ASSIGN_OR_RETURN(const std::vector<Literal> parts, read(slices));
  TF_RET_CHECK(parts.size() == slices.size());
  TF_ASSIGN_OR_RETURN(excerpt.values, Literal::Make(ShapeUtil::MakeShape(
                                          shape.element_type(), sizes)));
  const DimensionVector origin(sizes.size());
  for (size_t i = 0; i < parts.size(); ++i) {
    DimensionVector start;
    for (const auto& extent : corners[i]) {
      start.push_back(extent.start > 0 ? edge : 0);
    }
    TF_RETURN_IF_ERROR(excerpt.values.CopySliceFrom(
        parts[i], origin, start, parts[i].shape().dimensions()));
  }
  return excerpt;
}

class BracketWriter {
 public:
  BracketWriter(const Excerpt& excerpt, const NumpyOptions& options)
      : excerpt_(excerpt),
        options_(options),
        rank_(excerpt.values.shape().rank()),
        text_of_(internal::MakeNumpyFormatter(excerpt.values, options)) {}

  std::string Write() && {
    if (rank_ == 0) return text_of_(0);
    WriteLevel(0);
    return std::move(out_);
  }

 private:
  void WriteLevel(int level) {
    out_ += '[';
    for (int64_t i = 0; i < excerpt_.values.shape().dimensions(level); ++i) {
      const bool after_gap = excerpt_.is_cut[level] && i == options_.edge_items;
      if (level + 1 == rank_) {
        if (after_gap) WriteWord(kEllipsis, /*is_first=*/false);
        WriteWord(text_of_(next_element_++), i == 0);
        continue;
      }
      if (i > 0) NewLine(rank_ - level - 1, level + 1);
      if (after_gap) {
        out_ += kEllipsis;
        NewLine(rank_ - level - 1, level + 1);
      }
      WriteLevel(level + 1);
    }
    out_ += ']';
  }

  // A row wraps early enough to leave room for all closing brackets.
  void WriteWord(const std::string& word, bool is_first) {
    if (!is_first) {
      const auto width =
          static_cast<int64_t>(out_.size() - line_start_ + 1 + word.size());
      if (width > options_.line_width - rank_) {
        absl::StripTrailingAsciiWhitespace(&out_);
        NewLine(1, rank_);
      } else {
        out_ += ' ';
      }
    }
    out_ += word;
  }

  void NewLine(int64_t line_ends, int64_t indent) {
    line_start_ = out_.append(line_ends, '\n').size();
    out_.append(indent, ' ');
  }

  const Excerpt& excerpt_;
  const NumpyOptions& options_;
  const int64_t rank_;
  const internal::NumpyFormatter text_of_;
  int64_t next_element_ = 0;
  std::string out_;
  size_t line_start_ = 0;
};

}  // namespace

absl::StatusOr<std::string> ToNumpyString(const LiteralBase& array,
                                          const NumpyOptions& options) {
  if (array.shape().is_dynamic()) {
    return ToNumpyString(array.ToStatic(), options);
  }
  const auto read = [&](absl::Span<const TensorSlice> slices) {
    return ReadSlices(array, slices);
  };
  return ToNumpyString(array.shape(), read, options);
}

absl::StatusOr<std::string> ToNumpyString(const Shape& shape, SliceReader read,
                                          const NumpyOptions& options) {
  if (!shape.IsArray() || shape.is_dynamic()) {
    return absl::InvalidArgumentError(
        "NumPy's style needs a static array, not " +
        internal::Abbreviated(shape.ToString(), 200));
  }
  if (options.edge_items < 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the edge items must be 1 or more, not ", options.edge_items));
  }
  if (options.precision < 0) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the precision must be 0 or more, not ", options.precision));
  }
  if (ShapeUtil::IsZeroElementArray(shape)) return "[]";
  TF_ASSIGN_OR_RETURN(const Excerpt excerpt, ReadExcerpt(shape, read, options));
  return BracketWriter(excerpt, options).Write();
}

}  // namespace xla
