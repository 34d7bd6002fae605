#include "xla/tensorboard/summary.h"

#include <cmath>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"
#include "xla/tensorboard/archive_summaries.h"
#include "xla/tensorboard/internal/summary_value.h"

namespace xla::tensorboard {
namespace {

using test::FailsWith;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<int> PixelsOf(const absl::StatusOr<Summary>& summary) {
  const Literal pixels =
      internal::LiteralOfValue(summary.value().value(0), "", {}).value();
  return {pixels.data<uint8_t>().begin(), pixels.data<uint8_t>().end()};
}

std::vector<std::string> TagsOf(const io::Archive& archive,
                                const SummarizeOptions& options) {
  const std::vector<Summary> summaries =
      SummarizeArchive(archive, options).value();
  std::vector<std::string> tags;
  tags.reserve(summaries.size());
  for (const Summary& summary : summaries) {
    tags.push_back(summary.value(0).tag());
  }
  return tags;
}

TEST(SummaryTest, ScalarOfZeroIsWritten) {
  EXPECT_EQ(ToPythonText(*ScalarSummary("a", 0)),
            "value {\n  tag: \"a\"\n  simple_value: 0.0\n}\n");
}

TEST(SummaryTest, TagThatWouldStopTensorBoardIsRefused) {
  EXPECT_THAT(ScalarSummary("\xff", 1), FailsWith(HasSubstr("UTF-8")));
  EXPECT_THAT(ScalarSummary("", 1), FailsWith(HasSubstr("empty")));
}

TEST(SummaryTest, HistogramCountsEveryFiniteValue) {
  TF_ASSERT_OK_AND_ASSIGN(
      const Summary summary,
      HistogramSummary("h", LiteralUtil::CreateR1<double>(
                                {-1e300, 0, 1e300, NAN, INFINITY})));
  const tf::HistogramProto& histogram = summary.value(0).histo();
  EXPECT_EQ(histogram.num(), 3);
  EXPECT_EQ(absl::c_accumulate(histogram.bucket(), 0.0), 3);
  EXPECT_EQ(histogram.max(), 1e300);
}

TEST(SummaryTest, HistogramOfNothingIsRefused) {
  EXPECT_THAT(HistogramSummary("h", LiteralUtil::CreateR1<float>({NAN})),
              FailsWith(HasSubstr("finite")));
}

TEST(SummaryTest, StandardImageScalesFloatsButNotIntegers) {
  EXPECT_THAT(
      PixelsOf(ImageSummary("i", LiteralUtil::CreateR2<float>({{0, 0.2, 1}}))),
      ElementsAre(0, 51, 255));
  EXPECT_THAT(PixelsOf(ImageSummary(
                  "i", LiteralUtil::CreateR2<int32_t>({{0, 1, 254}}))),
              ElementsAre(0, 1, 254));
}

TEST(SummaryTest, StandardImageNamesAPixelOutOfRange) {
  EXPECT_THAT(
      ImageSummary("i", LiteralUtil::CreateR2<float>({{0, 2}})),
      FailsWith(HasSubstr("pixels[0,1] is 2, which is not within 0 to 1")));
}

TEST(SummaryTest, StretchedImageSpansItsFiniteValues) {
  const auto stretch = [](const Literal& pixels) {
    return PixelsOf(ImageSummary("i", pixels, ImageRange::kStretched));
  };
  EXPECT_THAT(
      stretch(LiteralUtil::CreateR2<float>({{-1, 0, 4, NAN, INFINITY}})),
      ElementsAre(0, 51, 255, 0, 255));
  EXPECT_THAT(stretch(LiteralUtil::CreateR2<float>({{7, 7}})),
              ElementsAre(0, 0));
}

TEST(SummaryTest, ImageOfAnotherShapeIsRefused) {
  EXPECT_THAT(ImageSummary("i", LiteralUtil::CreateR1<float>({0})),
              FailsWith(HasSubstr("not f32[1]")));
}

TEST(ArchiveSummariesTest, EachEntryIsShownAccordingToItsShape) {
  io::Archive archive;
  archive.entries = {
      {"s", LiteralUtil::CreateR0<int32_t>(1)},
      {"m", LiteralUtil::CreateR2<float>({{1, 2}})},
      {"t", LiteralUtil::MakeTupleOwned(LiteralUtil::CreateR1<float>({1}))}};
  EXPECT_THAT(TagsOf(archive, {"run"}),
              ElementsAre("run/s", "run/m", "run/m/image", "run/t{0}"));
}

TEST(ArchiveSummariesTest, NamelessEntryTakesTheNameOfItsFile) {
  io::Archive archive = {.name = "data/loss.txt"};
  archive.entries = {{"", LiteralUtil::CreateR0<float>(1)}};
  EXPECT_THAT(TagsOf(archive, {}), ElementsAre("loss"));
}

TEST(ArchiveSummariesTest, WhatCannotBeShownIsAWarningUnlessItIsEverything) {
  io::Archive archive = {.name = "f"};
  archive.entries = {{"c", LiteralUtil::CreateR0<complex64>({1, 2})}};
  EXPECT_THAT(SummarizeArchive(archive), FailsWith(HasSubstr("f:c: ")));

  archive.entries.emplace_back("v", LiteralUtil::CreateR1<float>({1, NAN}));
  std::vector<std::string> warnings;
  EXPECT_THAT(
      TagsOf(archive,
             {"", [&](const std::string& w) { warnings.push_back(w); }}),
      ElementsAre("v"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("1 element that is NaN"),
                                    HasSubstr("not c64[]; it is left out")));
}

}  // namespace
}  // namespace xla::tensorboard
