#include "xla/mlir/internal/attribute_reader.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "xla/kernels/bit_packing.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"
#include "xla/mlir/internal/lexer.h"
#include "xla/numeric/number_text.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal::mlir_text {
namespace {

// Room for the widest element.
using Element = std::array<char, 16>;

// A blob starts with its alignment, in four bytes.
constexpr int64_t kAlignmentDigits = 8;

// The digits are known to be hex, and their number to be even.
absl::Status DecodeHex(const InputFile& digits, char* out) {
  constexpr int64_t kBlockDigits = int64_t{256} << 10;
  constexpr uint64_t kLowBits = 0x0101010101010101;
  const auto pack = [](uint64_t text) {
    const uint64_t values = (text & 15 * kLowBits) + (text >> 6 & kLowBits) * 9;
    const uint64_t pairs = (values << 4 | values >> 8) & 0x00ff00ff00ff00ff;
    const uint64_t quads = (pairs | pairs >> 8) & 0x0000ffff0000ffff;
    return static_cast<uint32_t>(quads | quads >> 16);
  };
  std::string scratch;
  for (int64_t done = 0; done < digits.size(); done += kBlockDigits) {
    TF_ASSIGN_OR_RETURN(absl::string_view block,
                        digits.Part(done, kBlockDigits).Read(scratch));
    for (; block.size() >= 8; block.remove_prefix(8), out += 4) {
      StoreUnaligned(pack(LoadUnaligned<uint64_t>(block.data())), out);
    }
    for (; !block.empty(); block.remove_prefix(2)) {
      *out++ = static_cast<char>(pack(LoadUnaligned<uint16_t>(block.data())));
    }
  }
  return absl::OkStatus();
}

class Reader {
 public:
  Reader(const Module& module, const Constant& constant, const Shape& shape,
         int64_t max_expansion_bytes)
      : module_(module),
        constant_(constant),
        shape_(shape),
        type_(ElementTypeOf(shape.element_type())),
        part_(ElementTypeOf(type_.part_type())),
        count_(ShapeUtil::ElementsIn(shape)),
        limit_(max_expansion_bytes),
        is_signless_(IsSignless(constant.type, module.aliases)),
        parse_(ParserFor(part_.type)),
        lexer_(constant.body) {}

  absl::StatusOr<Literal> Read() {
    if (constant_.keyword == "opaque") return Elided();
    if (constant_.keyword == "dense_resource") return ReadResource();
    TF_ASSIGN_OR_RETURN(Literal values, ReadBody());
    if (!lexer_.AtEnd()) return Expected("the end of the values");
    return values;
  }

 private:
  template <typename... Parts>
  absl::Status Error(const Parts&... parts) const {
    return module_.ErrorAt(constant_, Invalid(parts...), lexer_.rest().data());
  }

  absl::Status Expected(absl::string_view what) const {
    return Error("expected ", what, " of ", Brief(shape_), ", but found ",
                 Quoted(lexer_.AtEnd() ? ">" : lexer_.Peek()));
  }

  absl::Status Elided() const {
    return Error("the values of this ", Brief(shape_),
                 " were elided when the module was printed; print it again "
                 "with no limit on large constants");
  }

  absl::StatusOr<Literal> Allocate() const {
    absl::StatusOr<Literal> array = Literal::Make(shape_);
    if (!array.ok()) return module_.ErrorAt(constant_, array.status());
    return array;
  }

  absl::StatusOr<Literal> Splat(const Element& element) const {
    if (count_ * type_.bytes > limit_) {
      return module_.ErrorAt(constant_, ExpansionError("the splat", limit_));
    }
    TF_ASSIGN_OR_RETURN(Literal array, Allocate());
    CopyStrided({count_}, type_.bytes, {element.data(), {0}},
                {array.untyped_data(), {1}});
    return array;
  }

