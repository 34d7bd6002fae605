#include "xla/hlo/parser/internal/literal_reader.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/message.h"
#include "xla/base/text_encoding.h"
#include "xla/kernels/inner_loops.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"
#include "xla/numeric/number_text.h"
#include "xla/shape/shape_parser.h"
#include "xla/shape/shape_scanner.h"

namespace xla::internal {
namespace {

constexpr ShapeSyntax kSyntax = {.any_case_types = true, .values_follow = true};

// The size of a dynamic dimension, until the first of its lists has ended.
constexpr int64_t kNotYetKnown = -1;

constexpr bool EndsValue(char next) {
  return next == ',' || next == ' ' || next == '}' || next == ')' ||
         next == '\n' || next == '\r' || next == '\t' || next == '/';
}

// XLA takes any integer for a pred.
ParseResult ParsePred(const char* begin, const char* end, void* element) {
  const ParseResult result = ParserFor(PRED)(begin, end, element);
  if (result.outcome != ParseOutcome::kOutOfRange) return result;
  int64_t number = 0;
  const ParseResult integer = ParserFor(S64)(begin, end, &number);
  *static_cast<bool*>(element) = number != 0;
  return integer.outcome == ParseOutcome::kOk ? integer : result;
}

class Reader {
 public:
  explicit Reader(const LiteralText& input)
      : input_(input),
        scanner_(input.text, "literal"),
        unclaimed_characters_(input.text.size() - input.begin),
        expansion_left_(input.max_expansion_bytes) {
    scanner_.Rewind(input.begin);
  }

  absl::StatusOr<Literal> ReadWithShapes() {
    // As an operand in HLO text, a tuple follows a shape of its own.
    if (scanner_.Peek() == '(') {
      const absl::StatusOr<Shape> shape = ReadShape();
      if (shape.ok() && scanner_.Peek() == '(') return ReadValues(*shape);
      scanner_.Rewind(input_.begin);
    }
    return ReadMember(/*depth=*/0);
  }

  absl::StatusOr<Literal> ReadValues(const Shape& shape) {
    if (shape.IsTuple()) return ReadTupleValues(shape);
    if (!shape.IsToken()) return ReadArray(shape, SizesOf(shape));
    if (!scanner_.Accept("token")) return Expected("\"token\"");
    return Literal::Make(shape);
  }

  absl::Status ExpectEnd() {
    return scanner_.AtEnd() ? absl::OkStatus()
                            : Expected("nothing after the literal");
  }

 private:
  // The array that is being read.
  struct Array {
    const Shape& shape;
    DimensionVector sizes;
    MutableArrayView view;
    ElementParser parse;
  };

  absl::StatusOr<Literal> ReadMember(int depth) {
    if (scanner_.Accept('(')) {
      if (depth == kMaxNesting) return Here(NestedTooDeeply());
      std::vector<Literal> members;
      while (!scanner_.Accept(')')) {
        if (!members.empty() && !scanner_.Accept(',')) {
          return Expected("',' or ')'");
        }
        TF_ASSIGN_OR_RETURN(members.emplace_back(), ReadMember(depth + 1));
      }
      return Literal::MoveIntoTuple(absl::MakeSpan(members));
    }
    if (scanner_.PeekWord() == "token") {
      scanner_.Take("token");
      scanner_.Accept("[]");
      return Literal::Make(ShapeUtil::MakeTokenShape());
    }
    const absl::StatusOr<Shape> shape = ReadShape();
    if (!shape.ok()) return Here(shape.status());
    DimensionVector sizes = SizesOf(*shape);
    if (shape->is_dynamic() && scanner_.Accept('(')) {
      TF_RETURN_IF_ERROR(ReadSizes(*shape, sizes));
    }
    return ReadArray(*shape, std::move(sizes));
  }

  absl::StatusOr<Shape> ReadShape() {
    scanner_.Peek();
    absl::string_view rest = Rest();
    absl::StatusOr<Shape> shape = ConsumeShape(&rest, kSyntax);
    scanner_.Rewind(input_.text.size() - rest.size());
    return shape;
  }

  static DimensionVector SizesOf(const Shape& array) {
    DimensionVector sizes(array.dimensions().begin(), array.dimensions().end());
    for (size_t d = 0; d < sizes.size(); ++d) {
      if (array.is_dynamic_dimension(d)) sizes[d] = kNotYetKnown;
    }
    return sizes;
  }

