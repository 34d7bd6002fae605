#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/formats.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kResource[] = R"(func.func @f() {
  %w = arith.constant dense_resource<blob> : tensor<2xi8>
}
{-# dialect_resources: { builtin: { blob: "0x040000000102" } } #-})";

class MlirTest : public test::FormatTest {
 protected:
  MlirTest() : FormatTest("mlir") {}

  std::vector<std::string> Names(absl::string_view text) {
    return test::NamesIn(Open(text).value());
  }
  std::string Instructions(absl::string_view text) {
    return Open(text).value().extras.at(0).StoredBytes().value();
  }
};

TEST_F(MlirTest, BareAttributeIsOneNamelessValue) {
  constexpr char kText[] = "dense<[1, 2]> : tensor<2xi32>\n";
  EXPECT_EQ(Contents(kText), "s32[2] {1, 2}");
  EXPECT_TRUE(Open(kText)->extras.empty());
  EXPECT_EQ(Save("s32[2] {1, 2}").value(), kText);
  ExpectEveryCutIsRefused("dense<[1, 2]> : tensor<2xi32>");
}

TEST_F(MlirTest, ConstantsAreNamedAfterResultsSymbolsAndAliases) {
  EXPECT_EQ(Contents(R"(
    !row = tensor<1x!byte>
    !byte = i8
    #table = dense<1> : !row
    module {
      memref.global constant @"w 1" : memref<1xi8> = dense<2> {alignment = 8}
      "ml.global"() ({
        %inner = x.y
      }) {value = dense<3> : !row, sym_name = "late"} : () -> ()
      func.func @f() {
        // %no = arith.constant dense<0> : !row
        %a:2, %b = "x.pool"(%p) {note = "dense<0>",
            window = dense<4> : !row} : (i8) -> (i8, i8, i8)
        x.store %b {mask = dense<5> : !row}
        scf.for %i = %a to %b { %c-1 = arith.constant -1 : index }
        %t = arith.constant true
        %g = "arith.constant"() <{value = 2.5e+00 : f32}> : () -> f32
      }
    })"),
            "table=s8[1] {1}; w 1=s8[1] {2}; late=s8[1] {3}; "
            "a/window=s8[1] {4}; x.store/mask=s8[1] {5}; c-1=s64[] -1; "
            "t=pred[] true; g=f32[] 2.5");
}

TEST_F(MlirTest, RepeatedNamesGetTheirFunction) {
  EXPECT_THAT(Names(R"(
    func.func @f() { %0 = x.c dense<1> : tensor<i8> }
    func.func @g() {
      scf.if %p { %0 = x.c dense<2> : tensor<i8> }
      else { %0 = x.c dense<3> : tensor<i8> }
      %1 = x.c dense<4> : tensor<i8>
    })"),
              ElementsAre("f/0", "g/0", "g/0#2", "1"));
}

TEST_F(MlirTest, ResourceIsFoundBelowItsOwnModule) {
  std::string second = kResource;
  second.replace(second.find("0102"), 4, "0304");
  EXPECT_EQ(Contents(absl::StrCat(kResource, "\n// -----\n", second)),
            "f/w=s8[2] {1, 2}; f/w#2=s8[2] {3, 4}");
  ExpectDamageIsSurvived(kResource);
}

TEST_F(MlirTest, ElidedConstantHasAShapeButNoValues) {
  for (const char* elided : {"dense_resource<__elided__>", "dense_resource<w>",
                             R"(opaque<"elided_large_const", "0xDEADBEEF">)"}) {
    const io::Entry entry =
        Open(absl::StrCat("\n%0 = x.c ", elided, " : tensor<9xf32>"))
            ->entries.at(0);
    EXPECT_EQ(entry.shape()->ToString(), "f32[9]");
    EXPECT_THAT(entry.Read(),
                FailsWith(testing::ContainsRegex(":2: .*elided")));
  }
}

TEST_F(MlirTest, WhatIsNoArrayIsOpaque) {
  const io::Archive archive = Open(R"(
    %s = x.c dense<["a>", "0xAB"]> : tensor<2x!tf.string>
    %p = x.c sparse<[[0]], [1]> : tensor<2xi8>
    %n = x.c dense<1> : tensor<i8>)")
                                  .value();
  EXPECT_EQ(archive.entries[0].StoredBytes().value(),
            R"(dense<["a>", "0xAB"]>)");
  EXPECT_EQ(archive.entries[1].kind(), io::EntryKind::kOpaque);
  EXPECT_EQ(archive.entries[2].Read()->ToString(), "s8[] 1");
}

TEST_F(MlirTest, InstructionsAreAllButValuesAndLayout) {
  EXPECT_EQ(Instructions(kResource),
            Instructions("func.func @f() { // The same.\n"
                         "%w = arith.constant dense<7>: tensor<2xi8> }"));
  EXPECT_NE(Instructions(R"(x.call {config = "0x01"})"),
            Instructions(R"(x.call {config = "0x02"})"));
  EXPECT_NE(Instructions(R"(x.y {-# a: { b: { c: "0x01" } } #-})"),
            Instructions(R"(x.y {-# a: { b: { c: "0x02" } } #-})"));
}

TEST_F(MlirTest, BrokenTextIsReportedWithItsLine) {
  EXPECT_THAT(Contents("\nmodule {\n x.y"),
              HasSubstr(":2: \"{\" is never closed"));
  EXPECT_THAT(Contents("x.y (\n]"), HasSubstr(":2: \"]\" matches no"));
  EXPECT_THAT(Contents("x.y \"a\n\""), HasSubstr(":1: a string is not closed"));
  EXPECT_THAT(Contents("some words"), HasSubstr(":1: expected MLIR"));
  EXPECT_THAT(Contents("ML\xefR\x0d"), HasSubstr("bytecode"));
  EXPECT_THAT(Contents(std::string(20000, '{')),
              HasSubstr("brackets are open"));
}

TEST_F(MlirTest, ModuleIsRecognisedUnderAnyName) {
  options_.format.clear();
  EXPECT_EQ(Contents(absl::StrCat("// -----// IR Dump\n", kResource)),
            "w=s8[2] {1, 2}");
  EXPECT_EQ(Contents("module two\ns8[]\n(): 1\n"), "s8[] 1");
}

}  // namespace
}  // namespace xla
