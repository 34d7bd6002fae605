#include "xla/print/numpy_style.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/print/internal/numpy_elements.h"

namespace xla {
namespace {

constexpr char kEllipsis[] = "...";

// How many items of a dimension are shown before and after an ellipsis.
struct Edges {
  int64_t head;
  int64_t tail = 0;
  bool is_cut = false;

  int64_t size() const { return head + tail; }
};

double CountShown(absl::Span<const Edges> edges) {
  double count = 1;
  for (const Edges& edge : edges) count *= static_cast<double>(edge.size());
  return count;
}

// NumPy's summary grows as a power of the rank. Where it outgrows one of rank
// 4, the outer dimensions give way until it is as small as one of rank 3: first
// to one item at each end, and then to the first item alone.
void BoundSummary(const NumpyOptions& options, std::vector<Edges>& edges) {
  const int64_t rank = static_cast<int64_t>(edges.size());
  if (rank <= 4) return;
  const double side = 2 * std::max<double>(options.edge_items, 3);
  // At a very high rank, an element takes many brackets and empty lines.
  const double weight = std::max(1.0, rank / 8.0);
  const auto is_within = [&](double most) {
    return CountShown(edges) * weight <= most;
  };
  if (is_within(std::max<double>(options.threshold, std::pow(side, 4)))) return;
  for (const int64_t tail : {1, 0}) {
    for (int64_t d = 0; d < rank - 2 && !is_within(std::pow(side, 3)); ++d) {
      if (edges[d].size() > 1 + tail) edges[d] = {1, tail, true};
    }
  }
}

std::vector<Edges> ChooseEdges(const Shape& shape,
                               const NumpyOptions& options) {
  const int64_t edge = options.edge_items;
  const bool summarise = ShapeUtil::ElementsIn(shape) > options.threshold;
  std::vector<Edges> edges;
  for (const int64_t size : shape.dimensions()) {
    const bool is_cut = summarise && size - edge > edge;
    edges.push_back(is_cut ? Edges{edge, edge, true} : Edges{size});
  }
  if (summarise) BoundSummary(options, edges);
  return edges;
}

// The elements that are shown, with the hidden middles closed up.
struct Excerpt {
  std::vector<Edges> edges;
  Literal values;  // Row-major.
};

absl::StatusOr<Excerpt> ReadExcerpt(const Shape& shape, SliceReader read,
                                    const NumpyOptions& options) {
  Excerpt excerpt = {ChooseEdges(shape, options)};
  DimensionVector sizes;
  // Each dimension with a tail doubles the corners.
  std::vector<std::vector<TensorSlice::Extent>> corners(1);
  for (int64_t d = 0; d < shape.rank(); ++d) {
    const auto [head, tail, is_cut] = excerpt.edges[d];
    sizes.push_back(head + tail);
    for (size_t i = 0, count = corners.size(); i < count; ++i) {
      corners[i].push_back(is_cut ? TensorSlice::Extent{0, head}
                                  : TensorSlice::Extent{});
      if (tail == 0) continue;
      corners.emplace_back(corners[i]).back() = {shape.dimensions(d) - tail,
                                                 tail};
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
    for (size_t d = 0; d < sizes.size(); ++d) {
      start.push_back(corners[i][d].start > 0 ? excerpt.edges[d].head : 0);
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
    const Edges& edges = excerpt_.edges[level];
    for (int64_t i = 0; i < edges.size(); ++i) {
      const bool after_gap = i == edges.head;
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
    if (edges.is_cut && edges.tail == 0) {
      NewLine(1, level + 1);
      out_ += kEllipsis;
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
