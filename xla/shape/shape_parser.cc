#include "xla/shape/shape_parser.h"

#include <cstddef>
#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "xla/base/status_macros.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/shape/shape_scanner.h"
#include "xla/shape/shape_syntax.h"
#include "xla/shape/shape_validation.h"
#include "xla/shape_util.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {
namespace {

// Room for most tuples in one allocation.
constexpr size_t kUsualMembers = 4;

// Recursive descent, with a method for each rule of the grammar. Each builds
// its result in place, and returns false once the scanner holds an error.
class Parser {
 public:
  Parser(ShapeScanner* scanner, ShapeSyntax syntax)
      : in_(*scanner), syntax_(syntax) {}

  bool ReadShape(Shape* shape) {
    if (in_.Accept('(')) return ReadTuple(shape);
    return AcceptWord("b") ? ReadBuffer(shape) : ReadLeaf(shape);
  }

  bool ReadLayout(Layout* layout) {
    if (!in_.Expect('{', "'{'")) return false;
    if (in_.Peek() != ':' && in_.Peek() != '}') {
      do {
        int64_t dimension = 0;
        if (!in_.Integer(&dimension, "a dimension number")) return false;
        if (layout->minor_to_major_size() == kMaxRank) {
          return Fail(RankTooHigh());
        }
        layout->add_minor_to_major(dimension);
      } while (in_.Accept(','));
    }
    if (!in_.Accept(':')) return in_.Expect('}', "',', ':' or '}'");
    return ReadAttributes(layout) &&
           in_.Expect('}',
                      "'}' or an attribute (they go in the order D, T, L, #, "
                      "*, E, S, SC, P, M)");
  }

 private:
  bool Fail(const absl::Status& problem) { return in_.Fail(problem.message()); }

  // Items with commas between them, possibly none, and then `close`.
  template <typename ReadItem>
  bool ReadList(char close, const ReadItem& read_item) {
    if (in_.Accept(close)) return true;
    do {
      if (!read_item()) return false;
    } while (in_.Accept(','));
    return in_.Expect(close, close == ')' ? "',' or ')'" : "',' or ']'");
  }

  template <typename ReadInside>
  bool Nested(const ReadInside& read_inside) {
    if (++depth_ > kMaxNesting) return Fail(NestedTooDeeply());
    const bool read = read_inside();
    --depth_;
    return read;
  }

  bool ReadTuple(Shape* tuple) {
    tuple->set_element_type(TUPLE);
    if (in_.Peek() != ')') {
      tuple->mutable_tuple_shapes()->reserve(kUsualMembers);
    }
    return Nested([&] {
      return ReadList(')',
                      [&] { return ReadShape(tuple->add_tuple_shapes()); });
    });
  }

  bool ReadBuffer(Shape* buffer) {
    Shape array;
    if (!Open() || !Nested([&] { return ReadLeaf(&array); }) ||
        !in_.Expect(')', "')', since a buffer holds one array")) {
      return false;
    }
    absl::StatusOr<Shape> made = ShapeUtil::MakeValidatedBufferShape(array);
    if (!made.ok()) return Fail(made.status());
    *buffer = *std::move(made);
    return true;
  }

  bool ReadLeaf(Shape* leaf) {
    PrimitiveType type = PRIMITIVE_TYPE_INVALID;
    if (!ReadType(&type) || !in_.Expect('[', "'['")) return false;
    leaf->set_element_type(type);
    if (!ReadList(']', [&] { return ReadDimension(leaf); })) return false;

    if (!LayoutFollows()) {
      LayoutUtil::SetToDefaultLayout(leaf);
      return true;
    }
    if (!leaf->IsArray()) return in_.Fail("only an array has a layout");
    return ReadLayout(leaf->mutable_layout());
  }

  // As in XLA, "{}" is not a layout, for it is also the values of an empty
  // array.
  bool LayoutFollows() {
    if (syntax_.values_follow && depth_ == 0 && in_.Adjacent() != '{') {
      return false;
    }
    const size_t end_of_array = in_.position();
    const bool follows = in_.Accept('{') && in_.Peek() != '}';
    in_.Rewind(end_of_array);
    return follows;
  }

  bool ReadType(PrimitiveType* type) {
    const absl::string_view name = in_.PeekWord();
    *type = syntax_.any_case_types ? TypeNamed(absl::AsciiStrToLower(name))
                                   : TypeNamed(name);
    if (*type == PRIMITIVE_TYPE_INVALID || *type == TUPLE || *type == BUFFER) {
      return in_.Expected("an element type such as f32, bf16, s8 or pred");
    }
    in_.Take(name);
    return true;
  }

  bool ReadDimension(Shape* array) {
    if (array->rank() == kMaxRank) return Fail(RankTooHigh());
    if (in_.Accept('?')) {
      array->add_dimensions(Shape::kUnboundedSize, /*is_dynamic=*/true);
      return true;
    }
    const bool is_dynamic = in_.Peek() == '<' && in_.Accept("<=");
    int64_t size = 0;
    if (!in_.Integer(&size, "a size")) return false;
    array->add_dimensions(size, is_dynamic);
    return true;
  }

