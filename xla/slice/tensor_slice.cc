#include "xla/tensor_slice.h"

#include <algorithm>
#include <limits>
#include <ostream>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/shape_util.h"
#include "xla/tensor_slice.pb.h"

namespace xla {
namespace {

using Extent = TensorSlice::Extent;

// A spec may name an end beyond int64, which no array reaches.
int64_t End(const Extent& extent) {
  return internal::CheckedAdd(extent.start, extent.length)
      .value_or(std::numeric_limits<int64_t>::max());
}

absl::Status BadExtent(const Extent& extent) {
  return absl::InvalidArgumentError(absl::StrCat(
      "a slice needs a start of 0 or more and a length of 1 or more, not ",
      extent.start, ",", extent.length));
}

}  // namespace

DimensionVector Box::Extents() const {
  DimensionVector extents = limit;
  for (size_t d = 0; d < extents.size(); ++d) extents[d] -= start[d];
  return extents;
}

absl::StatusOr<TensorSlice> TensorSlice::Create(
    absl::Span<const Extent> extents) {
  TensorSlice slice;
  for (const Extent& extent : extents) {
    if (!(extent == Extent()) && (extent.start < 0 || extent.length <= 0)) {
      return BadExtent(extent);
    }
    slice.extents_.push_back(extent);
  }
  return slice;
}

absl::StatusOr<TensorSlice> TensorSlice::Parse(absl::string_view spec) {
  std::vector<Extent> extents;
  for (const absl::string_view piece :
       absl::StrSplit(spec, ':', absl::SkipEmpty())) {
    Extent& extent = extents.emplace_back();
    if (piece == "-") continue;
    const std::vector<absl::string_view> numbers =
        absl::StrSplit(piece, ',', absl::SkipEmpty());
    if (numbers.size() != 2 || !absl::SimpleAtoi(numbers[0], &extent.start) ||
        !absl::SimpleAtoi(numbers[1], &extent.length)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "slice ", internal::Quoted(spec), " has ", internal::Quoted(piece),
          " where START,LENGTH or - belongs, as in -:0,10"));
    }
    if (extent.is_full()) return BadExtent(extent);
  }
  return Create(extents);
}

std::string TensorSlice::ToString() const {
  return absl::StrJoin(extents_, ":", [](std::string* out, const Extent& e) {
    *out += e.is_full() ? "-" : absl::StrCat(e.start, ",", e.length);
  });
}

absl::StatusOr<TensorSlice> TensorSlice::FromProto(
    const TensorSliceProto& proto) {
  std::vector<Extent> extents;
  for (const TensorSliceProto::Extent& extent : proto.extent()) {
    const bool has_length =
        extent.has_length_case() == TensorSliceProto::Extent::kLength;
    extents.push_back(
        {extent.start(), has_length ? extent.length() : kFullExtent});
    if (!internal::CheckedAdd(extent.start(), extent.length())) {
      return absl::InvalidArgumentError(
          absl::StrCat("the end of the slice ", extent.start(), ",",
                       extent.length(), " overflows 64 bits"));
    }
  }
  return Create(extents);
}

TensorSliceProto TensorSlice::ToProto() const {
  TensorSliceProto proto;
  for (const Extent& extent : extents_) {
    TensorSliceProto::Extent* added = proto.add_extent();
    if (extent.is_full()) continue;
    added->set_start(extent.start);
    added->set_length(extent.length);
  }
  return proto;
}

bool TensorSlice::IsFull() const {
  return absl::c_all_of(extents_, [](const Extent& e) { return e.is_full(); });
}

std::optional<TensorSlice> TensorSlice::Intersect(
    const TensorSlice& other) const {
  if (dims() != other.dims()) return std::nullopt;
  TensorSlice common(dims());
  for (int d = 0; d < dims(); ++d) {
    const Extent& a = extents_[d];
    const Extent& b = other.extents_[d];
    if (a.is_full() || b.is_full()) {
      common.extents_[d] = a.is_full() ? b : a;
      continue;
    }
    const int64_t start = std::max(a.start, b.start);
    const int64_t end = std::min(End(a), End(b));
    if (end <= start) return std::nullopt;
    common.extents_[d] = {start, end - start};
  }
  return common;
}

