#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/formats.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr char kMatrix[] = "f64[2,2] { { 1.5, -2 }, { 3000, 4 } }";

class TablesTest : public test::FormatTest {
 protected:
  TablesTest() : FormatTest("csv") {}
};

TEST_F(TablesTest, TableAsPeopleSaveItEqualsTheCleanOne) {
  for (const char* text : {
           "1.5,-2\n3000,4\n",
           "1.5\t-2\r3e3\t4",
           "  1.5   -2 # First.\n\t3000 \t4\n",
           "\xef\xbb\xbfx,y\r\n1.5, -2\r\n\r\n3000, 4\r\n,\r\n",
           "Report 7,\n,\n# Today\nx,\"y, in\nm\"\nm,s\n1.5,-2\n3000,4\n",
           "Results of run 3\ncol 0 col 1\n1.5 -2\n3000 4\n",
           "x;y\n1,5;\u22122\n3.000;4\n",
           "1,5;-2;\n3\u00a0000,0;4;\n",
           "sep=|\n1.5|-2\n3000|4\n",
           "2024 results\nRun,7\nx,y\n1.5,-2\n3000,4\n",
           "\"V1\" \"V2\"\n\"1\" 1.5 -2\n\"2\" 3000 4\n",
           "\"1,5\",\"-2\"\n\"3000\",\"4\"\n",
           "1.5,-2\n\"3,000\",4\n",
           ",,,\n,1.5,,-2\n,3000,,4\n",
           ",0,1\n0,1.5,-2\n1,3000,4\n",
           "\"\",\"V1\",\"V2\"\n\"1\",1.5,-2\n\"2\",3000,4\n",
           ",2019,2020\nnorth,1.5,-2\nsouth,3000,4\n",
           "```\n1.5,-2\n3000,4\n```\n",
       }) {
    EXPECT_EQ(Contents(text), kMatrix) << text;
  }
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(TablesTest, OneRowOrColumnIsAVector) {
  EXPECT_EQ(Contents("layer 2\n1\n2\n"), "f64[2] {1, 2}");
  EXPECT_EQ(Contents("Title\n\"\"\nx\n1\n2\n"), "f64[2] {1, 2}");
  EXPECT_EQ(Contents("1,2\n"), "f64[2] {1, 2}");
  EXPECT_EQ(Contents("TRUE\nnan\n"), "f64[2] {1, nan}");
  EXPECT_EQ(Contents("Site,Paris\nRun,7\nx,y,z\n1,2,3\n"), "f64[3] {1, 2, 3}");
  EXPECT_EQ(Contents("7"), "f64[] 7");
}

TEST_F(TablesTest, TypeAndShapeMayBeGiven) {
  options_.as = S8;
  EXPECT_EQ(Contents("1.0e+00 2\n"), "s8[2] {1, 2}");
  EXPECT_THAT(Contents("1\n2.5\n"), HasSubstr(":2: column 1: \"2.5\" is not"));
  options_.as = C64;
  EXPECT_EQ(Contents(" (1-2j)  (3+-4j) 5j 6\n"),
            "c64[4] {(1, -2), (3, -4), (0, 5), (6, 0)}");
  options_.as.reset();
  options_.shape = ShapeUtil::MakeShapeWithDenseLayout(F32, {2, 2}, {0, 1});
  EXPECT_EQ(Contents("1,2,3,4\n"), "f32[2,2] { { 1, 2 }, { 3, 4 } }");
  EXPECT_THAT(Contents("1,2,3\n"),
              HasSubstr("1 row of 3 values, which do not"));
}

TEST_F(TablesTest, RaggedRowIsReportedWithItsLine) {
  EXPECT_THAT(Contents("x,y\n1,2.5\n\n3\n"),
              HasSubstr(":4: the row has 1 cell, but line 2 has 2"));
  EXPECT_THAT(Contents("1 2\n3 4 5\n"), HasSubstr(":2: the row has 3 cells"));
}

TEST_F(TablesTest, SpoiltRowIsNeverTakenForATitleOrAComment) {
  for (const char* text :
       {"about 1,2\n3,4\n", "1,x\n3,4\n", "NA,NA\n3,4\n", "#N/A,2\n3,4\n",
        "#DIV/0!,2\n3,4\n", "12 kg\n3\n", "about 1.5\n3\n", "(1),(2)\n3,4\n",
        "5%,6%\n7%,8%\n"}) {
    EXPECT_THAT(Contents(text), HasSubstr("input:1: ")) << text;
  }
  EXPECT_THAT(Contents("x,y\nabout 1,2\n3,4\n"), HasSubstr(":2: column 1: "));
  EXPECT_THAT(Contents("1,2\nTotal,2\n"), HasSubstr(":2: column 1: "));
  EXPECT_THAT(Contents("x,y\n"), HasSubstr("no row of numbers"));
}

TEST_F(TablesTest, MissingValuesNeedAFill) {
  for (const char* text : {"1,\n2,3\n", "1,NA\n2,3\n", "x,y\n1,\n2,\n"}) {
    EXPECT_THAT(Contents(text), HasSubstr("give a fill value")) << text;
  }
  options_.fill = "9";
  EXPECT_EQ(Contents("1,\n#N/A,3\n"), "f64[2,2] { { 1, 9 }, { 9, 3 } }");
  EXPECT_EQ(Contents("x\n1\n\"\"\n"), "f64[2] {1, 9}");
}

TEST_F(TablesTest, CommaThatMayBeDecimalIsSettledByTheShape) {
  EXPECT_THAT(Contents("x\n1,5\n2,5\n"), HasSubstr(":2: \"1,5\" may be two"));
  EXPECT_THAT(Contents("1,5\n2,05\n"), HasSubstr("may be two numbers"));
  EXPECT_EQ(Contents("1,5\n2,5\n"), "f64[2,2] { { 1, 5 }, { 2, 5 } }");
  options_.shape = ShapeUtil::MakeShape(F32, {2});
  EXPECT_EQ(Contents("x\n1,5\n2,5\n"), "f32[2] {1.5, 2.5}");
  options_.shape.reset();
  options_.format = "tsv";
  EXPECT_EQ(Contents("1,5\n2,5\n"), "f64[2] {1.5, 2.5}");
}

TEST_F(TablesTest, MarkBeforeThreeDigitsIsSettledByOtherCellsOrTheType) {
  EXPECT_EQ(Contents("1.250;0.5\n"), "f64[2] {1.25, 0.5}");
  EXPECT_EQ(Contents("1,250;2\n"), "f64[2] {1.25, 2}");
  EXPECT_THAT(Contents("1.250;2\n"), HasSubstr(":1: the point in \"1.250\""));
  EXPECT_THAT(Contents("1,250\t2\n"), HasSubstr(":1: the comma in \"1,250\""));
  EXPECT_THAT(Contents("1,5;2\n1.5;2\n"),
              HasSubstr(":2: column 1: \"1.5\" has"));
  options_.as = S32;
  EXPECT_EQ(Contents("1.250;2\n"), "s32[2] {1250, 2}");
  options_.as = F32;
  EXPECT_EQ(Contents("1.250;2\n"), "f32[2] {1.25, 2}");
}

TEST_F(TablesTest, WhatIsLeftOutOrRoundedGivesAWarning) {
  EXPECT_EQ(Contents("x,kind\n1,cat\n2,dog\n"), "f64[2] {1, 2}");
  TF_EXPECT_OK(Load("9007199254740992\n9007199254740993\n").status());

  EXPECT_THAT(warnings_, ElementsAre(HasSubstr(":2: columns of text"),
                                     HasSubstr(":2: f64 rounds")));
}

TEST_F(TablesTest, ColumnNumbersAboveFloatsAreSettledByTheShape) {
  EXPECT_THAT(Contents("0,1\n1.5,2.5\n"), HasSubstr(":1: the row 0, 1"));
  EXPECT_EQ(Contents("0,1\n2,3\n"), "f64[2,2] { { 0, 1 }, { 2, 3 } }");
  constexpr char kOwn[] = "f64[2,2] { { 0, 1 }, { 1.5, 2.5 } }";
  EXPECT_EQ(Contents(Save(kOwn).value()), kOwn);
  options_.shape = ShapeUtil::MakeShape(F32, {2});
  EXPECT_EQ(Contents("0,1\n1.5,2.5\n"), "f32[2] {1.5, 2.5}");
}

TEST_F(TablesTest, NamelessColumnThatDoesNotCountIsAmbiguous) {
  EXPECT_THAT(Contents(",x\n0,1.5\n7,2.5\n"), HasSubstr(":3: column 1 has no"));
}

TEST_F(TablesTest, WrittenValuesAreExactAsF64) {
  EXPECT_EQ(Save("f32[2,2]{0,1} {{0.1, -2}, {inf, 4}}").value(),
            "0.10000000149011612,-2\ninf,4\n");
  EXPECT_EQ(Save("pred[2] {1, 0}").value(), "1\n0\n");
  EXPECT_EQ(Save("c64[2] {(1, -2), (0, 3)}").value(), "(1-2j)\n(0+3j)\n");
  EXPECT_THAT(Save("f32[0] {}"), FailsWith(HasSubstr("a row or more")));
  EXPECT_THAT(warnings_, IsEmpty());
  write_options_.format = "tsv";
  EXPECT_EQ(Save("s8[2,1,2] {{{1,2}},{{3,4}}}").value(), "1\t2\n3\t4\n");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("is written as 2 rows")));
}

TEST_F(TablesTest, ContentsTellATableFromIndexedText) {
  const auto format_of = [](const char* name, const char* text) {
    return io::Open(test::WriteScratch(name, text)).value().format;
  };
  EXPECT_EQ(format_of("a.txt", "# x y\n1 2\n"), "savetxt");
  EXPECT_EQ(format_of("a.out", "x;y\n1;2\n"), "csv");
  EXPECT_EQ(format_of("a.txt", "1 2\ns8[]\n(): 1\n"), "text");
  EXPECT_EQ(format_of("a.csv", "s8[]\n(): 1\n"), "text");

  options_.format.clear();
  options_.shape = ShapeUtil::MakeShape(F32, {2});
  EXPECT_EQ(Contents("1.5\n2.5\n"), "f32[2] {1.5, 2.5}");
  options_.shape = ShapeUtil::MakeShape(U8, {2});
  EXPECT_EQ(Contents("1\n"), "u8[2] {49, 10}");
}

TEST_F(TablesTest, DamageIsSurvived) {
  ExpectDamageIsSurvived("T,\n,\"x\",y\n0,\"1,5\",-2\n1,3,#N/A\n");
}

}  // namespace
}  // namespace xla
