// From DLPack tensors to literals.

#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/base/checked_math.h"
#include "xla/dlpack/dlpack.h"
#include "xla/dlpack/internal/data_type.h"
#include "xla/kernels/bit_packing.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"

namespace xla {
namespace {

using internal::ArrayView;
using internal::Invalid;
using SharedArray = std::shared_ptr<const LiteralBase>;

// Whether the farthest element lies within 64-bit reach.
bool StridesFit(const ArrayView& view) {
  std::optional<int64_t> reach = 0;
  for (size_t d = 0; d < view.extents.size() && reach; ++d) {
    const int64_t stride = view.strides[d];
    const std::optional<int64_t> span = internal::CheckedProduct(
        {view.extents[d] - 1, stride, stride < 0 ? -1 : 1, view.element_bytes});
    reach = span ? internal::CheckedAdd(*reach, *span) : std::nullopt;
  }
  return reach.has_value();
}

absl::StatusOr<ArrayView> ViewOfTensor(const DLTensor& tensor) {
  if (const DLDeviceType device = tensor.device.device_type;
      device != kDLCPU && device != kDLCUDAHost && device != kDLROCMHost) {
    return Invalid("the DLPack tensor is on a device of type ",
                   static_cast<int>(device), "; move it to the CPU first");
  }
  if (tensor.ndim < 0 || tensor.ndim > internal::kMaxRank) {
    return Invalid("the DLPack tensor has rank ", tensor.ndim, ", not 0 to ",
                   internal::kMaxRank);
  }
  if (tensor.ndim > 0 && tensor.shape == nullptr) {
    return Invalid("the DLPack tensor has no shape");
  }
  TF_ASSIGN_OR_RETURN(const PrimitiveType type,
                      internal::FromDLDataType(tensor.dtype));
  TF_ASSIGN_OR_RETURN(const Shape shape,
                      ShapeUtil::MakeValidatedShape(
                          type, absl::MakeSpan(tensor.shape, tensor.ndim)));
  TF_RETURN_IF_ERROR(internal::CheckLiteralShape(shape));
  ArrayView view = internal::ViewOf(shape, tensor.data);
  if (view.count() == 0) return view;
  if (tensor.data == nullptr) return Invalid("the DLPack tensor has no data");
  view.data += tensor.byte_offset;
  for (int d = 0; d < tensor.ndim && tensor.strides != nullptr; ++d) {
    // The stride of a single element means nothing, and may be anything.
    if (view.extents[d] > 1) view.strides[d] = tensor.strides[d];
  }
  if (StridesFit(view)) return view;
  return Invalid("the strides of the DLPack tensor overflow 64 bits");
}

// The shape whose layout describes `view`, if its elements lie without gaps.
std::optional<Shape> DenseShapeOf(const ArrayView& view) {
  if (view.IsRowMajor()) return ShapeUtil::MakeShape(view.type, view.extents);
  DimensionVector order = view.MemoryOrder();
  if (!view.Transpose(order).IsRowMajor()) return std::nullopt;
  absl::c_reverse(order);
  return ShapeUtil::MakeShapeWithDenseLayout(view.type, view.extents, order);
}

absl::StatusOr<SharedArray> Unpack(const ArrayView& view, int bits) {
  const std::optional<Shape> shape = DenseShapeOf(view);
  if (!shape) {
    return Invalid("a DLPack tensor of packed ", bits,
                   "-bit elements must be contiguous");
  }
  TF_ASSIGN_OR_RETURN(Literal copy, Literal::Make(*shape));
  internal::UnpackBits(bits, view.data, copy.untyped_data(), view.count());
  return std::make_shared<const Literal>(std::move(copy));
}

// Each byte is an element of the tensor, as in PyTorch's float4_e2m1fn_x2. Its
// lanes lengthen the last dimension.
absl::StatusOr<SharedArray> UnpackLanes(DLTensor tensor) {
  const DLDataType lane = {tensor.dtype.code, tensor.dtype.bits, 1};
  TF_ASSIGN_OR_RETURN(const PrimitiveType type, internal::FromDLDataType(lane));
  tensor.dtype = internal::ToDLDataType(U8);
  TF_ASSIGN_OR_RETURN(const ArrayView bytes, ViewOfTensor(tensor));
  DimensionVector sizes = bytes.extents;
  if (sizes.empty()) sizes.push_back(1);
  if (__builtin_mul_overflow(sizes.back(), 8 / lane.bits, &sizes.back())) {
    return Invalid("the last dimension of the DLPack tensor overflows 64 bits");
  }
  TF_ASSIGN_OR_RETURN(const Shape shape,
                      ShapeUtil::MakeValidatedShape(type, sizes));
  TF_ASSIGN_OR_RETURN(Literal copy, Literal::Make(shape));
  char* out = static_cast<char*>(copy.untyped_data());
  internal::ForEachRun(bytes, [&](const char* run, int64_t count) {
    internal::UnpackBits(lane.bits, run, out, count * 8 / lane.bits);
    out += count * 8 / lane.bits;
    return true;
  });
  return std::make_shared<const Literal>(std::move(copy));
}

// `owner` is kept for as long as the result uses the tensor's memory.
absl::StatusOr<SharedArray> Import(const DLTensor& tensor, bool padded,
                                   std::shared_ptr<const void> owner) {
  if (!padded && tensor.dtype.lanes > 1 &&
      tensor.dtype.bits * tensor.dtype.lanes == 8) {
    return UnpackLanes(tensor);
  }
  TF_ASSIGN_OR_RETURN(const ArrayView view, ViewOfTensor(tensor));
  if (tensor.dtype.bits < 8 && !padded) return Unpack(view, tensor.dtype.bits);

  const PrimitiveType part = internal::ElementTypeOf(view.type).part_type();
  const bool aligned = reinterpret_cast<uintptr_t>(view.data) %
                           internal::ElementTypeOf(part).bytes ==
                       0;
  const std::optional<Shape> dense = DenseShapeOf(view);
  if (dense && aligned && view.count() > 0) {
    return SharedArray(
        new BorrowingLiteral(view.data, *dense),
        [owner = std::move(owner)](const LiteralBase* array) { delete array; });
  }
  TF_ASSIGN_OR_RETURN(Literal copy, Literal::Make(ShapeUtil::MakeShape(
                                        view.type, view.extents)));
  internal::CopyArray(view, internal::MutableViewOf(copy));
  return std::make_shared<const Literal>(std::move(copy));
}

template <typename Managed>
absl::StatusOr<std::shared_ptr<Managed>> Adopt(Managed* tensor) {
  if (tensor == nullptr) return Invalid("the DLPack tensor is null");
  return std::shared_ptr<Managed>(tensor, [](Managed* self) {
    if (self->deleter != nullptr) self->deleter(self);
  });
}

}  // namespace

absl::StatusOr<SharedArray> BorrowDLTensor(const DLTensor& tensor) {
  return Import(tensor, /*padded=*/false, nullptr);
}

absl::StatusOr<SharedArray> FromDLPack(DLManagedTensor* tensor) {
  TF_ASSIGN_OR_RETURN(auto owner, Adopt(tensor));
  return Import(tensor->dl_tensor, /*padded=*/false, std::move(owner));
}

#if XLIT_HAS_VERSIONED_DLPACK
absl::StatusOr<SharedArray> FromDLPack(DLManagedTensorVersioned* tensor) {
  TF_ASSIGN_OR_RETURN(auto owner, Adopt(tensor));
  // Of another major version only the deleter may be used.
  if (tensor->version.major != DLPACK_MAJOR_VERSION) {
    return absl::UnimplementedError(absl::StrCat(
        "the tensor is of DLPack ", tensor->version.major,
        ", but xlit was built with DLPack ", DLPACK_MAJOR_VERSION));
  }
  return Import(tensor->dl_tensor,
                (tensor->flags & internal::kDLPackPaddedFlag) != 0,
                std::move(owner));
}
#endif

}  // namespace xla