TensorSlice TensorSlice::Cover(const TensorSlice& other) const {
  CHECK_EQ(dims(), other.dims()) << "Cover of " << *this << " and " << other;
  TensorSlice cover(dims());
  for (int d = 0; d < dims(); ++d) {
    const Extent& a = extents_[d];
    const Extent& b = other.extents_[d];
    if (a.is_full() || b.is_full()) continue;
    const int64_t start = std::min(a.start, b.start);
    cover.extents_[d] = {start, std::max(End(a), End(b)) - start};
  }
  return cover;
}

TensorSlice TensorSlice::ComputeRelative(const TensorSlice& part) const {
  CHECK_EQ(dims(), part.dims())
      << "ComputeRelative: " << part << " in " << *this;
  TensorSlice relative = part;
  for (int d = 0; d < dims(); ++d) {
    if (part.IsFullAt(d)) continue;
    CHECK_GE(part.start(d), start(d))
        << "ComputeRelative: " << part << " in " << *this;
    relative.extents_[d].start -= start(d);
  }
  return relative;
}

absl::StatusOr<Box> TensorSlice::ToBox(
    absl::Span<const int64_t> dimensions) const {
  const auto refuse = [&](const auto&... cause) {
    return absl::InvalidArgumentError(
        absl::StrCat("slice ", internal::Quoted(ToString()), " does not fit [",
                     internal::Abbreviated(absl::StrJoin(dimensions, ",")),
                     "]: ", cause...));
  };
  if (dimensions.size() != extents_.size()) {
    return refuse("it has ", internal::Counted(dims(), "part"), " for ",
                  internal::Counted(dimensions.size(), "dimension"));
  }
  Box box;
  for (int d = 0; d < dims(); ++d) {
    if (!IsFullAt(d) && length(d) > dimensions[d] - start(d)) {
      return refuse("dimension ", d, " has size ", dimensions[d],
                    ", but the slice ends at ", End(extents_[d]));
    }
    box.start.push_back(start(d));
    box.limit.push_back(IsFullAt(d) ? dimensions[d] : End(extents_[d]));
  }
  return box;
}

absl::StatusOr<Shape> TensorSlice::SliceShape(const Shape& shape) const {
  if (!shape.IsArray() || shape.is_unbounded_dynamic()) {
    return absl::InvalidArgumentError(
        absl::StrCat("only an array of known size can be sliced, not ",
                     internal::Abbreviated(shape.ToString())));
  }
  TF_ASSIGN_OR_RETURN(const Box box, ToBox(shape.dimensions()));
  if (!shape.has_layout()) {
    return ShapeUtil::MakeShape(shape.element_type(), box.Extents());
  }
  return ShapeUtil::MakeShapeWithDenseLayout(
      shape.element_type(), box.Extents(), shape.layout().minor_to_major());
}

absl::StatusOr<std::vector<Literal>> ReadSlices(
    const LiteralBase& array, absl::Span<const TensorSlice> slices) {
  if (array.shape().is_dynamic()) return ReadSlices(array.ToStatic(), slices);
  std::vector<Literal> parts;
  for (const TensorSlice& slice : slices) {
    TF_RETURN_IF_ERROR(slice.SliceShape(array.shape()).status());
    const Box box = *slice.ToBox(array.shape().dimensions());
    TF_ASSIGN_OR_RETURN(parts.emplace_back(),
                        array.TrySlice(box.start, box.limit));
  }
  return parts;
}

std::ostream& operator<<(std::ostream& out, const TensorSlice& slice) {
  return out << slice.ToString();
}

}  // namespace xla
