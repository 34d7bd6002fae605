#include "xla/ops/operand.h"

#include <cstring>
#include <memory>
#include <utility>

#include "xla/literal/literal_access.h"
#include "xla/literal/literal_view.h"
#include "xla/ops/internal/arrays.h"
#include "xla/shape_util.h"

namespace xla::ops {
namespace {

absl::Status CheckIsArray(const Shape& shape) {
  if (shape.IsArray()) {
    return internal::CheckSizes(shape.element_type(), shape.dimensions());
  }
  return internal::Invalid("an operand must be an array, not ",
                           xla::internal::Brief(shape));
}

}  // namespace

Operand::Operand() = default;
Operand::Operand(const Operand& other) = default;
Operand::Operand(Operand&& other) noexcept = default;
Operand& Operand::operator=(const Operand& other) = default;
Operand& Operand::operator=(Operand&& other) noexcept = default;
Operand::~Operand() = default;

Operand::Operand(absl::Status error) : status_(std::move(error)) {}

Operand::Operand(const LiteralBase& literal) {
  const char* data = xla::internal::LiteralAccess::Root(literal).data();
  if (data == nullptr) {
    *this = Operand(literal.shape());
    return;
  }
  if (literal.shape().dimensions().empty()) {
    view_.type = literal.shape().element_type();
    view_.element_bytes = internal::ElementTypeOf(view_.type).bytes;
    view_.data = data;
    return;
  }
  status_ = CheckIsArray(literal.shape());
  if (status_.ok()) view_ = xla::internal::ViewOf(literal);
}

Operand::Operand(Literal&& literal)
    : Operand(std::make_shared<Literal>(std::move(literal))) {}

Operand::Operand(std::shared_ptr<Literal> owner) : Operand(*owner) {
  owner_ = std::move(owner);
}

Operand::Operand(const absl::StatusOr<Literal>& result)
    : Operand(result.ok() ? Operand(*result) : Operand(result.status())) {}

Operand::Operand(absl::StatusOr<Literal>&& result)
    : Operand(result.ok() ? Operand(*std::move(result))
                          : Operand(result.status())) {}

Operand::Operand(const Shape& shape) : status_(CheckIsArray(shape)) {
  if (!status_.ok()) return;
  view_ = xla::internal::RowMajorView(shape.element_type(), shape.dimensions(),
                                      nullptr);
}

Operand::Operand(PrimitiveType type, const void* number)
    : Operand(internal::NewScalar(type)) {
  std::memcpy(internal::MutableData(*this), number, view_.element_bytes);
  is_number_ = true;
}

Shape Operand::shape() const {
  return ShapeUtil::MakeShape(element_type(), dimensions());
}

absl::StatusOr<Literal> Operand::ToLiteral() const& {
  return Operand(*this).ToLiteral();
}

absl::StatusOr<Literal> Operand::ToLiteral() && {
  TF_RETURN_IF_ERROR(status_);
  if (!has_values()) {
    TF_RETURN_IF_ERROR(internal::CheckSizes(element_type(), dimensions()));
    return Literal::Make(shape(), /*allocate_arrays=*/false,
                         Literal::ArrayValueState::kUnknown);
  }
  const Operand array = internal::Writable(std::move(*this));
  TF_RETURN_IF_ERROR(array.status_);
  Literal& literal = *array.owner_;
  if (const Shape shape = array.shape(); literal.shape() != shape) {
    xla::internal::LiteralAccess::MutableRoot(literal).ReplaceShape(shape);
  }
  return std::move(literal);
}

}  // namespace xla::ops
