#include "xla/primitive_util.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/message.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/float_format.h"
#include "xla/util.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {
namespace {

// An open-addressed table of the type names, since the parser looks one up for
// each array.
constexpr size_t kNameSlots = 256;

constexpr size_t FirstSlot(absl::string_view name) {
  size_t hash = 0;
  for (const char c : name) hash = hash * 31 + static_cast<unsigned char>(c);
  return hash % kNameSlots;
}

constexpr auto kTypesByName = [] {
  std::array<uint8_t, kNameSlots> slots = {};
  for (const ElementType& row : kElementTypes) {
    if (row.type == PRIMITIVE_TYPE_INVALID) continue;
    size_t slot = FirstSlot(row.name);
    while (slots[slot] != 0) slot = (slot + 1) % kNameSlots;
    slots[slot] = row.type;
  }
  return slots;
}();

}  // namespace

PrimitiveType TypeNamed(absl::string_view name) {
  for (size_t slot = FirstSlot(name); kTypesByName[slot] != 0;
       slot = (slot + 1) % kNameSlots) {
    const ElementType& row = kElementTypes[kTypesByName[slot]];
    if (row.name == name) return row.type;
  }
  return PRIMITIVE_TYPE_INVALID;
}

void DieOnType(const char* caller, PrimitiveType type) {
  LOG(FATAL) << caller << " is not defined for the type "
             << ElementTypeOf(type).name << " (" << type << ")";
}

}  // namespace xla::internal

namespace xla::primitive_util {
namespace {

using internal::ElementType;
using internal::ElementTypeOf;
using internal::FloatFormat;

const FloatFormat& FormatOf(const char* caller, PrimitiveType type) {
  if (!IsFloatingPointType(type)) internal::DieOnType(caller, type);
  return ElementTypeOf(type).format;
}

auto Precision(PrimitiveType type) {
  const ElementType& row = ElementTypeOf(type);
  const bool has_format = row.is_float() || row.is_complex();
  return std::make_tuple(row.is_complex(),
                         has_format ? row.format.max_exponent() : -1,
                         row.format.mantissa_bits, row.bits, row.is_signed());
}

// Whether each value of the format `from`, special ones included, is in `to`.
bool FormatFits(const FloatFormat& from, const FloatFormat& to) {
  const auto finest_step = [](const FloatFormat& format) {
    return format.min_exponent() - format.mantissa_bits;
  };
  return from.mantissa_bits <= to.mantissa_bits &&
         from.exponent_bits <= to.exponent_bits &&
         from.max_exponent() <= to.max_exponent() &&
         finest_step(from) >= finest_step(to) &&
         (to.has_infinity() || !from.has_infinity()) &&
         (to.has_nan() || !from.has_nan()) &&
         (to.has_negative_zero() || !from.has_negative_zero());
}

// The largest magnitude of either signedness has its top bit at `bits - 1`.
bool IntegersFit(const ElementType& from, const FloatFormat& to) {
  const int digits = from.bits - (from.is_signed() ? 1 : 0);
  return digits <= to.mantissa_bits + 1 && from.bits - 1 <= to.max_exponent();
}

}  // namespace

int SignificandWidth(PrimitiveType type) {
  return FormatOf("SignificandWidth", type).mantissa_bits + 1;
}

int ExponentWidth(PrimitiveType type) {
  return FormatOf("ExponentWidth", type).exponent_bits;
}

int ExponentBias(PrimitiveType type) {
  return FormatOf("ExponentBias", type).bias;
}

int UnderflowExponent(PrimitiveType type) {
  return FormatOf("UnderflowExponent", type).min_exponent() + 1;
}

int OverflowExponent(PrimitiveType type) {
  return FormatOf("OverflowExponent", type).max_exponent() + 1;
}

bool HasInfinity(PrimitiveType type) {
  return IsFloatingPointType(type) && ElementTypeOf(type).format.has_infinity();
}

bool HasNaN(PrimitiveType type) {
  return IsFloatingPointType(type) && ElementTypeOf(type).format.has_nan();
}

bool HasNegativeZero(PrimitiveType type) {
  return IsFloatingPointType(type) &&
         ElementTypeOf(type).format.has_negative_zero();
}

bool HasPositiveZero(PrimitiveType type) {
  return IsFloatingPointType(type) && ElementTypeOf(type).format.has_zero();
}

PrimitiveType HigherPrecisionType(PrimitiveType a, PrimitiveType b) {
  CHECK(a == b || Precision(a) != Precision(b))
      << "HigherPrecisionType: neither of " << ElementTypeOf(a).name << " and "
      << ElementTypeOf(b).name << " is higher";
  return Precision(a) < Precision(b) ? b : a;
}

bool CastPreservesValues(PrimitiveType from, PrimitiveType to) {
  if (from == to) return true;
  const ElementType& source = ElementTypeOf(from);
  const ElementType& target = ElementTypeOf(to);
  if (!source.is_array() || !target.is_array() || target.is_pred()) {
    return false;
  }
  if (target.is_integer()) {
    // As in XLA, pred fits even s1, where true becomes -1.
    return source.is_pred() || (source.is_integer() &&
                                source.min_integer() >= target.min_integer() &&
                                source.max_integer() <= target.max_integer());
  }
  if (!target.format.has_zero()) return false;
  if (source.is_complex() && !target.is_complex()) return false;
  return source.is_integer() || source.is_pred()
             ? IntegersFit(source, target.format)
             : FormatFits(source.format, target.format);
}

bool FitsInIntegralType(int64_t value, PrimitiveType type) {
  const ElementType& row = ElementTypeOf(type);
  if (!row.is_integer()) internal::DieOnType("FitsInIntegralType", type);
  return value < 0 ? value >= row.min_integer()
                   : static_cast<uint64_t>(value) <= row.max_integer();
}

const std::string& LowercasePrimitiveTypeName(PrimitiveType type) {
  static const auto* const names = [] {
    auto* table = new std::array<std::string, internal::kElementTypes.size()>;
    for (const ElementType& row : internal::kElementTypes) {
      (*table)[row.type] = std::string(row.name);
    }
    return table;
  }();
  return (*names)[ElementTypeOf(type).type];
}

absl::StatusOr<PrimitiveType> StringToPrimitiveType(absl::string_view name) {
  const PrimitiveType type = internal::TypeNamed(name);
  if (type != PRIMITIVE_TYPE_INVALID) return type;
  return InvalidArgument(
      "%s is not an element type such as f32, bf16, s8, u64, pred or c64",
      internal::Quoted(name));
}

bool IsPrimitiveTypeName(absl::string_view name) {
  return internal::TypeNamed(name) != PRIMITIVE_TYPE_INVALID;
}

void PackIntN(PrimitiveType type, absl::Span<const char> unpacked,
              absl::Span<char> packed) {
  xla::PackIntN(BitWidth(type), unpacked, packed);
}

void UnpackIntN(PrimitiveType type, absl::Span<const char> packed,
                absl::Span<char> unpacked) {
  xla::UnpackIntN(BitWidth(type), packed, unpacked);
}

}  // namespace xla::primitive_util
