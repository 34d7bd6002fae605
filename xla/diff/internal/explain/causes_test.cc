// The wording of each cause, and cases where none must be named. The rates over
// random faults are tested in tests/study.

#include <algorithm>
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

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// A line for each cause.
std::string Causes(const Literal& expected, const Literal& actual,
                   const Tolerance& tolerance = {}) {
  const Report report = Compare(expected, actual, {tolerance}).value();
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
  EXPECT_THAT(Causes(values, values.Convert(F16).value()),
              AllOf(StartsWith("noise: "),
                    ::testing::EndsWith(
                        "\nrounded: actual is expected rounded to f16")));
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
}

Literal As(PrimitiveType type, const Literal& values) {
  return values.Convert(type).value();
}

TEST(CausesTest, PerChannelNamesTheDimensionAndTheForm) {
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) { return Noisy(i, j) + j / 64.0F; }),
      AllOf(StartsWith("per_channel: actual is expected plus an offset from "),
            HasSubstr(
                "to 0.984 that depends only on the index along dimension 1")));
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) { return Noisy(i, j) * (i + 1); }),
      HasSubstr("times a scale from 1 to 40 that depends only on the index "
                "along dimension 0"));
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) { return X(i, j) * (i + 2) + i; }),
      HasSubstr("times a scale from 2 to 41, plus an offset"));
}

TEST(CausesTest, AComplexFactorIsAScale) {
  Literal waves(ShapeUtil::MakeShape(C64, {64}));
  Literal turned = waves.Clone();
  for (int64_t j = 0; j < 64; ++j) {
    waves.Set<complex64>({j}, {X(0, j), X(1, j)});
    turned.Set<complex64>({j}, {X(1, j), -X(0, j)});
  }
  EXPECT_EQ(Causes(waves, turned), "scaled: actual is expected times (0, -1)");
}

TEST(CausesTest, PermutedFindsRowsNeighboursAndAnyOrder) {
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) { return Noisy(i * 7 % 40, j); }),
      StartsWith("permuted: actual has the indices of dimension 0 in another "
                 "order: it holds expected's 0, 7, 14,"));
  EXPECT_EQ(CausesOf([](int64_t i, int64_t j) {
              return X(i == 3 || i == 9 ? 12 - i : i, j);
            }),
            "permuted: actual is expected with indices 3 and 9 of dimension 0 "
            "exchanged");
  EXPECT_EQ(CausesOf([](int64_t i, int64_t j) { return X(i, j ^ 1); }),
            "permuted: actual is expected with the neighbours 2i and 2i + 1 "
            "exchanged along dimension 1");
  Literal sorted = Matrix(X);
  std::sort(sorted.data<float>().begin(), sorted.data<float>().end());
  EXPECT_EQ(
      Causes(Matrix(X), sorted),
      "permuted: actual has the same elements as expected, in another order");
}

TEST(CausesTest, CopiesOfARowAreNoShift) {
  const Literal rows = Normal({4, 50});
  const Literal first = rows.Slice({0, 0}, {1, 50}).Reshape({50}).value();
  EXPECT_EQ(
      Causes(rows, first.Broadcast(rows.shape(), {1}).value()),
      "repeated: actual has a copy of index 0 of dimension 0 at every index");
  EXPECT_THAT(CausesOf([](int64_t i, int64_t j) { return Noisy(i, j / 3); }),
              StartsWith("repeated: actual repeats some indices of dimension "
                         "1: it holds expected's 0, 0, 0, 1,"));
}

TEST(CausesTest, BlocksOfAVectorMayBePermutedOrRepeated) {
  const auto flat = [](absl::FunctionRef<float(int64_t, int64_t)> value) {
    return Matrix(value).Reshape({2560}).value();
  };
  EXPECT_THAT(Causes(flat(X), flat([](int64_t i, int64_t j) {
                       return Noisy(i * 7 % 40, j);
                     })),
              StartsWith("permuted: actual has the indices of the blocks of 64 "
                         "along dimension 0 in another order"));
  EXPECT_THAT(Causes(flat(X), flat([](int64_t i, int64_t j) {
                       return Noisy(i % 20, j);
                     })),
              StartsWith("repeated"));
  EXPECT_THAT(Causes(Matrix(X), flat([](int64_t i, int64_t j) {
                       return X(i, j) + X(0, j);
                     })),
              StartsWith("per_channel: in the shape of expected, "));
}

