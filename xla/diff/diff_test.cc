#include "xla/diff/diff.h"

#include <cmath>
#include <limits>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "nlohmann/json.hpp"
#include "tests/support/support.h"
#include "xla/diff/internal/measure/rule.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/literal_util.h"
#include "xla/testing/random.h"
#include "xla/thread_limit.h"

namespace xla::diff {
namespace {

using test::FailsWith;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <typename T = double>
Literal Vector(const std::vector<T>& values) {
  return LiteralUtil::CreateR1<T>(values);
}

Literal As(PrimitiveType type, const std::vector<double>& values) {
  return Vector(values).Convert(type).value();
}

Literal Normal(absl::string_view shape, uint64_t seed = 1) {
  return fixture::RandomNormal(ParseShape(shape).value(), seed);
}

Report ReportOf(const Literal& expected, const Literal& actual,
                const Tolerance& tolerance = {}) {
  return Compare(expected, actual, {tolerance}).value();
}

EntryReport EntryOf(const Literal& expected, const Literal& actual,
                    const Tolerance& tolerance = {}) {
  return ReportOf(expected, actual, tolerance).entries.at(0);
}

bool Passes(const Literal& expected, const Literal& actual,
            const Tolerance& tolerance = {}) {
  return ReportOf(expected, actual, tolerance).equal();
}

TEST(ToleranceTest, ExactMatchesNansAndZerosButBitwiseDoesNot) {
  EXPECT_TRUE(
      Passes(Vector({NAN, 0.0, kInfinity}), Vector({-NAN, -0.0, kInfinity})));
  EXPECT_EQ(EntryOf(Vector({NAN, 0.0, NAN}), Vector({-NAN, -0.0, NAN}),
                    Tolerance().Bitwise())
                .mismatches,
            2);
  EXPECT_FALSE(Passes(As(F32, {1}), As(F64, {1}), Tolerance().Bitwise()));
}

TEST(ToleranceTest, AbsAndRelAreAlternativesButAtolAndRtolAdd) {
  EXPECT_FALSE(
      Passes(Vector({4.0}), Vector({5.5}), Tolerance().Abs(1).Rel(0.25)));
  EXPECT_TRUE(
      Passes(Vector({4.0}), Vector({6.0}), Tolerance().Atol(1).Rtol(0.25)));
  EXPECT_TRUE(Passes(Vector({0.0, 100.0}), Vector({1.0, 125.0}),
                     Tolerance().Abs(1).Rel(0.25)));
  EXPECT_FALSE(Passes(Vector({3.0}), Vector({4.0}), Tolerance().Rel(0.25)));
}

TEST(ToleranceTest, NoBoundForgivesAnInfinity) {
  const Tolerance loose =
      Tolerance().Abs(1e308).Rel(1e308).Ulps(INT64_MAX).Outliers(1);
  EXPECT_FALSE(Passes(Vector({1e308}), Vector({kInfinity}), loose));
  EXPECT_FALSE(Passes(Vector({kInfinity}), Vector({-kInfinity}), loose));
  EXPECT_FALSE(Passes(Vector({1.0}), Vector<double>({NAN}), loose));
}

TEST(ToleranceTest, UlpsCountInTheCoarserType) {
  EXPECT_TRUE(Passes(As(F32, {1.001}), As(BF16, {1}), Tolerance().Ulps(0)));
  EXPECT_EQ(
      EntryOf(As(F32, {1.001}), As(BF16, {1 + 3 / 128.0})).max_errors->ulps, 3);
  EXPECT_EQ(EntryOf(As(F16, {0x1p-24}), As(F16, {-0x1p-23})).max_errors->ulps,
            3);
  EXPECT_EQ(EntryOf(Vector({1.0}), Vector({1 - 0x1p-52})).max_errors->ulps, 2);
  EXPECT_FALSE(Passes(As(F32, {1e6}), As(F16, {65504}), Tolerance().Ulps(100)));
}

TEST(ToleranceTest, OutliersAreAllowedAndStillReported) {
  std::vector<double> values(100, 1);
  const Literal expected = Vector(values);
  std::fill_n(values.begin(), 29, 2);
  const Report report =
      ReportOf(expected, Vector(values), Tolerance().Outliers(0.29));
  EXPECT_TRUE(report.equal());
  EXPECT_THAT(report.ToString(),
              HasSubstr("29 of 100 elements differ (29%), allowed"));
  EXPECT_FALSE(Passes(expected, Vector(values), Tolerance().Outliers(0.28)));
}

TEST(ToleranceTest, ByTypeFollowsTheCoarserType) {
  const Tolerance usual = Tolerance().ByType();
  EXPECT_TRUE(Passes(As(F32, {1.01}), As(BF16, {1}), usual));
  EXPECT_FALSE(Passes(As(F32, {1.01}), As(F16, {1}), usual));
  EXPECT_TRUE(Passes(As(F32, {1.00001}), As(F32, {1}), usual));
  EXPECT_FALSE(Passes(As(S32, {1000001}), As(S32, {1000000}), usual));
  EXPECT_THAT(usual.Rtol(1).Validate(), FailsWith(HasSubstr("by type")));
}

TEST(ToleranceTest, InvalidBoundsAreRefused) {
  EXPECT_THAT(Tolerance().Rel(-1).Validate(),
              FailsWith(HasSubstr("rel is -1")));
  EXPECT_THAT(Tolerance().Abs(NAN).Validate(),
              FailsWith(HasSubstr("abs is nan")));
  EXPECT_THAT(Tolerance().Outliers(5).Validate(),
              FailsWith(HasSubstr("from 0 to 1")));
  EXPECT_THAT(Tolerance().Bitwise().Ulps(1).Validate(),
              FailsWith(HasSubstr("bitwise")));
}

TEST(ToleranceTest, ComplexNumbersFollowXlaOrNumPy) {
  const Literal zero = Vector<complex64>({{0, 0}});
  const Literal off = Vector<complex64>({{3, 4}});
  EXPECT_TRUE(Passes(zero, off, Tolerance().Abs(4)));
  EXPECT_FALSE(Passes(zero, off, Tolerance().Atol(4.9)));
  EXPECT_TRUE(Passes(zero, off, Tolerance().Atol(5)));
  EXPECT_TRUE(Passes(Vector<complex64>({{2, 0}}), Vector<int64_t>({2})));
}

TEST(ToleranceTest, AModulusThatOverflowsForgivesNoMoreThanItsShare) {
  const Literal huge = Vector<complex128>({{1.7e308, 1.7e308}});
  const Tolerance tenth = Tolerance().Rtol(0.1);
  EXPECT_FALSE(Passes(huge, Vector<complex128>({{0, 0}}), tenth));
  EXPECT_FALSE(Passes(huge, Vector<complex128>({{1.7e308, 1.4e308}}), tenth));
  EXPECT_TRUE(Passes(huge, Vector<complex128>({{1.7e308, 1.5e308}}), tenth));
}

TEST(CompareTest, IntegersNeitherWrapNorRound) {
  EXPECT_EQ(
      EntryOf(Vector<uint8_t>({255}), Vector<uint8_t>({0})).max_errors->abs,
      255);
  EXPECT_EQ(
      EntryOf(Vector<int64_t>({INT64_MAX}), Vector<int64_t>({INT64_MAX - 1}))
          .max_errors->abs,
      1);
  EXPECT_EQ(EntryOf(Vector<uint64_t>({1}), Vector<uint64_t>({UINT64_MAX}))
                .max_errors->ulps,
            UINT64_MAX - 1);
  EXPECT_FALSE(Passes(Vector<int64_t>({-1}), Vector<uint64_t>({UINT64_MAX})));
  EXPECT_FALSE(
      Passes(Vector<int64_t>({(int64_t{1} << 53) + 1}), Vector({0x1p53})));
  EXPECT_TRUE(Passes(Vector<uint64_t>({uint64_t{1} << 63}), Vector({0x1p63})));
}

TEST(CompareTest, TheKernelPassesNothingThatTheRuleFails) {
  const Tolerance tolerances[] = {{},
                                  Tolerance().Abs(0.01),
                                  Tolerance().Rel(0.01),
                                  Tolerance().Atol(0.005).Rtol(0.005),
                                  Tolerance().Ulps(2),
                                  Tolerance().Ulps(40000),
                                  Tolerance().Abs(0.004).Atol(0.01)};
  const Literal values = Normal("f64[300]");
  const Literal errors = Normal("f64[300]", 2);
  for (const auto& [from, to] : {std::pair(F32, F32),
                                 {F32, BF16},
                                 {F16, F16},
                                 {C64, C64},
                                 {S32, F32},
                                 {F8E4M3FN, F64}}) {
    for (const Tolerance& tolerance : tolerances) {
      const internal::diffing::Rule rule(from, to, tolerance);
      for (int64_t i = 0; i < 300; ++i) {
        const double value = values.Get<double>({i});
        const Literal expected = As(from, {value});
        const Literal actual = As(to, {value + errors.Get<double>({i}) / 100});
        const internal::diffing::ArrayPair pair = {internal::ViewOf(expected),
                                                   internal::ViewOf(actual)};
        internal::diffing::Verdicts verdicts;
        rule.Judge({0, 1, pair.expected.data, pair.actual.data}, verdicts);
        ASSERT_EQ(rule.AllMatch(pair), verdicts[0].matches)
            << expected << actual << tolerance.ToString();
      }
    }
  }
}

TEST(CompareTest, EveryTypeEqualsItselfInAnyLayout) {
  for (const internal::ElementType& type : internal::kArrayElementTypes) {
    const Shape shape = ShapeUtil::MakeShape(type.type, {5, 6, 7});
    const Literal values = fixture::Random(shape, 1);
    EXPECT_TRUE(
        Passes(values, values.Relayout(LayoutUtil::MakeLayout({0, 2, 1}))))
        << type.name;
    EXPECT_FALSE(Passes(values, fixture::Random(shape, 2))) << type.name;
  }
}

TEST(CompareTest, EmptyArraysAreEqualIfTheirDimensionsAre) {
  EXPECT_TRUE(Passes(Normal("f32[0,3]"), Normal("s8[0,3]")));
  EXPECT_EQ(EntryOf(Normal("f32[0,3]"), Normal("f32[3,0]")).outcome,
            Outcome::kShapesDiffer);
}

TEST(CompareTest, DynamicArraysCountUpToTheirSizes) {
  Literal dynamic = Vector({1.0, 2.0, 9.0});
  dynamic.SetDynamicSize(0, 2);
  EXPECT_TRUE(Passes(Vector({1.0, 2.0}), dynamic));
  EXPECT_THAT(ReportOf(Vector({1.0, 2.0, 9.0}), dynamic).ToString(),
              HasSubstr("f64[3] vs f64[2]: the shapes differ"));
}

TEST(CompareTest, TuplesAreComparedMemberByMember) {
  const Report report =
      ReportOf(Normal("(f32[2], (s32[], f32[3]), (f32[]), token[])"),
               Normal("(f32[2], (s32[], f32[4]), f32[], token[])"));
  const auto is = [](const char* name, Outcome outcome) {
    return AllOf(Field(&EntryReport::name, name),
                 Field(&EntryReport::outcome, outcome));
  };
  EXPECT_THAT(report.entries, ElementsAre(is("{0}", Outcome::kEqual),
                                          is("{1,0}", Outcome::kEqual),
                                          is("{1,1}", Outcome::kShapesDiffer),
                                          is("{2}", Outcome::kShapesDiffer),
                                          is("{3}", Outcome::kEqual)));
}

TEST(CompareTest, UnknownValuesAreAnError) {
  const Literal unknown = Literal::CreateFromShapeWithUnknownLeafArrays(
      ParseShape("f64[1]").value());
  EXPECT_THAT(Compare(Vector({1.0}), unknown),
              FailsWith(HasSubstr("actual array are not known")));
  const Literal hollow(unknown.shape(), /*allocate_arrays=*/false);
  EXPECT_THAT(Compare(hollow, Vector({1.0})),
              FailsWith(HasSubstr("expected array are not known")));
}

TEST(CompareTest, TheReportDependsOnNeitherThreadsNorLayout) {
  const Literal expected = Normal("bf16[700,900]");
  const Literal actual = Normal("bf16[700,900]", 2);
  const std::string text = ReportOf(expected, actual).ToString();
  const ScopedThreadLimit one_thread(1);
  EXPECT_EQ(ReportOf(expected, Normal("bf16[700,900]{0,1}", 2)).ToString(),
            text);
}

TEST(ReportTest, ShowsCountsWorstElementsHistogramAndPlaces) {
  const Literal expected = LiteralUtil::CreateR2<float>({{1, 2, 3}, {4, 5, 6}});
  const Literal actual =
      LiteralUtil::CreateR2<float>({{1, 2.5, NAN}, {4, 5, 26}});
  EXPECT_EQ(ReportOf(expected, actual).ToString(),
            R"(f32[2,3]: 3 of 6 elements differ (50%); tolerance: exact

Mismatches with a NaN or an infinity: 1
Largest errors: abs 20, rel 3.33, ulps 17825792
Whole array: relative L2 error 2.21, cosine 0.833, SNR -6.89 dB
Worst elements:
  index   expected  actual  abs error  rel error
  (0, 2)         3     nan          -          -
  (1, 2)         6      26         20       3.33
  (0, 1)         2     2.5        0.5       0.25
Mismatches by absolute error:
  0.1 to 1   1  ##############################
  10 to 100  1  ##############################
Mismatches along each dimension (. none, 1-9 tenths, # all):
  0  74   all 2
  1  .5#  2 of 3, from 1 to 2
)");
}

TEST(ReportTest, MeasuresTheWholeArrayAtAnyScale) {
  for (const double unit : {1.0, 1e300, 1e-300}) {
    const Similarity similarity =
        *EntryOf(Vector({3 * unit, 4 * unit, kInfinity}),
                 Vector({4 * unit, 3 * unit, kInfinity}))
             .similarity;
    EXPECT_NEAR(similarity.relative_l2, std::sqrt(2) / 5, 1e-12);
    EXPECT_NEAR(*similarity.cosine, 0.96, 1e-12);
    EXPECT_NEAR(similarity.snr_db(), 10 * std::log10(12.5), 1e-9);
  }
  EXPECT_EQ(EntryOf(Vector({0.0}), Vector({1.0})).similarity->cosine,
            std::nullopt);
}

TEST(ReportTest, ThePassingToleranceDoesPassAndIsNearlyTheLeast) {
  for (const char* shape :
       {"f32[1]", "bf16[300]", "c64[70]", "s32[50]", "f64[9,9]"}) {
    const Literal expected = fixture::Random(ParseShape(shape).value(), 1);
    const Literal actual = fixture::Random(expected.shape(), 2);
    const Tolerance passing = *EntryOf(expected, actual).passing_tolerance;
    EXPECT_TRUE(Passes(expected, actual, passing)) << shape;
    EXPECT_FALSE(
        Passes(expected, actual,
               Tolerance().Atol(0.89 * passing.atol).Rtol(0.89 * passing.rtol)))
        << shape;
  }
  EXPECT_FALSE(
      EntryOf(Vector({1.0, 2.0}), Vector<double>({3, NAN})).passing_tolerance);
}

TEST(ReportTest, ValuesOfDifferentTypesAreToldApart) {
  const Mismatch worst = EntryOf(As(F64, {0.1}), As(F32, {0.1})).worst.at(0);
  EXPECT_EQ(worst.expected, "0.1");
  EXPECT_EQ(worst.actual, "0.10000000149011612");
}

TEST(ReportTest, JsonIsValidWithNanAndInfinity) {
  const auto json = nlohmann::json::parse(
      ReportOf(Vector({0.0, 0.0, 1.0}), Vector({0.0, 2.0, NAN})).ToJson());
  const auto& entry = json["entries"][0];
  EXPECT_EQ(json["equal"], false);
  EXPECT_EQ(entry["mismatches"], 2);
  EXPECT_EQ(entry["max_abs_error"], 2);
  EXPECT_EQ(entry["max_rel_error"], "inf");
  EXPECT_EQ(entry["worst_index"].dump(), "[2]");
}

TEST(ReportTest, ThePageOfALargeArrayStaysSmall) {
  Options options;
  options.heat_maps = true;
  const size_t size =
      Compare(Normal("f32[1000,1000]"), Normal("f32[1000,1000]", 2), options)
          ->ToHtml()
          .size();
  EXPECT_GT(size, 1 << 20);
  EXPECT_LT(size, 4 << 20);
}

io::Archive ArchiveOf(
    const std::vector<std::pair<std::string, double>>& scalars) {
  io::Archive archive;
  for (const auto& [name, value] : scalars) {
    archive.entries.emplace_back(name, LiteralUtil::CreateR0(value));
  }
  return archive;
}

TEST(ArchiveTest, ListsEachNameAndMarksTheFirstDifference) {
  const Report report =
      Compare(ArchiveOf({{"a", 1}, {"b", 2}, {"c", 3}, {"d", 4}}),
              ArchiveOf({{"e", 5}, {"c", 0}, {"b", 0}, {"a", 1}}))
          .value();
  EXPECT_THAT(report.ToString(), ::testing::StartsWith(
                                     R"(  name  shape  rel L2  outcome
  a     f64[]  0       equal
! b     f64[]  1       1 of 1 element differs (100%), by up to 2  <- first divergence
! c     f64[]  1       1 of 1 element differs (100%), by up to 3
! d     f64[]  -       missing in actual
! e     f64[]  -       missing in expected
2 of 3 entries differ, 1 missing in actual, 1 missing in expected
First divergence: b, with a relative error of 1.

b f64[]: )"));
}

std::vector<std::string> NamesOf(const Report& report) {
  std::vector<std::string> names;
  for (const EntryReport& entry : report.entries) names.push_back(entry.name);
  return names;
}

TEST(ArchiveTest, SortedNamesAreSortedAsNumbersUnlessASideHasAnOrder) {
  const io::Archive sorted =
      ArchiveOf({{"head", 1}, {"layers.10", 1}, {"layers.2", 1}});
  const Report by_name =
      Compare(sorted,
              ArchiveOf({{"head", 2}, {"layers.10", 2}, {"layers.2", 2}}))
          .value();
  EXPECT_THAT(NamesOf(by_name), ElementsAre("layers.2", "layers.10", "head"));
  EXPECT_THAT(by_name.ToString(),
              HasSubstr("First divergence by name: layers.2"));
  const Report by_actual =
      Compare(sorted,
              ArchiveOf({{"layers.10", 1}, {"head", 1}, {"layers.2", 1}}))
          .value();
  EXPECT_THAT(NamesOf(by_actual), ElementsAre("layers.10", "head", "layers.2"));
  EXPECT_FALSE(by_actual.is_in_name_order);
}

TEST(ArchiveTest, TheFirstDivergenceIsWhereTheErrorJumps) {
  const auto first_of = [](const std::vector<double>& errors) {
    std::vector<std::pair<std::string, double>> expected;
    std::vector<std::pair<std::string, double>> actual;
    for (const double error : errors) {
      expected.emplace_back(absl::StrCat("x", expected.size()), 1);
      actual.emplace_back(expected.back().first, 1 + error);
    }
    const Report report = Compare(ArchiveOf(expected), ArchiveOf(actual),
                                  {Tolerance().ComputedIn(BF16)})
                              .value();
    return nlohmann::json::parse(report.ToJson())["first_divergence"];
  };
  EXPECT_EQ(first_of({0, 0.004, 0.01, 0.02, 0.04, 0.06}), nullptr);
  EXPECT_EQ(first_of({0, 0.004, 0.006, 0.2, 0.9}), "x3");
  EXPECT_EQ(first_of({0.5, 0.5}), "x0");
  EXPECT_EQ(first_of({0.004, NAN, 1}), "x1");
}

TEST(ArchiveTest, DifferentNamesPairByOrderOrAfterRenaming) {
  const io::Archive expected = ArchiveOf({{"layer.0", 1}, {"layer.1", 2}});
  const io::Archive actual = ArchiveOf({{"blk-0", 1}, {"blk-1", 2}});
  Options options;
  options.pair_by_order = true;
  EXPECT_EQ(Compare(expected, actual, options)->entries.at(1).actual_name,
            "blk-1");
  EXPECT_TRUE(Compare(expected, actual, options)->equal());
  EXPECT_FALSE(Compare(expected, ArchiveOf({{"blk-0", 1}}), options)->equal());
  options = {};
  options.renames = {{"blk-(\\d)", "layer.\\1"}};
  EXPECT_TRUE(Compare(expected, actual, options)->equal());
  options.renames.push_back({"typo", ""});
  EXPECT_THAT(Compare(expected, actual, options),
              FailsWith(HasSubstr("nothing to rename")));
}

TEST(ArchiveTest, TheFirstToleranceThatMatchesANameApplies) {
  Options options;
  options.tolerances = {{"^logits", Tolerance().Abs(1)},
                        {"s$", Tolerance().Abs(9)}};
  const io::Archive zeros = ArchiveOf({{"logits", 0}, {"loss", 0}, {"w", 0}});
  const auto passes = [&](double logits, double loss, double w) {
    return Compare(zeros,
                   ArchiveOf({{"logits", logits}, {"loss", loss}, {"w", w}}),
                   options)
        ->equal();
  };
  EXPECT_TRUE(passes(1, 9, 0));
  EXPECT_FALSE(passes(2, 0, 0));
  EXPECT_FALSE(passes(0, 0, 1));
  options.tolerances.push_back({"typo", {}});
  EXPECT_THAT(Compare(zeros, zeros, options), FailsWith(HasSubstr("\"typo\"")));
}

TEST(ArchiveTest, ThePageOfManyEntriesStaysSmallAndHasTheFirstDivergence) {
  std::vector<std::pair<std::string, double>> expected;
  std::vector<std::pair<std::string, double>> actual;
  for (int i = 0; i < 6000; ++i) {
    expected.emplace_back(absl::StrCat("x", i), 1);
    actual.emplace_back(expected.back().first, i == 5555 ? 2 : 1 + 1e-15);
  }
  Options options;
  options.heat_maps = true;
  const std::string page =
      Compare(ArchiveOf(expected), ArchiveOf(actual), options)->ToHtml();
  EXPECT_LT(page.size(), 2 << 20);
  EXPECT_THAT(page, HasSubstr("\"name\":\"x5555\""));
}

TEST(ArchiveTest, OnlyFiltersBothSides) {
  Options options;
  options.only = "^w";
  EXPECT_TRUE(Compare(ArchiveOf({{"w1", 1}, {"b", 2}}),
                      ArchiveOf({{"w1", 1}, {"bw", 3}}), options)
                  ->equal());
  options.only = "(";
  EXPECT_THAT(Compare(ArchiveOf({{"a", 1}}), ArchiveOf({{"a", 1}}), options),
              FailsWith(HasSubstr("not a regular expression")));
}

TEST(ArchiveTest, ComparingNothingIsAnError) {
  EXPECT_THAT(Compare(ArchiveOf({}), ArchiveOf({})),
              FailsWith(HasSubstr("nothing to compare")));
  EXPECT_THAT(Compare(ArchiveOf({{"a", 1}}), ArchiveOf({{"b", 1}})),
              FailsWith(HasSubstr(R"(expected has "a"; actual has "b")")));
  EXPECT_TRUE(Compare(ArchiveOf({{"", 1}}), ArchiveOf({{"b", 1}}))->equal());
}

TEST(ArchiveTest, AnEntryThatCannotBeReadIsAnErrorWhateverTheReason) {
  for (const absl::Status& reason :
       {absl::UnimplementedError("why"), absl::DataLossError("why")}) {
    io::Archive archive = ArchiveOf({{"a", 1}});
    archive.entries.push_back(io::Entry::Unreadable("b", reason));
    EXPECT_THAT(Compare(archive, archive), FailsWith(HasSubstr("why")));
  }
}

TEST(ArchiveTest, NamesCannotTakeOverTheTerminalOrThePage) {
  const std::string name = "</script>\x1b[2J\xff";
  const Report report =
      Compare(ArchiveOf({{name, 1}}), ArchiveOf({{name, 2}})).value();
  EXPECT_THAT(report.ToString(), HasSubstr("</script>\\x1b[2J\\xff"));
  EXPECT_THAT(report.ToHtml(), Not(HasSubstr("</script>\\")));
  EXPECT_TRUE(nlohmann::json::accept(report.ToJson()));
}

TEST(DiffTest, AnyNonzeroPredIsTrueEvenBitwise) {
  const Shape shape = ShapeUtil::MakeShape(PRED, {3});
  const Literal plain = As(PRED, {1, 0, 1});
  for (const bool bitwise : {false, true}) {
    Tolerance tolerance;
    tolerance.bitwise = bitwise;
    const auto mismatches = [&](absl::string_view hex) {
      const std::string bytes = test::FromHex(hex);
      return ReportOf(plain, BorrowingLiteral(bytes.data(), shape).Clone(),
                      tolerance)
          .entries[0]
          .mismatches;
    };
    EXPECT_EQ(mismatches("0200ff"), 0);
    EXPECT_EQ(mismatches("0202ff"), 1);
  }
}

}  // namespace
}  // namespace xla::diff
