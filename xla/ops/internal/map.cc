#include "xla/ops/internal/map.h"

#include <cstdlib>
#include <utility>

#include "xla/ops/internal/arrays.h"
#include "xla/ops/view.h"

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

// Whether walking in index order would take one element from each cache line.
bool IsTransposed(const ArrayView& view) {
  if (view.count() < 64 * kBlock) return false;
  const Walk walk(view);
  const int64_t fastest = std::abs(walk.axes()[0].stride);
  return absl::c_any_of(walk.axes(), [=](const Walk::Axis& axis) {
    return axis.stride != 0 && std::abs(axis.stride) < fastest;
  });
}

}  // namespace

Operand MapFunction(const Function& function, absl::Span<Operand> operands) {
  TF_ASSIGN_OR_RETURN(const DimensionVector sizes, CommonSizes(operands));
  const PrimitiveType type = function.result_types()[0];
  if (!HaveValues(operands)) return Allocate(type, sizes, false);

  Operand result;
  absl::InlinedVector<Walk, 3> walks;
  for (Operand& operand : operands) {
    if (IsTransposed(ViewOf(operand))) operand = RowMajor(std::move(operand));
    if (operand.dimensions() != Dimensions(sizes)) {
      const DimensionVector all = Others(operand.rank());
      operand = view::BroadcastInDim(std::move(operand), sizes, all);
    }
    TF_RETURN_IF_ERROR(operand.status());
    walks.emplace_back(ViewOf(operand));
    if (!result.has_values() && IsWritable(operand) &&
        ViewOf(operand).element_bytes == ElementTypeOf(type).bytes) {
      result = Retype(operand, type);
    }
  }
  if (!result.has_values()) result = Allocate(type, sizes);
  TF_RETURN_IF_ERROR(result.status());

  const int64_t width = ViewOf(result).element_bytes;
  TF_RETURN_IF_ERROR(ForEachBlock(
      function, result.element_count(), kBlock, 1,
      [&](Runner& runner, int64_t begin, int64_t count) {
        for (size_t i = 0; i < operands.size(); ++i) {
          runner.Read(i, walks[i], ViewOf(operands[i]).data, begin, count);
        }
        return runner.Run({MutableData(result) + begin * width}, count);
      }));
  for (Operand& operand : operands) operand = Operand();
  return result;
}

}  // namespace xla::ops::internal
