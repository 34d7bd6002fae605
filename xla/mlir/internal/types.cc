#include "xla/mlir/internal/types.h"

#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/mlir/internal/lexer.h"
#include "xla/numeric/element_type.h"
#include "xla/shape_util.h"

namespace xla::internal::mlir_text {
namespace {

// Many constants may share one type, whose encoding can be of any length.
constexpr size_t kLongestTypeRead = 4096;
constexpr int kMostAliasesInARow = 8;

// Integers are signless, as in StableHLO, unless they are unsigned.
std::string NameOf(const ElementType& type) {
  if (type.is_pred()) return "i1";
  if (type.type == S1) return "si1";
  if (type.is_integer()) {
    return absl::StrCat(type.is_signed() ? "i" : "ui", type.bits);
  }
  if (type.is_complex()) return absl::StrCat("complex<f", type.bits / 2, ">");
  // The narrowest floats have capitals, as in f8E4M3FN.
  return type.bits > 8 ? std::string(type.name)
                       : "f" + absl::AsciiStrToUpper(type.name.substr(1));
}

PrimitiveType TypeNamed(absl::string_view name) {
  if (name == "index") return S64;
  if (name != "si1" && absl::StartsWith(name, "si")) name.remove_prefix(1);
  for (const ElementType& type : kArrayElementTypes) {
    if (name == NameOf(type)) return type.type;
  }
  return PRIMITIVE_TYPE_INVALID;
}

// Without whitespace and comments, and with an alias replaced.
std::string Resolved(absl::string_view text, const TypeAliases& aliases) {
  std::string type;
  for (int i = 0; i < kMostAliasesInARow; ++i) {
    type.clear();
    for (Lexer lexer(text.substr(0, kLongestTypeRead)); !lexer.AtEnd();) {
      absl::StrAppend(&type, lexer.Next());
    }
    const auto alias = aliases.find(type);
    if (alias == aliases.end()) break;
    text = alias->second;
  }
  return type;
}

struct TypeParts {
  std::vector<int64_t> sizes;
  std::string element;
};

absl::StatusOr<TypeParts> Split(absl::string_view text,
                                const TypeAliases& aliases) {
  const std::string type = Resolved(text, aliases);
  const size_t open = type.find('<');
  if (open == std::string::npos || !IsShapedType(type.substr(0, open))) {
    return TypeParts{{}, type};
  }
  TypeParts parts;
  absl::string_view rest = absl::string_view(type).substr(open + 1);
  while (!rest.empty() && absl::ascii_isdigit(rest[0])) {
    const size_t end = rest.find('x');
    if (end == absl::string_view::npos ||
        !absl::SimpleAtoi(rest.substr(0, end), &parts.sizes.emplace_back())) {
      return Invalid(Quoted(type), " is no proper type");
    }
    rest.remove_prefix(end + 1);
  }
  if (rest.find_first_of("?*[") == 0) {
    return absl::UnimplementedError(Quoted(type) + " has no static shape");
  }
  // An encoding or a layout may follow a comma.
  const size_t comma = rest.find(',');
  if (comma == absl::string_view::npos && !absl::ConsumeSuffix(&rest, ">")) {
    return Invalid(Quoted(type), " is no proper type");
  }
  parts.element = Resolved(rest.substr(0, comma), aliases);
  return parts;
}

}  // namespace

bool IsShapedType(absl::string_view token) {
  return token == "tensor" || token == "vector" || token == "memref" ||
         token == "!emitc.array";
}

absl::StatusOr<Shape> ParseType(absl::string_view text,
                                const TypeAliases& aliases) {
  TF_ASSIGN_OR_RETURN(const TypeParts parts, Split(text, aliases));
  const PrimitiveType type = TypeNamed(parts.element);
  if (type == PRIMITIVE_TYPE_INVALID) {
    return absl::UnimplementedError("no element type matches " +
                                    Quoted(parts.element));
  }
  return ShapeUtil::MakeValidatedShape(type, parts.sizes);
}

bool IsSignless(absl::string_view text, const TypeAliases& aliases) {
  const std::string element = Split(text, aliases)->element;
  return element[0] == 'i' && element != "index";
}

std::string TensorTypeOf(PrimitiveType type, absl::Span<const int64_t> sizes) {
  std::string text = "tensor<";
  for (const int64_t size : sizes) absl::StrAppend(&text, size, "x");
  return absl::StrCat(text, NameOf(ElementTypeOf(type)), ">");
}

}  // namespace xla::internal::mlir_text
