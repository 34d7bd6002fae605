#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/support/formats.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::HasSubstr;

class HloTest : public test::FormatTest {
 protected:
  HloTest() : FormatTest("hlo") {}
};

constexpr char kModule[] = R"hlo(// A comment with c = s32[] constant(9).
HloModule m, entry_computation_layout={(f32[2]{0})->f32[2]{0}}

%constant (p: f32[<=2]) -> f32[] {
  ROOT %constant.1 = f32[] constant(-0), metadata={op_name="x = s8[] constant(1) \" {"}
}

ENTRY main {
  constant = s32[2,2]{0,1:T(2,2)} constant({ {1, 2},
                                             /* ) */ {3, 4} })
  call = f32[] call(constant), to_apply=constant
  bounded = s4[<=2]{0:E(4)} constant({7})
  ROOT pair = (c64[], /*index=1*/pred[]) constant(((1, 2), true))
})hlo";

constexpr char kConstants[] =
    "constant.1=f32[] -0; constant=s32[2,2] { { 1, 2 }, { 3, 4 } }; "
    "bounded=s4[<=2](1) {7}; pair=( c64[] (1, 2), pred[] true )";

std::string Utf16(absl::string_view ascii) {
  std::string text = "\xff\xfe";
  for (const char c : ascii) text += {c, '\0'};
  return text;
}

std::string Module(absl::string_view instructions) {
  return absl::StrCat("HloModule m\nENTRY e {\n", instructions, "\n}");
}

TEST_F(HloTest, ConstantsOfAModuleAreItsEntries) {
  EXPECT_EQ(Contents(kModule), kConstants);
}

TEST_F(HloTest, ModuleIsFoundByItsMagicInAnyEncoding) {
  options_.format = "";
  for (const std::string& text :
       {std::string(kModule), Utf16(kModule),
        absl::StrCat("\xef\xbb\xbf", kModule),
        absl::StrReplaceAll(kModule, {{"\n", "\r"}}),
        absl::StrReplaceAll(kModule, {{"\n", "\r\n"}})}) {
    EXPECT_EQ(Contents(text), kConstants);
  }
}

TEST_F(HloTest, ModuleMayLackItsHeadingAndLineEnds) {
  EXPECT_EQ(
      Contents("f { a = s8[] constant(1) }\nENTRY e { b = s8[] constant(2) }"),
      "a=s8[] 1; b=s8[] 2");
}

TEST_F(HloTest, NameOfSeveralComputationsIsQualified) {
  EXPECT_EQ(
      Contents(
          "HloModule m\n%f (x: s8[1]) -> s8[1]{0} { c = s8[] constant(1) }\n"
          "ENTRY g { c = s8[] constant(2) }"),
      "f/c=s8[] 1; g/c=s8[] 2");
  EXPECT_THAT(Contents(Module("c = s8[] constant(1)\nc = s8[] constant(1)")),
              HasSubstr("input:4: two constants are named"));
}

TEST_F(HloTest, BadConstantDoesNotStopTheOthers) {
  const io::Archive archive =
      Open(Module("a = f32[64]{0} constant({...})\nb = f5e2m2fn[] "
                  "constant(1)\nc = s8[] constant(1)"))
          .value();
  EXPECT_EQ(archive.entries[0].shape()->ToString(), "f32[64]");
  EXPECT_THAT(archive.entries[0].Read(),
              FailsWith(testing::ContainsRegex(
                  "input:3: .*--xla_dump_large_constants")));
  EXPECT_THAT(archive.entries[1].shape(), FailsWith(HasSubstr("f5e2m2fn")));
  TF_EXPECT_OK(archive.entries[2].Read().status());
}

TEST_F(HloTest, TupleWhoseSizeOverflowsIsUnreadable) {
  const io::Archive archive =
      Open(Module("a = (u8[9223372036854775807], u8[1]) constant({...})"))
          .value();
  EXPECT_THAT(archive.entries[0].shape(),
              FailsWith(HasSubstr("too large for 64-bit sizes")));
}

TEST_F(HloTest, ModuleNeedsNeitherAHeadingNorAnEntry) {
  options_.format.clear();
  for (const char* text :
       {"// RUN: a {{b\nf {\n  k = s8[] constant(1)\n}",
        "%f (p: s8[2]{0}) -> (s8[]) {\n// c\nROOT %k = s8[] constant(1) }",
        "ENTRY f { p = (s8[], s8[]) parameter(0) k = s8[] constant(1) }"}) {
    EXPECT_EQ(Contents(text), "k=s8[] 1") << text;
  }
}