  bool ReadAttributes(Layout* layout) {
    return (!AcceptWord("D") || ReadLevels(layout)) &&
           (!AcceptWord("T") || ReadTiles(layout)) &&
           ReadNumber("L", &Layout::set_tail_padding_alignment_in_elements,
                      layout) &&
           ReadSparseType('#', &Layout::set_index_primitive_type, layout) &&
           ReadSparseType('*', &Layout::set_pointer_primitive_type, layout) &&
           ReadNumber("E", &Layout::set_element_size_in_bits, layout) &&
           ReadNumber("S", &Layout::set_memory_space, layout) &&
           (!AcceptWord("SC") || ReadSplits(layout)) &&
           (!AcceptWord("P") || ReadPhysicalShape(layout)) &&
           ReadNumber("M", &Layout::set_dynamic_shape_metadata_prefix_bytes,
                      layout);
  }

  bool AcceptWord(absl::string_view word) {
    if (in_.Peek() != word.front() || in_.PeekWord() != word) return false;
    in_.Take(word);
    return true;
  }

  bool Open() { return in_.Expect('(', "'('"); }
  bool Close() { return in_.Expect(')', "')'"); }

  // The next two succeed, too, if the attribute is absent.
  bool ReadNumber(absl::string_view name, Layout& (Layout::*set)(int64_t),
                  Layout* layout) {
    if (!AcceptWord(name)) return true;
    int64_t value = 0;
    if (!Open() || !in_.Integer(&value, "a number")) return false;
    (layout->*set)(value);
    return Close();
  }

  bool ReadSparseType(char name, Layout& (Layout::*set)(PrimitiveType),
                      Layout* layout) {
    if (!in_.Accept(name)) return true;
    PrimitiveType type = PRIMITIVE_TYPE_INVALID;
    if (!Open() || !ReadType(&type)) return false;
    (layout->*set)(type);
    return Close();
  }

  bool ReadLevels(Layout* layout) {
    return Open() && ReadList(')', [&] {
             const size_t level = kLevelLetters.find(in_.Peek());
             if (level == absl::string_view::npos) {
               return in_.Expected("D, C, S or H");
             }
             in_.Accept(kLevelLetters[level]);
             layout->add_dim_level_type(static_cast<DimLevelType>(level));
             layout->add_dim_unique(!in_.Accept('+'));
             layout->add_dim_ordered(!in_.Accept('~'));
             return true;
           });
  }

  bool ReadTiles(Layout* layout) {
    do {
      Tile* tile = layout->add_tiles();
      const auto read_size = [&] {
        int64_t size = Tile::kCombineDimension;
        if (!in_.Accept('*') && !in_.Integer(&size, "a size or '*'")) {
          return false;
        }
        tile->add_dimensions(size);
        return true;
      };
      if (!Open() || !ReadList(')', read_size)) return false;
    } while (in_.Peek() == '(');
    return true;
  }

  bool ReadSplits(Layout* layout) {
    while (in_.Accept('(')) {
      int64_t number = 0;
      if (!in_.Integer(&number, "a dimension number")) return false;
      SplitConfig split(number, {});
      const auto read_index = [&] {
        if (!in_.Integer(&number, "an index")) return false;
        split.add_split_indices(number);
        return true;
      };
      if (!in_.Expect(':', "':'") || !ReadList(')', read_index)) return false;
      layout->add_split_configs(split);
    }
    return true;
  }

  bool ReadPhysicalShape(Layout* layout) {
    return Nested([&] {
      return Open() && ReadShape(layout->mutable_physical_shape()) && Close();
    });
  }

  ShapeScanner& in_;
  ShapeSyntax syntax_;
  int depth_ = 0;
};

absl::StatusOr<Shape> ReadValidShape(ShapeScanner* in, ShapeSyntax syntax,
                                     bool to_end) {
  // Built inside the result, which is then never moved.
  absl::StatusOr<Shape> shape;
  shape.emplace();
  if (!Parser(in, syntax).ReadShape(&*shape) ||
      (to_end && !in->AtEnd() && !in->Expected("nothing after the shape"))) {
    shape = in->error();
  } else if (absl::Status status = ShapeUtil::ValidateShape(*shape);
             !status.ok()) {
    shape = std::move(status);
  }
  return shape;
}

}  // namespace

absl::StatusOr<Shape> ConsumeShape(absl::string_view* text,
                                   ShapeSyntax syntax) {
  ShapeScanner in(*text, "shape");
  absl::StatusOr<Shape> shape = ReadValidShape(&in, syntax, /*to_end=*/false);
  if (shape.ok()) text->remove_prefix(in.position());
  return shape;
}

absl::StatusOr<Shape> ParseWholeShape(absl::string_view text,
                                      ShapeSyntax syntax) {
  ShapeScanner in(text, "shape");
  return ReadValidShape(&in, syntax, /*to_end=*/true);
}

absl::StatusOr<Layout> ParseWholeLayout(absl::string_view text) {
  ShapeScanner in(text, "layout");
  Layout layout;
  if (!Parser(&in, {}).ReadLayout(&layout) ||
      (!in.AtEnd() && !in.Expected("nothing after the layout"))) {
    return in.error();
  }
  TF_RETURN_IF_ERROR(ValidateLayoutAlone(layout));
  return layout;
}

}  // namespace xla::internal