  // The rest of the "(3,2)" that follows a dynamic shape.
  absl::Status ReadSizes(const Shape& shape, DimensionVector& sizes) {
    for (size_t d = 0; d < sizes.size(); ++d) {
      if ((d > 0 && !scanner_.Accept(',')) ||
          !scanner_.Integer(&sizes[d], "")) {
        return Expected(absl::StrCat("the current size of dimension ", d));
      }
      const int64_t least =
          shape.is_dynamic_dimension(d) ? 0 : shape.dimensions(d);
      if (sizes[d] < least || sizes[d] > shape.dimensions(d)) {
        return Here(Invalid("dimension ", d, " of ", Brief(shape),
                            " cannot have the size ", sizes[d]));
      }
    }
    return scanner_.Accept(')') ? absl::OkStatus() : Expected("')'");
  }

  absl::StatusOr<Literal> ReadTupleValues(const Shape& shape) {
    const auto all = [&] {
      return absl::StrCat(Counted(shape.tuple_shapes().size(), "member"),
                          " of ", Brief(shape));
    };
    if (!scanner_.Accept('(')) return Expected("'(' before the " + all());
    std::vector<Literal> members;
    for (const Shape& member : shape.tuple_shapes()) {
      if (scanner_.Peek() == ')' ||
          (!members.empty() && !scanner_.Accept(','))) {
        return Expected("the " + all());
      }
      TF_ASSIGN_OR_RETURN(members.emplace_back(), ReadValues(member));
    }
    if (!scanner_.Accept(')')) return Expected("')' after the " + all());
    return Literal::MoveIntoTuple(absl::MakeSpan(members));
  }

  absl::StatusOr<Literal> ReadArray(const Shape& shape, DimensionVector sizes) {
    if (!shape.IsArray()) return Here(Invalid(Brief(shape), " has no values"));
    TF_RETURN_IF_ERROR(CheckNotLeftOut());
    absl::StatusOr<Literal> literal = Allocate(shape);
    if (!literal.ok()) return Here(literal.status());
    const PrimitiveType type = shape.element_type();
    Array array = {shape, std::move(sizes), MutableViewOf(*literal),
                   type == PRED ? ParsePred : ActiveLoops().parser_for(type)};
    TF_RETURN_IF_ERROR(array.sizes.empty()
                           ? ReadElement(array, array.view.data)
                           : ReadList(array, 0, array.view.data));
    for (size_t d = 0; d < array.sizes.size(); ++d) {
      if (shape.is_dynamic_dimension(d) && array.sizes[d] != kNotYetKnown) {
        TF_RETURN_IF_ERROR(
            Here(literal->TrySetDynamicSize(d, {}, array.sizes[d])));
      }
    }
    return literal;
  }

  absl::StatusOr<Literal> Allocate(const Shape& shape) {
    TF_RETURN_IF_ERROR(CheckLiteralShape(shape));
    const int64_t count = ShapeUtil::ElementsIn(shape);
    const auto characters = static_cast<int64_t>(Rest().size());
    if (shape.is_static()) {
      if (count <= characters) return Literal::Make(shape);
      return Invalid(Brief(shape), " has ", Counted(count, "element"),
                     ", but the text ends after ",
                     Counted(characters, "more character"));
    }
    const int64_t width = ElementTypeOf(shape.element_type()).bytes;
    // All dynamic arrays together get an element for each character, and the
    // allowed expansion beyond that.
    const int64_t backed = std::min(count, unclaimed_characters_);
    if (count - backed > expansion_left_ / width) {
      return ExpansionError(Brief(shape), input_.max_expansion_bytes);
    }
    unclaimed_characters_ -= backed;
    expansion_left_ -= (count - backed) * width;
    TF_ASSIGN_OR_RETURN(Literal literal, Literal::Make(shape));
    std::fill_n(static_cast<char*>(literal.untyped_data()),
                literal.size_bytes(), 0);
    return literal;
  }

