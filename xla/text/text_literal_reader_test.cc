#include "xla/text_literal_reader.h"

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tests/support/support.h"
#include "xla/thread_limit.h"

namespace xla {
namespace {

using test::FailsWith;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class TextLiteralReaderTest : public testing::Test {
 protected:
  TextLiteralReaderTest() {
    options_.on_warning = [this](const std::string& text) {
      warnings_.push_back(text);
    };
  }

  absl::StatusOr<Literal> Read(absl::string_view text, bool strict) {
    options_.strict = strict;
    return TextLiteralReader::ReadString(text, options_, "x");
  }

  // The literal as text, or else the error.
  std::string Show(absl::string_view text, bool strict) {
    const absl::StatusOr<Literal> literal = Read(text, strict);
    return literal.ok() ? literal->ToStringOneline()
                        : std::string(literal.status().message());
  }
  std::string Strict(absl::string_view text) { return Show(text, true); }
  std::string Lenient(absl::string_view text) { return Show(text, false); }

  TextReadOptions options_;
  std::vector<std::string> warnings_;
};

// The header and lines of s32[300,500], whose cells count up: over a megabyte.
std::vector<std::string> CountingLines() {
  std::vector<std::string> lines = {"s32[300,500]"};
  for (int i = 0; i < 300 * 500; ++i) {
    lines.push_back(absl::StrCat("(", i / 500, ", ", i % 500, "): ", i));
  }
  return lines;
}

std::string Joined(const std::vector<std::string>& lines,
                   const char* end = "\n") {
  return absl::StrJoin(lines, end) + end;
}

TEST_F(TextLiteralReaderTest, ReadsAFixtureFile) {
  const std::string path =
      test::WriteScratch("cube.txt",
                         "f32[1,2,3]\n"
                         "(0,0,0): 42.5\n(0,0,1): 43.5\n(0,0,2): 44.5\n"
                         "(0,1,0): 45.5\n(0,1,1): 46.5\n(0,1,2): 47.5\n");
  const Literal literal = TextLiteralReader::ReadPath(path).value();
  EXPECT_EQ(literal.shape(), ShapeUtil::MakeShape(F32, {1, 2, 3}));
  EXPECT_EQ(literal.Get<float>({0, 1, 2}), 47.5);
}

TEST_F(TextLiteralReaderTest, LayoutInTheHeaderIsKept) {
  const Literal literal =
      *Read("s8[2,2]{0,1}\n(0,0):1\n(0,1):2\n(1,0):3\n(1,1):4\n", true);
  EXPECT_THAT(literal.data<int8_t>(), ElementsAre(1, 3, 2, 4));
}

TEST_F(TextLiteralReaderTest, MissingFloatIsNanWithOneWarningUnlessStrict) {
  const char* text = "f32[2,2]{0,1}\n(0,0): 1\n(1,1): 4\n";
  EXPECT_EQ(Lenient(text), "f32[2,2] { { 1, nan }, { nan, 4 } }");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("2 of 4 cells are missing")));
  EXPECT_THAT(Strict(text),
              StartsWith("x: 2 of 4 cells are missing, the first at (0, 1)"));
}

TEST_F(TextLiteralReaderTest, MissingCellOfATypeWithoutNanIsAlwaysAnError) {
  for (const char* type : {"s32", "pred", "c64", "f4e2m1fn"}) {
    EXPECT_THAT(Lenient(absl::StrCat(type, "[2]\n(0): 1\n")),
                HasSubstr("is missing: (1)"));
  }
}

TEST_F(TextLiteralReaderTest, FillValueStandsInSilentlyAndMustFitTheType) {
  options_.fill = "-7";
  EXPECT_EQ(Strict("s32[3]\n(1): 1\n"), "s32[3] {-7, 1, -7}");
  EXPECT_THAT(warnings_, IsEmpty());
  EXPECT_THAT(Strict("u8[1]\n(0): 1\n"), HasSubstr("the fill value"));
}

TEST_F(TextLiteralReaderTest, LastOfTwoValuesWinsUnlessStrict) {
  const char* text = "f32[2]\n(0): 1\n\n(0): 2\n";
  EXPECT_EQ(Lenient(text), "f32[2] {2, nan}");
  EXPECT_THAT(warnings_, ElementsAre(AllOf(HasSubstr("last value wins"),
                                           HasSubstr("missing"))));
  EXPECT_EQ(Strict(text), "x:4: cell (0) is 2 here but 1 on line 2");
}

TEST_F(TextLiteralReaderTest, OverflowIsInfiniteOnlyIfLenientAndTheTypeAllows) {
  EXPECT_EQ(Lenient("f32[]\n(): -1e50\n"), "f32[] -inf");
  EXPECT_THAT(Strict("f32[]\n(): 1e50\n"), StartsWith("x:2: \"1e50\""));
  EXPECT_THAT(Lenient("f8e4m3fn[]\n(): 500\n"), StartsWith("x:2: \"500\""));
}

TEST_F(TextLiteralReaderTest, IndexOutsideTheShapeNamesItsDimension) {
  EXPECT_EQ(Lenient("f32[4,6]\n(3, 7): 1\n"),
            "x:2: index (3, 7) is outside f32[4,6]: dimension 1 has size 6");
}

