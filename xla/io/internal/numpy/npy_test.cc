#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/formats.h"
#include "xla/literal_util.h"
#include "xla/numeric/element_type.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::ElementsAre;
using testing::HasSubstr;

class NpyTest : public test::FormatTest {
 protected:
  NpyTest() : FormatTest("npy") {}
};

std::string NpyWithHeader(const std::string& header, absl::string_view hex) {
  const std::string front = {'\1', '\0', static_cast<char>(header.size()),
                             static_cast<char>(header.size() >> 8)};
  return absl::StrCat("\x93NUMPY", front, header, test::FromHex(hex));
}

std::string Npy(absl::string_view descr, absl::string_view shape,
                absl::string_view hex) {
  return NpyWithHeader(
      absl::StrCat("{'descr': '", descr,
                   "', 'fortran_order': False, 'shape': ", shape, "}"),
      hex);
}

TEST_F(NpyTest, NamesOfTypesAreHonoured) {
  EXPECT_EQ(Contents(Npy("bfloat16", "(1,)", "c03f")), "bf16[1] {1.5}");
  EXPECT_EQ(Contents(Npy("float32", "()", "0000c03f")), "f32[] 1.5");
  EXPECT_EQ(Contents(Npy(">h", "()", "0102")), "s16[] 258");
  EXPECT_EQ(Contents(Npy("int4", "(2,)", "0fff")), "s4[2] {-1, -1}");
}

TEST_F(NpyTest, OpaqueBytesNeedATypeOfTheirWidth) {
  const std::string file = Npy("<V2", "(1,)", "c03f");
  EXPECT_THAT(Contents(file), HasSubstr("name their type, such as bf16"));
  options_.as = F32;
  EXPECT_THAT(Contents(file), HasSubstr("2 bytes, but f32 takes 4"));
  options_.as = BF16;
  EXPECT_EQ(Contents(file), "bf16[1] {1.5}");
}

TEST_F(NpyTest, AsReinterpretsIntegersOfItsWidthAndNothingElse) {
  options_.as = BF16;
  EXPECT_EQ(Contents(Npy("<u2", "()", "c03f")), "bf16[] 1.5");
  EXPECT_FALSE(Load(Npy("<f2", "()", "c03f")).ok());
  EXPECT_FALSE(Load(Npy("<u4", "()", "0000c03f")).ok());
}

TEST_F(NpyTest, DtypeHasOneByteOrder) {
  EXPECT_THAT(Contents(Npy("><i2", "()", "0102")),
              HasSubstr("no element type"));
}

TEST_F(NpyTest, PickleIsNeverRun) {
  EXPECT_THAT(Contents(Npy("|O", "(1,)", "8004")), HasSubstr("never run"));
}

TEST_F(NpyTest, HeaderIsPython) {
  EXPECT_EQ(Contents(NpyWithHeader("{u'shape' :( 1 , +1 , ), # size\n "
                                   "u'descr':u'u1','fortran_order':False}",
                                   "07")),
            "u8[1,1] { {7} }");
  for (const char* shape :
       {"(-1,)", "(1 1)", "(,)", "(1.0,)", "((1,),)", "(1,) 'x'"}) {
    EXPECT_THAT(Contents(Npy("u1", shape, "07")),
                HasSubstr("in the header: expected"))
        << shape;
  }
}

TEST_F(NpyTest, WhatNumPyPassesOverGivesAWarning) {
  EXPECT_EQ(Contents(Npy("u1", "(2,), 'shape': ()", "0708")), "u8[] 7");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("\"shape\" twice"),
                                     HasSubstr("followed by 1 more byte")));
}

TEST_F(NpyTest, ArraysThatFollowEachOtherAreEntries) {
  EXPECT_EQ(Contents(Npy("u1", "(2,)", "0708") + Npy("u1", "(0,)", "") +
                     Npy(">i2", "()", "0009")),
            "arr_0=u8[2] {7, 8}; arr_1=u8[0] {}; arr_2=s16[] 9");
  EXPECT_THAT(warnings_, testing::IsEmpty());
}

TEST_F(NpyTest, TextOrDamageDoesNotHideTheOtherArrays) {
  const io::Archive archive =
      Open(Npy("S2", "(1,)", "6162") + Npy("u1", "()", "07") +
           Npy("u1", "(2,)", "07"))
          .value();
  EXPECT_EQ(archive.Find("arr_0")->StoredBytes().value(), "ab");
  EXPECT_EQ(archive.Find("arr_1")->Read()->ToString(), "u8[] 7");
  EXPECT_THAT(archive.Find("arr_2")->Read(),
              FailsWith(HasSubstr("input:arr_2: the file is cut short")));
}

TEST_F(NpyTest, SizesThatLieAreRefused) {
  EXPECT_THAT(Contents(Npy("<f4", "(1000000000, 1000000)", "00")),
              HasSubstr("cut short"));
  for (const char* shape :
       {"(4611686018427387905,)", "(4294967296, 4294967296)",
        "(9223372036854775808,)"}) {
    EXPECT_THAT(Load(Npy("<f4", shape, "00000000")),
                FailsWith(HasSubstr("input:")));
  }
}

TEST_F(NpyTest, WithstandsCutsAndDamage) {
  const std::string file = Save("s16[2,2] {{1, 2}, {3, 4}}").value();
  ExpectEveryCutIsRefused(file);
  ExpectDamageIsSurvived(file);
}

TEST_F(NpyTest, ColumnMajorIsFortranOrderAndOtherLayoutsAreRows) {
  const std::string columns = Save("u8[2,2]{0,1} {{1, 2}, {3, 4}}").value();
  EXPECT_THAT(columns, testing::EndsWith("\n\1\3\2\4"));
  EXPECT_EQ(Load(columns).value().shape().ToString(true), "u8[2,2]{0,1}");
  EXPECT_THAT(Save("u8[2,2,2]{1,2,0} {{{1,2},{3,4}},{{5,6},{7,8}}}").value(),
              testing::EndsWith("\n\1\2\3\4\5\6\7\10"));
}

TEST_F(NpyTest, EveryTypeReadsBack) {
  for (const internal::ElementType& type : internal::kArrayElementTypes) {
    const Literal array =
        MakeFakeLiteral(ShapeUtil::MakeShape(type.type, {3, 2})).value();
    EXPECT_EQ(Load(Save(array.ToString()).value()).value(), array);
  }
}

}  // namespace
}  // namespace xla
