#include "xla/numeric/integer_text.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>

#include "absl/base/optimization.h"
#include "absl/numeric/bits.h"
#include "absl/strings/numbers.h"
#include "xla/numeric/digits.h"
#include "xla/numeric/float_parsing.h"
#include "xla/numeric/numeral.h"
#include "xla/numeric/type_table.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {
namespace {

constexpr std::array<std::array<char, 8>, 2> kPredWords = {
    {{"false"}, {"true"}}};

// Writes a `value` under 10^8 without leading zeros.
char* AppendLeadingDigits(uint64_t value, char* out) {
  const uint64_t digits = SplitDigits(static_cast<uint32_t>(value));
  const int zeros = absl::countr_zero(digits | uint64_t{1} << 56) / 8;
  StoreUnaligned((digits | kEightZeros) >> (8 * zeros), out);
  return out + 8 - zeros;
}

char* AppendLastEightDigits(uint64_t value, char* out) {
  StoreUnaligned(SplitDigits(value % kTenToTheEighth) | kEightZeros, out);
  return out + 8;
}

char* AppendUnsigned(uint64_t value, char* out) {
  if (value < kTenToTheEighth) return AppendLeadingDigits(value, out);
  const uint64_t high = value / kTenToTheEighth;
  if (high < kTenToTheEighth) {
    out = AppendLeadingDigits(high, out);
  } else {
    out = AppendLeadingDigits(high / kTenToTheEighth, out);
    out = AppendLastEightDigits(high, out);
  }
  return AppendLastEightDigits(value, out);
}

// Signs are unpredictable, so this does not branch.
constexpr uint64_t NegateIf(bool negative, uint64_t value) {
  const uint64_t all_or_none = 0 - static_cast<uint64_t>(negative);
  return (value ^ all_or_none) - all_or_none;
}

template <PrimitiveType kType>
char* FormatInteger(const void* element, char* out) {
  static constexpr ElementType kRow = ElementTypeOf(kType);
  const uint64_t word = LoadUnaligned<UnsignedOfSize<kRow.bytes>>(element);
  if constexpr (kRow.is_signed()) {
    const int64_t value = SignExtend(word, kRow.bits);
    *out = '-';
    return AppendUnsigned(NegateIf(value < 0, value),
                          out + static_cast<int>(value < 0));
  } else {
    return AppendUnsigned(word & kRow.value_mask(), out);
  }
}

template <>
char* FormatInteger<PRED>(const void* element, char* out) {
  const int value = static_cast<int>(LoadUnaligned<uint8_t>(element) != 0);
  std::memcpy(out, kPredWords[value].data(), kPredWords[value].size());
  return out + 5 - value;
}

constexpr bool Fits(const ElementType& type, bool negative, uint64_t size) {
  const uint64_t most_negative = 0 - static_cast<uint64_t>(type.min_integer());
  return size <= (negative ? most_negative : type.max_integer());
}

// An absolute value.
struct ParsedSize {
  ParseResult result;
  uint64_t size = 0;
};

ParsedSize SizeOf(const HexNumeral& hex) {
  if (hex.significand == 0) return {{hex.end, ParseOutcome::kOk}};
  if (hex.exponent > absl::countl_zero(hex.significand)) {
    return {{hex.end, ParseOutcome::kOutOfRange}};
  }
  if (hex.truncated || -hex.exponent > absl::countr_zero(hex.significand)) {
    return {{hex.end, ParseOutcome::kFraction}};
  }
  return {{hex.end, ParseOutcome::kOk},
          hex.exponent < 0 ? hex.significand >> -hex.exponent
                           : hex.significand << hex.exponent};
}

ParsedSize SizeOf(const DecimalNumeral& decimal) {
  if (decimal.digits.empty()) return {{decimal.end, ParseOutcome::kOk}};
  int64_t zeros =
      decimal.exponent - static_cast<int64_t>(decimal.digits.size());
  if (zeros < 0) return {{decimal.end, ParseOutcome::kFraction}};
  uint64_t size = 0;
  bool fits = absl::SimpleAtoi(decimal.digits, &size);
  for (; fits && zeros > 0; --zeros) {
    fits = !__builtin_mul_overflow(size, 10, &size);
  }
  return {{decimal.end, fits ? ParseOutcome::kOk : ParseOutcome::kOutOfRange},
          size};
}

// For text without digits, which may still name an infinity or a NaN.
ParseResult RefuseWord(const char* begin, const char* end) {
  double ignored = 0;
  const char* stop = ParseFloatPlainly(kF64Format, begin, end, &ignored).end;
  return {stop, stop == begin ? ParseOutcome::kNotANumber
                              : ParseOutcome::kNoSuchValue};
}

// The bytes that ReadPlainDigits may look at, and a sign.
constexpr int kPlainDigitsRoom = 26;

// Steps over up to 23 digits, eight at a time. False if they overflow, or if a
// fraction, an exponent or the `x` of a hex number may follow.
inline bool ReadPlainDigits(const char*& next, uint64_t& size) {
  static constexpr std::array<uint32_t, 9> kScales = {
      1, 10, 100, 1000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
  for (int word = 0; word < 3; ++word) {
    const uint64_t digits = LoadUnaligned<uint64_t>(next) ^ kEightZeros;
    const int count = CountLeadingDigits(digits);
    if (count == 0 && word == 0) return false;
    const uint64_t padded = count == 0 ? 0 : digits << (64 - 8 * count);
    if (__builtin_mul_overflow(size, kScales[count], &size) ||
        __builtin_add_overflow(size, JoinDigits(padded), &size)) {
      return false;
    }
    if (count < 8) {
      next += count;
      return *next != '.' && *next < 'A';
    }
    next += 8;
  }
  return false;
}

template <PrimitiveType kType>
ParseResult ParseInteger(const char* begin, const char* end, void* element) {
  static constexpr ElementType kRow = ElementTypeOf(kType);
  const char* next = begin;
  const bool negative = ConsumeSign(next, end);
  uint64_t size = 0;
  if (ABSL_PREDICT_FALSE(end - begin < kPlainDigitsRoom ||
                         !ReadPlainDigits(next, size) ||
                         !Fits(kRow, negative, size))) {
    return ParseIntegerPlainly(kRow, begin, end, element);
  }
  StoreUnaligned(static_cast<UnsignedOfSize<kRow.bytes>>(
                     NegateIf(negative, size) & kRow.value_mask()),
                 element);
  return {next, ParseOutcome::kOk};
}

ParseResult ParsePred(const char* begin, const char* end, void* element) {
  constexpr uint32_t kLowerCase = 0x20202020;
  // The first byte picks the word to expect, so that no branch has to.
  const int value = static_cast<int>(begin != end && (*begin | 0x20) == 't');
  const int length = 5 - value;
  if (end - begin < length) return ParseInteger<PRED>(begin, end, element);
  if ((LoadUnaligned<uint32_t>(begin) | kLowerCase) !=
          LoadUnaligned<uint32_t>(kPredWords[value].data()) ||
      (begin[length - 1] | 0x20) != 'e') {
    return ParseInteger<PRED>(begin, end, element);
  }
  StoreUnaligned(static_cast<uint8_t>(value), element);
  return {begin + length, ParseOutcome::kOk};
}

struct Functions {
  ElementFormatter format = nullptr;
  ElementParser parse = nullptr;
};

constexpr auto kFunctions = TabulateByType<Functions>([](auto type) {
  constexpr PrimitiveType kType = decltype(type)::value;
  if constexpr (kType == PRED) {
    return Functions{FormatInteger<PRED>, ParsePred};
  } else if constexpr (ElementTypeOf(kType).is_integer()) {
    return Functions{FormatInteger<kType>, ParseInteger<kType>};
  } else {
    return Functions{};
  }
});

}  // namespace

ElementFormatter IntegerFormatterFor(PrimitiveType type) {
  return kFunctions[type].format;
}

ElementParser IntegerParserFor(PrimitiveType type) {
  return kFunctions[type].parse;
}

ParseResult ParseIntegerPlainly(const ElementType& type, const char* begin,
                                const char* end, void* element) {
  const char* next = begin;
  const bool negative = ConsumeSign(next, end);
  ParsedSize parsed = {};
  if (const std::optional<HexNumeral> hex = ReadHex(next, end)) {
    parsed = SizeOf(*hex);
  } else if (const auto decimal = ReadDecimal(next, end)) {
    parsed = SizeOf(*decimal);
  } else {
    return RefuseWord(begin, end);
  }
  if (parsed.result.outcome != ParseOutcome::kOk) return parsed.result;
  if (!Fits(type, negative, parsed.size)) {
    return {parsed.result.end, ParseOutcome::kOutOfRange};
  }
  const uint64_t word = NegateIf(negative, parsed.size) & type.value_mask();
  std::memcpy(element, &word, type.bytes);
  return parsed.result;
}

}  // namespace xla::internal
