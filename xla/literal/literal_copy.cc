// Copying elements into a literal that exists.

#include <algorithm>
#include <cstring>
#include <functional>

#include "xla/literal.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"

namespace xla {
namespace {

using internal::ArrayView;
using internal::Braced;
using internal::Brief;
using internal::Invalid;
using internal::LiteralAccess;
using internal::LiteralPiece;
using internal::MutableArrayView;

bool ShareMemory(const LiteralPiece& a, const LiteralPiece& b) {
  const std::less<> before;
  return before(a.data(), b.data() + b.size_bytes()) &&
         before(b.data(), a.data() + a.size_bytes());
}

// CopyArray, by way of a third buffer if the views `may_overlap`.
absl::Status CopyBox(const ArrayView& from, const MutableArrayView& to,
                     bool may_overlap) {
  if (!may_overlap) {
    CopyArray(from, to);
    return absl::OkStatus();
  }
  TF_ASSIGN_OR_RETURN(
      const internal::Buffer buffer,
      internal::AllocateBuffer(from.count() * from.element_bytes));
  CopyArray(from, internal::MutableRowMajorView(from.type, from.extents,
                                                buffer.get()));
  CopyArray(internal::RowMajorView(from.type, from.extents, buffer.get()), to);
  return absl::OkStatus();
}

absl::Status CopyTree(const LiteralPiece& from, LiteralPiece& to,
                      bool only_dynamic_bound) {
  for (size_t i = 0; i < from.members().size(); ++i) {
    TF_RETURN_IF_ERROR(
        CopyTree(from.members()[i], to.members()[i], only_dynamic_bound));
  }
  if (!from.shape().IsArray() || &from == &to) return absl::OkStatus();
  internal::CopyDynamicSizes(from, to);
  if (from.data() == nullptr) {
    to.Forget(from.state());
    return absl::OkStatus();
  }
  TF_RETURN_IF_ERROR(to.Allocate());
  const bool may_overlap = ShareMemory(from, to);
  if (!may_overlap && !only_dynamic_bound &&
      from.shape().layout().minor_to_major() ==
          to.shape().layout().minor_to_major()) {
    internal::CopyBytes(from.data(), to.data(), from.size_bytes());
    return absl::OkStatus();
  }
  ArrayView source = internal::ViewOf(from.shape(), from.data());
  MutableArrayView target = internal::MutableViewOf(to.shape(), to.data());
  if (only_dynamic_bound) {
    for (int64_t d = 0; d < from.shape().rank(); ++d) {
      source.extents[d] = std::min(from.extent(d), to.extent(d));
    }
    target.extents = source.extents;
  }
  return CopyBox(source, target, may_overlap);
}

// Whether the two agree in structure, types and ranks, and differ in the size
// of a dimension only if `only_dynamic_bound` and one side is dynamic.
bool CanCopy(const LiteralPiece& from, const LiteralPiece& to,
             bool only_dynamic_bound) {
  const Shape& source = from.shape();
  const Shape& target = to.shape();
  if (source.element_type() != target.element_type() ||
      from.members().size() != to.members().size()) {
    return false;
  }
  for (size_t i = 0; i < from.members().size(); ++i) {
    if (!CanCopy(from.members()[i], to.members()[i], only_dynamic_bound)) {
      return false;
    }
  }
  if (!source.IsArray() || source.dimensions() == target.dimensions()) {
    return true;
  }
  return only_dynamic_bound && source.rank() == target.rank() &&
         !(source.is_static() && target.is_static());
}

// The part of `view` that has `size` elements from `base` on. An empty `size`
// stands for one element.
template <typename View>
absl::StatusOr<View> BoxOf(View view, const Shape& shape,
                           absl::Span<const int64_t> base,
                           absl::Span<const int64_t> size) {
  bool fits = base.size() == view.extents.size() &&
              (size.empty() || size.size() == base.size());
  DimensionVector limit(base.size());
  for (size_t d = 0; fits && d < base.size(); ++d) {
    const int64_t length = size.empty() ? 1 : size[d];
    fits = base[d] >= 0 && length >= 0 && length <= view.extents[d] - base[d];
    if (fits) limit[d] = base[d] + length;
  }
  if (!fits) {
    return Invalid("CopySliceFrom: a box of size ", Braced(size), " at ",
                   Braced(base), " does not lie within ", Brief(shape));
  }
  View box = view.Slice(base, limit);
  box.extents.resize(size.size());
  box.strides.resize(size.size());
  return box;
}

}  // namespace

absl::Status internal::CopyPiece(const LiteralPiece& from, LiteralPiece& to) {
  return CopyTree(from, to, /*only_dynamic_bound=*/false);
}

void internal::CopyDynamicSizes(const LiteralPiece& from, LiteralPiece& to) {
  if (from.shape().is_static()) return;
  for (int64_t d = 0; d < to.shape().rank(); ++d) {
    if (to.shape().is_dynamic_dimension(d)) {
      to.SetExtent(d, std::min(from.extent(d), to.shape().dimensions(d)));
    }
  }
}

Literal LiteralBase::Clone() const {
  Literal copy;
  LiteralPiece& root = LiteralAccess::MutableRoot(copy);
  root.Init(shape());
  internal::OrAbort(internal::CopyPiece(*root_, root));
  return copy;
}

std::unique_ptr<Literal> LiteralBase::CloneToUnique() const {
  return std::make_unique<Literal>(Clone());
}

absl::Status MutableLiteralBase::CopyFrom(const LiteralSlice& src_literal,
                                          const ShapeIndex& dest_shape_index,
                                          const ShapeIndex& src_shape_index,
                                          bool only_dynamic_bound) {
  const LiteralPiece* from =
      LiteralAccess::Root(src_literal).Find(src_shape_index);
  if (from == nullptr) {
    return internal::NoSuchPart("CopyFrom", src_literal.shape(),
                                src_shape_index);
  }
  if (piece_.Find(dest_shape_index) == nullptr) {
    return internal::NoSuchPart("CopyFrom", shape(), dest_shape_index);
  }
  LiteralPiece& to = piece_.At(dest_shape_index);
  if (!CanCopy(*from, to, only_dynamic_bound)) {
    return Invalid("CopyFrom: Destination subshape incompatible: ",
                   Brief(to.shape()), " cannot receive ", Brief(from->shape()));
  }
  return CopyTree(*from, to, only_dynamic_bound);
}

absl::Status MutableLiteralBase::CopySliceFrom(
    const LiteralSlice& src_literal, absl::Span<const int64_t> src_base,
    absl::Span<const int64_t> dest_base, absl::Span<const int64_t> copy_size) {
  const LiteralPiece& from = LiteralAccess::Root(src_literal);
  TF_RETURN_IF_ERROR(from.CheckArray("CopySliceFrom"));
  TF_RETURN_IF_ERROR(
      piece_.CheckArray("CopySliceFrom", from.shape().element_type()));
  if (src_base.empty() || dest_base.empty()) {
    copy_size = {};
  } else if (copy_size.empty()) {
    return Invalid("CopySliceFrom: copy_size is empty, but neither ",
                   Brief(from.shape()), " nor ", Brief(shape()),
                   " is a scalar");
  }
  TF_ASSIGN_OR_RETURN(const ArrayView source,
                      BoxOf(internal::ViewOf(from.shape(), from.data()),
                            from.shape(), src_base, copy_size));
  TF_ASSIGN_OR_RETURN(const MutableArrayView target,
                      BoxOf(internal::MutableViewOf(shape(), piece_.data()),
                            shape(), dest_base, copy_size));
  return CopyBox(source, target, ShareMemory(from, piece_));
}

void MutableLiteralBase::CopyElementFrom(const LiteralSlice& src_literal,
                                         absl::Span<const int64_t> src_index,
                                         absl::Span<const int64_t> dest_index) {
  constexpr const char* kCall = "CopyElementFrom";
  const char* from = LiteralAccess::Root(src_literal).Address(kCall, src_index);
  const PrimitiveType type = src_literal.shape().element_type();
  if (type != shape().element_type()) {
    internal::AbortWith(piece_.CheckArray(kCall, type));
  }
  std::memmove(piece_.Address(kCall, dest_index), from,
               internal::ElementTypeOf(type).bytes);
}

void MutableLiteralBase::PopulateR1(const tsl::core::Bitmap& values) {
  const auto bits = std::make_unique<bool[]>(values.bits());
  for (size_t i = 0; i < values.bits(); ++i) bits[i] = values.get(i);
  PopulateR1(absl::MakeConstSpan(bits.get(), values.bits()));
}

absl::Status MutableLiteralBase::PopulateInplace(
    absl::FunctionRef<void(void*, absl::Span<const int64_t>)> populator) {
  TF_RETURN_IF_ERROR(piece_.CheckArray("PopulateInplace"));
  internal::ForEachCell(piece_, internal::CellOrder::kMemory,
                        [&](char* cell, absl::Span<const int64_t> index, int) {
                          populator(cell, index);
                        });
  return absl::OkStatus();
}

absl::Status MutableLiteralBase::PopulateInplaceParallel(
    absl::FunctionRef<void(void*, absl::Span<const int64_t>, int)> populator) {
  TF_RETURN_IF_ERROR(piece_.CheckArray("PopulateInplaceParallel"));
  internal::ForEachCell(piece_, internal::CellOrder::kParallel, populator);
  return absl::OkStatus();
}

}  // namespace xla