TEST_F(HloTest, InstructionsNeedNoComputation) {
  EXPECT_EQ(Contents("// a\nk = s8[1] constant({1})\nn = s8[1] negate(k)"),
            "k=s8[1] {1}");
  EXPECT_THAT(Contents("p = s8[] parameter(0)\nk = s8[] constant(x)"),
              HasSubstr("input:2:"));
}

TEST_F(HloTest, InstructionMayBeTheTitleOfAValue) {
  EXPECT_EQ(Contents("n = s8[1] negate(k)\ns8[1] {-1}"), "s8[1] {-1}");
}

TEST_F(HloTest, NameInSeveralModulesHasTheNumberOfEach) {
  const std::string both = "module0/e/k=s8[] 1; module1/e/k=s8[] 2; j=s8[] 3";
  EXPECT_EQ(Contents(Module("k = s8[] constant(1)") + "\n// -----\n" +
                     Module("k = s8[] constant(2) j = s8[] constant(3)")),
            both);
  EXPECT_EQ(Contents("e { k = s8[] constant(1) }\r\n// -----\r\n"
                     "e { k = s8[] constant(2) j = s8[] constant(3) }"),
            both);
}

TEST_F(HloTest, OnlyValuesGetTheHintOfAShape) {
  EXPECT_THAT(Contents("// 1\nSome notes"),
              testing::EndsWith("such as f32[2] {1, 2}"));
}

TEST_F(HloTest, WithstandsCutsAndDamage) {
  ExpectEveryCutIsRefused(
      "HloModule m, a={}\nENTRY e (p: s8[1]) -> s8[1]{0} {\nc = s8[1] "
      "constant({1}), m={n=\"x\"}\n}");
  ExpectEveryCutIsRefused("(s8[2] {1, 2}, f32[] 3)");
  ExpectDamageIsSurvived(kModule);
}

TEST_F(HloTest, LiteralMayHaveATitleAndAnyEncoding) {
  for (const char* title :
       {"", "Weights (layer 1)\r\n\r\n", "# {note}\n", "token counts\n",
        "(a note)\n", "Loss f32[] (mean)\n", "info[] information\n"}) {
    EXPECT_EQ(Contents(Utf16(absl::StrCat(title, "S8[2] {1,\r2}"))),
              "s8[2] {1, 2}")
        << title;
  }
}

TEST_F(HloTest, DamagedStartIsNoTitle) {
  EXPECT_THAT(Load("f33[1] {1},\nf32[1] {2}"),
              FailsWith(HasSubstr("input:1:")));
}

TEST_F(HloTest, LineWithAScalarIsNoTitle) {
  for (const char* line :
       {"f33[] 1", "f33[ ] -.5", "bool[] True", "c65[] (1, 2)", "float[] -inf",
        "expected: f32[] nan"}) {
    EXPECT_THAT(Load(absl::StrCat("Title\n", line, "\nf32[] 2")),
                FailsWith(HasSubstr("input:2:")))
        << line;
  }
}

TEST_F(HloTest, StableHloIsNamed) {
  EXPECT_THAT(Load("#loc = loc(unknown)\nmodule @jit_f {\n}"),
              FailsWith(HasSubstr("input:2: this is MLIR")));
}

TEST_F(HloTest, ConstantWithoutANameGivesAWarning) {
  EXPECT_EQ(Contents(Module("a = s8[] constant(1)\nb s8[] constant(2)")),
            "a=s8[] 1");
  EXPECT_THAT(warnings_,
              testing::ElementsAre(HasSubstr("input:4: constants without")));
}

TEST_F(HloTest, ValuesAloneNeedAShape) {
  EXPECT_THAT(Contents("{1, 2}"), HasSubstr("give a shape"));
  options_.shape = ShapeUtil::MakeShape(S8, {2});
  EXPECT_EQ(Contents("{1, 2}"), "s8[2] {1, 2}");
  EXPECT_THAT(Contents("f32[] 1"), HasSubstr("f32[], not the given s8[2]"));
}

TEST_F(HloTest, WritesALayoutOnlyIfItIsNotTheDefault) {
  EXPECT_EQ(Save("s8[1,2] {{1, 2}}").value(), "s8[1,2] {\n  { 1, 2 }\n}\n");
  EXPECT_EQ(Save("s8[1,2]{0,1} {{1, 2}}").value(),
            "s8[1,2]{0,1} {\n  { 1, 2 }\n}\n");
}

}  // namespace
}  // namespace xla
