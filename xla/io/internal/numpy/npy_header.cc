#include "xla/io/internal/numpy/npy_header.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"
#include "xla/io/internal/numpy/dtype.h"
#include "xla/layout_util.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/unaligned.h"
#include "xla/shape_util.h"

namespace xla::internal {
namespace {

constexpr absl::string_view kMagic = "\x93NUMPY";
constexpr size_t kVersionBytes = 2;

struct Fields {
  std::optional<absl::string_view> descr;
  std::optional<bool> fortran_order;
  std::optional<DimensionVector> shape;
  // A key that stands twice. As in Python, its last value counts.
  absl::string_view repeated;
};

// Reads the few Python literals that the header of a plain array is made of.
// Nothing in them nests.
class DictionaryReader {
 public:
  explicit DictionaryReader(absl::string_view text) : rest_(text) {}

  absl::StatusOr<Fields> Read() {
    if (!Accept("{")) return Expected("'{'");
    Fields fields;
    for (bool more = true; !Accept("}"); more = Accept(",")) {
      if (!more) return Expected("',' or '}'");
      TF_RETURN_IF_ERROR(ReadField(fields));
    }
    SkipWhitespace();
    if (!rest_.empty()) return Expected("nothing after '}'");
    if (!fields.descr) return Invalid("the header lacks 'descr'");
    if (!fields.shape) return Invalid("the header lacks 'shape'");
    if (!fields.fortran_order) {
      return Invalid("the header lacks 'fortran_order'");
    }
    return fields;
  }

 private:
  absl::Status ReadField(Fields& fields) {
    TF_ASSIGN_OR_RETURN(const absl::string_view key, ReadString("a key"));
    if (!Accept(":")) return Expected("':'");
    const auto store = [&](auto& field, auto value) -> absl::Status {
      if (field) fields.repeated = key;
      if (!value.ok()) return value.status();
      field = *std::move(value);
      return absl::OkStatus();
    };
    if (key == "descr") return store(fields.descr, ReadDescr());
    if (key == "fortran_order") return store(fields.fortran_order, ReadBool());
    if (key == "shape") return store(fields.shape, ReadDimensions());
    return Invalid("the header has the key ", Quoted(key),
                   "; its keys are 'descr', 'fortran_order' and 'shape'");
  }

  absl::StatusOr<absl::string_view> ReadDescr() {
    if (!Accept("[")) return ReadString("a dtype such as '<f4'");
    return absl::UnimplementedError(
        "the dtype is structured, which a literal cannot be; save each field "
        "as an array of its own");
  }

  absl::StatusOr<absl::string_view> ReadString(absl::string_view what) {
    Accept("u");  // Python 2's mark of Unicode.
    const size_t close = rest_.find_first_of("'\"") == 0
                             ? rest_.find(rest_.front(), 1)
                             : absl::string_view::npos;
    if (close == absl::string_view::npos) return Expected(what);
    const absl::string_view text = rest_.substr(1, close - 1);
    rest_.remove_prefix(close + 1);
    return text;
  }

  absl::StatusOr<bool> ReadBool() {
    if (Accept("True")) return true;
    if (Accept("False")) return false;
    return Expected("True or False for 'fortran_order'");
  }

  absl::StatusOr<DimensionVector> ReadDimensions() {
    if (!Accept("(")) return Expected("a tuple such as (2, 3) for 'shape'");
    DimensionVector sizes;
    while (!Accept(")")) {
      Accept("+");
      const absl::string_view digits =
          rest_.substr(0, rest_.find_first_not_of("0123456789"));
      if (!absl::SimpleAtoi(digits, &sizes.emplace_back())) {
        return Expected("a size from 0 to 2^63 - 1");
      }
      rest_.remove_prefix(digits.size());
      Accept("L");  // Python 2's mark of a long integer.
      if (Accept(",")) continue;
      if (sizes.size() == 1) return Expected("',', as in the shape (6,)");
      if (!Accept(")")) return Expected("',' or ')'");
      break;
    }
    return sizes;
  }

  void SkipWhitespace() {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    while (absl::StartsWith(rest_, "#")) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    }
  }

  bool Accept(absl::string_view token) {
    SkipWhitespace();
    return absl::ConsumePrefix(&rest_, token);
  }

  absl::Status Expected(absl::string_view what) const {
    return Invalid("in the header: expected ", what, ", found ",
                   rest_.empty()
                       ? "its end"
                       : Quoted(absl::StripTrailingAsciiWhitespace(rest_), 24));
  }

