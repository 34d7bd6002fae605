#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "xla/index_util.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/permutation_util.h"
#include "xla/shape.h"
#include "xla/shape_util.h"
#include "xla/util_index.h"

namespace xla {
namespace {

// Neighbouring dimensions that a walk in index order crosses at one stride.
struct Run {
  int64_t size;
  int64_t stride;

  bool operator==(const Run& other) const {
    return size == other.size && stride == other.stride;
  }
};
using Runs = absl::InlinedVector<Run, InlineRank()>;

// The longest runs of an array that has elements, from its last dimension to
// its first. They are all that a reshape can see: two arrays put their nth
// elements at the same place, for every n, just if their runs are the same.
Runs RunsOf(const Shape& array) {
  Runs runs;
  for (int i = array.dimensions_size() - 1; i >= 0; --i) {
    const int64_t size = array.dimensions(i);
    if (size == 1) continue;
    const int64_t stride = IndexUtil::GetDimensionStride(array, i);
    if (!runs.empty() && stride == runs.back().stride * runs.back().size) {
      runs.back().size *= size;
    } else {
      runs.push_back({size, stride});
    }
  }
  return runs;
}

// The strides with which `sizes` has these runs. Nothing if a dimension would
// straddle two runs. A dimension of size 1 counts as slower than all others.
std::optional<DimensionVector> StridesForRuns(Runs runs,
                                              absl::Span<const int64_t> sizes) {
  DimensionVector strides(sizes.size(), Product(sizes));
  auto* run = runs.data();
  for (auto i = static_cast<int64_t>(sizes.size()) - 1; i >= 0; --i) {
    if (sizes[i] == 1) continue;
    if (run->size % sizes[i] != 0) return std::nullopt;
    strides[i] = run->stride;
    *run = {run->size / sizes[i], run->stride * sizes[i]};
    if (run->size == 1) ++run;
  }
  return strides;
}

std::vector<int64_t> MajorToMinor(const Shape& array) {
  const absl::Span<const int64_t> order = LayoutUtil::MinorToMajor(array);
  return {order.rbegin(), order.rend()};
}

}  // namespace

bool ShapeUtil::TransposeIsBitcast(const Shape& input, const Shape& output,
                                   absl::Span<const int64_t> permutation,
                                   bool ignore_element_type) {
  if (!ignore_element_type && !SameElementType(input, output)) return false;
  return absl::c_equal(
      ComposePermutations(permutation, LayoutUtil::MinorToMajor(output)),
      LayoutUtil::MinorToMajor(input));
}

bool ShapeUtil::ReshapeIsBitcast(const Shape& input, const Shape& output,
                                 bool ignore_element_type) {
  if (!ignore_element_type && !SameElementType(input, output)) return false;
  const int64_t count = ElementsIn(input);
  return count == ElementsIn(output) &&
         (count == 0 || RunsOf(input) == RunsOf(output));
}

bool ShapeUtil::IsReshapeOrTransposeBitcast(const Shape& input,
                                            const Shape& output,
                                            bool ignore_element_type) {
  if (!ignore_element_type && !SameElementType(input, output)) return false;
  return ReshapeIsBitcast(input, output, /*ignore_element_type=*/true) ||
         DeduceTransposeDimensionsForBitcast(input, output).has_value();
}

std::optional<std::vector<int64_t>>
ShapeUtil::DeduceTransposeDimensionsForBitcast(const Shape& input,
                                               const Shape& output) {
  if (!SameRank(input, output)) return std::nullopt;
  // The nth fastest dimension must stay the nth fastest.
  std::vector<int64_t> permutation = PermuteInverse(
      LayoutUtil::MinorToMajor(input), LayoutUtil::MinorToMajor(output));
  if (!absl::c_equal(Permute(input.dimensions(), permutation),
                     output.dimensions())) {
    return std::nullopt;
  }
  return permutation;
}

std::optional<Shape> ShapeUtil::AlignLayouts(const Shape& input,
                                             const Shape& output) {
  const int64_t count = ElementsIn(input);
  if (count != ElementsIn(output)) return std::nullopt;
  Shape aligned = output;
  Layout& layout = *aligned.mutable_layout();
  layout = LayoutUtil::GetDefaultLayoutForShape(output);
  if (count == 0) return aligned;
  const auto strides = StridesForRuns(RunsOf(input), output.dimensions());
  if (!strides) return std::nullopt;
  absl::c_stable_sort(
      *layout.mutable_minor_to_major(),
      [&](int64_t a, int64_t b) { return (*strides)[a] < (*strides)[b]; });
  return aligned;
}

bool ShapeUtil::BitcastDecompositionTrt::IsTranspose1Identity() const {
  return IsIdentityPermutation(transpose1_dims);
}

bool ShapeUtil::BitcastDecompositionTrt::IsTranspose2Identity() const {
  return IsIdentityPermutation(transpose2_dims);
}

bool ShapeUtil::IsDecomposableBitcast(const Shape& input, const Shape& output) {
  return input.IsArray() && output.IsArray() &&
         ElementsIn(input) == ElementsIn(output);
}

std::optional<ShapeUtil::BitcastDecompositionTrt>
ShapeUtil::DecomposeBitcastToTrt(const Shape& input, const Shape& output) {
  if (!IsDecomposableBitcast(input, output)) return std::nullopt;
  return BitcastDecompositionTrt{
      MajorToMinor(input),
      MakeShapeWithDescendingLayoutAndSamePhysicalLayout(input),
      MakeShapeWithDescendingLayoutAndSamePhysicalLayout(output),
      InversePermutation(MajorToMinor(output))};
}

ShapeUtil::BitcastDecomposition ShapeUtil::DecomposeBitcast(
    const Shape& input, const Shape& output) {
  if (!IsDecomposableBitcast(input, output)) return std::nullopt;
  if (ReshapeIsBitcast(input, output, /*ignore_element_type=*/true)) {
    return BitcastDecompositionReshape();
  }
  if (auto permutation = DeduceTransposeDimensionsForBitcast(input, output)) {
    return BitcastDecompositionTranspose{*std::move(permutation)};
  }
  return *DecomposeBitcastToTrt(input, output);
}

}  // namespace xla
