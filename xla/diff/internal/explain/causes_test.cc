// The wording of each cause, and cases where none must be named. The rates over
// random faults are tested in tests/study.

#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "xla/diff/diff.h"
#include "xla/kernels/test_support.h"
#include "xla/literal_util.h"
#include "xla/testing/random.h"

namespace xla::diff {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// A line for each cause.
std::string Causes(const Literal& expected, const Literal& actual) {
  const Report report = Compare(expected, actual).value();
  EXPECT_FALSE(report.equal());
  std::string text;
  for (const Cause& cause : report.entries.at(0).causes) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", CauseKindName(cause.kind),
                    ": ", cause.text);
  }
  return text;
}

Literal Normal(absl::Span<const int64_t> dimensions, uint64_t seed = 1) {
  return fixture::RandomNormal(ShapeUtil::MakeShape(F32, dimensions), seed);
}

Literal Matrix(absl::FunctionRef<float(int64_t, int64_t)> value_at) {
  Literal matrix(ShapeUtil::MakeShape(F32, {40, 64}));
  CHECK_OK(matrix.Populate<float>([&](absl::Span<const int64_t> index) {
    return value_at(index[0], index[1]);
  }));
  return matrix;
}

float X(int64_t i, int64_t j) {
  static const Literal* const values = new Literal(Normal({40, 64}));
  return values->Get<float>({i, j});
}

float Noisy(int64_t i, int64_t j) {
  return X(i, j) * (1 + 1e-6F * X(39 - i, 63 - j));
}

std::string CausesOf(absl::FunctionRef<float(int64_t, int64_t)> actual) {
  return Causes(Matrix(X), Matrix(actual));
}

Literal Through(PrimitiveType type, const Literal& values) {
  return values.Convert(type)->Convert(F32).value();
}

TEST(CausesTest, TransposedIsFoundInTheSmallestExample) {
  const Literal matrix = LiteralUtil::CreateR2<int32_t>({{1, 2}, {3, 4}});
  EXPECT_EQ(Causes(matrix, matrix.Transpose({1, 0})),
            "transposed: actual is expected with dimensions 0 and 1 swapped");
}

TEST(CausesTest, TransposedIsFoundWhenTheShapesDiffer) {
  EXPECT_EQ(Causes(Normal({3, 1, 4, 5}),
                   Normal({3, 1, 4, 5}).Transpose({0, 3, 1, 2})),
            "transposed: actual is expected transposed by (0, 3, 1, 2)");
  EXPECT_THAT(Causes(Normal({1, 5}), Normal({5, 1})),
              HasSubstr("0 and 1 swapped"));
}

TEST(CausesTest, AWrongLayoutIsFoundInBothDirections) {
  const Literal values = Normal({6, 10});
  EXPECT_THAT(
      Causes(values, values.Transpose({1, 0}).Reshape({6, 10}).value()),
      HasSubstr(
          "stored in the layout {0,1} (column-major) but read as row-major"));
  EXPECT_THAT(Causes(values, values.Reshape({10, 6})->Transpose({1, 0})),
              HasSubstr("stored row-major but read in the layout {0,1}"));
}

TEST(CausesTest, AReshapeIsNoTransposition) {
  EXPECT_EQ(Causes(Normal({6, 10}), Normal({10, 6})), "");
  EXPECT_THAT(Compare(Normal({6, 10}), Normal({10, 6}))->ToString(),
              HasSubstr("as after a reshape"));
}

TEST(CausesTest, ReversedStatesTheNoiseOnTop) {
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) { return Noisy(39 - i, 63 - j); }),
      StartsWith("reversed: actual is expected reversed along dimensions 0 and "
                 "1, up to differences of "));
}

TEST(CausesTest, ShiftedSaysWhatFillsTheGap) {
  EXPECT_EQ(
      CausesOf([](int64_t i, int64_t j) { return j < 2 ? 0 : X(i, j - 2); }),
      "shifted: actual is expected shifted by +2 along dimension 1 (actual[i] "
      "= expected[i - 2]); the first 2 indices hold 0");
  EXPECT_THAT(CausesOf([](int64_t i, int64_t j) { return X((i + 3) % 40, j); }),
              HasSubstr("by -3 along dimension 0 (actual[i] = expected[i + "
                        "3]), wrapping around"));
  EXPECT_THAT(CausesOf([](int64_t i, int64_t j) {
                return X((i + (j + 1) / 64) % 40, (j + 1) % 64);
              }),
              HasSubstr("by -1 in row-major order"));
}

TEST(CausesTest, ScaledAndOffsetGiveRoundNumbers) {
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) { return Noisy(i, j) / 8; }),
      StartsWith("scaled: actual is expected times 0.125 (1/8), up to"));
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) { return Noisy(i, j) - 0.001F; }),
      StartsWith("offset: actual is expected minus 0.001, up to"));
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) { return 2 * X(i, j) + 0.01F; }),
      StartsWith("scaled: actual is expected times 2 plus 0.01, up to"));
}

TEST(CausesTest, ARampPlusOneIsNotCalledShifted) {
  EXPECT_EQ(Causes(Matrix([](int64_t i, int64_t j) { return 64 * i + j; }),
                   Matrix([](int64_t i, int64_t j) { return 64 * i + j + 1; })),
            "offset: actual is expected plus 1");
}

