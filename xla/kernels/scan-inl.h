// The vector code that reads indexed text and single floats. vector_loops.cc
// includes this file after copy-inl.h, once for each instruction set, so it has
// no guard.
//
// Reading one line is a long chain of steps that each wait for the last. So a
// batch goes through three passes, within which lines overlap in time: the
// starts of the lines, then their indices and digits, then the arithmetic.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

#include "absl/base/casts.h"
#include "absl/numeric/bits.h"
#include "absl/types/span.h"
#include "hwy/highway.h"
#include "xla/kernels/inner_loops.h"
#include "xla/numeric/digits.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/number_text.h"
#include "xla/numeric/powers_of_ten.h"
#include "xla/numeric/type_table.h"
#include "xla/numeric/unaligned.h"

HWY_BEFORE_NAMESPACE();
namespace xla::internal::HWY_NAMESPACE {
namespace {

// Wider vectors gain nothing here, and slow some processors down.
using TextTag = hn::CappedTag<uint8_t, 32>;
constexpr TextTag kText;
constexpr int kTextLanes = hn::MaxLanes(kText);
constexpr int kLines = ScannedLines::kCapacity;

// One bit for each lane.
template <typename D>
HWY_INLINE uint64_t MaskBits(D d, hn::Mask<D> mask) {
  std::array<uint8_t, 8> bits;
  hn::StoreMaskBits(d, mask, bits.data());
  return LoadUnaligned<UnsignedOfSize<(hn::MaxLanes(D()) + 7) / 8>>(&bits);
}

// Returns how many lines of a batch start in [text, limit) and end in LF.
inline int FindLines(const char* text, const char* limit, const char** starts) {
  constexpr int kBlock = ScannedLines::kBlock;
  limit = text + std::min<int64_t>(limit - text, kLines * kBlock);
  starts[0] = text;
  int64_t count = 0;
  for (; text < limit && count < kLines; text += kBlock) {
    uint64_t ends = 0;
    for (int i = 0; i < kBlock; i += kTextLanes) {
      const auto bytes = LoadBytes(kText, text + i);
      ends |= MaskBits(kText, hn::Eq(bytes, hn::Set(kText, '\n'))) << i;
    }
    const char** out = &starts[count + 1];
    count += absl::popcount(ends);
    // Writing a few too many is cheaper than a branch on their number.
    do {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, ends &= ends - 1) {
        *out++ = text + 1 + static_cast<uint64_t>(absl::countr_zero(ends));
        HWY_FENCE;  // Gathering the four into a vector is slower.
      }
    } while (ends != 0);
  }
  count = std::min<int64_t>(count, kLines);
  while (count > 0 && starts[count - 1] >= limit) --count;
  return count;
}

// Reads up to eight digits with no branch on their count, which cannot be
// predicted in a shuffled file. Null if there is none.
HWY_INLINE const char* ReadCoordinate(const char* text, int64_t& coordinate) {
  const uint64_t digits = LoadUnaligned<uint64_t>(text) ^ kEightZeros;
  const int length = CountLeadingDigits(digits);
  if (HWY_UNLIKELY(length == 0)) return nullptr;
  coordinate = JoinDigits(digits << (64 - 8 * length));
  return text + length;
}

// Steps over `mark`, and a space after it if there is one, or else gives null.
HWY_INLINE const char* ReadMark(const char* text, char mark) {
  if (HWY_LIKELY(LoadUnaligned<uint16_t>(text) == (' ' << 8 | mark))) {
    return text + 2;
  }
  return *text == mark ? text + 1 : nullptr;
}

// Read at an offset, this gives any step for IndexReader.
constexpr int kComparedBytes = 32;
constexpr auto kLoneOne = [] {
  std::array<uint8_t, 2 * kComparedBytes> bytes = {};
  bytes[kComparedBytes] = 1;
  return bytes;
}();

// Reads what lines have before their values, as in `(0, 17): `.
class IndexReader {
 public:
  HWY_INLINE IndexReader(absl::Span<const int64_t> sizes,
                         const int64_t* strides)
      : sizes_(sizes),
        strides_(strides),
        last_size_(sizes.back()),
        last_stride_(strides[sizes.size() - 1]) {
    for (int i = 0; i < kParts; ++i) expected_[i] = step_[i] = hn::Zero(kText);
  }

