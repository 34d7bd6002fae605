// The batches and CellScanner's plain lines must read whatever they take as
// ParseCellLine does. A space before a line leaves it to that function.

#include <array>
#include <cmath>
#include <cstring>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "xla/kernels/test_support.h"
#include "xla/text/text_batch.h"
#include "xla/text_literal_reader.h"

namespace xla::internal {
namespace {

XLA_TEST_ON_EACH_INSTRUCTION_SET(TextFastPathTest);

// The last bytes of a file are never read by a fast path.
const std::string kPadding(300, '\n');

// The bytes of the elements, or else the error.
std::string Outcome(const std::string& text) {
  TextReadOptions options;
  options.strict = true;
  options.fill = "1";
  const absl::StatusOr<Literal> literal =
      TextLiteralReader::ReadString(text, options, "x");
  if (!literal.ok()) return std::string(literal.status().message());
  return {static_cast<const char*>(literal->untyped_data()),
          static_cast<size_t>(literal->size_bytes())};
}

void ExpectAgreement(const std::string& text) {
  const std::string indented = absl::StrReplaceAll(text, {{"\n", "\n "}});
  EXPECT_EQ(Outcome(text + kPadding), Outcome(indented + kPadding))
      << text.substr(0, 200);
}

std::string Vector(absl::string_view type,
                   const std::vector<std::string>& values) {
  std::string text = absl::StrCat(type, "[", values.size(), "]\n");
  for (size_t i = 0; i < values.size(); ++i) {
    absl::StrAppend(&text, "(", i, "): ", values[i], "\n");
  }
  return text;
}

TEST_P(TextFastPathTest, EveryTypeJudgesOddValuesAlike) {
  for (const ElementType& type : kArrayElementTypes) {
    for (const char* value : {"0",
                              "-0",
                              "-0.0",
                              "1",
                              "-1",
                              "007",
                              "7.",
                              "7.0",
                              "7.5",
                              ".5",
                              "-.5",
                              "-",
                              "+1",
                              "--1",
                              "1-",
                              "1.2.3",
                              "1..",
                              "1,5",
                              "127",
                              "128",
                              "-128",
                              "-129",
                              "255",
                              "256",
                              "449",
                              "465",
                              "65504",
                              "65519.9",
                              "65520",
                              "2147483648",
                              "4294967295",
                              "999999999999999",
                              "9999999999999999",
                              "0.0000000000001",
                              "1e+00",
                              "1.5e+01",
                              "1.25E+01",
                              "1e+06",
                              "1e-22",
                              "1e-23",
                              "-1e-39",
                              "0e-30",
                              "1e+23",
                              "3.5e+38",
                              "-inf",
                              "(1, -2.5)",
                              "(nan, 1e-30)",
                              "(1, 1e+39)",
                              "(1 2)",
                              "1.5e-07",
                              "1e-",
                              "1e-1",
                              "1e-001",
                              "1e-01x",
                              "0x10",
                              "1 2",
                              "1 # 2",
                              "nan",
                              ""}) {
      ExpectAgreement(Vector(type.name, {"1", value, "1"}));
    }
  }
}

// Cut to 15 characters, a tie often reads as a double that is the tie again,
// though the text lies to one side of it.
TEST_P(TextFastPathTest, NumbersNearTiesRoundOnce) {
  std::mt19937 random(1);
  for (const PrimitiveType type : {F16, BF16, F32, F64}) {
    const int bits = std::min(ElementTypeOf(type).format.mantissa_bits, 23) + 1;
    std::vector<std::string> values(4000);
    for (std::string& value : values) {
      const uint32_t odd = 1U << bits | random() % (1U << bits) | 1;
      const int range = type == F16 || random() % 2 == 0 ? 10 : 126;
      const double tie = std::ldexp(
          odd, static_cast<int>(random() % (2 * range)) - range - bits);
      value = random() % 2 == 0 ? absl::StrFormat("%.13e", tie)
                                : absl::StrFormat("%.12e", -tie);
    }
    ExpectAgreement(Vector(ElementTypeOf(type).name, values));
  }
}

TEST_P(TextFastPathTest, SingleValuesParseAsWithTheScalarParser) {
  const std::string alphabet = "00112345678999..--+eEx ";
  std::mt19937 random(5);
  const auto number = [&](int trial) {
    const uint32_t odd = 1U << 24 | random() % (1U << 24) | 1;
    const int exponent = static_cast<int>(random() % 300) - 180;
    // Near a tie of f32 or, with fewer bits, of a narrower type.
    if (trial % 3 == 0) {
      return absl::StrFormat("%.13e",
                             std::ldexp(odd >> random() % 24, exponent));
    }
    std::string text(1 + random() % 18, ' ');
    for (char& c : text)
      c = alphabet[random() % (trial % 3 == 1 ? 17 : alphabet.size())];
    return text;
  };
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text = number(trial);
    if (trial % 4 == 0)
      text = absl::StrCat("(", text, ", ", number(trial), ")");
    text.append(random() % 64, '\n');
    const std::vector<char> bytes(text.begin(), text.end());  // With no slack.
    const char* end = bytes.data() + bytes.size();
    for (const PrimitiveType type :
         {F32, BF16, F16, F8E4M3FNUZ, F4E2M1FN, C64}) {
      uint64_t vector = 0;
      uint64_t scalar = 0;
      const ParseResult actual =
          GetParam()->parser_for(type)(bytes.data(), end, &vector);
      const ParseResult expected = ParserFor(type)(bytes.data(), end, &scalar);
      ASSERT_TRUE(actual.end == expected.end &&
                  actual.outcome == expected.outcome &&
                  (vector == scalar ||
                   actual.outcome > ParseOutcome::kRoundedToInfinity))
          << ElementTypeOf(type).name << " " << text;
    }
  }
}

TEST_P(TextFastPathTest, DamageAnywhereInALineIsJudgedAlike) {
  // The first index is compared with the one above it. The second is too long.
  for (const std::string head :
       {"1, 0, ", "1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, "}) {
    const std::string shape =
        absl::StrReplaceAll(head, {{"1", "2"}, {"0", "1"}});
    const std::string above =
        absl::StrCat("f32[", shape, "12]\n(", head, "10): 1\n");
    const std::string line = absl::StrCat("(", head, "11): -2.5e-01\n");
    for (size_t i = 0; i < line.size(); ++i) {
      for (const char* text : {"", " ", "0", "2", ",", ".", ")", ":", "-", "x",
                               "#", "\r", "\xb0"}) {
        ExpectAgreement(above + std::string(line).replace(i, 1, text));
      }
    }
  }
}

TEST_P(TextFastPathTest, CountingUpStopsAtNineAndAtTheEndOfARow) {
  ExpectAgreement("s8[2,2]\n(0, 0): 1\n(0, 1): 1\n(0, 2): 1\n");
  ExpectAgreement("s8[20]\n(8): 1\n(9): 2\n(:): 3\n");
  ExpectAgreement("s8[20]\n(00000008): 1\n(00000009): 2\n(000000010): 3\n");
}

TEST_P(TextFastPathTest, EveryLayoutAndLineEndReadsAlike) {
  for (const char* header : {"s16[3,5,23]\n", "f64[3,5,23]{0,2,1}\n"}) {
    for (const char* end : {"\n", "\r\n", "\n\n", "\r\r\n"}) {
      std::string text = header;
      for (int i = 0; i < 3 * 5 * 23; ++i) {
        absl::StrAppend(&text, "(", i / 115, ",", i / 23 % 5, ",", i % 23,
                        "):", i, end);
      }
      ExpectAgreement(text);
    }
  }
}

// Guards the tests above, which would also pass if batches took nothing.
TEST_P(TextFastPathTest, BatchTakesOrdinaryLinesUpToItsLimit) {
  const ElementType& type = ElementTypeOf(S8);
  if (GetParam() == &kPlainLoops) GTEST_SKIP() << "it takes no batches";
  const std::string taken = "(0, 1): 5\n(0, 2): -6\r\n(1,0):7.0\n";
  const std::string text = taken + "(1,1):8\n" + kPadding;
  CellBatch batch;
  const char* limit = text.data() + taken.size();
  EXPECT_EQ(ReadCellBatch(type, {{2, 3}, {3, 1}, text.data(), limit}, batch),
            limit);
  ASSERT_EQ(batch.count, 3);
  EXPECT_EQ(absl::MakeSpan(batch.offsets).first(3),
            absl::Span<const int64_t>({1, 2, 3}));
  EXPECT_EQ(std::string(batch.values.data(), 3), "\x05\xfa\x07");
}

TEST_P(TextFastPathTest, BatchGoesOnPastValuesThatItLeavesToTheScalarParser) {
  if (GetParam() == &kPlainLoops) GTEST_SKIP() << "it takes no batches";
  const std::string taken =
      "(0): -inf\n(1): 1.5e-30\n(2): 0.30000000000000004\n(3): 1\n";
  const std::string text = taken + "(4): 1e+39\n(5): 1\n" + kPadding;
  CellBatch batch;
  EXPECT_EQ(ReadCellBatch(ElementTypeOf(F32),
                          {{6}, {1}, text.data(), text.data() + 80}, batch),
            text.data() + taken.size());
  ASSERT_EQ(batch.count, 4);
  std::array<float, 4> values;
  std::memcpy(&values, batch.values.data(), sizeof(values));
  EXPECT_EQ(values, (std::array<float, 4>{-INFINITY, 1.5e-30F, 0.3F, 1}));
}

}  // namespace
}  // namespace xla::internal
