// The ToString and Print families.

#include <ostream>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/buffer.h"
#include "xla/literal.h"
#include "xla/literal/literal_braces.h"
#include "xla/literal/literal_errors.h"

namespace xla {
namespace {

using internal::LiteralPiece;
using internal::TextSink;

enum class Heading : uint8_t { kNone, kShape, kShapeWithLayout };

constexpr char kLines = '\n';
constexpr char kOneLine = ' ';

std::string HeadingOf(const LiteralPiece& array, Heading heading) {
  std::string text =
      array.shape().ToString(heading == Heading::kShapeWithLayout);
  if (!array.shape().is_static()) {
    absl::StrAppend(&text, "(", absl::StrJoin(array.extents(), ","), ")");
  }
  text += ' ';
  return text;
}

void Write(const LiteralPiece& piece, Heading heading, char line_break,
           TextSink sink) {
  if (piece.shape().IsTuple()) {
    sink(std::string{'(', line_break}, 0);
    for (const LiteralPiece& member : piece.members()) {
      if (&member != piece.members().data()) {
        sink(std::string{',', line_break}, 0);
      }
      Write(member, heading, line_break, sink);
    }
    sink(std::string{line_break, ')'}, 0);
  } else if (!piece.shape().IsArray()) {
    sink(internal::ElementTypeOf(piece.shape().element_type()).name, 0);
  } else if (piece.data() == nullptr) {
    sink(HeadingOf(piece, heading), 0);
    sink(internal::WhyNoValues(piece.state()), 0);
  } else {
    if (heading != Heading::kNone) sink(HeadingOf(piece, heading), 0);
    WriteInBraces(internal::ViewOf(piece), line_break, sink);
  }
}

std::string Text(const LiteralPiece& root, Heading heading, char line_break) {
  std::string text;
  Write(
      root, heading, line_break,
      [&text](absl::string_view part, int64_t parts_to_come) {
        // Growing by doubling would copy the text and touch fresh pages over
        // and over, so make room for all of it, and an eighth to spare.
        if (parts_to_come > 0 && text.size() + part.size() > text.capacity()) {
          const size_t rest = part.size() * (parts_to_come + 1);
          text.reserve(text.size() + rest + rest / 8);
          internal::AdviseHugePages(text.data(),
                                    static_cast<int64_t>(text.capacity()));
        }
        text.append(part.data(), part.size());
      });
  return text;
}

void PrintTo(Printer* printer, const LiteralPiece& root, Heading heading,
             char line_break) {
  Write(root, heading, line_break,
        [printer](absl::string_view part, int64_t) { printer->Append(part); });
}

}  // namespace

std::string LiteralBase::ToString() const {
  return Text(*root_, Heading::kShape, kLines);
}

std::string LiteralBase::ToStringOneline() const {
  return Text(*root_, Heading::kShape, kOneLine);
}

std::string LiteralBase::ToStringWithoutShape() const {
  return Text(*root_, Heading::kNone, kLines);
}

std::string LiteralBase::ToStringWithoutShapeOneline() const {
  return Text(*root_, Heading::kNone, kOneLine);
}

std::string LiteralBase::ToStringWithLayout() const {
  return Text(*root_, Heading::kShapeWithLayout, kLines);
}

std::string LiteralBase::ToStringWithLayoutOneline() const {
  return Text(*root_, Heading::kShapeWithLayout, kOneLine);
}

void LiteralBase::Print(Printer* printer) const {
  PrintTo(printer, *root_, Heading::kShape, kLines);
}

void LiteralBase::PrintOneline(Printer* printer) const {
  PrintTo(printer, *root_, Heading::kShape, kOneLine);
}

void LiteralBase::PrintWithoutShape(Printer* printer) const {
  PrintTo(printer, *root_, Heading::kNone, kLines);
}

void LiteralBase::PrintWithoutShapeOneline(Printer* printer) const {
  PrintTo(printer, *root_, Heading::kNone, kOneLine);
}

void LiteralBase::PrintWithLayout(Printer* printer) const {
  PrintTo(printer, *root_, Heading::kShapeWithLayout, kLines);
}

void LiteralBase::PrintWithLayoutOneline(Printer* printer) const {
  PrintTo(printer, *root_, Heading::kShapeWithLayout, kOneLine);
}

std::ostream& operator<<(std::ostream& out, const LiteralBase& literal) {
  return out << literal.ToString();
}

std::ostream& operator<<(std::ostream& out, const Literal& literal) {
  return out << literal.ToString();
}

}  // namespace xla