  // In an ordered file, up to nine lines in a row repeat the index before them
  // but for a last digit that counts up, and the others of a row repeat its
  // head: all but the last coordinate. Comparing replaces parsing those.
  HWY_INLINE bool Read(const char* line) {
    uint32_t same = 0;
    for (int i = 0; i < kParts; ++i) {
      expected_[i] = hn::Add(expected_[i], step_[i]);
      const auto bytes = LoadBytes(kText, line + i * kTextLanes);
      same |= MaskBits(kText, hn::Eq(bytes, expected_[i])) << i * kTextLanes;
    }
    if (HWY_LIKELY((~same & index_bits_) == 0 && --repeats_left_ >= 0)) {
      offset_ += last_stride_;
      return true;
    }
    return (absl::countr_one(same) >= head_bytes_ || ReadHead(line)) &&
           ReadRest(line);
  }

  int64_t bytes() const { return bytes_; }
  int64_t offset() const { return offset_; }

 private:
  static constexpr int kParts = kComparedBytes / kTextLanes;
  static constexpr int kNoHead = kComparedBytes + 1;

  HWY_INLINE bool ReadHead(const char* line) {
    if (*line != '(') return false;
    const char* text = line + 1;
    head_offset_ = 0;
    for (size_t i = 0; i + 1 < sizes_.size(); ++i) {
      int64_t coordinate = 0;
      text = ReadCoordinate(text, coordinate);
      if (text == nullptr || coordinate >= sizes_[i]) return false;
      head_offset_ += coordinate * strides_[i];
      text = ReadMark(text, ',');
      if (text == nullptr) return false;
    }
    head_bytes_ = text - line;
    return true;
  }

  HWY_INLINE bool ReadRest(const char* line) {
    int64_t coordinate = 0;
    const char* text = ReadCoordinate(line + head_bytes_, coordinate);
    if (text == nullptr || coordinate >= last_size_) return false;
    offset_ = head_offset_ + coordinate * last_stride_;
    const char* end = *text == ')' ? ReadMark(text + 1, ':') : nullptr;
    if (end == nullptr) return false;
    bytes_ = end - line;
    repeats_left_ = 0;
    if (bytes_ > kComparedBytes) {
      head_bytes_ = kNoHead;
      return true;
    }

    const char* last_digit = text - 1;
    repeats_left_ =
        std::min<int64_t>('9' - *last_digit, last_size_ - 1 - coordinate);
    index_bits_ = (uint64_t{1} << bytes_) - 1;
    for (int i = 0; i < kParts; ++i) {
      const int at = i * kTextLanes;
      expected_[i] = LoadBytes(kText, line + at);
      step_[i] = LoadBytes(
          kText, &kLoneOne[kComparedBytes + at - (last_digit - line)]);
    }
    return true;
  }

  const absl::Span<const int64_t> sizes_;
  const int64_t* const strides_;
  const int64_t last_size_;
  const int64_t last_stride_;