TEST(CausesTest, RoundedNamesTheTypeAndTheSide) {
  const Literal values = Matrix(X);
  EXPECT_EQ(Causes(values, Through(BF16, values)),
            "rounded: actual is expected rounded to bf16");
  EXPECT_EQ(Causes(values, values.Convert(F16).value()),
            "rounded: actual is expected rounded to f16");
  EXPECT_EQ(Causes(Through(BF16, values), values),
            "rounded: expected is actual rounded to bf16");
  EXPECT_THAT(Causes(values, Through(F8E4M3FN, values)),
              HasSubstr("rounded to f8e4m3fn"));
  EXPECT_EQ(CausesOf([](int64_t i, int64_t j) {
              return absl::bit_cast<float>(absl::bit_cast<uint32_t>(X(i, j)) &
                                           0xffff0000);
            }),
            "rounded: actual is expected rounded toward zero to bf16");
}

TEST(CausesTest, OverflowInANarrowTypeIsPartOfRounding) {
  const Literal large =
      Matrix([](int64_t i, int64_t j) { return 3e4F * X(i, j); });
  EXPECT_THAT(Causes(large, Through(F16, large)),
              StartsWith("rounded: actual is expected rounded to f16, in which "
                         "some values overflow\nnon_finite"));
}

TEST(CausesTest, RegionGivesItsPlaceAndItsFill) {
  EXPECT_EQ(
      CausesOf([](int64_t i, int64_t j) { return j >= 60 ? 0 : X(i, j); }),
      "region: all 160 mismatches lie in [:, 60:64] (the last 4 indices of "
      "dimension 1), where actual is all 0");
  EXPECT_THAT(CausesOf([](int64_t i, int64_t j) {
                return i % 4 == 1 ? -X(i, j) : Noisy(i, j);
              }),
              HasSubstr("[1:38:4, :] (1 in every 4 indices of dimension 0), "
                        "where actual is expected times -1"));
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) { return j % 16 >= 12 ? 7 : X(i, j); }),
      HasSubstr("4 in every 16 indices"));
  EXPECT_EQ(CausesOf([](int64_t, int64_t) { return 0; }),
            "region: the whole of actual is 0");
}

TEST(CausesTest, ByteSwappedIsFoundInIntegers) {
  EXPECT_THAT(Causes(LiteralUtil::CreateR1<uint16_t>({1, 2, 3, 4}),
                     LiteralUtil::CreateR1<uint16_t>({256, 512, 768, 1024})),
              StartsWith("byte_swapped: actual is expected with the 2 bytes of "
                         "each number in reverse order"));
}

TEST(CausesTest, NonFiniteIsNamedOnlyIfAllElseMatches) {
  EXPECT_EQ(CausesOf([](int64_t i, int64_t j) {
              return i == 3 && j == 5 ? NAN : X(i, j);
            }),
            "non_finite: actual has 1 NaN that expected lacks, at (3, 5); all "
            "else matches");
  EXPECT_EQ(CausesOf([](int64_t i, int64_t j) {
              return i == 3 && j == 5 ? NAN : X(i, j) * X(i, j);
            }),
            "");
}

TEST(CausesTest, OneElementAgainstAnExplanationRefutesIt) {
  const Literal expected = Normal({600, 600});
  Literal actual = expected.Transpose({1, 0});
  actual.Set<float>({317, 211}, 9);
  EXPECT_EQ(Causes(expected, actual), "");
}

TEST(CausesTest, CoincidencesGetNoCause) {
  const auto one_hot = [](int64_t at) {
    return Matrix([at](int64_t i, int64_t j) { return i == 0 && j == at; });
  };
  EXPECT_EQ(Causes(one_hot(3), one_hot(17)), "");
  EXPECT_EQ(
      Causes(LiteralUtil::CreateR0<float>(2), LiteralUtil::CreateR0<float>(4)),
      "");
  EXPECT_EQ(Causes(Matrix([](int64_t, int64_t) { return 1; }),
                   Matrix([](int64_t, int64_t) { return 2; })),
            "");
  EXPECT_EQ(CausesOf(Noisy), "");
}

XLA_TEST_ON_EACH_INSTRUCTION_SET(VectorizedDiffTest);

// Between them, these faults reach every loop that is vectorised.
TEST_P(VectorizedDiffTest, ReportsAreThoseOfTheScalarLoops) {
  const Literal expected = Matrix(X);
  for (const Literal& actual : {
           Matrix(Noisy),
           Through(BF16, Matrix(Noisy)),
           Matrix([](int64_t i, int64_t j) { return 3 * Noisy(i, j) + 1; }),
           Matrix([](int64_t i, int64_t j) { return Noisy(i, 63 - j); }),
           Matrix(
               [](int64_t i, int64_t j) { return j < 50 ? Noisy(i, j) : 0; }),
           Matrix([](int64_t i, int64_t j) { return i == j ? NAN : X(i, j); }),
       }) {
    internal::SetActiveLoopsForTest(internal::kPlainLoops);
    const std::string scalar = Compare(expected, actual).value().ToJson();
    internal::SetActiveLoopsForTest(*GetParam());
    EXPECT_EQ(Compare(expected, actual).value().ToJson(), scalar);
  }
}

}  // namespace
}  // namespace xla::diff