TEST(CausesTest, NibblesMayBeExchangedWithinBytes) {
  const Literal bytes = fixture::Random(ShapeUtil::MakeShape(U8, {64}), 1);
  Literal swapped = bytes.Clone();
  for (uint8_t& byte : swapped.data<uint8_t>()) byte = byte << 4 | byte >> 4;
  EXPECT_EQ(Causes(bytes, swapped),
            "permuted: actual is expected with the two nibbles of each byte "
            "exchanged");
}

TEST(CausesTest, APitchIsFoundInWritingAndInReading) {
  EXPECT_EQ(CausesOf([](int64_t i, int64_t j) {
              const int64_t at = 64 * i + j;
              return at % 72 < 64 ? X(at / 72, at % 72) : 0;
            }),
            "pitch: actual is expected with its rows written 72 elements apart "
            "but read 64 apart");
  EXPECT_THAT(CausesOf([](int64_t i, int64_t j) {
                const int64_t at = 60 * i + j;
                return X(at / 64, at % 64);
              }),
              HasSubstr("rows read 60 elements apart but written 64 apart"));
}

TEST(CausesTest, AShiftMayBeAlongSeveralDimensions) {
  EXPECT_EQ(CausesOf([](int64_t i, int64_t j) {
              return i < 39 && j > 1 ? X(i + 1, j - 2) : 5;
            }),
            "shifted: actual is expected shifted by -1 along dimension 0 and "
            "+2 along dimension 1");
}

TEST(CausesTest, ClampedIsFoundOnEitherSide) {
  const Literal rectified =
      Matrix([](int64_t i, int64_t j) { return std::max(X(i, j), 0.0F); });
  EXPECT_EQ(Causes(Matrix(X), rectified),
            "clamped: actual is expected clamped to at least 0");
  EXPECT_EQ(Causes(rectified, Matrix(X)),
            "clamped: expected is actual clamped to at least 0");
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) {
        return std::clamp(Noisy(i, j), -1.0F, 2.0F);
      }),
      StartsWith(
          "clamped: actual is expected clamped to the range from -1 to 2"));
}

TEST(CausesTest, IntegersWrapOrAreTruncated) {
  const Literal values =
      Matrix([](int64_t i, int64_t j) { return 70 * X(i, j); });
  const Literal nearest =
      As(S32,
         Matrix([](int64_t i, int64_t j) { return std::rint(70 * X(i, j)); }));
  EXPECT_EQ(Causes(nearest, As(S8, nearest)),
            "wrapped: actual is expected wrapped around to the range of s8");
  EXPECT_THAT(
      Causes(As(S8, As(F32, nearest)), As(S8, nearest)),
      HasSubstr(
          "wrapped around in s8 where the other saturates at -128 or 127"));
  EXPECT_THAT(Causes(nearest, As(S32, values)),
              StartsWith("rounded: actual is expected or one step from it, "
                         "always toward zero"));
  EXPECT_EQ(Causes(values, As(S32, values)),
            "rounded: actual is expected rounded toward zero to whole numbers");
}

TEST(CausesTest, FlushedSubnormalsAreNoNoise) {
  const auto tiny = [](int64_t i, int64_t j) {
    return X(i, j) / (j < 8 ? 1e4F : 1);
  };
  const Literal flushed =
      As(F16, Matrix([&](int64_t i, int64_t j) {
           return std::abs(tiny(i, j)) < 0x1p-14F ? 0 : tiny(i, j);
         }));
  EXPECT_THAT(Causes(Matrix(tiny), flushed, Tolerance().AllowNoise()),
              StartsWith("flushed: actual is expected with 0 for the subnormal "
                         "values of f16"));
}

TEST(CausesTest, ARegionMayBeABorderOrADiagonal) {
  EXPECT_THAT(
      CausesOf([](int64_t i, int64_t j) {
        return Noisy(i, j) +
               (i % 39 == 0 || j % 63 == 0 ? X(39 - i, 5) + X(7, j) : 0);
      }),
      HasSubstr("lie in the border (the first 1 and the last 1 of dimension 0; "
                "the first 1 and the last 1 of dimension 1)"));
  EXPECT_EQ(
      CausesOf([](int64_t i, int64_t j) { return j == i + 1 ? 0 : X(i, j); }),
      "region: all 40 mismatches lie in the diagonal j - i = 1 of dimensions 0 "
      "(i) and 1 (j)");
}

