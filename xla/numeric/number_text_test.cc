#include "xla/numeric/number_text.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "absl/base/casts.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "gtest/gtest.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/float_parsing.h"
#include "xla/numeric/float_printing.h"
#include "xla/numeric/integer_text.h"
#include "xla/types.h"

namespace xla::internal {
namespace {

using Outcome = ParseOutcome;

template <typename T>
std::string Text(PrimitiveType type, T value) {
  return FormatElement(type, &value);
}

struct Parsed {
  Outcome outcome;
  std::string rest;
  std::array<uint64_t, 2> words;
};

// Parses at the very end of a buffer, and again with room for the fast paths.
Parsed Parse(PrimitiveType type, const std::string& text) {
  std::vector<Parsed> results;
  for (const std::string& padded : {text, text + "\n" + std::string(40, '7')}) {
    const std::vector<char> exact(padded.begin(), padded.end());
    Parsed& parsed = results.emplace_back();
    const ParseResult result = ParserFor(type)(
        exact.data(), exact.data() + exact.size(), parsed.words.data());
    parsed.outcome = result.outcome;
    parsed.rest = text.substr(result.end - exact.data());
  }
  EXPECT_TRUE(results[0].outcome == results[1].outcome &&
              results[0].rest == results[1].rest &&
              results[0].words == results[1].words)
      << ElementTypeOf(type).name << " " << text;
  return results[0];
}

uint64_t Bits(PrimitiveType type, const std::string& text) {
  const Parsed parsed = Parse(type, text);
  EXPECT_EQ(parsed.outcome, Outcome::kOk) << text;
  EXPECT_EQ(parsed.rest, "") << text;
  return parsed.words[0];
}

// Every pattern of a type of up to 16 bits. For wider ones, random patterns,
// short decimals, and powers of two and ten with their neighbours.
std::vector<uint64_t> Patterns(const ElementType& type) {
  std::vector<uint64_t> patterns;
  if (type.bits <= 16) {
    for (uint64_t i = 0; i >> type.bits == 0; ++i) patterns.push_back(i);
    return patterns;
  }
  const auto add_around = [&](uint64_t pattern) {
    for (const int step : {-1, 0, 1}) {
      patterns.push_back((pattern + step) & type.value_mask());
    }
  };
  std::mt19937_64 random(3);
  for (int i = 0; i < 10000; ++i) {
    add_around(random());
    add_around(random() >> i % 64);
  }
  if (!type.is_float()) return patterns;
  for (int i = -1080; i < 1080; ++i) {
    add_around(EncodeFloat(type.format, std::ldexp(1, i)));
    add_around(EncodeFloat(type.format, std::pow(10, i / 3)));
    for (const uint64_t digits : {random() % 1000, random() % 10'000'000}) {
      add_around(EncodeFloat(type.format, digits * std::pow(10, i % 24)));
    }
  }
  return patterns;
}

TEST(FormatTest, FloatsTakeTheShortPrecisionOnlyIfItReadsBack) {
  EXPECT_EQ(Text(F32, 0.1F), "0.1");
  EXPECT_EQ(Text(F32, 3.14159274F), "3.14159274");
  EXPECT_EQ(Text(F32, 1e6F), "1e+06");
  EXPECT_EQ(Text(F32, 16777216.F), "16777216");
  EXPECT_EQ(Text(F32, -1e-5F), "-1e-05");
  EXPECT_EQ(Text(F64, 0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(Text(F64, 1e300), "1e+300");
}

TEST(FormatTest, NarrowFloatsHaveAFixedPrecision) {
  EXPECT_EQ(Text(BF16, bfloat16(0.1)), "0.1001");
  EXPECT_EQ(Text(F8E5M2, tsl::float8_e5m2(768)), "7.7e+02");
  EXPECT_EQ(Text(F8E8M0FNU, uint8_t{0}), "5.9e-39");
}

TEST(FormatTest, SpecialValuesKeepSignAndPayload) {
  EXPECT_EQ(Text(F32, -0.F), "-0");
  EXPECT_EQ(Text(F32, 0xff800000), "-inf");
  EXPECT_EQ(Text(F32, 0x7fc00000), "nan");
  EXPECT_EQ(Text(F32, 0xff800001), "-nan(0x1)");
  EXPECT_EQ(Text(F8E4M3FNUZ, uint8_t{0x80}), "-nan");
}

TEST(FormatTest, OtherKinds) {
  EXPECT_EQ(Text(PRED, false), "false");
  EXPECT_EQ(Text(S4, s4(-8)), "-8");
  EXPECT_EQ(Text(S64, INT64_MIN), "-9223372036854775808");
  EXPECT_EQ(Text(U64, UINT64_MAX), "18446744073709551615");
  EXPECT_EQ(Text(C64, complex64(1, -0.5)), "(1, -0.5)");
}

TEST(FormatTest, FastTextIsThePlainTextAndReadsBack) {
  for (const ElementType& type : kArrayElementTypes) {
    if (type.is_complex()) continue;
    for (const uint64_t pattern : Patterns(type)) {
      const std::string text = Text(type.type, pattern);
      if (type.is_float()) {
        std::array<char, kFloatRoom> plain;
        char* end = FormatFloatPlainly(type.format, pattern, plain.data());
        ASSERT_EQ(text, std::string(plain.data(), end)) << type.name;
      } else if (type.is_unsigned()) {
        ASSERT_EQ(text, absl::StrCat(pattern));
      }
      ASSERT_LE(text.size(), MaxFormattedSize(type.type));
      ASSERT_EQ(Bits(type.type, text), pattern) << type.name << " " << text;
    }
  }
}

TEST(ParseTest, OrdinarySpellingsAreRead) {
  for (const char* text :
       {"+.5", "0.50", "5e-1", "005.E-01", "0x1p-1", "0X.8"}) {
    EXPECT_EQ(Bits(F32, text), 0x3f000000);
    EXPECT_EQ(Bits(F64, text), absl::bit_cast<uint64_t>(0.5));
  }
  EXPECT_EQ(Bits(F16, "-INFINITY"), 0xfc00);
  EXPECT_EQ(Bits(F16, "NaN"), 0x7e00);
  EXPECT_EQ(Bits(F16, "-nan(ind)"), 0xfe00);
}

TEST(ParseTest, StopsWhereTheValueEnds) {
  EXPECT_EQ(Parse(F32, "2,5").rest, ",5");
  EXPECT_EQ(Parse(F32, "2.5e-").rest, "e-");
  EXPECT_EQ(Parse(F32, "1.2.3").rest, ".3");
  EXPECT_EQ(Parse(F32, "0xg").rest, "xg");
  EXPECT_EQ(Parse(S32, "12f").rest, "f");
}

TEST(ParseTest, TextWithoutAValueIsRefusedWhole) {
  for (const ElementType& type : kArrayElementTypes) {
    for (const char* text :
         {"", "-", ".", "--1", "+-1", "e5", " 1", "(1", "x"}) {
      const Parsed parsed = Parse(type.type, text);
      EXPECT_EQ(parsed.outcome, Outcome::kNotANumber) << type.name << text;
      EXPECT_EQ(parsed.rest, text);
    }
  }
}

TEST(ParseTest, EveryTieIsSettledByTheLastDigit) {
  for (const ElementType& type : kArrayElementTypes) {
    if (!type.is_float() || type.bytes > 2 || type.type == F8E8M0FNU) continue;
    const uint64_t step = type.bytes == 1 ? 1 : 7;
    for (uint64_t low = 0; low < type.format.largest(); low += step) {
      const double tie = (double{DecodeNarrowFloat(type.format, low)} +
                          DecodeNarrowFloat(type.format, low + 1)) /
                         2;
      std::string text = absl::StrFormat("%.150f", tie);
      ASSERT_EQ(Bits(type.type, text), low + low % 2) << type.name << text;
      ASSERT_EQ(Bits(type.type, text + "1"), low + 1) << type.name << text;
      const size_t last = text.find_last_not_of("0.");
      --text[last];
      for (size_t i = last + 1; i < text.size(); ++i) {
        if (text[i] == '0') text[i] = '9';
      }
      ASSERT_EQ(Bits(type.type, text), low) << type.name << text;
    }
  }
}

TEST(ParseTest, F32IsNotRoundedThroughADouble) {
  EXPECT_EQ(Bits(F32, "16777217"), 0x4b800000);
  EXPECT_EQ(Bits(F32, "1.00000005960464477539062500001"), 0x3f800001);
  EXPECT_EQ(Bits(F32, "7.038531e-26"), 0x15ae43fd);
  EXPECT_EQ(Bits(F32, "0x1.00000100000000001p0"), 0x3f800001);
}

TEST(ParseTest, FastParsersAgreeWithPlainOnesOnRandomText) {
  const std::string alphabet = "00112345678999..--+eEx ";
  std::mt19937 random(5);
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text(48, '\n');
    for (int i = random() % 22; i >= 0; --i) {
      text[i] = alphabet[random() % (trial % 2 == 0 ? 15 : alphabet.size())];
    }
    for (const PrimitiveType type : {F64, S64, U8}) {
      const ElementType& row = ElementTypeOf(type);
      const char* end = text.data() + text.size();
      uint64_t fast = 0;
      uint64_t plain = 0;
      const ParseResult actual = ParserFor(type)(text.data(), end, &fast);
      const ParseResult expected =
          row.is_float()
              ? ParseFloatPlainly(row.format, text.data(), end, &plain)
              : ParseIntegerPlainly(row, text.data(), end, &plain);
      ASSERT_TRUE(fast == plain && actual.end == expected.end &&
                  actual.outcome == expected.outcome)
          << row.name << " " << text;
    }
  }
}

TEST(ParseTest, OverflowIsToldFromInfinity) {
  EXPECT_EQ(Bits(F16, "65519.999"), 0x7bff);
  EXPECT_EQ(Parse(F16, "65520").outcome, Outcome::kRoundedToInfinity);
  EXPECT_EQ(Parse(F16, "-65520").words[0], 0xfc00);
  EXPECT_EQ(Parse(F64, "1e999").outcome, Outcome::kRoundedToInfinity);
  EXPECT_EQ(Parse(F8E4M3FN, "465").outcome, Outcome::kOutOfRange);
  EXPECT_EQ(Parse(F4E2M1FN, "7").outcome, Outcome::kOutOfRange);
}

TEST(ParseTest, UnderflowIsSilent) {
  EXPECT_EQ(Bits(F32, "-1e-999"), 0x80000000);
  EXPECT_EQ(Bits(F8E4M3FNUZ, "-1e-9"), 0);
  EXPECT_EQ(Bits(F8E8M0FNU, "1e-999"), 0);
}

TEST(ParseTest, ValuesThatTheTypeLacksAreRefused) {
  EXPECT_EQ(Parse(F8E4M3FN, "inf").outcome, Outcome::kNoSuchValue);
  EXPECT_EQ(Parse(F4E2M1FN, "nan").outcome, Outcome::kNoSuchValue);
  EXPECT_EQ(Parse(S32, "nan").outcome, Outcome::kNoSuchValue);
  EXPECT_EQ(Parse(F8E8M0FNU, "0").outcome, Outcome::kOutOfRange);
  EXPECT_EQ(Parse(F16, "nan(0x400)").outcome, Outcome::kBadNanPayload);
  EXPECT_EQ(Parse(F64, "nan(0x10000000000000001)").outcome,
            Outcome::kBadNanPayload);
}

TEST(ParseTest, IntegersMustBeWholeAndInRange) {
  EXPECT_EQ(Bits(S8, "010"), 10);
  EXPECT_EQ(Bits(S32, "1.2500e+03"), 1250);
  EXPECT_EQ(Bits(U64, "0xffffffffffffffff"), UINT64_MAX);
  EXPECT_EQ(Parse(S32, "2.5").outcome, Outcome::kFraction);
  EXPECT_EQ(Parse(S4, "8").outcome, Outcome::kOutOfRange);
  EXPECT_EQ(Parse(U32, "-1").outcome, Outcome::kOutOfRange);
  EXPECT_EQ(Parse(U64, "18446744073709551616").outcome, Outcome::kOutOfRange);
  EXPECT_EQ(Parse(S64, "1e99999999999999999999").outcome, Outcome::kOutOfRange);
}

TEST(ParseTest, PredTakesWordsAndBits) {
  EXPECT_EQ(Bits(PRED, "True"), 1);
  EXPECT_EQ(Bits(PRED, "FALSE"), 0);
  EXPECT_EQ(Bits(PRED, "1"), 1);
  EXPECT_EQ(Parse(PRED, "2").outcome, Outcome::kOutOfRange);
}

TEST(ParseTest, ComplexTakesAPairOrARealNumber) {
  EXPECT_EQ(Bits(C64, "( 1,-2 )"), absl::bit_cast<uint64_t>(complex64(1, -2)));
  EXPECT_EQ(Bits(C64, "3"), absl::bit_cast<uint64_t>(complex64(3, 0)));
  EXPECT_EQ(Parse(C64, "(1, 1e50)").outcome, Outcome::kRoundedToInfinity);
}

TEST(DescribeTest, SaysWhatWouldHaveBeenRight) {
  EXPECT_EQ(DescribeParseOutcome(Outcome::kOutOfRange, S8, "128"),
            "\"128\" is outside the range of s8, -128 to 127");
  EXPECT_EQ(DescribeParseOutcome(Outcome::kRoundedToInfinity, F16, "1e5"),
            "\"1e5\" is outside the range of f16, -65504 to 65504");
  EXPECT_EQ(DescribeParseOutcome(Outcome::kNoSuchValue, F8E4M3FN, "inf"),
            "\"inf\" is not a value of f8e4m3fn, which has no infinity");
}

}  // namespace
}  // namespace xla::internal