TEST_F(TextLiteralReaderTest, CellOfAnEmptyArrayWithHugeStridesIsOutside) {
  EXPECT_THAT(Strict("s8[4,0,4611686018427387904]{2,0,1}\n(3, 0, 0): 1\n" +
                     std::string(200, '\n')),
              HasSubstr("dimension 1 has size 0"));
}

TEST_F(TextLiteralReaderTest, NothingAfterAValueIsDropped) {
  EXPECT_THAT(Lenient("f32[1]\n(0): 1: 2\n"), HasSubstr("left over"));
  EXPECT_THAT(Lenient("f32[1]\n(0): 2,5\n"), HasSubstr("decimal point"));
  EXPECT_EQ(Strict("f32[1] # header\n(0): 2.5 // note\n"), "f32[1] {2.5}");
}

TEST_F(TextLiteralReaderTest, MicrosoftInfinityInLowerCaseIsNoComment) {
  EXPECT_EQ(Lenient("f32[1]\n(0): 1.#inf\n"),
            "x:2: \"1.#inf\" is not a number; write inf or nan");
  EXPECT_EQ(Strict("f32[1]\n(0): 1. #inf\n"), "f32[1] {1}");
}

TEST_F(TextLiteralReaderTest, TitleMayResembleAHeaderOrACell) {
  EXPECT_EQ(
      Strict("logits[0]\nf32[9] before slicing\n(1) first try\nS8[]\n(): 3"),
      "s8[] 3");
}

TEST_F(TextLiteralReaderTest, BadHeadersSayWhatIsWrong) {
  EXPECT_THAT(Strict("(0): 1\n"), StartsWith("x:1: expected a header"));
  EXPECT_THAT(Strict("(f32[2], s32[])\n"), HasSubstr("one dense array"));
  EXPECT_THAT(Strict("f32[?]\n"), HasSubstr("known size"));
  EXPECT_THAT(Strict("f32[<=2](3)\n"), HasSubstr("within its bound"));
  EXPECT_THAT(Strict("just words\n"), HasSubstr("no header"));
  EXPECT_THAT(Strict({"f\0003\0", 4}), HasSubstr("UTF-16"));
  EXPECT_TRUE(absl::IsOutOfRange(Read("", false).status()));
}

TEST_F(TextLiteralReaderTest, HugeClaimOverATinyBodyIsRefusedAtTheHeader) {
  const char* text = "f32[200000,10000]\n(0,0): 1\n";
  EXPECT_THAT(Strict(text),
              StartsWith("x:1: f32[200000,10000] has 2000000000 cells"));
  EXPECT_THAT(Lenient(text), HasSubstr("would expand to more than 4"));
}

TEST_F(TextLiteralReaderTest, OverlongLineIsRefused) {
  EXPECT_THAT(Strict("f32[1]\n(0): 0." + std::string(3 << 20, '7') + "\n"),
              StartsWith("x:2: the line is longer than"));
}

TEST_F(TextLiteralReaderTest, LongFileWithoutALastLineEndMayBeCut) {
  EXPECT_EQ(Strict(std::string(5000, '\n') + "s8[]\n(): 1"), "s8[] 1");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("may be cut")));
}

// A space before each line keeps it off the fast paths.
TEST_F(TextLiteralReaderTest, EverySpellingOrderAndThreadCountAgree) {
  std::vector<std::string> lines = CountingLines();
  const Literal expected = *Read(Joined(lines, "\n "), true);
  ASSERT_EQ(expected.Get<int32_t>({299, 498}), 149998);
  for (const int threads : {1, 2, 5}) {
    const ScopedThreadLimit limit(threads);
    for (const char* end : {"\n", "\r\n", "\r"}) {
      EXPECT_TRUE(*Read(Joined(lines, end), true) == expected);
    }
    EXPECT_TRUE(*Read(absl::StrReplaceAll(Joined(lines), {{" ", ""}}), true) ==
                expected);
    std::shuffle(lines.begin() + 1, lines.end(), std::mt19937(threads));
  }
}

TEST_F(TextLiteralReaderTest,
       FirstOfSeveralErrorsIsReportedWithAnyThreadCount) {
  std::vector<std::string> lines = CountingLines();
  lines[149000] = "junk";
  lines[90000] = "(0, 0): 1";
  lines[90001] = "(0, 1): x";
  for (const int threads : {1, 2, 5}) {
    const ScopedThreadLimit limit(threads);
    EXPECT_EQ(Strict(Joined(lines)),
              "x:90001: cell (0, 0) is 1 here but 0 on line 2");
    EXPECT_THAT(Read(Joined(lines, "\r\n"), false),
                FailsWith(StartsWith("x:90002: ")));
  }
}

TEST_F(TextLiteralReaderTest, BinaryBytesAreNoTitle) {
  EXPECT_THAT(Strict(std::string("MAGIC") + '\0' + "\ns8[]\n(): 1\n"),
              HasSubstr("x:1: a zero byte: this is a binary file"));
}

}  // namespace
}  // namespace xla