TEST(CausesTest, CausesCompose) {
  EXPECT_EQ(Causes(Matrix(X), Matrix([](int64_t i, int64_t j) {
                                return 4 * X(i, j);
                              }).Transpose({1, 0})),
            "transposed: actual is expected with dimensions 0 and 1 swapped\n"
            "scaled: besides, actual is expected times 4");
  EXPECT_EQ(
      CausesOf([](int64_t i, int64_t j) { return j < 60 ? 2 * X(i, j) : 0; }),
      "scaled: actual is expected times 2\n"
      "region: that holds but for 160 elements in [:, 60:64] (the last 4 "
      "indices of dimension 1), where actual is all 0");
  EXPECT_THAT(Causes(Matrix([](int64_t i, int64_t j) {
                       return i + j == 2 ? 0 : X(i, j);
                     }),
                     Matrix([](int64_t i, int64_t j) {
                       return i + j == 2 ? NAN : X(i, j) / 2;
                     })),
              AllOf(StartsWith("scaled: actual is expected times 0.5 "
                               "(1/2)\nnon_finite: actual has 3 NaNs"),
                    HasSubstr("read as fnuz")));
}

TEST(CausesTest, ShapesThatAReshapeWouldMatchAreStillAnalysed) {
  const Literal doubled =
      Matrix([](int64_t i, int64_t j) { return 2 * X(i, j); });
  for (const std::vector<int64_t>& extents :
       {std::vector<int64_t>{1, 40, 64}, {40, 8, 8}}) {
    EXPECT_EQ(Causes(Matrix(X), doubled.Reshape(extents).value()),
              "scaled: actual is expected times 2");
  }
}

TEST(CausesTest, UnrelatedIsNotSaidOfAFunctionOfTheValues) {
  EXPECT_THAT(Causes(Matrix(X), Normal({40, 64}, 2)),
              StartsWith("unrelated: "));
  EXPECT_EQ(CausesOf([](int64_t i, int64_t j) { return std::abs(X(i, j)); }),
            "");
}

TEST(CausesTest, NoiseBelowACausalMaskIsNoRegion) {
  const Literal probabilities = Matrix([](int64_t i, int64_t j) {
    return j > i ? 0 : std::exp(X(i, j)) / (i + 1);
  });
  EXPECT_THAT(Causes(probabilities, As(BF16, probabilities)),
              AllOf(StartsWith("noise: "), Not(HasSubstr("region"))));
}

TEST(CausesTest, ARegionSetsAsideNoErrorFarAboveTheTolerance) {
  const Literal tail =
      Matrix([](int64_t i, int64_t j) { return j < 60 ? Noisy(i, j) : 0; });
  EXPECT_THAT(Causes(Matrix(X), tail),
              StartsWith("region: apart from differences"));
  EXPECT_EQ(Causes(Matrix(X), tail, Tolerance().Rel(1e-8)), "");
  EXPECT_EQ(CausesOf([](int64_t i, int64_t j) {
              return j < 60 ? X(i, j) + X(39 - i, 63 - j) / 100 : 0;
            }),
            "");
}

TEST(CausesTest, InfinitiesBesideANanAreNotCalledNans) {
  const auto one = [](float imaginary) {
    return LiteralUtil::CreateR1<complex64>({{NAN, imaginary}});
  };
  EXPECT_THAT(Causes(one(INFINITY), one(-INFINITY)),
              AllOf(HasSubstr("1 infinity"), Not(HasSubstr("NaN"))));
  EXPECT_THAT(Causes(LiteralUtil::CreateR0<float>(NAN),
                     LiteralUtil::CreateR0<float>(-NAN), Tolerance().Bitwise()),
              HasSubstr("the NaNs differ in sign or payload"));
}

TEST(CausesTest, IntegersThatDoublesConfuseGetNoWrongCause) {
  Literal expected(ShapeUtil::MakeShape(S64, {100}));
  Literal actual = expected.Clone();
  for (int64_t i = 0; i < 100; ++i) {
    expected.Set<int64_t>({i}, (i + 1) << 55);
    actual.Set<int64_t>({99 - i}, (i + 1) << 55);
  }
  EXPECT_THAT(Causes(expected, actual), StartsWith("reversed"));
  actual.Set<int64_t>({7}, actual.Get<int64_t>({7}) + 1);
  EXPECT_EQ(Causes(expected, actual), "");
}

// A result in bf16 that is a few ULPs off, and then has `fault`.
bool PassesAsNoise(absl::FunctionRef<float(int64_t, int64_t, float)> fault,
                   PrimitiveType stored = BF16,
                   const Tolerance& tolerance = Tolerance().AllowNoise()) {
  const Literal actual =
      As(BF16, Matrix([&](int64_t i, int64_t j) {
           return fault(i, j, X(i, j) + X(39 - i, 63 - j) / 256);
         }));
  return Compare(Matrix(X), As(stored, actual),
                 {tolerance, "", /*find_causes=*/false})
      ->equal();
}

float NoFault(int64_t, int64_t, float x) { return x; }

