// Reading, writing and testing elements whose type the caller does not name.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "xla/base/checked_math.h"
#include "xla/kernels/convert.h"
#include "xla/literal.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"
#include "xla/numeric/number_text.h"

namespace xla {
namespace {

using internal::ArrayView;
using internal::ElementType;
using internal::LiteralPiece;
using internal::LoadUnaligned;
using internal::Number;

// Room for one element of any type.
using AnyElement = char[sizeof(complex128)];

const ElementType& TypeOf(const LiteralPiece& piece) {
  return internal::ElementTypeOf(piece.shape().element_type());
}

Number NumberAt(const LiteralPiece& array, const char* call,
                absl::Span<const int64_t> index) {
  const char* element = array.Address(call, index);
  return Number(array.shape().element_type(), element);
}

ArrayView InMemoryOrder(const LiteralPiece& array) {
  const ArrayView view = internal::ViewOf(array);
  return view.Transpose(view.MemoryOrder());
}

bool AllHaveBits(const LiteralPiece& array, const char* element) {
  const ArrayView view = InMemoryOrder(array);
  return ForEachRun(view, [&](const char* run, int64_t count) {
    // A run is uniform if it equals itself shifted by one element.
    return internal::FindFirstUnequal(view.type, run, element, 1) == 1 &&
           internal::FindFirstUnequal(view.type, run, run + view.element_bytes,
                                      count - 1) == count - 1;
  });
}

bool AllAreRounded(const LiteralPiece& array, const Number& value) {
  AnyElement element;
  value.StoreAs(array.shape().element_type(), element);
  return array.data() != nullptr && AllHaveBits(array, element);
}

// What `value` becomes in `type`, if the type has a place for it.
std::optional<Number> RoundTo(PrimitiveType type, const Number& value) {
  if (!value.Fits(type)) return std::nullopt;
  AnyElement element;
  value.StoreAs(type, element);
  return Number(type, element);
}

bool SameOrBothNan(double a, double b) {
  return a == b || (std::isnan(a) && std::isnan(b));
}

// How many elements satisfy `matches` once they are widened to Wide.
template <typename Wide, typename Predicate>
int64_t CountIf(const LiteralPiece& array, Predicate matches) {
  int64_t total = 0;
  ForEachRunAs(primitive_util::NativeToPrimitiveType<Wide>(),
               InMemoryOrder(array), [&](const char* run, int64_t count) {
                 for (int64_t i = 0; i < count; ++i) {
                   total += matches(LoadUnaligned<Wide>(run, i));
                 }
                 return true;
               });
  return total;
}

// Whether an integer vector is 0, step, 2 * step and so on, without wrapping.
bool IsIntegerRamp(const LiteralPiece& vector, int64_t step) {
  const bool is_unsigned = TypeOf(vector).is_unsigned();
  std::optional<int64_t> next = 0;
  return ForEachRunAs(S64, internal::ViewOf(vector),
                      [&](const char* run, int64_t count) {
                        for (int64_t i = 0; i < count; ++i) {
                          const auto value = LoadUnaligned<int64_t>(run, i);
                          if (next != value || (is_unsigned && value < 0)) {
                            return false;
                          }
                          next = internal::CheckedAdd(value, step);
                        }
                        return true;
                      });
}

// Whether a float or complex vector is 0, 1, 2 and so on, rounded to its type.
bool IsRoundedIota(const LiteralPiece& vector) {
  const PrimitiveType type = vector.shape().element_type();
  int64_t next = 0;
  return ForEachRunAs(
      C128, internal::ViewOf(vector), [&](const char* run, int64_t count) {
        for (int64_t i = 0; i < count; ++i, ++next) {
          const auto value = LoadUnaligned<complex128>(run, i);
          if (value == static_cast<double>(next)) continue;
          const std::optional<Number> rounded = RoundTo(type, Number(next));
          if (!rounded || rounded->ToComplex() != value) return false;
        }
        return true;
      });
}

bool IsVector(const LiteralPiece& piece) {
  return piece.data() != nullptr && piece.shape().rank() == 1;
}

absl::Status WrongKind(absl::string_view call, const Shape& shape,
                       absl::string_view kind) {
  return absl::FailedPreconditionError(absl::StrCat(
      call, ": needs ", kind, ", but the literal is ", internal::Brief(shape)));
}

}  // namespace

std::string LiteralBase::GetR1U8AsString() const {
  root_->CheckType<uint8_t>("GetR1U8AsString");
  if (shape().rank() != 1) {
    internal::AbortWith(WrongKind("GetR1U8AsString", shape(), "a vector"));
  }
  return std::string(root_->data(), root_->extent(0));
}

std::optional<int64_t> LiteralBase::GetFirstInteger() const {
  if (!TypeOf(*root_).is_integer()) return std::nullopt;
  const Number value = NumberAt(*root_, "GetFirstInteger", root_->Origin());
  if (!value.Fits(S64)) return std::nullopt;
  return value.ToInt64();
}

std::optional<int64_t> LiteralBase::GetIntegralAsS64(
    absl::Span<const int64_t> multi_index) const {
  const char* element = root_->Address("GetIntegralAsS64", multi_index);
  const ElementType& type = TypeOf(*root_);
  if (!type.is_integer() && !type.is_pred()) return std::nullopt;
  int64_t value = 0;
  internal::ConvertElements(type.type, S64, element, &value, 1);
  return value;
}

std::optional<double> LiteralBase::GetAsDouble(
    absl::Span<const int64_t> multi_index) const {
  const char* element = root_->Address("GetAsDouble", multi_index);
  const ElementType& type = TypeOf(*root_);
  if (!type.is_float()) return std::nullopt;
  double value = 0;
  internal::ConvertElements(type.type, F64, element, &value, 1);
  return value;
}

std::optional<complex128> LiteralBase::GetAsComplex128(
    absl::Span<const int64_t> multi_index) const {
  const Number value = NumberAt(*root_, "GetAsComplex128", multi_index);
  if (value.type() != F64 && value.type() != C128) return std::nullopt;
  return value.ToComplex();
}

std::optional<double> LiteralBase::GetSumAsDouble(
    absl::Span<const int64_t> linear_indices) const {
  internal::OrAbort(root_->CheckArray("GetSumAsDouble"));
  const ElementType& type = TypeOf(*root_);
  if (!type.is_float()) return std::nullopt;
  const int64_t count = root_->element_count();
  constexpr size_t kBatch = 256;
  char gathered[kBatch * sizeof(double)];
  double values[kBatch];
  double sum = 0;
  while (!linear_indices.empty()) {
    const absl::Span<const int64_t> batch = linear_indices.subspan(0, kBatch);
    linear_indices.remove_prefix(batch.size());
    char* out = gathered;
    for (const int64_t position : batch) {
      if (position < 0 || position >= count) {
        internal::AbortWith(internal::Invalid("GetSumAsDouble: position ",
                                              position, " is outside ",
                                              internal::Brief(shape())));
      }
      out = std::copy_n(root_->data() + position * type.bytes, type.bytes, out);
    }
    internal::ConvertElements(type.type, F64, gathered, values,
                              static_cast<int64_t>(batch.size()));
    sum = std::accumulate(values, values + batch.size(), sum);
  }
  return sum;
}

std::string LiteralBase::GetAsString(absl::Span<const int64_t> multi_index,
                                     const ShapeIndex& shape_index) const {
  const LiteralPiece& array = root_->At(shape_index);
  const char* element = array.Address("GetAsString", multi_index);
  return internal::FormatElement(array.shape().element_type(), element);
}

void LiteralBase::EachCellAsString(
    absl::FunctionRef<void(absl::Span<const int64_t>, const std::string&)>
        per_cell) const {
  internal::OrAbort(root_->CheckArray("EachCellAsString"));
  const internal::ElementFormatter format =
      internal::FormatterFor(shape().element_type());
  std::string text;
  internal::ForEachCell(
      *root_, internal::CellOrder::kIndex,
      [&](const char* cell, absl::Span<const int64_t> index, int) {
        char buffer[internal::kFormatRoom];
        text.assign(buffer, format(cell, buffer));
        per_cell(index, text);
      });
}

absl::Status MutableLiteralBase::SetIntegralAsS64(
    absl::Span<const int64_t> multi_index, int64_t value) {
  constexpr const char* kCall = "SetIntegralAsS64";
  const ElementType& type = TypeOf(piece_);
  if (!type.is_integer() && !type.is_pred()) {
    return WrongKind(kCall, shape(), "integers or pred");
  }
  Number(value).StoreAs(type.type, piece_.Address(kCall, multi_index));
  return absl::OkStatus();
}

absl::Status MutableLiteralBase::SetFromDouble(
    absl::Span<const int64_t> multi_index, double value) {
  constexpr const char* kCall = "SetFromDouble";
  const ElementType& type = TypeOf(piece_);
  if (!type.is_float()) return WrongKind(kCall, shape(), "floats");
  Number(value).StoreAs(type.type, piece_.Address(kCall, multi_index));
  return absl::OkStatus();
}

bool LiteralBase::IsAll(const Literal& scalar) const {
  if (root_->data() == nullptr) return false;
  const LiteralPiece& value = *scalar.root_;
  internal::OrAbort(value.CheckArray("IsAll", shape().element_type()));
  return AllHaveBits(*root_, value.Address("IsAll", {}));
}

bool LiteralBase::IsAll(int8_t value) const {
  if (root_->data() == nullptr) return false;
  const Number wanted(value);
  return RoundTo(shape().element_type(), wanted) == wanted &&
         AllAreRounded(*root_, wanted);
}

bool LiteralBase::IsAllFloat(float value) const {
  return TypeOf(*root_).is_float() && AllAreRounded(*root_, Number(value));
}

bool LiteralBase::IsAllComplex(complex64 value) const {
  return TypeOf(*root_).is_complex() && AllAreRounded(*root_, Number(value));
}

bool LiteralBase::IsAllFirst() const {
  return root_->data() != nullptr && internal::ViewOf(*root_).count() != 0 &&
         AllHaveBits(*root_, root_->data());
}

bool LiteralBase::IsZero(absl::Span<const int64_t> indices) const {
  return NumberAt(*root_, "IsZero", indices).ToComplex() == 0.0;
}

bool LiteralBase::IsEqualAt(absl::Span<const int64_t> multi_index,
                            complex128 value) const {
  return HasValueAt(multi_index, Number(value));
}

bool LiteralBase::HasValueAt(absl::Span<const int64_t> multi_index,
                             const Number& value) const {
  return NumberAt(*root_, "IsEqualAt", multi_index) == value;
}

int64_t LiteralBase::Count(const Number& value) const {
  if (root_->data() == nullptr) return 0;
  const ElementType& type = TypeOf(*root_);
  const std::optional<Number> rounded = RoundTo(type.type, value);
  if (!rounded) return 0;
  const complex128 wanted = rounded->ToComplex();
  if (type.is_complex()) {
    return CountIf<complex128>(*root_, [wanted](complex128 x) {
      return SameOrBothNan(x.real(), wanted.real()) &&
             SameOrBothNan(x.imag(), wanted.imag());
    });
  }
  if (type.is_float()) {
    return CountIf<double>(
        *root_, [wanted](double x) { return SameOrBothNan(x, wanted.real()); });
  }
  if (!(*rounded == value)) return 0;
  return CountIf<int64_t>(
      *root_, [bits = rounded->ToInt64()](int64_t x) { return x == bits; });
}

bool LiteralBase::IsR1Iota() const {
  if (!IsVector(*root_) || TypeOf(*root_).is_pred()) return false;
  return TypeOf(*root_).is_integer() ? IsIntegerRamp(*root_, 1)
                                     : IsRoundedIota(*root_);
}

std::optional<int64_t> LiteralBase::IsR1StridedIota() const {
  if (!IsVector(*root_) || !TypeOf(*root_).is_integer() ||
      root_->extent(0) < 2) {
    return std::nullopt;
  }
  const int64_t step = NumberAt(*root_, "IsR1StridedIota", {1}).ToInt64();
  if (step == 0 || !IsIntegerRamp(*root_, step)) return std::nullopt;
  return step;
}

int64_t LiteralBase::total_size_bytes(const ShapeIndex& shape_index) const {
  const Shape& array = root_->At(shape_index).shape();
  const int64_t sizes = array.is_static() ? 0 : array.rank();
  return size_bytes(shape_index) + sizes * int64_t{sizeof(DynamicSizeType)};
}

absl::Status MutableLiteralBase::PopulateLinearInplace(
    absl::FunctionRef<void(void*, int64_t)> populator) {
  TF_RETURN_IF_ERROR(piece_.CheckArray("PopulateLinearInplace"));
  const int64_t width = TypeOf(piece_).bytes;
  for (int64_t i = 0, count = piece_.element_count(); i < count; ++i) {
    populator(piece_.data() + i * width, i);
  }
  return absl::OkStatus();
}

absl::Status MutableLiteralBase::PopulateLinearInplaceParallel(
    absl::FunctionRef<void(void*, int64_t, int)> populator) {
  TF_RETURN_IF_ERROR(piece_.CheckArray("PopulateLinearInplaceParallel"));
  const int64_t width = TypeOf(piece_).bytes;
  internal::ForEachRangeInParallel(
      piece_.element_count(), [&](int64_t begin, int64_t end, int thread) {
        for (int64_t i = begin; i < end; ++i) {
          populator(piece_.data() + i * width, i, thread);
        }
      });
  return absl::OkStatus();
}

}  // namespace xla
