#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/literal_util.h"
#include "xla/numeric/element_type.h"
#include "xla/print/preview.h"
#include "xla/print/shape_report.h"

namespace xla {
namespace {

using test::FailsWith;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Style = PreviewOptions::Style;

Literal Zeros(absl::string_view shape) {
  return Literal::CreateFromShape(*ParseShape(shape));
}

TEST(NumpyStyleTest, EllipsisStandsOnlyWhereElementsAreHidden) {
  EXPECT_EQ(*ToNumpyString(Zeros("s8[2,3]"), {.threshold = 0, .edge_items = 1}),
            "[[0 ... 0]\n [0 ... 0]]");
}

TEST(NumpyStyleTest, OnlyWhatIsShownIsRead) {
  const Shape shape = *ParseShape("s8[1000000,1000000,2]");
  int64_t elements = 0;
  const auto read = [&](absl::Span<const TensorSlice> slices) {
    std::vector<Literal> parts;
    for (const TensorSlice& slice : slices) {
      elements +=
          parts.emplace_back(Literal::CreateFromShape(*slice.SliceShape(shape)))
              .element_count();
    }
    return parts;
  };
  EXPECT_TRUE(ToNumpyString(shape, read).ok());
  EXPECT_EQ(elements, 6 * 6 * 2);
}

TEST(NumpyStyleTest, OuterDimensionsGiveWayAboveRankFour) {
  const Literal array = LiteralUtil::CreateR1<int>([] {
                          std::vector<int> values(3 * 3 * 3 * 3 * 5 * 5);
                          std::iota(values.begin(), values.end(), 0);
                          return values;
                        }())
                            .Reshape({3, 3, 3, 3, 5, 5})
                            .value();
  std::string text = *ToNumpyString(array);
  text.erase(std::remove(text.begin(), text.end(), '\n'), text.end());
  absl::RemoveExtraAsciiWhitespace(&text);
  EXPECT_THAT(text, AllOf(StartsWith("[[[[[[ 0 1 2 3 4] [ 5 6"),
                          HasSubstr("23 24]] ... [[ 50 51"),
                          EndsWith("673 674]]]]] ...]")));
}

TEST(NumpyStyleTest, RankFourAndAHighThresholdAreNotBounded) {
  const auto zeros = [](absl::string_view shape, const NumpyOptions& options) {
    return absl::c_count(*ToNumpyString(Zeros(shape), options), '0');
  };
  EXPECT_EQ(zeros("s8[7,7,7,7]", {}), 6 * 6 * 6 * 6);
  EXPECT_EQ(zeros("s8[7,7,7,7,7]", {.threshold = 16807}), 16807);
}

TEST(PreviewTest, SummaryOfAnyRankIsShortInEveryStyle) {
  for (const auto& [rank, size] : {std::pair(5, 9), {8, 9}, {16, 9}, {50, 2}}) {
    const Shape shape =
        ShapeUtil::MakeShape(F32, std::vector<int64_t>(rank, size));
    const auto read = [&](absl::Span<const TensorSlice> slices) {
      std::vector<Literal> parts;
      for (const TensorSlice& slice : slices) {
        parts.push_back(Literal::CreateFromShape(*slice.SliceShape(shape)));
      }
      return parts;
    };
    for (const Style style :
         {Style::kNumpy, Style::kXla, Style::kGrid, Style::kIndexed}) {
      const std::string text = *Preview("", shape, read, {.style = style});
      EXPECT_LT(text.size(), 16000) << shape;
      EXPECT_LT(absl::c_count(text, '\n'), 300) << shape;
    }
  }
}

TEST(NumpyStyleTest, NarrowFloatsShowTheirExactValue) {
  EXPECT_EQ(*ToNumpyString(
                *LiteralUtil::CreateR1<float>({448, 0.5}).Convert(F8E4M3FN)),
            "[448.    0.5]");
}

TEST(GridTest, EveryElementTypePrints) {
  for (const internal::ElementType& type : internal::kArrayElementTypes) {
    const Literal one =
        *LiteralUtil::CreateR1<float>({type.type == S1 ? -1.0F : 1.0F})
             .Convert(type.type);
    EXPECT_EQ(*ToGridString(one), type.is_complex() ? "(1,0) \n\n"
                                  : type.type == S1 ? "-1 \n\n"
                                                    : "1 \n\n");
  }
}

TEST(GridTest, OptionsThatDoNotFitAreRefused) {
  const Literal plane = Zeros("s8[2,3]");
  EXPECT_THAT(ToGridString(plane, {.channels = 2}),
              FailsWith(HasSubstr("2 channels")));
  EXPECT_THAT(ToGridString(plane, {.channels = 0}),
              FailsWith(HasSubstr("1 or more channels, not 0")));
  EXPECT_THAT(ToGridString(plane, {.padding = {0, 2, 0, 2}}),
              FailsWith(HasSubstr("padding")));
  EXPECT_THAT(ToGridString(plane, {.valid_region = {{1, 0, 3, 1}}}),
              FailsWith(HasSubstr("valid region")));
}

TEST(PreviewTest, TupleIsShownArrayByArrayUnderNamesThatPickThem) {
  EXPECT_EQ(*Preview("t", Zeros("(s8[1], (f32[]))")),
            "t: (s8[1], (f32[]))\nt{0}: s8[1]\n[0]\nt{1}: (f32[])\nt{1,0}: "
            "f32[]\n0.\n");
}

TEST(PreviewTest, ExactStyleSaysWhenItShowsOnlyACorner) {
  EXPECT_EQ(*Preview("", Zeros("s8[2]"), {.style = Style::kXla}),
            "s8[2] {0, 0}\n");
  for (const Style style : {Style::kXla, Style::kGrid, Style::kIndexed}) {
    EXPECT_THAT(*Preview("", Zeros("s8[80,80]"), {.style = style}),
                HasSubstr("the slice 0,10:0,10 of s8[80,80]\n"));
  }
}

TEST(ShapeReportTest, DenseArrayHasStridesAndAMap) {
  EXPECT_THAT(
      *ExplainShape(*ParseShape("f32[2,3]{0,1}")),
      AllOf(HasSubstr("24 bytes"), ContainsRegex("1 +3 +2 +8 +slowest"),
            ContainsRegex("\\[1\\] +1 +3 +5\n"), Not(HasSubstr("waste"))));
}

TEST(ShapeReportTest, TiledArrayHasPaddingAndOffsets) {
  // Tile (1, 1) of 13 x 3 starts at 4096. Within it, rows come in pairs.
  EXPECT_THAT(*ExplainShape(*ParseShape("bf16[100,300]{1,0:T(8,128)(2,1)}"),
                            {{9, 130}}),
              AllOf(HasSubstr("79872 bytes"),
                    HasSubstr("19872 bytes (19.4 KiB), 24.9%"),
                    HasSubstr("element 4101 in memory, at byte 8202")));
}

TEST(ShapeReportTest, OtherShapesAreExplainedAndABadIndexRefused) {
  EXPECT_THAT(*ExplainShape(*ParseShape("(f32[?], token[], s4[0])")),
              AllOf(HasSubstr("3 members"), HasSubstr("depends"),
                    HasSubstr("{2}: s4[0]")));
  EXPECT_THAT(ExplainShape(*ParseShape("f32[2]"), {{2}}),
              FailsWith(HasSubstr("outside")));
}

}  // namespace
}  // namespace xla
