#include "xla/tensor_slice_util.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/shape/shape_array.h"
#include "xla/slice/tensor_slice_boxes.h"

namespace xla {
namespace {

using internal::CurrentShape;
using internal::PlaceOf;

// Run `index` of `count` that make up `size`.
TensorSlice::Extent EvenRun(int64_t size, int64_t count, int64_t index) {
  if (count == 1) return {};
  const int64_t longer = size % count;
  return {index * (size / count) + std::min(index, longer),
          size / count + (index < longer ? 1 : 0)};
}

absl::Status CheckCounts(const Shape& shape, absl::Span<const int64_t> counts) {
  const auto refuse = [&](const auto&... cause) {
    return absl::InvalidArgumentError(absl::StrCat(
        "cannot split ", internal::Abbreviated(shape.ToString()), cause...));
  };
  if (!shape.IsArray()) return refuse(": it is not an array");
  if (counts.size() != shape.dimensions().size()) {
    return refuse(" by ", internal::Counted(counts.size(), "count"),
                  ": each dimension needs one");
  }
  for (size_t d = 0; d < counts.size(); ++d) {
    if (counts[d] < 1 ||
        counts[d] > std::max<int64_t>(shape.dimensions(d), 1)) {
      return refuse(" into ", counts[d], " parts along dimension ", d);
    }
  }
  return absl::OkStatus();
}

// Room for the assembled array, if the shards fill it exactly.
absl::StatusOr<Literal> MakeRoom(const Shape& shape,
                                 absl::Span<const LazyShard> shards) {
  TF_RETURN_IF_ERROR(ShapeUtil::ValidateShapeWithOptionalLayout(shape));
  if (!shape.IsArray() || shape.is_dynamic()) {
    return absl::InvalidArgumentError(
        absl::StrCat("shards make up a static array, not ",
                     internal::Abbreviated(shape.ToString())));
  }
  std::vector<Box> boxes;
  for (const LazyShard& shard : shards) {
    absl::StatusOr<Box> box = PlaceOf(shard.shape, shard.slice, shape);
    TF_RETURN_IF_ERROR(internal::WithContext(shard.name, box.status()));
    boxes.push_back(*std::move(box));
  }
  const auto describe = [&](const Box& box) {
    return absl::StrCat(internal::DescribeBox(box, shape.dimensions()), " of ",
                        internal::Abbreviated(shape.ToString()));
  };
  if (const auto overlap = internal::FindOverlap(boxes)) {
    return absl::InvalidArgumentError(absl::StrCat(
        shards[overlap->first].name, " and ", shards[overlap->second].name,
        " overlap in ", describe(overlap->common)));
  }
  if (const auto gap =
          internal::FindGap(internal::WholeBox(shape.dimensions()), boxes)) {
    return absl::InvalidArgumentError("the shards leave a gap at " +
                                      describe(*gap));
  }
  return Literal::Make(shape);
}

}  // namespace

absl::StatusOr<Literal> ReadSlice(const LiteralBase& array,
                                  const TensorSlice& slice) {
  TF_ASSIGN_OR_RETURN(std::vector<Literal> parts, ReadSlices(array, {slice}));
  return std::move(parts.front());
}

absl::Status WriteSlice(const LiteralBase& values, const TensorSlice& slice,
                        MutableLiteralBase& array) {
  TF_ASSIGN_OR_RETURN(
      const Box box, PlaceOf(CurrentShape(values), slice, CurrentShape(array)));
  return array.CopySliceFrom(values, DimensionVector(box.start.size()),
                             box.start, box.Extents());
}

absl::StatusOr<std::vector<Shard>> SplitIntoShards(
    const LiteralBase& array, absl::Span<const int64_t> counts) {
  const Shape shape = CurrentShape(array);
  TF_RETURN_IF_ERROR(CheckCounts(shape, counts));
  std::vector<Shard> shards(Product(counts));
  std::vector<TensorSlice::Extent> extents(counts.size());
  for (size_t i = 0; i < shards.size(); ++i) {
    const DimensionVector place = internal::RowMajorIndex(counts, i);
    for (size_t d = 0; d < counts.size(); ++d) {
      extents[d] = EvenRun(shape.dimensions(d), counts[d], place[d]);
    }
    TF_ASSIGN_OR_RETURN(shards[i].slice, TensorSlice::Create(extents));
    TF_ASSIGN_OR_RETURN(shards[i].values, ReadSlice(array, shards[i].slice));
  }
  return shards;
}

absl::StatusOr<Literal> AssembleShards(const Shape& shape,
                                       absl::Span<const Shard> shards) {
  std::vector<LazyShard> places;
  for (const Shard& shard : shards) {
    places.push_back({absl::StrCat("shard ", places.size()), shard.slice,
                      CurrentShape(shard.values)});
  }
  TF_ASSIGN_OR_RETURN(Literal whole, MakeRoom(shape, places));
  for (const Shard& shard : shards) {
    TF_RETURN_IF_ERROR(WriteSlice(shard.values, shard.slice, whole));
  }
  return whole;
}

absl::StatusOr<Literal> AssembleLazyShards(const Shape& shape,
                                           absl::Span<const LazyShard> shards) {
  TF_ASSIGN_OR_RETURN(Literal whole, MakeRoom(shape, shards));
  for (const LazyShard& shard : shards) {
    TF_ASSIGN_OR_RETURN(const Literal values, shard.read());
    TF_RETURN_IF_ERROR(internal::WithContext(
        shard.name, WriteSlice(values, shard.slice, whole)));
  }
  return whole;
}

}  // namespace xla
