#include "xla/view/array_view.h"

#include <algorithm>
#include <numeric>

#include "absl/algorithm/container.h"
#include "xla/kernels/convert.h"
#include "xla/shape/shape_array.h"
#include "xla/types.h"

namespace xla::internal {
namespace {

constexpr int64_t kBlockBytes = 512 << 10;

template <typename View, typename Byte>
View MakeView(PrimitiveType type, absl::Span<const int64_t> extents,
              Strides strides, Byte* data) {
  return {type, ElementTypeOf(type).bytes,
          static_cast<decltype(View::data)>(data),
          DimensionVector(extents.begin(), extents.end()), std::move(strides)};
}

template <typename View, typename Byte>
View MakeView(const Shape& shape, Byte* data) {
  const absl::Span<const int64_t> bounds = shape.dimensions();
  return MakeView<View>(
      shape.element_type(), bounds,
      shape.has_layout() ? DenseStrides(bounds, shape.layout().minor_to_major())
                         : RowMajorStrides(bounds),
      data);
}

// The largest box of `view` that starts at `position`, is a run in index order
// and has at most `count` elements.
ArrayView LeadingBox(const ArrayView& view, int64_t position, int64_t count) {
  const DimensionVector start = view.IndexAt(position);
  DimensionVector limit = start;
  for (int64_t& coordinate : limit) ++coordinate;
  for (size_t d = start.size(); d-- > 0;) {
    limit[d] = std::min(view.extents[d], start[d] + count);
    if (limit[d] - start[d] < view.extents[d]) break;
    count /= view.extents[d];
  }
  return view.Slice(start, limit);
}

}  // namespace

template <typename Byte, typename KernelView>
int64_t BasicArrayView<Byte, KernelView>::count() const {
  uint64_t product = 1;  // May wrap on its way to an extent of zero.
  for (const int64_t extent : extents) product *= extent;
  return static_cast<int64_t>(product);
}

template <typename Byte, typename KernelView>
auto BasicArrayView<Byte, KernelView>::Slice(
    absl::Span<const int64_t> start, absl::Span<const int64_t> limit) const
    -> BasicArrayView {
  BasicArrayView box = *this;
  for (size_t d = 0; d < extents.size(); ++d) {
    box.extents[d] = limit[d] - start[d];
  }
  // An empty box may start beyond the last element.
  if (box.count() != 0) box.data = At(start);
  return box;
}

template <typename Byte, typename KernelView>
auto BasicArrayView<Byte, KernelView>::Transpose(
    absl::Span<const int64_t> permutation) const -> BasicArrayView {
  BasicArrayView result = *this;
  for (size_t d = 0; d < extents.size(); ++d) {
    result.extents[d] = extents[permutation[d]];
    result.strides[d] = strides[permutation[d]];
  }
  return result;
}

template <typename Byte, typename KernelView>
bool BasicArrayView<Byte, KernelView>::IsRowMajor() const {
  if (count() == 0) return true;
  int64_t stride = 1;
  for (size_t d = extents.size(); d-- > 0;) {
    if (extents[d] != 1 && strides[d] != stride) return false;
    stride *= extents[d];
  }
  return true;
}

template <typename Byte, typename KernelView>
DimensionVector BasicArrayView<Byte, KernelView>::MemoryOrder() const {
  DimensionVector order(extents.size());
  absl::c_iota(order, 0);
  absl::c_sort(order, [this](int64_t a, int64_t b) {
    return strides[a] != strides[b] ? strides[a] > strides[b] : a < b;
  });
  return order;
}

template <typename Byte, typename KernelView>
DimensionVector BasicArrayView<Byte, KernelView>::IndexAt(
    int64_t position) const {
  return RowMajorIndex(extents, position);
}

template struct BasicArrayView<const char, StridedView>;
template struct BasicArrayView<char, MutableStridedView>;

ArrayView ViewOf(const Shape& shape, const void* data) {
  return MakeView<ArrayView>(shape, data);
}

MutableArrayView MutableViewOf(const Shape& shape, void* data) {
  return MakeView<MutableArrayView>(shape, data);
}

ArrayView RowMajorView(PrimitiveType type, absl::Span<const int64_t> extents,
                       const void* data) {
  return MakeView<ArrayView>(type, extents, RowMajorStrides(extents), data);
}

MutableArrayView MutableRowMajorView(PrimitiveType type,
                                     absl::Span<const int64_t> extents,
                                     void* data) {
  return MakeView<MutableArrayView>(type, extents, RowMajorStrides(extents),
                                    data);
}

void CopyArray(const ArrayView& from, const MutableArrayView& to) {
  CopyStrided(from.extents, from.element_bytes, from.strided(), to.strided());
}

RunReader::RunReader(const ArrayView& view)
    : view_(view), in_place_(view.IsRowMajor()) {}

int64_t RunReader::block_size() const {
  return kBlockBytes / view_.element_bytes;
}

const char* RunReader::Read(int64_t begin, int64_t count) {
  const int64_t width = view_.element_bytes;
  if (in_place_) return view_.data + begin * width;
  if (count > capacity_) {
    buffer_.reset(new char[count * width]);  // Left uninitialised.
    capacity_ = count;
  }
  for (int64_t done = 0; done < count;) {
    const ArrayView box = LeadingBox(view_, begin + done, count - done);
    CopyArray(box, MutableRowMajorView(box.type, box.extents,
                                       buffer_.get() + done * width));
    done += box.count();
  }
  return buffer_.get();
}

bool ForEachRun(const ArrayView& view,
                absl::FunctionRef<bool(const char*, int64_t)> visit) {
  RunReader reader(view);
  const int64_t total = view.count();
  for (int64_t begin = 0; begin < total; begin += reader.block_size()) {
    const int64_t count = std::min(reader.block_size(), total - begin);
    if (!visit(reader.Read(begin, count), count)) return false;
  }
  return true;
}

bool ForEachRunAs(PrimitiveType type, const ArrayView& view,
                  absl::FunctionRef<bool(const char*, int64_t)> visit) {
  constexpr int64_t kBatch = 512;
  alignas(complex128) char converted[kBatch * sizeof(complex128)];
  return ForEachRun(view, [&](const char* run, int64_t total) {
    for (int64_t begin = 0; begin < total; begin += kBatch) {
      const int64_t count = std::min(kBatch, total - begin);
      ConvertElements(view.type, type, run + begin * view.element_bytes,
                      converted, count);
      if (!visit(converted, count)) return false;
    }
    return true;
  });
}

}  // namespace xla::internal
