// From literals to DLPack tensors.

#include <memory>
#include <utility>

#include "xla/base/buffer.h"
#include "xla/dlpack/dlpack.h"
#include "xla/dlpack/internal/data_type.h"
#include "xla/kernels/bit_packing.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_view.h"

namespace xla {
namespace {

using SharedArray = std::shared_ptr<const LiteralBase>;

// What a tensor points to.
struct Shared {
  SharedArray array;
  internal::ArrayView view;
  internal::Buffer packed;
};

absl::StatusOr<Shared> Share(SharedArray array) {
  if (array == nullptr) {
    return absl::InvalidArgumentError("ToDLPack: the array is null");
  }
  TF_RETURN_IF_ERROR(
      internal::LiteralAccess::Root(*array).CheckArray("ToDLPack"));
  internal::ArrayView view = internal::ViewOf(*array);
  return Shared{std::move(array), std::move(view), nullptr};
}

// Unless a flag says otherwise, narrow elements share bytes.
absl::Status PackIfNarrow(Shared& shared) {
  internal::ArrayView& view = shared.view;
  const int bits = internal::ToDLDataType(view.type).bits;
  if (bits >= 8) return absl::OkStatus();
  TF_ASSIGN_OR_RETURN(
      shared.packed,
      internal::AllocateBuffer(internal::PackedSize(bits, view.count())));
  char* out = shared.packed.get();
  // Every run but the last is a power of two long, so each packs on its own.
  internal::ForEachRun(view, [&](const char* run, int64_t count) {
    internal::PackBits(bits, run, out, count);
    out += internal::PackedSize(bits, count);
    return true;
  });
  view = internal::RowMajorView(view.type, view.extents, shared.packed.get());
  shared.array.reset();
  return absl::OkStatus();
}

template <typename Managed>
Managed* Manage(Shared shared) {
  struct Context {
    Shared shared;
    Managed tensor;
  };
  auto* context = new Context{std::move(shared), {}};
  Managed& managed = context->tensor;
  managed.manager_ctx = context;
  managed.deleter = [](Managed* self) {
    delete static_cast<Context*>(self->manager_ctx);
  };
  internal::ArrayView& view = context->shared.view;
  DLTensor& tensor = managed.dl_tensor;
  // DLPack asks for null in a tensor without elements.
  tensor.data = view.count() == 0 ? nullptr : const_cast<char*>(view.data);
  tensor.device = {kDLCPU, 0};
  tensor.ndim = static_cast<int>(view.extents.size());
  tensor.dtype = internal::ToDLDataType(view.type);
  tensor.shape = view.extents.data();
  tensor.strides = view.strides.data();
  return &managed;
}

}  // namespace

absl::StatusOr<DLManagedTensor*> ToDLPack(Literal array) {
  return ToDLPack(std::make_shared<Literal>(std::move(array)));
}

absl::StatusOr<DLManagedTensor*> ToDLPack(
    std::shared_ptr<MutableLiteralBase> array) {
  TF_ASSIGN_OR_RETURN(Shared shared, Share(std::move(array)));
  TF_RETURN_IF_ERROR(PackIfNarrow(shared));
  return Manage<DLManagedTensor>(std::move(shared));
}

#if XLIT_HAS_VERSIONED_DLPACK
absl::StatusOr<DLManagedTensorVersioned*> ToVersionedDLPack(Literal array) {
  return ToVersionedDLPack(std::make_shared<Literal>(std::move(array)));
}

absl::StatusOr<DLManagedTensorVersioned*> ToVersionedDLPack(
    std::shared_ptr<MutableLiteralBase> array) {
  TF_ASSIGN_OR_RETURN(auto* managed, ToReadOnlyDLPack(std::move(array)));
  managed->flags &= ~DLPACK_FLAG_BITMASK_READ_ONLY;
  return managed;
}

absl::StatusOr<DLManagedTensorVersioned*> ToReadOnlyDLPack(SharedArray array) {
  TF_ASSIGN_OR_RETURN(Shared shared, Share(std::move(array)));
  auto* managed = Manage<DLManagedTensorVersioned>(std::move(shared));
  managed->version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION};
  managed->flags = DLPACK_FLAG_BITMASK_READ_ONLY;
  if (managed->dl_tensor.dtype.bits < 8) {
    managed->flags |= internal::kDLPackPaddedFlag;
  }
  return managed;
}
#endif

}  // namespace xla