  absl::string_view rest_;
};

absl::StatusOr<absl::string_view> FindText(absl::string_view front) {
  const auto cut_short = [size = front.size()] {
    return absl::DataLossError(absl::StrCat(
        "the file is cut short: it ends within the header, at byte ", size));
  };
  if (!absl::StartsWith(kMagic, front.substr(0, kMagic.size()))) {
    return Invalid("not an .npy file: it starts with ",
                   Quoted(front.substr(0, kMagic.size())), ", not ",
                   Quoted(kMagic));
  }
  if (front.size() < kMagic.size() + kVersionBytes) return cut_short();
  const int major = static_cast<uint8_t>(front[kMagic.size()]);
  const int minor = static_cast<uint8_t>(front[kMagic.size() + 1]);
  if (major < 1 || major > 3 || minor != 0) {
    return Invalid("the .npy version is ", major, ".", minor,
                   ", not 1.0, 2.0 or 3.0");
  }
  front.remove_prefix(kMagic.size() + kVersionBytes);
  const size_t length_bytes = major == 1 ? 2 : 4;
  if (front.size() < length_bytes) return cut_short();
  const size_t length = major == 1 ? LoadUnaligned<uint16_t>(front.data())
                                   : LoadUnaligned<uint32_t>(front.data());
  if (length > kMaxNpyText) {
    return Invalid("the header is said to take ", length,
                   " bytes; the limit, as in NumPy, is ", kMaxNpyText);
  }
  if (front.size() < length_bytes + length) return cut_short();
  return front.substr(length_bytes, length);
}

absl::StatusOr<NpyHeader> Parse(absl::string_view front, int64_t file_bytes,
                                std::optional<PrimitiveType> as,
                                absl::FunctionRef<void(std::string)> warn) {
  TF_ASSIGN_OR_RETURN(const absl::string_view text, FindText(front));
  NpyHeader header;
  header.text = std::string(absl::StripAsciiWhitespace(text));
  header.data_offset = text.end() - front.begin();
  const absl::StatusOr<Fields> read = DictionaryReader(text).Read();
  const absl::StatusOr<Dtype> dtype =
      read.ok() ? ParseDtype(*read->descr, as) : read.status();
  if (absl::IsUnimplemented(dtype.status()) || RemedyOf(dtype.status())) {
    header.shape = dtype.status();
    const std::optional<int64_t> needed =
        read.ok()
            ? CheckedProduct(*read->shape, OpaqueElementBytes(*read->descr))
            : 0;
    if (needed.value_or(INT64_MAX) > file_bytes - header.data_offset) {
      return absl::DataLossError(
          "the file is cut short: it has fewer bytes than its dtype and shape "
          "need");
    }
    header.data_bytes = *needed;
    header.has_size = read.ok() && OpaqueElementBytes(*read->descr) > 0;
    return header;
  }
  TF_ASSIGN_OR_RETURN(header.dtype, dtype);
  const Fields& fields = *read;
  TF_ASSIGN_OR_RETURN(
      Shape shape, ShapeUtil::MakeValidatedShape(dtype->type, *fields.shape));
  if (*fields.fortran_order) {
    *shape.mutable_layout() = LayoutUtil::MakeAscendingLayout(shape.rank());
  }
  header.shape = shape;
  header.data_bytes = ShapeUtil::ByteSizeOf(shape);

  const int64_t present = file_bytes - header.data_offset;
  if (present < header.data_bytes) {
    return absl::DataLossError(
        absl::StrCat("the file is cut short: ", Brief(shape), " needs ",
                     Counted(header.data_bytes, "byte"),
                     " after the header, but ", present, " follow"));
  }
  if (!fields.repeated.empty()) {
    warn(absl::StrCat("the header gives ", Quoted(fields.repeated),
                      " twice; the last counts"));
  }
  return header;
}

}  // namespace

bool HasNpyMagic(absl::string_view bytes) {
  return absl::StartsWith(bytes, kMagic);
}

absl::StatusOr<NpyHeader> ReadNpyHeader(absl::string_view front,
                                        int64_t file_bytes,
                                        absl::string_view context,
                                        const io::ReadOptions& options) {
  absl::StatusOr<NpyHeader> header =
      Parse(front, file_bytes, options.as, [&](const std::string& message) {
        Warn(options.on_warning, absl::StrCat(context, ": ", message));
      });
  TF_RETURN_IF_ERROR(WithContext(context, header.status()));
  if (!header->shape.ok()) {
    header->shape = WithContext(context, header->shape.status());
  }
  return header;
}

std::string FormatNpyHeader(PrimitiveType type,
                            absl::Span<const int64_t> dimensions,
                            bool fortran_order) {
  constexpr size_t kDataAlignment = 64;
  // NumPy leaves room for the slowest dimension to grow to this many digits.
  constexpr size_t kGrowthDigits = 21;

  std::string text =
      absl::StrCat("{'descr': '", DescrOf(type),
                   "', 'fortran_order': ", fortran_order ? "True" : "False",
                   ", 'shape': (", absl::StrJoin(dimensions, ", "),
                   dimensions.size() == 1 ? ",), }" : "), }");
  if (!dimensions.empty()) {
    const int64_t slowest =
        fortran_order ? dimensions.back() : dimensions.front();
    text.append(kGrowthDigits - absl::StrCat(slowest).size(), ' ');
  }
  // Version 1.0 has room for the greatest rank.
  std::string prefix = absl::StrCat(kMagic, absl::string_view("\1\0\0\0", 4));
  text.append(
      kDataAlignment - (prefix.size() + text.size() + 1) % kDataAlignment, ' ');
  text += '\n';
  StoreUnaligned<uint16_t>(text.size(), &prefix[kMagic.size() + kVersionBytes]);
  return prefix + text;
}

}  // namespace xla::internal
