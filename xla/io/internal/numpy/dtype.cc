#include "xla/io/internal/numpy/dtype.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace {

struct DtypeRow {
  PrimitiveType type;
  absl::string_view written;
  // What else NumPy takes for the type on 64-bit Linux, separated by spaces.
  absl::string_view aliases;
};

constexpr DtypeRow kDtypes[] = {
    {PRED, "|b1", "b1 ? bool bool_"},
    {S8, "|i1", "i1 b int8 byte"},
    {S16, "<i2", "i2 h int16 short"},
    {S32, "<i4", "i4 i int32 intc"},
    {S64, "<i8", "i8 l q n p int64 int int_ intp long longlong"},
    {U8, "|u1", "u1 B uint8 ubyte"},
    {U16, "<u2", "u2 H uint16 ushort"},
    {U32, "<u4", "u4 I uint32 uintc"},
    {U64, "<u8", "u8 L Q N P uint64 uint uintp ulong ulonglong"},
    {F16, "<f2", "f2 e float16 half"},
    {F32, "<f4", "f4 f float32 single"},
    {F64, "<f8", "f8 d float64 float double"},
    {C64, "<c8", "c8 F complex64 csingle"},
    {C128, "<c16", "c16 D complex128 complex cdouble"},
    {BF16, "bfloat16", ""},
    {F8E3M4, "float8_e3m4", ""},
    {F8E4M3, "float8_e4m3", ""},
    {F8E4M3FN, "float8_e4m3fn", ""},
    {F8E4M3FNUZ, "float8_e4m3fnuz", ""},
    {F8E4M3B11FNUZ, "float8_e4m3b11fnuz", ""},
    // NumPy writes "<f1" for this one, and then cannot read it.
    {F8E5M2, "float8_e5m2", "f1"},
    {F8E5M2FNUZ, "float8_e5m2fnuz", ""},
    {F8E8M0FNU, "float8_e8m0fnu", ""},
    {F4E2M1FN, "float4_e2m1fn", ""},
    {F6E2M3FN, "float6_e2m3fn", ""},
    {F6E3M2FN, "float6_e3m2fn", ""},
    {S1, "int1", ""},
    {S2, "int2", ""},
    {S4, "int4", ""},
    {U1, "uint1", ""},
    {U2, "uint2", ""},
    {U4, "uint4", ""},
};

const DtypeRow* RowOf(PrimitiveType type) {
  for (const DtypeRow& row : kDtypes) {
    if (row.type == type) return &row;
  }
  return nullptr;
}

const DtypeRow* RowNamed(absl::string_view name) {
  for (const DtypeRow& row : kDtypes) {
    // A code is among the aliases without its byte order; a name is not.
    if (name == row.written && absl::ascii_isalpha(name[0])) return &row;
    for (const absl::string_view alias :
         absl::StrSplit(row.aliases, ' ', absl::SkipEmpty())) {
      if (name == alias) return &row;
    }
  }
  return nullptr;
}

absl::StatusOr<PrimitiveType> TypeOfOpaque(absl::string_view descr, int bytes,
                                           std::optional<PrimitiveType> as) {
  if (as && ElementTypeOf(*as).bytes == bytes) return *as;
  const std::string elements =
      absl::StrCat("the dtype ", Quoted(descr), " has untyped elements of ",
                   Counted(bytes, "byte"));
  if (as) {
    return absl::InvalidArgumentError(
        absl::StrCat(elements, ", but ", ElementTypeOf(*as).name, " takes ",
                     ElementTypeOf(*as).bytes));
  }
  // The types that NumPy saves this way are those that it knows only by name.
  std::vector<absl::string_view> likely;
  for (const DtypeRow& row : kDtypes) {
    if (row.aliases.empty() && ElementTypeOf(row.type).bytes == bytes) {
      likely.push_back(ElementTypeOf(row.type).name);
    }
  }
  if (likely.empty()) return absl::UnimplementedError(elements);
  return absl::InvalidArgumentError(absl::StrCat(
      elements, "; name their type, such as ", absl::StrJoin(likely, ", ")));
}

absl::string_view WhyNoType(absl::string_view name) {
  if (name == "O" || name == "object" || name == "O8") {
    return "holds pickled Python objects, which are never run; save an array "
           "of numbers";
  }
  if (absl::StartsWith(name, "U") || absl::StartsWith(name, "S")) {
    return "holds text, which is no element type of a literal";
  }
  if (absl::StartsWithIgnoreCase(name, "m8")) {
    return "holds times; save them as int64";
  }
  return "is no element type of a literal, as \"<f4\" and \"<i8\" are";
}

}  // namespace

absl::StatusOr<Dtype> ParseDtype(absl::string_view descr,
                                 std::optional<PrimitiveType> as) {
  absl::string_view name = descr;
  const bool big_endian = absl::StartsWith(name, ">");
  if (name.find_first_of("<>|=") == 0) name.remove_prefix(1);
  if (const DtypeRow* row = RowNamed(name)) return Dtype{row->type, big_endian};
  if (int bytes = 0;
      absl::StartsWith(name, "V") && absl::SimpleAtoi(name.substr(1), &bytes)) {
    const absl::StatusOr<PrimitiveType> type = TypeOfOpaque(descr, bytes, as);
    if (!type.ok()) return WithRemedy(Remedy::kAs, type.status());
    return Dtype{*type, big_endian, /*is_untyped=*/true};
  }
  return absl::UnimplementedError(
      absl::StrCat("the dtype ", Quoted(descr), " ", WhyNoType(name)));
}

int64_t OpaqueElementBytes(absl::string_view descr) {
  if (descr.find_first_of("<>|=") == 0) descr.remove_prefix(1);
  int number = 0;
  if (descr.find_first_of("USVMmfc") != 0 ||
      !absl::SimpleAtoi(descr.substr(1, descr.find('[') - 1), &number) ||
      number < 0) {
    return 0;
  }
  return int64_t{number} * (descr[0] == 'U' ? 4 : 1);
}

bool HasDtype(PrimitiveType type) { return RowOf(type) != nullptr; }

std::string DescrOf(PrimitiveType type) {
  return std::string(RowOf(type)->written);
}

}  // namespace xla::internal
