#include "xla/index_util.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/message.h"
#include "xla/layout_util.h"
#include "xla/shape.h"
#include "xla/shape/shape_array.h"
#include "xla/shape_util.h"
#include "xla/util_index.h"

namespace xla {

void internal::CheckIndexInBounds(const char* caller, const Shape& shape,
                                  absl::Span<const int64_t> index) {
  CHECK(IndexUtil::IndexInBounds(shape, index))
      << caller << ": index " << IndexText(index) << " is outside "
      << shape.ToString();
}

DimensionVector IndexUtil::LinearIndexToMultidimensionalIndex(
    const Shape& shape, int64_t position) {
  CHECK(position >= 0 && position < ShapeUtil::ElementsIn(shape))
      << "IndexUtil::LinearIndexToMultidimensionalIndex: " << shape
      << " has no element " << position;
  DimensionVector index(shape.dimensions().size());
  for (const int64_t dimension : LayoutUtil::MinorToMajor(shape)) {
    const int64_t size = shape.dimensions()[dimension];
    index[dimension] = position % size;
    position /= size;
  }
  return index;
}

bool IndexUtil::BumpIndices(const Shape& shape, absl::Span<int64_t> index) {
  DCHECK_LE(index.size(), shape.rank()) << "IndexUtil::BumpIndices";
  for (size_t d = index.size(); d-- > 0;) {
    if (index[d] + 1 < shape.dimensions()[d]) {
      ++index[d];
      std::fill(index.begin() + d + 1, index.end(), 0);
      return true;
    }
  }
  return false;
}

int64_t IndexUtil::GetDimensionStride(const Shape& shape, int64_t dimension) {
  int64_t stride = 1;
  for (const int64_t faster : LayoutUtil::MinorToMajor(shape)) {
    if (faster == dimension) return stride;
    stride *= shape.dimensions()[faster];
  }
  LOG(FATAL) << "IndexUtil::GetDimensionStride: " << shape
             << " has no dimension " << dimension;
}

bool IndexUtil::IndexInBounds(const Shape& shape,
                              absl::Span<const int64_t> index) {
  return internal::IsInside(shape.dimensions(), index);
}

int IndexUtil::CompareIndices(absl::Span<const int64_t> a,
                              absl::Span<const int64_t> b) {
  CHECK_EQ(a.size(), b.size()) << "IndexUtil::CompareIndices: the ranks differ";
  if (a == b) return 0;
  return a < b ? -1 : 1;
}

}  // namespace xla
