// Shares arrays in host memory with NumPy, PyTorch, JAX and whatever else
// speaks DLPack, with no copy where the strides allow:
//
//   TF_ASSIGN_OR_RETURN(DLManagedTensor* mine, ToDLPack(std::move(literal)));
//   at::Tensor theirs = at::fromDLPack(mine);
//
//   TF_ASSIGN_OR_RETURN(auto borrowed, FromDLPack(at::toDLPack(theirs)));
//   borrowed->Get<float>({0, 1});
//
// Where memory is shared, each side sees what the other writes, and neither
// synchronises. docs/dlpack.md says when a copy is made.

#ifndef XLA_DLPACK_DLPACK_H_
#define XLA_DLPACK_DLPACK_H_

#include <memory>

#include "absl/status/statusor.h"
#include "dlpack/dlpack.h"  // IWYU pragma: export
#include "xla/literal.h"

// Whether the installed DLPack is 1.0 or later, and so has versioned tensors.
#ifdef DLPACK_MAJOR_VERSION
#define XLIT_HAS_VERSIONED_DLPACK 1
#else
#define XLIT_HAS_VERSIONED_DLPACK 0
#endif

namespace xla {

// A tensor over the elements of `array`, in any layout and within its dynamic
// sizes. It keeps the array alive until its `deleter` is called, which the
// receiver must do once. The second form lets the caller go on using the array.
absl::StatusOr<DLManagedTensor*> ToDLPack(Literal array);
absl::StatusOr<DLManagedTensor*> ToDLPack(
    std::shared_ptr<MutableLiteralBase> array);

// A literal of the elements of `tensor`. It takes over the tensor even if it
// fails, and calls the `deleter` as soon as the elements are no longer needed.
absl::StatusOr<std::shared_ptr<const LiteralBase>> FromDLPack(
    DLManagedTensor* tensor);

// The same for elements that stay the caller's and must outlive the result.
absl::StatusOr<std::shared_ptr<const LiteralBase>> BorrowDLTensor(
    const DLTensor& tensor);

#if XLIT_HAS_VERSIONED_DLPACK
// With a version, a tensor can say that it is read-only, as the one of the last
// form does, and that each narrow element takes a byte, which spares a copy.
absl::StatusOr<DLManagedTensorVersioned*> ToVersionedDLPack(Literal array);
absl::StatusOr<DLManagedTensorVersioned*> ToVersionedDLPack(
    std::shared_ptr<MutableLiteralBase> array);
absl::StatusOr<DLManagedTensorVersioned*> ToReadOnlyDLPack(
    std::shared_ptr<const LiteralBase> array);

absl::StatusOr<std::shared_ptr<const LiteralBase>> FromDLPack(
    DLManagedTensorVersioned* tensor);
#endif

}  // namespace xla

#endif  // XLA_DLPACK_DLPACK_H_
