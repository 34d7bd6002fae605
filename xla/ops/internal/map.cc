#include "xla/ops/internal/map.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "xla/ops/internal/arrays.h"
#include "xla/ops/view.h"
#include "xla/permutation_util.h"

namespace xla::ops::internal {
namespace {

absl::StatusOr<DimensionVector> CommonSizes(
    absl::Span<const Operand> operands) {
  const Operand* first = nullptr;
  DimensionVector sizes;
  for (const Operand& operand : operands) {
    if (operand.rank() == 0) continue;
    if (first == nullptr) {
      first = &operand;
      sizes = ViewOf(operand).extents;
    }
    bool fits = operand.rank() == first->rank();
    for (size_t d = 0; fits && d < sizes.size(); ++d) {
      const int64_t size = operand.dimensions()[d];
      if (sizes[d] == 1) sizes[d] = size;
      fits = size == 1 || size == sizes[d];
    }
    if (fits) continue;
    return Invalid(Describe(*first), " and ", Describe(operand),
                   " differ in more than dimensions of size 1");
  }
  return sizes;
}

// Operands that are all transposed alike are best walked as they lie. Returns
// the permutation that it gave them, if any.
DimensionVector FollowMemory(absl::Span<Operand> operands,
                             int64_t result_width) {
  const Operand* const lead = absl::c_find_if(operands, IsTransposed);
  // The result may have to be transposed after all, which costs by its width.
  if (lead == operands.end() || ViewOf(*lead).element_bytes < result_width)
    return {};
  DimensionVector order = ViewOf(*lead).MemoryOrder();
  for (const Operand& operand : operands) {
    if (IsTransposed(view::Transpose(operand, order))) return {};
  }
  for (Operand& operand : operands)
    operand = view::Transpose(std::move(operand), order);
  return order;
}

// A block that is whole rows, or an even part of one, is read in place or is
// the same as the last.
int64_t BlockFor(absl::Span<const Walk> walks) {
  constexpr int64_t kShortest = kBlock / 4;
  int64_t row = INT64_MAX;
  for (const Walk& walk : walks) {
    if (walk.axes().size() > 1) row = std::min(row, walk.axes()[0].size);
  }
  if (row == INT64_MAX || row == 0) return kBlock;
  if (row < kShortest) return kBlock / row * row;
  const int64_t parts = DivideRoundingUp(row, kBlock);
  return row % parts == 0 ? row / parts : kBlock;
}

}  // namespace

absl::Status BroadcastTogether(absl::Span<Operand> operands) {
  TF_ASSIGN_OR_RETURN(const DimensionVector sizes, CommonSizes(operands));
  for (Operand& operand : operands) {
    if (operand.dimensions() == Dimensions(sizes)) continue;
    const DimensionVector all = Others(operand.rank());
    operand = view::BroadcastInDim(std::move(operand), sizes, all);
    TF_RETURN_IF_ERROR(operand.status());
  }
  return absl::OkStatus();
}

bool IsTransposed(const Operand& array) {
  if (array.element_count() < 64 * kBlock) return false;
  const Walk walk(ViewOf(array));
  const int64_t fastest = std::abs(walk.axes()[0].stride);
  return absl::c_any_of(walk.axes(), [=](const Walk::Axis& axis) {
    return axis.stride != 0 && std::abs(axis.stride) < fastest;
  });
}

Operand MapFunction(const Function& function, absl::Span<Operand> operands) {
  const PrimitiveType type = function.result_types()[0];
  if (!HaveValues(operands)) {
    TF_ASSIGN_OR_RETURN(const DimensionVector sizes, CommonSizes(operands));
    return Allocate(type, sizes, false);
  }
  TF_RETURN_IF_ERROR(BroadcastTogether(operands));
  const int64_t width = ElementTypeOf(type).bytes;
  const DimensionVector order = FollowMemory(operands, width);

  Operand result;
  absl::InlinedVector<Walk, 3> walks;
  for (Operand& operand : operands) {
    if (IsTransposed(operand)) operand = RowMajor(std::move(operand));
    TF_RETURN_IF_ERROR(operand.status());
    walks.emplace_back(ViewOf(operand));
    if (!result.has_values() && IsWritable(operand) &&
        ViewOf(operand).element_bytes == width) {
      result = Retype(operand, type);
    }
  }
  if (!result.has_values()) result = Allocate(type, operands[0].dimensions());
  TF_RETURN_IF_ERROR(result.status());

  TF_RETURN_IF_ERROR(ForEachBlock(
      function, result.element_count(), BlockFor(walks), 1,
      [&](Runner& runner, int64_t begin, int64_t count) {
        for (size_t i = 0; i < operands.size(); ++i) {
          runner.Read(i, walks[i], ViewOf(operands[i]).data, begin, count);
        }
        return runner.Run({MutableData(result) + begin * width}, count);
      }));
  for (Operand& operand : operands) operand = Operand();
  if (order.empty()) return result;
  return view::Transpose(std::move(result), InversePermutation(order));
}

}  // namespace xla::ops::internal
