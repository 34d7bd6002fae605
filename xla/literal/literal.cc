// Making, moving and taking apart literals, and borrowing their elements.

#include "xla/literal.h"

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/kernels/bit_packing.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/element_type.h"

namespace xla {
namespace {

using internal::AbortWith;
using internal::ArrayValueState;
using internal::Brief;
using internal::Invalid;
using internal::LiteralAccess;
using internal::LiteralPiece;
using internal::OrAbort;

absl::Status InitPiece(LiteralPiece& root, const Shape& shape,
                       bool allocate_arrays, ArrayValueState state) {
  TF_RETURN_IF_ERROR(internal::CheckLiteralShape(shape));
  root.Init(shape);
  if (state != ArrayValueState::kKnown) {
    root.ForEachArray([state](LiteralPiece& array) { array.Forget(state); });
    return absl::OkStatus();
  }
  return allocate_arrays ? root.Allocate() : absl::OkStatus();
}

enum class Access : uint8_t { kReadOnly, kWritable };

// `given` is the caller's shape of `array`, whose layout may say that the
// elements are packed. A literal's are not, so those are copied.
void BorrowArray(const char* buffer, const Shape& given, Access access,
                 LiteralPiece& array) {
  const internal::ElementType& type =
      internal::ElementTypeOf(given.element_type());
  const int64_t bits =
      given.has_layout() ? given.layout().element_size_in_bits() : 0;
  if (bits == 0 || bits / 8 >= type.bytes || buffer == nullptr ||
      array.element_count() == 0) {
    return array.BorrowData(buffer);
  }
  if (access == Access::kWritable) {
    AbortWith(Invalid("MutableBorrowingLiteral: the elements of ",
                      internal::Describe(given),
                      " are packed, so they cannot be written in place; clone "
                      "a BorrowingLiteral of them"));
  }
  if (bits < type.bits || !internal::IsPackedWidth(bits)) {
    AbortWith(Invalid("BorrowingLiteral: ", internal::Describe(given),
                      " cannot be unpacked from ", bits, " bits an element"));
  }
  OrAbort(internal::WithContext("BorrowingLiteral", array.Allocate()));
  internal::UnpackBits(static_cast<int>(bits), buffer, array.data(),
                       array.element_count());
}

// `arrays` counts the arrays that are met, even if the buffers run out.
void BorrowArrays(absl::Span<const char* const> buffers, const Shape& given,
                  Access access, LiteralPiece& piece, size_t& arrays) {
  if (given.IsArray() && arrays++ < buffers.size()) {
    BorrowArray(buffers[arrays - 1], given, access, piece);
  }
  for (size_t i = 0; i < piece.members().size(); ++i) {
    BorrowArrays(buffers, given.tuple_shapes()[i], access, piece.members()[i],
                 arrays);
  }
}

LiteralPiece BorrowBuffers(absl::Span<const char* const> buffers,
                           const Shape& shape, Access access) {
  OrAbort(internal::WithContext("BorrowingLiteral",
                                internal::CheckLiteralShape(shape)));
  LiteralPiece root(shape);
  size_t arrays = 0;
  BorrowArrays(buffers, shape, access, root, arrays);
  if (arrays != buffers.size()) {
    AbortWith(Invalid("BorrowingLiteral: given ",
                      internal::Counted(buffers.size(), "buffer"), ", but ",
                      Brief(shape), " needs ", arrays));
  }
  return root;
}

template <typename Pointer>
LiteralPiece BorrowTree(const ShapeTree<Pointer>& tree, Access access) {
  std::vector<const char*> buffers;
  ShapeUtil::ForEachSubshape(
      tree.shape(), [&](const Shape& subshape, const ShapeIndex& index) {
        if (subshape.IsArray()) buffers.push_back(tree.element(index));
      });
  return BorrowBuffers(buffers, tree.shape(), access);
}

bool AnyArrayIs(const LiteralPiece& root, ArrayValueState state) {
  bool found = false;
  root.ForEachArray(
      [&](const LiteralPiece& array) { found |= array.state() == state; });
  return found;
}

absl::Status CheckDimension(absl::string_view call, const Shape& shape,
                            int64_t dimension) {
  if (shape.IsArray() && dimension >= 0 && dimension < shape.rank()) {
    return absl::OkStatus();
  }
  return Invalid(call, ": ", Brief(shape), " has no dimension ", dimension);
}

const LiteralPiece& ArrayOrAbort(absl::string_view call,
                                 const LiteralPiece& piece) {
  if (!piece.shape().IsArray()) AbortWith(piece.CheckArray(call));
  return piece;
}

const LiteralPiece& EmptyTuple() {
  static const auto* const piece = new LiteralPiece;
  return *piece;
}

}  // namespace

absl::StatusOr<Literal> internal::LiteralAccess::Allocate(const Shape& shape) {
  // A wider type or another order of dimensions can make a valid shape too
  // large, if it has padding or no elements. No reader would take it back.
  if (ShapeUtil::IsZeroElementArray(shape) ||
      (shape.has_layout() && shape.layout().may_have_attributes())) {
    return Literal::Make(shape);
  }
  absl::StatusOr<Literal> result;
  result.emplace();
  LiteralPiece& root = MutableRoot(*result);
  root.Init(shape);
  if (absl::Status status = root.Allocate(); !status.ok()) result = status;
  return result;
}

Literal LiteralBase::CreateFromShape(const Shape& shape) {
  Literal literal(shape);
  LiteralAccess::Root(literal).ForEachArray(internal::ZeroCells);
  return literal;
}

Literal LiteralBase::CreateFromShapeWithUnknownLeafArrays(const Shape& shape) {
  return Literal(shape, /*allocate_arrays=*/false, ArrayValueState::kUnknown);
}

Literal LiteralBase::CreateFromShapeWithUndeterminedLeafArrays(
    const Shape& shape) {
  return Literal(shape, /*allocate_arrays=*/false,
                 ArrayValueState::kUndetermined);
}

bool LiteralBase::IsKnown(const ShapeIndex& shape_index) const {
  return IsDetermined(shape_index) &&
         !AnyArrayIs(root_->At(shape_index), ArrayValueState::kUnknown);
}

bool LiteralBase::IsDetermined(const ShapeIndex& shape_index) const {
  return !AnyArrayIs(root_->At(shape_index), ArrayValueState::kUndetermined);
}

int64_t LiteralBase::element_count(const ShapeIndex& index) const {
  return ArrayOrAbort("element_count", root_->At(index)).element_count();
}

int64_t LiteralBase::size_bytes(const ShapeIndex& shape_index) const {
  return ArrayOrAbort("size_bytes", root_->At(shape_index)).size_bytes();
}

const void* LiteralBase::untyped_data(const ShapeIndex& shape_index) const {
  return ArrayOrAbort("untyped_data", root_->At(shape_index)).data();
}

void* MutableLiteralBase::untyped_data(const ShapeIndex& shape_index) {
  return ArrayOrAbort("untyped_data", piece_.At(shape_index)).data();
}

Shape* MutableLiteralBase::mutable_shape_do_not_use() {
  return piece_.mutable_shape();
}

LiteralBase::DynamicSizeType LiteralBase::GetDynamicSize(
    int64_t dim_index, const ShapeIndex& shape_index) const {
  const LiteralPiece& array = root_->At(shape_index);
  OrAbort(CheckDimension("GetDynamicSize", array.shape(), dim_index));
  const int64_t size = array.extent(dim_index);
  if (size > std::numeric_limits<DynamicSizeType>::max()) {
    AbortWith(Invalid("GetDynamicSize: the size of dimension ", dim_index,
                      " of ", Brief(array.shape()),
                      " needs 64 bits; ask the shape"));
  }
  return static_cast<DynamicSizeType>(size);
}

LiteralBase::DynamicSizeType LiteralBase::GetDynamicSize(
    int64_t dim_index) const {
  return GetDynamicSize(dim_index, {});
}

absl::Status MutableLiteralBase::TrySetDynamicSize(
    int64_t dim_index, const ShapeIndex& shape_index, int64_t size) {
  constexpr absl::string_view kCall = "SetDynamicSize";
  if (piece_.Find(shape_index) == nullptr) {
    return internal::NoSuchPart(kCall, shape(), shape_index);
  }
  LiteralPiece& array = piece_.At(shape_index);
  TF_RETURN_IF_ERROR(CheckDimension(kCall, array.shape(), dim_index));
  TF_RETURN_IF_ERROR(internal::WithContext(
      kCall, internal::CheckDynamicSize(array.shape(), dim_index, size)));
  array.SetExtent(dim_index, size);
  return absl::OkStatus();
}

void MutableLiteralBase::SetDynamicSize(int64_t dim_index,
                                        const ShapeIndex& shape_index,
                                        DynamicSizeType size) {
  OrAbort(TrySetDynamicSize(dim_index, shape_index, size));
}

void MutableLiteralBase::SetDynamicSize(int64_t dim_index,
                                        DynamicSizeType size) {
  SetDynamicSize(dim_index, {}, size);
}

Literal MutableLiteralBase::MoveIntoTuple(absl::Span<Literal> elements) {
  std::vector<LiteralPiece> members;
  members.reserve(elements.size());
  for (Literal& element : elements) {
    members.push_back(std::move(element.piece_));
  }
  return LiteralAccess::Wrap(LiteralPiece(std::move(members)));
}

Literal::Literal(const Shape& shape) : Literal(shape, true) {}

Literal::Literal(const Shape& shape, bool allocate_arrays,
                 ArrayValueState leaf_array_value_state) {
  OrAbort(internal::WithContext(
      "Literal", InitPiece(LiteralAccess::MutableRoot(*this), shape,
                           allocate_arrays, leaf_array_value_state)));
}

absl::StatusOr<Literal> Literal::Make(const Shape& shape, bool allocate_arrays,
                                      ArrayValueState leaf_array_value_state) {
  Literal literal;
  TF_RETURN_IF_ERROR(InitPiece(LiteralAccess::MutableRoot(literal), shape,
                               allocate_arrays, leaf_array_value_state));
  return literal;
}

absl::StatusOr<std::unique_ptr<Literal>> Literal::MakeUnique(
    const Shape& shape, bool allocate_arrays,
    ArrayValueState leaf_array_value_state) {
  TF_ASSIGN_OR_RETURN(Literal literal,
                      Make(shape, allocate_arrays, leaf_array_value_state));
  return std::make_unique<Literal>(std::move(literal));
}

Literal::Literal(Literal&& other) noexcept
    : Literal(std::move(LiteralAccess::MutableRoot(other))) {}

Literal& Literal::operator=(Literal&& other) noexcept {
  LiteralAccess::MutableRoot(*this) =
      std::move(LiteralAccess::MutableRoot(other));
  return *this;
}

absl::Status Literal::MoveFrom(Literal&& src_literal,
                               const ShapeIndex& dest_shape_index) {
  LiteralPiece& root = LiteralAccess::MutableRoot(*this);
  if (root.Find(dest_shape_index) == nullptr) {
    return internal::NoSuchPart("MoveFrom", shape(), dest_shape_index);
  }
  LiteralPiece& part = root.At(dest_shape_index);
  if (!ShapeUtil::Equal(part.shape(), src_literal.shape())) {
    return Invalid(
        "MoveFrom: the source is ", internal::Describe(src_literal.shape()),
        ", but the destination is ", internal::Describe(part.shape()));
  }
  if (&src_literal != this) {
    part.Replace(std::move(LiteralAccess::MutableRoot(src_literal)));
  }
  return absl::OkStatus();
}

std::vector<Literal> Literal::DecomposeTuple() {
  if (!shape().IsTuple()) {
    AbortWith(Invalid("DecomposeTuple: ", Brief(shape()), " is no tuple"));
  }
  LiteralPiece root = std::move(LiteralAccess::MutableRoot(*this));
  std::vector<Literal> members;
  members.reserve(root.members().size());
  for (LiteralPiece& member : root.members()) {
    members.push_back(Literal(member.Detach()));
  }
  return members;
}

Literal Literal::SubLiteral(ShapeIndexView shape_index) {
  LiteralPiece root = std::move(LiteralAccess::MutableRoot(*this));
  return Literal(root.At(shape_index).Detach());
}

LiteralSlice::LiteralSlice() : LiteralBase(&EmptyTuple()) {}

LiteralSlice::LiteralSlice(const LiteralBase& literal,
                           const ShapeIndex& view_root)
    : LiteralBase(&LiteralAccess::Root(literal).At(view_root)) {}

BorrowingLiteral::BorrowingLiteral(const char* src_buf_ptr, const Shape& shape)
    : BorrowingLiteral(absl::MakeConstSpan(&src_buf_ptr, 1), shape) {}

BorrowingLiteral::BorrowingLiteral(absl::Span<const char* const> src_buf_ptrs,
                                   const Shape& shape)
    : LiteralBase(&piece_),
      piece_(BorrowBuffers(src_buf_ptrs, shape, Access::kReadOnly)) {}

BorrowingLiteral::BorrowingLiteral(const ShapeTree<const char*>& src_buf_ptrs)
    : LiteralBase(&piece_),
      piece_(BorrowTree(src_buf_ptrs, Access::kReadOnly)) {}

BorrowingLiteral::BorrowingLiteral(BorrowingLiteral&& other) noexcept
    : LiteralBase(&piece_), piece_(std::move(other.piece_)) {}

BorrowingLiteral& BorrowingLiteral::operator=(
    BorrowingLiteral&& other) noexcept {
  piece_ = std::move(other.piece_);
  return *this;
}

MutableBorrowingLiteral::MutableBorrowingLiteral(MutableLiteralBase* literal)
    : MutableBorrowingLiteral(literal, {}) {}

MutableBorrowingLiteral::MutableBorrowingLiteral(MutableLiteralBase* literal,
                                                 const ShapeIndex& view_root)
    : MutableLiteralBase(LiteralAccess::Root(*literal).At(view_root).Borrow()) {
}

MutableBorrowingLiteral::MutableBorrowingLiteral(
    const MutableBorrowingLiteral& literal, const ShapeIndex& view_root)
    : MutableLiteralBase(LiteralAccess::Root(literal).At(view_root).Borrow()) {}

MutableBorrowingLiteral::MutableBorrowingLiteral(const char* src_buf_ptr,
                                                 const Shape& shape)
    : MutableLiteralBase(
          BorrowBuffers({src_buf_ptr}, shape, Access::kWritable)) {}

MutableBorrowingLiteral::MutableBorrowingLiteral(absl::Span<char*> src_buf_ptrs,
                                                 const Shape& shape)
    : MutableLiteralBase(
          BorrowBuffers({src_buf_ptrs.data(), src_buf_ptrs.size()}, shape,
                        Access::kWritable)) {}

MutableBorrowingLiteral::MutableBorrowingLiteral(
    const ShapeTree<char*>& src_buf_ptrs)
    : MutableLiteralBase(BorrowTree(src_buf_ptrs, Access::kWritable)) {}

MutableBorrowingLiteral::MutableBorrowingLiteral(
    const MutableBorrowingLiteral& literal)
    : MutableBorrowingLiteral(literal, {}) {}

MutableBorrowingLiteral& MutableBorrowingLiteral::operator=(
    const MutableBorrowingLiteral& literal) {
  if (&literal != this) {
    LiteralAccess::MutableRoot(*this) = LiteralAccess::Root(literal).Borrow();
  }
  return *this;
}

}  // namespace xla
