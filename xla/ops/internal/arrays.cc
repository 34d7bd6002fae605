#include "xla/ops/internal/arrays.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/kernels/convert.h"
#include "xla/literal/literal_access.h"
#include "xla/shape_util.h"

namespace xla::ops::internal {
namespace {

std::string Describe(PrimitiveType type, Dimensions sizes) {
  return absl::StrCat(ElementTypeOf(type).name, "[",
                      xla::internal::Abbreviated(absl::StrJoin(sizes, ",")),
                      "]");
}

Operand Copied(const Operand& array) {
  Operand copy =
      Allocate(array.element_type(), array.dimensions(), array.has_values());
  if (copy.has_values()) Overwrite(copy, array);
  return copy;
}

}  // namespace

Operand Allocate(PrimitiveType type, Dimensions sizes, bool with_values) {
  TF_RETURN_IF_ERROR(CheckSizes(type, sizes));
  if (with_values && sizes.empty()) return NewScalar(type);
  if (with_values) {
    return xla::internal::LiteralAccess::Allocate(
        ShapeUtil::MakeShape(type, sizes));
  }
  Operand array;
  OperandAccess::View(array) =
      xla::internal::RowMajorView(type, sizes, nullptr);
  return array;
}

Literal NewScalar(PrimitiveType type) {
  return xla::internal::LiteralAccess::Scalar(type);
}

bool IsWritable(const Operand& array) {
  const std::shared_ptr<Literal>& owner = OperandAccess::Owner(array);
  const ArrayView& view = ViewOf(array);
  return owner.use_count() == 1 && array.has_values() && view.IsRowMajor() &&
         owner->shape().is_static() &&
         owner->size_bytes() == view.count() * view.element_bytes;
}

Operand Writable(Operand array) {
  if (!array.status().ok() || IsWritable(array)) return array;
  return Copied(array);
}

Operand RowMajor(Operand array) {
  if (!array.status().ok() || ViewOf(array).IsRowMajor()) return array;
  return Copied(array);
}

void Overwrite(const Operand& array, const Operand& with) {
  const ArrayView& view = ViewOf(array);
  xla::internal::CopyStrided(view.extents, view.element_bytes,
                             ViewOf(with).strided(),
                             {MutableData(array), view.strides});
}

Operand Restride(Operand array, Dimensions sizes, Dimensions strides,
                 int64_t offset) {
  TF_RETURN_IF_ERROR(CheckSizes(array.element_type(), sizes));
  ArrayView& view = OperandAccess::View(array);
  view.extents = DimensionVector(sizes.begin(), sizes.end());
  view.strides = Strides(strides.begin(), strides.end());
  if (array.has_values() && view.count() > 0) {
    view.data += offset * view.element_bytes;
  } else {
    absl::c_fill(view.strides, 0);
  }
  return array;
}

Operand Retype(Operand array, PrimitiveType type) {
  OperandAccess::View(array).type = type;
  return array;
}

Operand Adopt(Operand operand, PrimitiveType type) {
  const PrimitiveType own = operand.element_type();
  if (!OperandAccess::IsNumber(operand) || own == type || operand.rank() > 0) {
    return operand;
  }
  Operand scalar = Allocate(type, {});
  TF_RETURN_IF_ERROR(scalar.status());
  const char* number = ViewOf(operand).data;
  double value = 0;
  xla::internal::ConvertElements(own, F64, number, &value, 1);
  if (xla::internal::FindFirstUnrepresentable(own, type, number, 1) == 0 ||
      (ElementTypeOf(type).is_integer() && value != std::trunc(value))) {
    return Invalid(ElementTypeOf(type).name, " cannot hold the number ",
                   OperandAccess::Owner(operand)->GetAsString({}));
  }
  xla::internal::ConvertElements(own, type, number, MutableData(scalar), 1);
  return scalar;
}

Operands Only(Operand operand) {
  Operands list;
  list.push_back(std::move(operand));
  return list;
}

std::string Describe(const Operand& array) {
  return Describe(array.element_type(), array.dimensions());
}

absl::Status CheckSizes(PrimitiveType type, Dimensions sizes) {
  if (!ElementTypeOf(type).is_array()) {
    return Invalid("an array cannot be of type ", ElementTypeOf(type).name);
  }
  std::optional<int64_t> bytes = ElementTypeOf(type).bytes;
  for (const int64_t size : sizes) {
    if (size < 0) return Invalid(Describe(type, sizes), " has a negative size");
    bytes = xla::internal::CheckedMultiply(*bytes, std::max<int64_t>(size, 1));
    if (!bytes) {
      return Invalid(Describe(type, sizes), " is too large for 64-bit sizes");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckDimensions(absl::string_view what, Dimensions numbers,
                             int64_t rank) {
  absl::InlinedVector<bool, 16> seen(rank);
  for (const int64_t number : numbers) {
    if (number < 0 || number >= rank) {
      return Invalid(what, " ", Braced(numbers), ": an array of rank ", rank,
                     " has no dimension ", number);
    }
    if (std::exchange(seen[number], true)) {
      return Invalid(what, " ", Braced(numbers), ": dimension ", number,
                     " is named twice");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckLength(absl::string_view what, size_t length,
                         const Operand& array) {
  if (length == array.dimensions().size()) return absl::OkStatus();
  return Invalid(what, " must have an entry for each dimension of ",
                 Describe(array), ", not ", length);
}

absl::Status CheckSameSizes(absl::Span<const Operand> arrays) {
  if (arrays.empty()) return Invalid("there is no operand");
  for (const Operand& array : arrays) {
    if (array.dimensions() == arrays[0].dimensions()) continue;
    return Invalid(Describe(arrays[0]), " and ", Describe(array),
                   " must have the same sizes");
  }
  return absl::OkStatus();
}

Operand ScalarOf(absl::string_view what, Operand operand, PrimitiveType type) {
  Operand scalar = Adopt(std::move(operand), type);
  TF_RETURN_IF_ERROR(scalar.status());
  if (scalar.rank() == 0 && scalar.element_type() == type) return scalar;
  return Invalid(what, " must be ", Describe(type, {}), ", not ",
                 Describe(scalar));
}

absl::Status FirstError(absl::Span<const Operand> operands) {
  for (const Operand& operand : operands) TF_RETURN_IF_ERROR(operand.status());
  return absl::OkStatus();
}

bool HaveValues(absl::Span<const Operand> operands) {
  return absl::c_all_of(operands,
                        [](const Operand& one) { return one.has_values(); });
}

DimensionVector Joined(Dimensions first, Dimensions second, Dimensions third) {
  DimensionVector all;
  for (const Dimensions part : {first, second, third}) {
    for (const int64_t number : part) all.push_back(number);
  }
  return all;
}

DimensionVector Others(int64_t rank, Dimensions numbers) {
  absl::InlinedVector<bool, 16> named(rank);
  for (const int64_t number : numbers) named[number] = true;
  DimensionVector others;
  for (int64_t d = 0; d < rank; ++d) {
    if (!named[d]) others.push_back(d);
  }
  return others;
}

DimensionVector Picked(Dimensions values, Dimensions places) {
  DimensionVector picked;
  for (const int64_t place : places) picked.push_back(values[place]);
  return picked;
}

absl::StatusOr<Literal> Finish(absl::string_view name, Operand result) {
  absl::StatusOr<Literal> literal = std::move(result).ToLiteral();
  if (literal.ok()) return literal;
  return WithContext(name, literal.status());
}

absl::StatusOr<Literal> FinishAll(absl::string_view name,
                                  absl::StatusOr<Operands> results) {
  if (!results.ok()) return WithContext(name, results.status());
  std::vector<Literal> members;
  for (Operand& result : *results) {
    TF_ASSIGN_OR_RETURN(members.emplace_back(),
                        Finish(name, std::move(result)));
  }
  if (members.size() == 1) return std::move(members[0]);
  return Literal::MoveIntoTuple(absl::MakeSpan(members));
}

absl::StatusOr<Operands> Untuple(absl::StatusOr<Literal> result) {
  TF_RETURN_IF_ERROR(result.status());
  Operands arrays;
  if (result->shape().IsTuple()) {
    for (Literal& member : result->DecomposeTuple()) {
      arrays.emplace_back(std::move(member));
    }
  } else {
    arrays.emplace_back(*std::move(result));
  }
  TF_RETURN_IF_ERROR(FirstError(arrays));
  return arrays;
}

}  // namespace xla::ops::internal