  absl::StatusOr<Literal> ReadBody() {
    if (lexer_.AtEnd() && count_ == 0) return Allocate();
    if (absl::StartsWith(lexer_.rest(), "\"")) {
      TF_ASSIGN_OR_RETURN(const InputFile digits, DigitsOf(lexer_.Next()));
      return ReadHex(digits);
    }
    if (lexer_.Peek() != "[") {
      Element element = {};
      TF_RETURN_IF_ERROR(ReadElement(element.data()));
      return Splat(element);
    }
    if (count_ > static_cast<int64_t>(constant_.body.size())) {
      return Error("the lists are too short for ", Brief(shape_));
    }
    TF_ASSIGN_OR_RETURN(Literal array, Allocate());
    auto* out = static_cast<char*>(array.untyped_data());
    TF_RETURN_IF_ERROR(ReadList(0, out));
    return array;
  }

  // ---- Lists ----

  absl::Status ReadList(int dimension, char*& out) {
    if (dimension == shape_.rank()) {
      out += type_.bytes;
      return ReadElement(out - type_.bytes);
    }
    if (!Accept('[')) return Expected("a list for the next dimension");
    const int64_t size = shape_.dimensions(dimension);
    for (int64_t i = 0; i < size; ++i) {
      if (absl::StartsWith(lexer_.rest(), "]")) {
        return WrongLength(dimension, absl::StrCat(i));
      }
      if (i > 0 && !Accept(',')) return Expected("a comma between the values");
      TF_RETURN_IF_ERROR(ReadList(dimension + 1, out));
    }
    if (Accept(']')) return absl::OkStatus();
    return size == 0 || lexer_.Peek() == "," ? WrongLength(dimension, "more")
                                             : Expected("the end of a list");
  }

  absl::Status WrongLength(int dimension, absl::string_view found) const {
    return Error("dimension ", dimension, " of ", Brief(shape_), " has size ",
                 shape_.dimensions(dimension), ", but a list has ", found);
  }

  bool Accept(char c) {
    if (lexer_.AtEnd() || lexer_.rest()[0] != c) return false;
    lexer_.Take(1);
    return true;
  }

  absl::Status ReadElement(char* out) {
    if (!type_.is_complex()) return ReadNumber(out);
    if (!Accept('(')) return Expected("a pair such as (1.0, 2.0) for a value");
    TF_RETURN_IF_ERROR(ReadNumber(out));
    if (!Accept(',')) return Expected("a comma in a value");
    TF_RETURN_IF_ERROR(ReadNumber(out + part_.bytes));
    return Accept(')') ? absl::OkStatus() : Expected("the end of a value");
  }

  absl::Status ReadNumber(char* out) {
    const absl::string_view number = lexer_.PeekNumber();
    if (number.empty()) return Expected("a value");
    const ParseOutcome outcome = Parse(number, out);
    if (outcome != ParseOutcome::kOk) {
      return Error(DescribeParseOutcome(outcome, part_.type, number));
    }
    lexer_.Take(number.size());
    return absl::OkStatus();
  }

  ParseOutcome Parse(absl::string_view number, char* out) const {
    const auto store = [&](uint64_t bits) {
      VisitUnsignedOfSize(part_.bytes, [&](auto word) {
        StoreUnaligned(static_cast<decltype(word)>(bits), out);
      });
      return ParseOutcome::kOk;
    };
    uint64_t bits = 0;
    // Hex gives the bits of a float, and not its value.
    if (part_.is_float() && absl::StrContains(number.substr(0, 3), 'x')) {
      if (number[0] != '0' || !absl::SimpleHexAtoi(number, &bits)) {
        return ParseOutcome::kNotANumber;
      }
      return bits > part_.value_mask() ? ParseOutcome::kOutOfRange
                                       : store(bits);
    }
    if (part_.bits == 1 && (number == "true" || number == "false" ||
                            (part_.is_pred() && number == "-1"))) {
      return store(number == "false" ? 0 : 1);
    }
    const char* const end = number.data() + number.size();
    const ParseResult result = parse_(number.data(), end, out);
    if (result.end != end) return ParseOutcome::kNotANumber;
    if (result.outcome == ParseOutcome::kOutOfRange && is_signless_ &&
        ParserFor(U64)(number.data(), end, &bits).outcome ==
            ParseOutcome::kOk &&
        bits <= part_.value_mask()) {
      return store(bits);
    }
    return result.outcome;
  }

  // ---- Hex ----