  int64_t head_bytes_ = kNoHead;
  int64_t head_offset_ = 0;
  int64_t bytes_ = 0;
  int64_t offset_ = 0;
  int64_t repeats_left_ = 0;
  uint32_t index_bits_ = 0;  // One for each of `bytes_`.
  hn::Vec<TextTag> expected_[kParts], step_[kParts];
};

// A number is its digits over a divisor, which is a signed power of ten.
// There is a byte for each digit, the last digit in the last byte.
using Digits = std::array<uint8_t, 16>;

// Moves the digits of a text into place, by its length and where its point is.
constexpr auto kAlignments = [] {
  constexpr uint8_t kNoDigit = 0x80;
  std::array<std::array<Digits, 16>, 16> alignments = {};
  for (int length = 0; length < 16; ++length) {
    for (int point = 0; point <= length; ++point) {
      int from = length - 1;
      for (int to = 15; to >= 0; --to, --from) {
        if (from == point) --from;
        alignments[length][point][to] = from < 0 ? kNoDigit : from;
      }
    }
  }
  return alignments;
}();

// By scale, which is up to 13 digits less an exponent within 39, and by sign.
constexpr int kLeastScale = -39;
constexpr auto kDivisors = [] {
  std::array<double, 2 * (53 - kLeastScale)> divisors = {};
  for (size_t i = 0; i < divisors.size(); ++i) {
    divisors[i] = (i % 2 == 0 ? 1 : -1) *
                  PowerOfTen(kLeastScale + static_cast<int>(i / 2));
  }
  return divisors;
}();

// Steps over an exponent as printf writes it, `e-07`, if it is under 40, and
// returns it. It has no branch.
HWY_INLINE int64_t ConsumeShortExponent(const char*& next) {
  constexpr uint32_t kLowerCase = 0x20;
  constexpr uint32_t kMinus = ('+' ^ '-') << 8;
  const uint32_t changes = (LoadUnaligned<uint32_t>(next) | kLowerCase) ^
                           LoadUnaligned<uint32_t>("e+00");
  const uint32_t is_negative = changes >> 9 & 1;
  const uint32_t ones = changes >> 24;
  const uint32_t fits =
      static_cast<uint32_t>((changes & 0xfcffff) == is_negative * kMinus) &
      static_cast<uint32_t>(ones <= 9);
  next += 4 * int64_t{fits};
  const int64_t size = ((changes >> 16 & 3) * 10 + ones) & (0 - fits);
  return (size ^ -int64_t{is_negative}) + is_negative;
}

// Takes a number such as `-0.123456791`, `47` or `1.5e-07` with no branch on
// its sign or length, and returns its end. Null unless it has under 16
// characters before any exponent. `exponents` counts those; once they are
// common, it is faster not to branch on them either.
template <bool kExponentsAreCommon>
HWY_INLINE const char* ScanNumber(const char* text, Digits& digits,
                                  double& divisor, int& exponents) {
  const hn::FixedTag<int8_t, sizeof(Digits)> d;
  const hn::RebindToUnsigned<decltype(d)> du;
  const auto bytes = LoadBytes(d, text);
  // The addition makes the digits the ten highest of the signed bytes.
  const uint64_t digit_bits = MaskBits(
      d, hn::Gt(hn::Add(bytes, hn::Set(d, 127 - '9')), hn::Set(d, 127 - 10)));
  const uint64_t points = MaskBits(d, hn::Eq(bytes, hn::Set(d, '.')));

  // A leading minus counts as a zero.
  const uint64_t negative = *text == '-' ? 1 : 0;
  const uint64_t after_whole = ~digit_bits ^ negative;
  const uint64_t point = after_whole & -after_whole & points;
  const uint64_t whole = __builtin_ctzll(after_whole);
  const uint64_t length = __builtin_ctzll(after_whole ^ point);
  if (HWY_UNLIKELY(length >= 16 || whole == negative)) return nullptr;

  const char* end = text + length;
  int64_t scale = length - whole - (point != 0 ? 1 : 0);
  if (kExponentsAreCommon || HWY_UNLIKELY(*end >= 'A')) {
    scale -= ConsumeShortExponent(end);
    ++exponents;
  }
  divisor = kDivisors[2 * (scale - kLeastScale) + negative];
  const auto values =
      hn::SaturatedSub(hn::BitCast(du, bytes), hn::Set(du, '0'));
  const auto alignment = LoadBytes(du, &kAlignments[length][whole]);
  StoreBytes(hn::TableLookupBytesOr0(values, alignment), du, &digits);
  return end;
}

// Takes `inf` or `-inf` at the end of a line, as one over zero.
HWY_INLINE bool ScanInfinity(const char* text, Digits& digits,
                             double& divisor) {
  const bool negative = *text == '-';
  text += negative ? 1 : 0;
  digits = {};
  digits.back() = 1;
  divisor = negative ? -0.0 : 0.0;
  return std::memcmp(text, "inf", 3) == 0 && IsLineEnd(text + 3);
}

// Returns the first of the lines [first, count) that lacks the usual form. It
// leaves the divisors in `lines.numbers`, and NaN for a value that it cannot
// take.
template <bool kExponentsAreCommon>
HWY_NOINLINE int ScanCells(const IndexedLines& input, int first, int count,
                           Digits* digits, int64_t* offsets,
                           ScannedLines& lines) {
  IndexReader index(input.sizes, input.strides.data());
  const int64_t batch_bytes = lines.starts[count] - input.text;
  int misses = 0;
  int exponents = 0;
  for (int64_t i = first; i < count; ++i) {
    if (!kExponentsAreCommon && HWY_UNLIKELY(exponents > 2)) {
      return ScanCells<true>(input, i, count, digits, offsets, lines);
    }
    const char* line = lines.starts[i];
    __builtin_prefetch(line + batch_bytes);  // For the next batch.
    if (HWY_UNLIKELY(!index.Read(line))) return i;
    offsets[i] = index.offset();
    const char* value = line + index.bytes();
    const char* end = ScanNumber<kExponentsAreCommon>(
        value, digits[i], lines.numbers[i], exponents);
    if (HWY_LIKELY(end != nullptr && IsLineEnd(end)) ||
        ScanInfinity(value, digits[i], lines.numbers[i])) {
      continue;
    }
    // Where most values are too long, CellScanner is faster.
    if (++misses > 2 + i / 2) return i;
    lines.numbers[i] = std::numeric_limits<double>::quiet_NaN();
  }
  return count;
}

// Each even 16-bit lane times `weight`, plus the lane after it.
template <typename V>
HWY_INLINE V JoinPairs(V lanes, int weight) {
  const hn::DFromV<V> d;
  const hn::Repartition<int32_t, hn::DFromV<V>> wide;
  const V weights = hn::BitCast(d, hn::Set(wide, 1 << 16 | weight));
  auto second = hn::Zero(wide);
  const auto first = hn::ReorderWidenMulAccumulate(wide, lanes, weights,
                                                   hn::Zero(wide), second);
  return hn::BitCast(d, hn::RearrangeToOddPlusEven(first, second));
}

// Half a vector of numbers, with four digits in every other 16-bit lane.
template <typename D>
HWY_INLINE auto JoinFours(D d, const Digits* digits) {
  const hn::RebindToUnsigned<D> du;
  const auto twos = hn::Mul(LoadBytes(du, digits), hn::Set(du, 10 << 8 | 1));
  return JoinPairs(hn::BitCast(d, hn::ShiftRight<8>(twos)), 100);
}

// The numbers that two runs of digits spell, each in half a vector of doubles.
// They are below 10^15, so exact.
template <typename D>
HWY_INLINE hn::Vec<D> JoinNumbers(D d, const Digits* lower,
                                  const Digits* upper) {
  const hn::Repartition<int16_t, D> d16;
  const hn::Repartition<uint32_t, D> d32;
  const hn::Repartition<uint64_t, D> d64;
  const auto eights = JoinPairs(
      hn::ConcatEven(d16, JoinFours(d16, upper), JoinFours(d16, lower)), 10000);
  const auto numbers = hn::Add(
      hn::MulEven(hn::BitCast(d32, eights), hn::Set(d32, kTenToTheEighth)),
      hn::ShiftRight<32>(hn::BitCast(d64, eights)));
  // From 2^52 on, a mantissa counts in ones.
  const auto anchor = hn::Set(d, 0x1p52);
  return hn::Sub(hn::Or(hn::BitCast(d, numbers), anchor), anchor);
}

// Divides, and lists the numbers that may not convert to `type` as their text
// would.
//
// A divisor from 1 to 10^22 is exact, so the quotient is the nearest double,
// and with only 15 digits no fraction rounds to a whole number. Any other
// leaves the quotient within 2 ULPs. Rounding it again to a narrower float is
// right if it is exact or not that near a tie, which has zeros in its low 28
// bits.
inline void Divide(const ElementType& type, int count, Digits* digits,
                   ScannedLines& lines) {
  static_assert(HWY_NATIVE_FMA, "The remainder must be exact.");
  const hn::Repartition<double, TextTag> d;
  const hn::Repartition<uint64_t, TextTag> du;
  constexpr int kNumberLanes = kTextLanes / sizeof(double);
  for (int i = count; i % kNumberLanes != 0; ++i) {
    digits[i] = {};
    lines.numbers[i] = 1;
  }

  const bool is_integer = type.is_integer();
  const bool is_narrow = !is_integer && type.format.bits() < 64;
  const bool has_infinity = !is_integer && type.format.has_infinity();
  const double largest =
      is_integer ? type.max_integer() : LargestFinite(type.format);
  const double least = is_integer ? type.min_integer() : -largest;
  int doubts = 0;
  for (int i = 0; i < count; i += kNumberLanes) {
    const auto dividend =
        JoinNumbers(d, &digits[i], &digits[i + kNumberLanes / 2]);
    const auto divisor = hn::LoadU(d, &lines.numbers[i]);
    const auto value = hn::Div(dividend, divisor);
    hn::StoreU(value, d, &lines.numbers[i]);

    auto sure = hn::And(hn::Ge(hn::Abs(divisor), hn::Set(d, 1)),
                        hn::Le(hn::Abs(divisor), hn::Set(d, 1e22)));
    if (is_narrow) {
      const auto raised = hn::Add(hn::BitCast(du, value), hn::Set(du, 4));
      const auto near_tie =
          hn::Eq(hn::And(raised, hn::Set(du, (1 << 28) - 8)), hn::Zero(du));
      const auto remainder = hn::NegMulAdd(value, divisor, dividend);
      sure = hn::Or(hn::And(sure, hn::Eq(remainder, hn::Zero(d))),
                    hn::Not(hn::RebindMask(d, near_tie)));
    } else if (is_integer) {
      sure = hn::And(sure, hn::Eq(value, hn::Floor(value)));
    }
    sure = hn::And(sure, hn::And(hn::Ge(value, hn::Set(d, least)),
                                 hn::Le(value, hn::Set(d, largest))));
    if (has_infinity) sure = hn::Or(sure, hn::Eq(divisor, hn::Zero(d)));
    for (uint64_t rest = MaskBits(d, hn::Not(sure)); HWY_UNLIKELY(rest != 0);
         rest &= rest - 1) {
      lines.doubtful[doubts++] = i + __builtin_ctzll(rest);
    }
  }
  lines.doubts = doubts;
}

inline int ScanLines(const ElementType& type, const IndexedLines& input,
                     int64_t* offsets, ScannedLines& lines) {
  alignas(32) std::array<Digits, kLines> digits;
  int count = FindLines(input.text, input.limit, lines.starts.data());
  count = ScanCells<false>(input, 0, count, digits.data(), offsets, lines);
  Divide(type, count, digits.data(), lines);
  return count;
}

// Rounds a quotient, unless it is near a tie, or the result is neither a normal
// number nor a zero.
HWY_INLINE bool RoundQuotient(const FloatFormat& format, double quotient,
                              uint64_t& pattern) {
  constexpr uint64_t kError = 4;  // In ULPs; see Divide.
  const int dropped = kF64Format.mantissa_bits - format.mantissa_bits;
  const uint64_t half = uint64_t{1} << (dropped - 1);
  const uint64_t rebias = static_cast<uint64_t>(kF64Format.bias - format.bias)
                          << format.mantissa_bits;
  const uint64_t least_normal = format.mantissa_mask() + 1;

  // Raising by the error puts every doubtful value just above a boundary.
  const auto bits = absl::bit_cast<uint64_t>(quotient);
  const uint64_t raised = (bits & kF64Format.magnitude_mask()) + half + kError;
  const uint64_t magnitude = (raised >> dropped) - rebias;
  const uint64_t sign = bits >> 63 << (format.bits() - 1);
  if (HWY_UNLIKELY(magnitude - least_normal >
                   format.largest() - least_normal)) {
    pattern = format.has_negative_zero() ? sign : 0;
    return quotient == 0;
  }
  pattern = magnitude | sign;
  return (raised & (2 * half - 1)) > 2 * kError;
}

// ScanNumber for a value of one part, or of two as in `(1.5, -2)`.
template <int kParts>
HWY_INLINE const char* ScanValue(const char* text, Digits* digits,
                                 double* divisors) {
  int exponents = 0;
  text = kParts == 1 ? text : *text == '(' ? text + 1 : nullptr;
  for (int i = 0; i < kParts; ++i) {
    if (i > 0 && text != nullptr) text = ReadMark(text, ',');
    if (text != nullptr)
      text = ScanNumber<false>(text, digits[i], divisors[i], exponents);
  }
  if (text == nullptr) return nullptr;
  if constexpr (kParts == 2) return *text == ')' ? text + 1 : nullptr;
  // The rest of a longer exponent.
  const bool goes_on = *text >= 'A' || static_cast<uint8_t>(*text - '0') <= 9;
  return goes_on ? nullptr : text;
}

template <PrimitiveType kType>
[[gnu::cold]] HWY_NOINLINE ParseResult ParseScalar(const char* begin,
                                                   const char* end,
                                                   void* element) {
  return ParserFor(kType)(begin, end, element);
}

// Reads one value by the steps of a batch, or leaves it to the scalar parser.
template <PrimitiveType kType>
HWY_FLATTEN ParseResult ParseValue(const char* begin, const char* end,
                                   void* element) {
  static constexpr ElementType kRow = ElementTypeOf(kType);
  constexpr int kParts = kRow.is_complex() ? 2 : 1;
  constexpr int kRoom = 24 * kParts;  // The bytes that ScanValue may look at.
  if (end - begin < kRoom) return ParseScalar<kType>(begin, end, element);
  std::array<Digits, kParts> digits;
  std::array<double, kParts> divisors;
  const char* stop = ScanValue<kParts>(begin, digits.data(), divisors.data());
  if (stop == nullptr) return ParseScalar<kType>(begin, end, element);
  for (int i = 0; i < kParts; ++i) {
    const double dividend = hn::GetLane(
        JoinNumbers(hn::FixedTag<double, 2>(), &digits[i], &digits[i]));
    uint64_t pattern = 0;
    if (!RoundQuotient(kRow.format, dividend / divisors[i], pattern)) {
      return ParseScalar<kType>(begin, end, element);
    }
    StoreUnaligned(static_cast<UnsignedOfSize<kRow.bytes / kParts>>(pattern),
                   element, i);
  }
  return {stop, ParseOutcome::kOk};
}

constexpr auto kParsers =
    TabulateByType<ElementParser>([](auto type) -> ElementParser {
      constexpr ElementType kRow = ElementTypeOf(decltype(type)::value);
      if constexpr ((kRow.is_float() || kRow.is_complex()) &&
                    kRow.format.has_sign() && kRow.format.bits() < 64) {
        return ParseValue<kRow.type>;
      } else {
        return nullptr;
      }
    });

inline ElementParser VectorParserFor(PrimitiveType type) {
  return kParsers[type] != nullptr ? kParsers[type] : ParserFor(type);
}

}  // namespace
}  // namespace xla::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
