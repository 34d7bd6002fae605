// Shapes and layouts as text. shape_parser.cc reads it back.

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/numeric/element_type.h"
#include "xla/printer.h"
#include "xla/shape.h"
#include "xla/shape/shape_syntax.h"
#include "xla/shape_index.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

// In a long tuple, every fifth member is preceded by its index.
constexpr int kIndexCommentPeriod = 5;

template <typename Printable, typename... Options>
std::string TextOf(const Printable& value, Options... options) {
  StringPrinter printer;
  value.Print(&printer, options...);
  return std::move(printer).ToString();
}

void AppendLevels(const Layout& layout, std::string* text) {
  for (int i = 0; i < layout.dim_level_types_size(); ++i) {
    const auto level = static_cast<size_t>(layout.dim_level_type(i));
    absl::StrAppend(text, i == 0 ? "D(" : ",",
                    level < internal::kLevelLetters.size()
                        ? internal::kLevelLetters.substr(level, 1)
                        : "?",
                    LayoutUtil::DimUnique(layout, i) ? "" : "+",
                    LayoutUtil::DimOrdered(layout, i) ? "" : "~");
  }
  if (layout.dim_level_types_size() > 0) *text += ')';
}

// What follows the colon, which is nothing for most layouts.
std::string AttributeText(const Layout& layout) {
  std::string text;
  const auto number = [&](const char* name, int64_t value, int64_t usual) {
    if (value != usual) absl::StrAppend(&text, name, "(", value, ")");
  };
  const auto type = [&](const char* name, PrimitiveType value) {
    if (value == PRIMITIVE_TYPE_INVALID) return;
    absl::StrAppend(&text, name, "(", internal::ElementTypeOf(value).name, ")");
  };
  const auto list = [&](const char* name, const auto& items) {
    if (!items.empty()) text += name;
    for (const auto& item : items) text += item.ToString();
  };
  AppendLevels(layout, &text);
  list("T", layout.tiles());
  number("L", layout.tail_padding_alignment_in_elements(), 1);
  type("#", layout.index_primitive_type());
  type("*", layout.pointer_primitive_type());
  number("E", layout.element_size_in_bits(), 0);
  number("S", layout.memory_space(), Layout::kDefaultMemorySpace);
  list("SC", layout.split_configs());
  if (layout.has_physical_shape()) {
    absl::StrAppend(&text, "P(", layout.physical_shape().ToString(true), ")");
  }
  number("M", layout.dynamic_shape_metadata_prefix_bytes(), 0);
  return text;
}

void PrintTuple(const Shape& tuple, bool print_layout, Printer* printer) {
  printer->Append("(");
  for (int i = 0; i < tuple.tuple_shapes_size(); ++i) {
    if (i > 0) printer->Append(", ");
    if (i > 0 && i % kIndexCommentPeriod == 0) {
      AppendCat(printer, "/*index=", i, "*/");
    }
    tuple.tuple_shapes(i).Print(printer, print_layout);
  }
  printer->Append(")");
}

void PrintDimension(int64_t size, bool is_dynamic, Printer* printer) {
  if (!is_dynamic) return printer->Append(size);
  if (size == Shape::kUnboundedSize) return printer->Append("?");
  AppendCat(printer, "<=", size);
}

}  // namespace

void Tile::Print(Printer* printer) const {
  printer->Append("(");
  AppendJoin(printer, sizes_, ",", [](Printer* out, int64_t size) {
    if (size == kCombineDimension) return out->Append("*");
    out->Append(size);
  });
  printer->Append(")");
}

void Layout::Print(Printer* printer) const {
  printer->Append("{");
  AppendJoin(printer, minor_to_major_, ",");
  const std::string attributes = attributes_ ? AttributeText(*this) : "";
  if (!attributes.empty()) AppendCat(printer, ":", attributes);
  printer->Append("}");
}

void Shape::Print(Printer* printer, bool print_layout) const {
  if (IsTuple()) return PrintTuple(*this, print_layout, printer);
  if (is_buffer_) {
    return AppendCat(printer, "b(", buffer_shape().ToString(print_layout), ")");
  }
  AppendCat(printer, internal::ElementTypeOf(element_type_).name, "[");
  for (size_t i = 0; i < sizes_.size(); ++i) {
    if (i > 0) printer->Append(",");
    PrintDimension(sizes_[i], dynamic_[i], printer);
  }
  printer->Append("]");
  if (!print_layout || !has_layout_) return;
  if (!sizes_.empty()) return layout_.Print(printer);
  // A scalar shows its layout only if that says something.
  if (const std::string text = layout_.ToString(); text != "{}") {
    printer->Append(text);
  }
}

void ProgramShape::Print(Printer* printer) const {
  printer->Append("(");
  for (size_t i = 0; i < parameters_.size(); ++i) {
    AppendCat(printer, i > 0 ? ", " : "",
              i < names_.size() && !names_[i].empty() ? names_[i] : "(unknown)",
              ": ");
    parameters_[i].Print(printer);
  }
  printer->Append(") -> ");
  result_.Print(printer);
}

std::string Tile::ToString() const { return TextOf(*this); }

std::string SplitConfig::ToString() const {
  return absl::StrCat("(", dimension_, ":", absl::StrJoin(cuts_, ","), ")");
}

std::string Layout::ToString() const { return TextOf(*this); }

std::string Shape::ToString(bool print_layout) const {
  return TextOf(*this, print_layout);
}

std::string ProgramShape::ToString() const { return TextOf(*this); }

std::string ShapeIndex::ToString() const {
  return absl::StrCat("{", absl::StrJoin(*this, ","), "}");
}

std::ostream& operator<<(std::ostream& out, const Tile& tile) {
  return out << tile.ToString();
}

std::ostream& operator<<(std::ostream& out, const Layout& layout) {
  return out << layout.ToString();
}

std::ostream& operator<<(std::ostream& out, const Shape& shape) {
  return out << shape.ToString(/*print_layout=*/true);
}

std::ostream& operator<<(std::ostream& out, const ProgramShape& shape) {
  return out << shape.ToString();
}

std::ostream& operator<<(std::ostream& out, const ShapeIndex& index) {
  return out << index.ToString();
}

}  // namespace xla