  absl::StatusOr<InputFile> DigitsOf(absl::string_view string) const {
    const std::optional<InputFile> digits = module_.source.DigitsOf(string);
    if (digits && digits->size() % 2 == 0) return *digits;
    return Error("the string of ", Brief(shape_),
                 " is not \"0x\" and pairs of hex digits");
  }

  absl::Status WrongSize(int64_t bytes) const {
    return Error(Brief(shape_), " takes ",
                 Counted(count_ * type_.bytes, "byte"),
                 ", but its hex data has ", bytes);
  }

  // An element of under 8 bits has a byte of its own.
  absl::Status TidyNarrow(char* elements, int64_t count) const {
    if (type_.bits >= 8) return absl::OkStatus();
    const auto mask = static_cast<uint8_t>(type_.value_mask());
    for (char& element : absl::MakeSpan(elements, count)) {
      const auto byte = static_cast<uint8_t>(element);
      if (!IsNarrowElement(byte, mask, type_.is_signed() || type_.bits == 1)) {
        return Error(
            absl::StrFormat("the byte 0x%02x is no %s", byte, type_.name));
      }
      element = static_cast<char>(byte & mask);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Literal> ReadAllElements(const InputFile& digits) const {
    if (digits.size() / 2 != count_ * type_.bytes) {
      return WrongSize(digits.size() / 2);
    }
    TF_ASSIGN_OR_RETURN(Literal array, Allocate());
    auto* const elements = static_cast<char*>(array.untyped_data());
    TF_RETURN_IF_ERROR(DecodeHex(digits, elements));
    TF_RETURN_IF_ERROR(TidyNarrow(elements, count_));
    return array;
  }

  // Older versions of MLIR pack eight elements of one bit into a byte, and
  // newer ones do not. The size tells which, unless it is one byte.
  absl::StatusOr<Literal> ReadPackedBits(const InputFile& digits) const {
    std::vector<char> packed(digits.size() / 2);
    TF_RETURN_IF_ERROR(DecodeHex(digits, packed.data()));
    if (packed == std::vector<char>{1}) {
      return Error("\"0x01\" is ambiguous for ", Brief(shape_),
                   ": versions of MLIR read it as all true, or as only the "
                   "first; write a list");
    }
    TF_ASSIGN_OR_RETURN(Literal array, Allocate());
    UnpackBits(1, packed.data(), array.untyped_data(), count_);
    return array;
  }

  absl::StatusOr<Literal> ReadHex(const InputFile& digits) const {
    const int64_t bytes = digits.size() / 2;
    if (type_.bits == 1 && count_ > 1 && bytes == PackedSize(1, count_)) {
      return ReadPackedBits(digits);
    }
    if (bytes != type_.bytes || count_ == 1) return ReadAllElements(digits);
    Element element = {};
    TF_RETURN_IF_ERROR(DecodeHex(digits, element.data()));
    TF_RETURN_IF_ERROR(TidyNarrow(element.data(), 1));
    return Splat(element);
  }

  absl::StatusOr<Literal> ReadResource() const {
    const absl::string_view key = Bare(lexer_.Peek());
    if (constant_.blob.empty()) {
      if (key == "__elided__") return Elided();
      return Error("the file has no data for the resource ", Quoted(key),
                   ": it was elided, or the file is cut short");
    }
    TF_ASSIGN_OR_RETURN(const InputFile digits, DigitsOf(constant_.blob));
    if (digits.size() < kAlignmentDigits) {
      return Error("the resource ", Quoted(key), " lacks its alignment");
    }
    return ReadAllElements(digits.Part(kAlignmentDigits));
  }

  const Module& module_;
  const Constant& constant_;
  const Shape& shape_;
  const ElementType& type_;
  const ElementType& part_;
  const int64_t count_;
  const int64_t limit_;
  const bool is_signless_;
  const ElementParser parse_;
  Lexer lexer_;
};

}  // namespace

absl::StatusOr<Literal> ReadValues(const Module& module,
                                   const Constant& constant,
                                   int64_t max_expansion_bytes) {
  TF_ASSIGN_OR_RETURN(const Shape shape, module.ShapeOf(constant));
  return Reader(module, constant, shape, max_expansion_bytes).Read();
}

}  // namespace xla::internal::mlir_text
