#include "xla/print/internal/numpy_elements.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "xla/kernels/convert.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/number_text.h"

namespace xla::internal {
namespace {

// Beyond this, no double has a digit after the point that identifies it.
constexpr int kMostDecimals = 340;

std::string FlushRight(const std::string& text, size_t width, char fill = ' ') {
  return std::string(width - std::min(width, text.size()), fill) + text;
}

// `value` in f16, f32 or f64.
double RoundedTo(PrimitiveType type, double value) {
  if (type == F16) return static_cast<double>(static_cast<half>(value));
  return type == F32 ? static_cast<float>(value) : value;
}

// The double nearest to the shortest decimal that identifies `value` in `type`.
double ShortestDecimal(PrimitiveType type, double value) {
  double decimal = value;
  if (type == F32) {
    std::array<char, 32> text = {};
    std::to_chars(text.begin(), text.end(), static_cast<float>(value),
                  std::chars_format::scientific);
    CHECK(absl::SimpleAtod(text.data(), &decimal));
  }
  for (int digits = 0; type == F16; ++digits) {
    CHECK(absl::SimpleAtod(absl::StrFormat("%.*e", digits, value), &decimal));
    if (RoundedTo(F16, decimal) == value) break;
  }
  return decimal;
}

// "-12.5e+07" as "-12", "5" and "+07".
struct Digits {
  explicit Digits(absl::string_view text) {
    const std::pair<absl::string_view, absl::string_view> halves =
        absl::StrSplit(text, 'e');
    std::tie(whole, fraction) =
        std::pair<std::string, std::string>(absl::StrSplit(halves.first, '.'));
    exponent = std::string(halves.second);
  }

  std::string whole;
  std::string fraction;
  std::string exponent;
};

// Prints real numbers so that their points line up.
class FloatColumn {
 public:
  // `type` is f16, f32 or f64. With `plus`, every number has a sign.
  FloatColumn(std::vector<double> values, PrimitiveType type, bool plus,
              const NumpyOptions& options)
      : values_(std::move(values)),
        type_(type),
        plus_(plus),
        precision_(std::min(options.precision, kMostDecimals)),
        scientific_(NeedsExponents(options.suppress_small)) {
    size_t widest_word = 0;
    for (const double value : values_) {
      if (!std::isfinite(value)) {
        widest_word = std::max(widest_word, Word(value).size());
        continue;
      }
      const Digits digits = DigitsOf(value);
      whole_width_ = std::max(whole_width_, digits.whole.size());
      fraction_width_ = std::max(fraction_width_, digits.fraction.size());
      exponent_width_ = std::max(exponent_width_, digits.exponent.size());
    }
    width_ = std::max(widest_word, whole_width_ + 1 + fraction_width_ +
                                       (scientific_ ? 1 + exponent_width_ : 0));
  }

  std::string operator()(int64_t position) const {
    const double value = values_[position];
    if (!std::isfinite(value)) return FlushRight(Word(value), width_);
    Digits digits = DigitsOf(value);
    if (!scientific_) {
      digits.fraction.resize(fraction_width_, ' ');
      return FlushRight(digits.whole + "." + digits.fraction, width_);
    }
    // A short mantissa is lengthened with its true digits, not with zeros.
    if (digits.fraction.size() < fraction_width_) {
      digits = Rounded(value, fraction_width_);
    }
    return FlushRight(absl::StrCat(digits.whole, ".", digits.fraction, "e",
                                   digits.exponent.substr(0, 1),
                                   FlushRight(digits.exponent.substr(1),
                                              exponent_width_ - 1, '0')),
                      width_);
  }

 private:
  bool NeedsExponents(bool suppress_small) const {
    double least = std::numeric_limits<double>::infinity();
    double most = 0;
    for (const double value : values_) {
      if (!std::isfinite(value) || value == 0) continue;
      least = std::min(least, std::abs(value));
      most = std::max(most, std::abs(value));
    }
    if (most >= (type_ == F16 ? 1e3 : type_ == F32 ? 1e6 : 1e8)) return true;
    return !suppress_small && (least < RoundedTo(type_, 1e-4) ||
                               RoundedTo(type_, most / least) > 1000);
  }

  std::string Word(double value) const {
    if (value < 0) return "-inf";
    return absl::StrCat(plus_ ? "+" : "", std::isnan(value) ? "nan" : "inf");
  }

  Digits Signed(const std::string& text) const {
    return Digits(plus_ && text[0] != '-' ? "+" + text : text);
  }

  Digits Rounded(double value, size_t decimals) const {
    const auto count = static_cast<int>(decimals);
    if (!scientific_) return Signed(absl::StrFormat("%.*f", count, value));
    // Abseil's "%e" would follow the C locale for very large and small values.
    std::string text(decimals + 16, '\0');
    std::to_chars(text.data(), &text.back(), value,
                  std::chars_format::scientific, count);
    return Signed(text.substr(0, text.find('\0')));
  }

  // As few as identify the value, and no more than the precision.
  Digits DigitsOf(double value) const {
    std::array<char, kMostDecimals + 16> text = {};
    std::to_chars(
        text.begin(), text.end(), ShortestDecimal(type_, value),
        scientific_ ? std::chars_format::scientific : std::chars_format::fixed);
    Digits digits = Signed(text.data());
    if (digits.fraction.size() <= precision_) return digits;
    digits = Rounded(value, precision_);
    digits.fraction.resize(digits.fraction.find_last_not_of('0') + 1);
    return digits;
  }

  std::vector<double> values_;
  PrimitiveType type_;
  bool plus_;
  size_t precision_;
  bool scientific_;
  size_t whole_width_ = 0;
  size_t fraction_width_ = 0;
  size_t exponent_width_ = 0;  // With its sign.
  size_t width_ = 0;
};

// The real or the imaginary parts of `array`; a real array has only the first.
FloatColumn ColumnOf(const Literal& array, int part,
                     const NumpyOptions& options) {
  const ElementType& type = ElementTypeOf(array.shape().element_type());
  const PrimitiveType real = type.part_type();
  const int parts = type.is_complex() ? 2 : 1;
  std::vector<double> values(array.element_count() * parts);
  ConvertElements(real, F64, array.untyped_data(), values.data(),
                  values.size());
  for (int64_t i = 0; i < array.element_count(); ++i) {
    values[i] = values[i * parts + part];
  }
  values.resize(array.element_count());
  return {std::move(values), real == F16 || real == F64 ? real : F32,
          /*plus=*/part == 1, options};
}

}  // namespace

NumpyFormatter MakeNumpyFormatter(const Literal& array,
                                  const NumpyOptions& options) {
  const ElementType& type = ElementTypeOf(array.shape().element_type());
  if (type.is_float()) return ColumnOf(array, 0, options);
  if (type.is_complex()) {
    return [real = ColumnOf(array, 0, options),
            imaginary = ColumnOf(array, 1, options)](int64_t position) {
      std::string text = real(position) + imaginary(position);
      return text.insert(text.find_last_not_of(' ') + 1, "j");
    };
  }
  const auto text_of =
      [&type, elements = static_cast<const char*>(array.untyped_data())](
          int64_t position) -> std::string {
    if (type.is_pred()) return elements[position] != 0 ? "True" : "False";
    return FormatElement(type.type, elements + position * type.bytes);
  };
  size_t width = type.is_pred() && array.shape().rank() > 0 ? 5 : 0;
  for (int64_t i = 0; i < array.element_count(); ++i) {
    width = std::max(width, text_of(i).size());
  }
  return [=](int64_t position) { return FlushRight(text_of(position), width); };
}

}  // namespace xla::internal