  // Reads one pair of braces along dimension `d`. As in XLA, commas may be left
  // out or repeated; the counts catch a value that is missing.
  absl::Status ReadList(Array& array, size_t d, char* out) {
    if (!scanner_.Accept('{')) {
      return Expected(
          absl::StrCat("'{' for dimension ", d, " of ", Brief(array.shape)));
    }
    const bool innermost = d + 1 == array.sizes.size();
    const int64_t step = array.view.strides[d] * array.view.element_bytes;
    const int64_t most =
        array.sizes[d] == kNotYetKnown ? array.view.extents[d] : array.sizes[d];
    int64_t count = 0;
    for (;; ++count) {
      while (scanner_.Accept(',')) {
        if (scanner_.Adjacent() == ' ') scanner_.Take(" ");  // Spares a call.
      }
      if (scanner_.Accept('}')) break;
      if (count == most) {
        return Expected(absl::StrCat("'}' after the ", Counted(most, "item"),
                                     " of dimension ", d, " of ",
                                     Brief(array.shape)));
      }
      char* const item = out + count * step;
      TF_RETURN_IF_ERROR(innermost ? ReadElement(array, item)
                                   : ReadList(array, d + 1, item));
    }
    if (array.sizes[d] == kNotYetKnown) array.sizes[d] = count;
    if (count == array.sizes[d]) return absl::OkStatus();
    return Here(Invalid("the braces hold ", Counted(count, "item"),
                        ", but dimension ", d, " of ", Brief(array.shape),
                        " has ", array.sizes[d]));
  }

  absl::Status ReadElement(const Array& array, char* out) {
    const char* const begin = input_.text.data() + scanner_.position();
    const char* const end = input_.text.data() + input_.text.size();
    const ParseResult result = array.parse(begin, end, out);
    if (result.outcome != ParseOutcome::kOk) {
      return BadElement(array, result.outcome, result.end - begin);
    }
    if (result.end != end && !EndsValue(*result.end)) {
      return BadElement(array, ParseOutcome::kNotANumber, result.end - begin);
    }
    // `1//2` is not a 1 and a comment.
    if (end - result.end > 2 && result.end[0] == '/' && result.end[1] == '/' &&
        absl::ascii_isdigit(result.end[2])) {
      return BadElement(array, ParseOutcome::kNotANumber,
                        result.end + 2 - begin);
    }
    scanner_.Rewind(result.end - input_.text.data());
    return absl::OkStatus();
  }

  [[gnu::cold]] absl::Status BadElement(const Array& array,
                                        ParseOutcome outcome, size_t length) {
    const absl::string_view rest = Rest();
    while (length < rest.size() && !EndsValue(rest[length])) ++length;
    if (length == 0) return Expected("a value of " + Brief(array.shape));
    TF_RETURN_IF_ERROR(CheckNotLeftOut());
    return Here(Invalid(DescribeParseOutcome(outcome, array.view.type,
                                             rest.substr(0, length))));
  }

  // Fails if what comes next stands for values that were not printed.
  absl::Status CheckNotLeftOut() {
    if (const absl::string_view word = scanner_.PeekWord();
        word == "unknown" || word == "undetermined") {
      return Here(Invalid("the array has no values: it is ", word));
    }
    ShapeScanner ahead = scanner_;
    ahead.Accept('{');
    if (!ahead.Accept("...")) return absl::OkStatus();
    return Here(absl::NotFoundError(
        "the values were left out as {...}; dump again with "
        "--xla_dump_large_constants in XLA_FLAGS"));
  }

  [[gnu::cold]] absl::Status Expected(absl::string_view expected) {
    TF_RETURN_IF_ERROR(CheckNotLeftOut());
    const absl::string_view rest = Rest().substr(0, 100);
    return Here(Invalid(
        "expected ", expected, ", found ",
        rest.empty() ? "the end of the text"
                     : Quoted(rest.substr(0, rest.find_first_of("\r\n")), 24)));
  }

  absl::Status Here(const absl::Status& error) const {
    return input_.ErrorAt(scanner_.position(), error);
  }

  absl::string_view Rest() const {
    return input_.text.substr(scanner_.position());
  }

  const LiteralText& input_;
  ShapeScanner scanner_;
  int64_t unclaimed_characters_;
  int64_t expansion_left_;
};

}  // namespace

absl::Status LiteralText::ErrorAt(size_t position,
                                  const absl::Status& error) const {
  if (error.ok()) return error;
  return WithContext(absl::StrCat(name, ":", LineNumberAt(text, position)),
                     error);
}

absl::StatusOr<Literal> ReadLiteralText(const LiteralText& input) {
  Reader reader(input);
  TF_ASSIGN_OR_RETURN(Literal literal, reader.ReadWithShapes());
  TF_RETURN_IF_ERROR(reader.ExpectEnd());
  return literal;
}

absl::StatusOr<Literal> ReadLiteralValues(const LiteralText& input,
                                          const Shape& shape) {
  TF_RETURN_IF_ERROR(input.ErrorAt(input.begin, CheckLiteralShape(shape)));
  Reader reader(input);
  TF_ASSIGN_OR_RETURN(Literal literal, reader.ReadValues(shape));
  TF_RETURN_IF_ERROR(reader.ExpectEnd());
  return literal;
}

}  // namespace xla::internal