TEST(NoiseTest, PassesOnlyIfAllowed) {
  EXPECT_TRUE(PassesAsNoise(NoFault));
  EXPECT_FALSE(PassesAsNoise(NoFault, BF16, {}));
  EXPECT_THAT(Compare(Matrix(X), Matrix(Noisy))->ToString(),
              ::testing::ContainsRegex("^[^\n]*only by rounding noise of f32"));
}

TEST(NoiseTest, HidesNoCauseNanOrOutlier) {
  EXPECT_FALSE(
      PassesAsNoise([](int64_t, int64_t, float x) { return x * 1.025F; }));
  EXPECT_FALSE(
      PassesAsNoise([](int64_t, int64_t, float x) { return x + 0.015F; }));
  EXPECT_FALSE(PassesAsNoise(
      [](int64_t, int64_t j, float x) { return x + X(0, j) / 50; }));
  EXPECT_FALSE(PassesAsNoise(
      [](int64_t i, int64_t j, float x) { return i + j == 0 ? NAN : x; }));
  EXPECT_FALSE(PassesAsNoise([](int64_t i, int64_t j, float x) {
    return i + j == 0 ? x + 0.25F : x;
  }));
}

TEST(NoiseTest, HidesNoSmallErrorsWithAPattern) {
  EXPECT_FALSE(PassesAsNoise(
      [](int64_t, int64_t, float x) { return std::trunc(30 * x) / 30; }));
  EXPECT_FALSE(PassesAsNoise(
      [](int64_t, int64_t, float x) { return std::abs(x) < 0.02F ? 0 : x; }));
  const auto near_one = [](uint64_t seed) {
    Literal weights = Normal({4096}, seed);
    for (float& weight : weights.data<float>()) weight = 1 + weight / 50;
    return weights;
  };
  EXPECT_THAT(
      Causes(near_one(1), As(BF16, near_one(2)), Tolerance().AllowNoise()),
      StartsWith("unrelated"));
}

TEST(NoiseTest, FollowsTheLargerValuesWhereMostAreTiny) {
  const auto gelu = [](float u) { return u / (1 + std::exp(-1.7F * u)); };
  const Literal expected =
      Matrix([&](int64_t i, int64_t j) { return gelu(4 * X(i, j)); });
  const Literal actual = Matrix([&](int64_t i, int64_t j) {
    return gelu(4 * X(i, j) + X(39 - i, 63 - j) / 80);
  });
  EXPECT_THAT(Causes(expected, As(BF16, actual)), StartsWith("noise"));
}

TEST(NoiseTest, AnAddedMaskHidesNoScale) {
  const auto scores = [](float scale) {
    return Matrix([=](int64_t i, int64_t j) {
      return scale * X(i, j) + (j > i || j < i - 8 ? -1e4F : 0);
    });
  };
  EXPECT_THAT(
      Causes(scores(1), As(BF16, scores(4)), Tolerance().AllowNoise()),
      StartsWith(
          "scaled: actual is expected times 4, but for the values of a mask"));
}

TEST(NoiseTest, TheTypeOfTheWorkMustBeToldIfTheArraysAreFiner) {
  EXPECT_FALSE(PassesAsNoise(NoFault, F32));
  EXPECT_TRUE(
      PassesAsNoise(NoFault, F32, Tolerance().AllowNoise().ComputedIn(BF16)));
  EXPECT_FALSE(
      PassesAsNoise(NoFault, F32, Tolerance().AllowNoise().ComputedIn(F32)));
}

TEST(NoiseTest, NeitherAMaskNorLargeRowsHideAFaultInSmallValues) {
  const auto passes = [](absl::FunctionRef<float(int64_t, int64_t)> value) {
    Literal actual = As(BF16, Matrix(value));
    actual.Set<bfloat16>({38, 3}, bfloat16(-3 * value(38, 3)));
    return Compare(Matrix(value), actual, {Tolerance().AllowNoise()})->equal();
  };
  EXPECT_FALSE(
      passes([](int64_t i, int64_t j) { return j > 8 ? -1e9F : X(i, j); }));
  EXPECT_FALSE(passes(
      [](int64_t i, int64_t j) { return X(i, j) * (i < 38 ? 1e4F : 1); }));
}

TEST(NoiseTest, IntegersHaveNone) {
  const Literal counts =
      As(S32, Matrix([](int64_t i, int64_t j) { return 1e8F * X(i, j); }));
  Literal off = counts.Clone();
  ++off.data<int32_t>()[5];
  EXPECT_FALSE(Compare(counts, off, {Tolerance().AllowNoise()})->equal());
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
