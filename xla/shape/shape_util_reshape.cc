#include "xla/shape.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/types/span.h"
#include "xla/layout_util.h"
#include "xla/permutation_util.h"
#include "xla/shape_util.h"
#include "xla/util.h"
#include "xla/util_index.h"

namespace xla {
namespace {

// Lists the dimensions that are not `kept`, if they all have size 1.
std::optional<std::vector<int64_t>> OtherDimensionsIfDegenerate(
    const Shape& shape, absl::Span<const int64_t> kept) {
  std::vector<int64_t> others;
  for (int64_t i = 0; i < shape.rank(); ++i) {
    if (absl::c_linear_search(kept, i)) continue;
    if (shape.dimensions()[i] != 1) return std::nullopt;
    others.push_back(i);
  }
  return others;
}

}  // namespace

std::vector<std::pair<int64_t, int64_t>>
ShapeUtil::DimensionsUnmodifiedByReshape(const Shape& input,
                                         const Shape& output) {
  std::vector<std::pair<int64_t, int64_t>> unmodified;
  const auto cuts = CommonFactors(input.dimensions(), output.dimensions());
  for (size_t k = 1; k < cuts.size(); ++k) {
    const auto [i, o] = cuts[k - 1];
    if (cuts[k] == std::pair(i + 1, o + 1)) unmodified.emplace_back(i, o);
  }
  return unmodified;
}

std::optional<std::vector<int64_t>>
ShapeUtil::ReshapeLeavesDimensionsUnmodified(
    const Shape& input, const Shape& output,
    absl::Span<const int64_t> input_dimensions) {
  const auto unmodified = DimensionsUnmodifiedByReshape(input, output);
  std::vector<int64_t> output_dimensions;
  for (const int64_t dimension : input_dimensions) {
    const auto found = absl::c_find_if(
        unmodified, [&](const auto& pair) { return pair.first == dimension; });
    if (found == unmodified.end()) return std::nullopt;
    output_dimensions.push_back(found->second);
  }
  return output_dimensions;
}

std::optional<ShapeUtil::ShapeEqualityDescriptor>
ShapeUtil::InsertedOrDeleted1SizedDimensions(const Shape& input,
                                             const Shape& output) {
  if (Product(input.dimensions()) != Product(output.dimensions())) {
    return std::nullopt;
  }
  DimensionVector kept_inputs;
  DimensionVector kept_outputs;
  for (const auto& [i, o] : DimensionsUnmodifiedByReshape(input, output)) {
    kept_inputs.push_back(i);
    kept_outputs.push_back(o);
  }
  auto deleted = OtherDimensionsIfDegenerate(input, kept_inputs);
  auto inserted = OtherDimensionsIfDegenerate(output, kept_outputs);
  if (!deleted || !inserted) return std::nullopt;
  return ShapeEqualityDescriptor{*std::move(deleted), *std::move(inserted)};
}

absl::StatusOr<absl::InlinedVector<int64_t, 3>>
ShapeUtil::GetNormalizedLogicalTransposeShape(
    const Shape& input, const Shape& output,
    absl::Span<const int64_t> dimensions,
    absl::InlinedVector<int64_t, 3>& permutation) {
  for (const Shape* shape : {&input, &output}) {
    if (!shape->has_layout() ||
        !LayoutUtil::HasDescendingLayout(shape->layout())) {
      return FailedPrecondition("%s is not a row-major array",
                                shape->ToString(/*print_layout=*/true));
    }
  }
  if (dimensions.size() != output.dimensions().size() ||
      !IsPermutation(dimensions)) {
    return InvalidArgument("%s is no permutation of the dimensions of %s",
                           VectorString(dimensions), output.ToString());
  }
  // Numbers distinct values from 0 up, in their own order.
  const auto ranks = [](const DimensionVector& values) {
    absl::InlinedVector<int64_t, 3> result;
    for (const int64_t value : values) {
      result.push_back(absl::c_count_if(
          values, [&](int64_t other) { return other < value; }));
    }
    return result;
  };
  DimensionVector sources;
  for (int d = 0; d < output.rank(); ++d) {
    if (output.dimensions(d) != 1) sources.push_back(dimensions[d]);
  }
  const auto order = ranks(sources);
  const Shape kept = DropDegenerateDimensions(output);
  absl::InlinedVector<int64_t, 3> sizes = {1};
  DimensionVector starts = {order.empty() ? 0 : order[0]};
  for (int d = 0; d < kept.rank(); ++d) {
    if (d > 0 && order[d] != order[d - 1] + 1) {
      sizes.push_back(1);
      starts.push_back(order[d]);
    }
    sizes.back() *= kept.dimensions(d);
  }
  permutation = ranks(starts);
  return sizes;
}

}  // namespace xla
