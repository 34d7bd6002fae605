#include "xla/literal/literal_piece.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/logging.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/layout_util.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace {

constexpr int64_t kLargestDynamicSize = std::numeric_limits<int32_t>::max();

// Gives `shape` the layouts that describe a literal's memory.
void NormalizeLayouts(Shape& shape) {
  if (shape.IsTuple()) {
    for (Shape& member : *shape.mutable_tuple_shapes()) {
      NormalizeLayouts(member);
    }
  } else if (shape.IsArray()) {
    if (!shape.has_layout()) LayoutUtil::SetToDefaultLayout(&shape);
    shape.mutable_layout()->set_element_size_in_bits(0);
  }
}

}  // namespace

absl::Status CheckFitsLiteral(const Shape& shape) {
  if (shape.IsTuple()) {
    for (const Shape& member : shape.tuple_shapes()) {
      TF_RETURN_IF_ERROR(CheckFitsLiteral(member));
    }
    return absl::OkStatus();
  }
  if (!shape.IsArray()) return absl::OkStatus();
  if (shape.IsBuffer()) {
    return Invalid("a literal cannot be a buffer, as ", Describe(shape), " is");
  }
  if (LayoutUtil::IsSparseArray(shape)) {
    return absl::UnimplementedError(absl::StrCat(
        "a literal cannot be sparse, as ", Describe(shape), " is"));
  }
  if (shape.is_static()) return absl::OkStatus();
  for (int64_t d = 0; d < shape.rank(); ++d) {
    if (shape.is_dynamic_dimension(d)) {
      TF_RETURN_IF_ERROR(CheckDynamicSize(shape, d, 0));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckLiteralShape(const Shape& shape) {
  TF_RETURN_IF_ERROR(ShapeUtil::ValidateShapeWithOptionalLayout(shape));
  return CheckFitsLiteral(shape);
}

std::vector<int32_t> StoredSizes(const LiteralPiece& array) {
  std::vector<int32_t> sizes;
  for (const int64_t extent : array.extents()) {
    sizes.push_back(
        static_cast<int32_t>(std::min(extent, kLargestDynamicSize)));
  }
  return sizes;
}

absl::Status SetStoredSizes(absl::Span<const int32_t> sizes,
                            LiteralPiece& array) {
  const Shape& shape = array.shape();
  for (int64_t d = 0; d < shape.rank(); ++d) {
    if (!shape.is_dynamic_dimension(d)) continue;
    TF_RETURN_IF_ERROR(CheckDynamicSize(shape, d, sizes[d]));
    array.SetExtent(d, sizes[d]);
  }
  return absl::OkStatus();
}

absl::Status CheckDynamicSize(const Shape& shape, int64_t dimension,
                              int64_t size) {
  const int64_t bound = shape.dimensions(dimension);
  if (bound < 0 || bound > kLargestDynamicSize) {
    return Invalid("to be dynamic in a literal, dimension ", dimension, " of ",
                   Brief(shape), " needs a bound below 2^31");
  }
  if (size < 0 || size > bound) {
    return Invalid("dimension ", dimension, " of ", Brief(shape),
                   " takes a size from 0 to ", bound, ", not ", size);
  }
  return absl::OkStatus();
}

const Shape& LiteralPiece::SharedShape(PrimitiveType type) {
  // Never destroyed, so that static literals may outlive it.
  static const auto* const shapes = [] {
    auto* table = new std::array<Shape, PrimitiveType_ARRAYSIZE>;
    for (const ElementType& row : kArrayElementTypes) {
      (*table)[row.type] = ShapeUtil::MakeScalarShape(row.type);
    }
    (*table)[TUPLE] = ShapeUtil::MakeNil();
    (*table)[TOKEN] = ShapeUtil::MakeTokenShape();
    return table;
  }();
  return (*shapes)[type];
}

void LiteralPiece::Init(const Shape& shape) {
  OwnShape(shape);
  if (!owned_shape_) return;
  NormalizeLayouts(*owned_shape_);
  Grow();
}

LiteralPiece::LiteralPiece(std::vector<LiteralPiece> members)
    : shape_(nullptr),
      owned_shape_(std::make_unique<Shape>(TUPLE)),
      members_(std::move(members)) {
  std::vector<Shape>& shapes = *owned_shape_->mutable_tuple_shapes();
  shapes.reserve(members_.size());
  for (LiteralPiece& member : members_) {
    shapes.push_back(member.shape());
    member.owned_shape_.reset();
  }
  Bind(*owned_shape_);
}

LiteralPiece::LiteralPiece(LiteralPiece&& other) noexcept : shape_(nullptr) {
  TakeFrom(other);
}

LiteralPiece& LiteralPiece::operator=(LiteralPiece&& other) noexcept {
  // `other` may be this piece, or one that it owns.
  LiteralPiece taken(std::move(other));
  TakeFrom(taken);
  return *this;
}

LiteralPiece::~LiteralPiece() = default;

void LiteralPiece::TakeFrom(LiteralPiece& other) {
  shape_ = std::exchange(other.shape_, &SharedShape(TUPLE));
  data_ = std::exchange(other.data_, nullptr);
  row_major_key_ = std::exchange(other.row_major_key_, 0);
  row_major_bounds_ = other.row_major_bounds_;
  if (data_ == other.inline_bytes_) {
    std::memcpy(inline_bytes_, other.inline_bytes_, kInlineBytes);
    data_ = inline_bytes_;
  }
  buffer_ = std::move(other.buffer_);
  owned_shape_ = std::move(other.owned_shape_);
  members_ = std::move(other.members_);
  sizes_ = std::move(other.sizes_);
  state_ = std::exchange(other.state_, ArrayValueState::kKnown);
}

void LiteralPiece::OwnShape(const Shape& shape) {
  const bool may_be_shared = shape.IsTuple() ? shape.tuple_shapes().empty()
                                             : shape.dimensions().empty();
  const Shape& shared = SharedShape(shape.element_type());
  if (may_be_shared && (&shape == &shared || shape == shared)) {
    shape_ = &shared;
    return;
  }
  owned_shape_ = std::make_unique<Shape>(shape);
  Bind(*owned_shape_);
}

void LiteralPiece::Bind(const Shape& shape, bool may_change) {
  shape_ = &shape;
  row_major_key_ = 0;
  if (!may_change) NoteRowMajor();
  for (size_t i = 0; i < members_.size(); ++i) {
    members_[i].Bind(shape.tuple_shapes()[i], may_change);
  }
}

void LiteralPiece::NoteRowMajor() {
  if (!shape_->has_layout()) return;
  const size_t rank = shape_->dimensions().size();
  const absl::Span<const int64_t> order = shape_->layout().minor_to_major();
  if (order.size() != rank || !std::is_sorted(order.rbegin(), order.rend()))
    return;
  row_major_key_ = RowMajorKey(shape_->element_type(), rank);
  row_major_bounds_ = shape_->dimensions().data();
}

void LiteralPiece::Grow() {
  if (shape_->IsTuple()) {
    members_.reserve(shape_->tuple_shapes().size());
    for (const Shape& member : shape_->tuple_shapes()) {
      members_.emplace_back(LiteralPiece(&member)).Grow();
    }
    return;
  }
  if (row_major_key_ == 0) NoteRowMajor();
  if (!shape_->is_static()) CreateSizes();
}

void LiteralPiece::CreateSizes() {
  const absl::Span<const int64_t> bounds = shape_->dimensions();
  sizes_ = std::make_shared<std::vector<int64_t>>(bounds.begin(), bounds.end());
}

Shape* LiteralPiece::mutable_shape() {
  if (!owned_shape_) owned_shape_ = std::make_unique<Shape>(*shape_);
  Bind(*owned_shape_, /*may_change=*/true);
  return owned_shape_.get();
}

void LiteralPiece::ReplaceShape(const Shape& shape) {
  const std::unique_ptr<Shape> former = std::move(owned_shape_);
  row_major_key_ = 0;
  sizes_.reset();
  Init(shape);
}

const LiteralPiece* LiteralPiece::Find(ShapeIndexView index) const {
  const LiteralPiece* piece = this;
  for (const int64_t i : index) {
    if (static_cast<uint64_t>(i) >= piece->members_.size()) return nullptr;
    piece = &piece->members_[i];
  }
  return piece;
}

const LiteralPiece& LiteralPiece::Descend(ShapeIndexView index) const {
  const LiteralPiece* piece = Find(index);
  if (piece == nullptr) AbortWith(NoSuchPart("Literal", *shape_, index));
  return *piece;
}

void LiteralPiece::ForEachArray(
    absl::FunctionRef<void(const LiteralPiece&)> visit) const {
  if (shape_->IsArray()) visit(*this);
  for (const LiteralPiece& member : members_) member.ForEachArray(visit);
}

void LiteralPiece::ForEachArray(absl::FunctionRef<void(LiteralPiece&)> visit) {
  if (shape_->IsArray()) visit(*this);
  for (LiteralPiece& member : members_) member.ForEachArray(visit);
}

LiteralPiece LiteralPiece::Detach() {
  LiteralPiece root(std::move(*this));
  if (!root.owned_shape_) root.OwnShape(root.shape());
  return root;
}

void LiteralPiece::Replace(LiteralPiece root) {
  root.Bind(*shape_, /*may_change=*/row_major_key_ == 0);
  root.owned_shape_ = std::move(owned_shape_);
  TakeFrom(root);
}

LiteralPiece LiteralPiece::Borrow() const {
  LiteralPiece root(shape());
  root.ShareFrom(*this);
  return root;
}

void LiteralPiece::ShareFrom(const LiteralPiece& owner) {
  data_ = owner.data_;
  sizes_ = owner.sizes_;
  state_ = owner.state_;
  for (size_t i = 0; i < members_.size(); ++i) {
    members_[i].ShareFrom(owner.members_[i]);
  }
}

absl::Status LiteralPiece::Allocate() {
  for (LiteralPiece& member : members_) TF_RETURN_IF_ERROR(member.Allocate());
  if (data_ != nullptr || !shape_->IsArray()) return absl::OkStatus();
  const int64_t bytes = size_bytes();
  if (bytes <= kInlineBytes) {
    data_ = inline_bytes_;
  } else {
    absl::StatusOr<Buffer> buffer = AllocateBuffer(bytes);
    if (!buffer.ok()) return WithContext(Brief(*shape_), buffer.status());
    buffer_ = *std::move(buffer);
    data_ = buffer_.get();
  }
  state_ = ArrayValueState::kKnown;
  return absl::OkStatus();
}

void LiteralPiece::BorrowData(const char* data) {
  // An empty vector's data() may be null, yet such an array is complete.
  data_ = element_count() == 0 ? inline_bytes_ : const_cast<char*>(data);
}

void LiteralPiece::Forget(ArrayValueState state) {
  data_ = nullptr;
  buffer_.reset();
  state_ = state;
}

int64_t LiteralPiece::size_bytes() const {
  return element_count() * ElementTypeOf(shape_->element_type()).bytes;
}

int64_t LiteralPiece::extent(int64_t dimension) const {
  const int64_t bound = shape_->dimensions(dimension);
  // The shape may have been changed under the sizes, through mutable_shape().
  const bool has_size = sizes_ && shape_->is_dynamic_dimension(dimension) &&
                        static_cast<size_t>(dimension) < sizes_->size();
  return has_size ? std::min((*sizes_)[dimension], bound) : bound;
}

DimensionVector LiteralPiece::extents() const {
  const absl::Span<const int64_t> bounds = shape_->dimensions();
  DimensionVector extents(bounds.begin(), bounds.end());
  if (sizes_) {
    for (int64_t d = 0; d < shape_->rank(); ++d) extents[d] = extent(d);
  }
  return extents;
}

void LiteralPiece::SetExtent(int64_t dimension, int64_t size) {
  if (!sizes_ || sizes_->size() != shape_->dimensions().size()) CreateSizes();
  (*sizes_)[dimension] = size;
  // A shape with dimensions is never a shared one: this tree's root owns it.
  const_cast<Shape*>(shape_)->set_dynamic_dimension(dimension, true);
}

absl::Status LiteralPiece::CheckArray(absl::string_view call) const {
  if (data_ != nullptr) return absl::OkStatus();
  if (!shape_->IsArray()) {
    return Invalid(call, ": needs an array, but the literal is ",
                   Brief(*shape_));
  }
  return absl::FailedPreconditionError(absl::StrCat(
      call, ": the values of ", Brief(*shape_), " are ", WhyNoValues(state_)));
}

absl::Status LiteralPiece::CheckArray(absl::string_view call,
                                      PrimitiveType type) const {
  if (data_ == nullptr || shape_->element_type() == type) {
    return CheckArray(call);
  }
  return Invalid(call, ": called with type ", ElementTypeOf(type).name,
                 ", but the literal is ", Brief(*shape_));
}

char* LiteralPiece::Address(const char* call,
                            absl::Span<const int64_t> index) const {
  if (data_ == nullptr) AbortWith(CheckArray(call));
  return data_ +
         Position(call, index) * ElementTypeOf(shape_->element_type()).bytes;
}

void LiteralPiece::FailType(const char* call, PrimitiveType type) const {
  AbortWith(CheckArray(call, type));
}

void LiteralPiece::FailRank(const char* call, size_t rank) const {
  AbortWith(Invalid(call, ": the index has ",
                    Counted(static_cast<int64_t>(rank), "coordinate"), ", but ",
                    Brief(*shape_), " needs ", shape_->rank()));
}

void LiteralPiece::FailIndex(const char* call, int64_t dimension,
                             int64_t index) const {
  AbortWith(Invalid(call, ": index ", index, " is outside ", Brief(*shape_),
                    ": dimension ", dimension, " has size ",
                    shape_->dimensions(dimension)));
}

}  // namespace xla::internal
