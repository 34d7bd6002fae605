#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/formats.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/transform.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr char kMatrix[] = "f32[2,2] { { 1, 2 }, { 3, 4 } }";

class TkTest : public test::FormatTest {
 protected:
  TkTest() : FormatTest("tk") {}

  void UseMaps() { options_.format = write_options_.format = "tk_map"; }

  std::string SaveWith(absl::string_view text, io::Metadata metadata) {
    io::Entry entry("", test::LiteralOf(text));
    entry.metadata() = std::move(metadata);
    return Save(io::Archive{{entry}}).value();
  }
  io::Metadata MetadataOf(absl::string_view file) {
    return Open(file).value().entries[0].metadata();
  }
};

TEST_F(TkTest, DimensionsTravelOnTheLastLineOfInfo) {
  const std::string file =
      SaveWith("f32[2,2]{0,1} {{1,2},{3,4}}", {{"info", "note"}});
  EXPECT_THAT(file, HasSubstr("note\nxlit:f32[2,2]"));
  EXPECT_EQ(Contents(file), kMatrix);
  EXPECT_THAT(MetadataOf(file),
              ElementsAre(Pair("data_length", "4"), Pair("info", "note"),
                          Pair("shape", "2"), Pair("size", "4")));
  EXPECT_EQ(Contents(Save("f32[] 7").value()), "f32[] 7");
}

TEST_F(TkTest, RecordedShapeMustFitTheData) {
  EXPECT_THAT(Contents(SaveWith("f32[1] {1}", {{"info", "xlit:f32[2,2]"}})),
              HasSubstr("of its info"));
}

TEST_F(TkTest, CallerMayGiveTheShape) {
  const std::string file = Save("f32[4] {1, 2, 3, 4}").value();
  options_.shape = ShapeUtil::MakeShape(F32, {2, 2});
  EXPECT_EQ(Contents(file), kMatrix);
  options_.shape = ShapeUtil::MakeShape(F32, {5});
  EXPECT_THAT(Contents(file),
              HasSubstr("4 f32 values, which do not make the f32[5]"));
  options_.shape = ShapeUtil::MakeShape(S32, {4});
  EXPECT_THAT(Contents(file), HasSubstr("do not make the s32[4]"));
}

TEST_F(TkTest, OpaqueNumbersAreKeptWithAllOfTheDataButNotWithAPart) {
  io::Archive archive =
      Open(SaveWith("f32[2] {1, 2}", {{"shape", "77"}, {"size", "8"}})).value();
  EXPECT_THAT(MetadataOf(Save(archive).value()), Contains(Pair("shape", "77")));
  io::Transformation steps;
  steps.slice = *TensorSlice::Parse("0,1");
  EXPECT_THAT(MetadataOf(Save(io::Transform(archive, steps).value()).value()),
              Contains(Pair("size", "1")));
}

TEST_F(TkTest, HoldsOnlyF32) {
  EXPECT_THAT(Save("f64[] 1"), FailsWith(HasSubstr("cannot hold the f64")));
}

TEST_F(TkTest, WrongRootIsNamed) {
  const std::string tensor = Save(kMatrix).value();
  UseMaps();
  const std::string map = Save(kMatrix).value();
  EXPECT_THAT(Contents(tensor), HasSubstr("use the format tk"));
  options_.format = "tk";
  EXPECT_THAT(Contents(map), HasSubstr("use the format tk_map"));
}

TEST_F(TkTest, RepeatedNameIsNumbered) {
  UseMaps();
  std::string file = Save(io::Archive{{{"aaa", test::LiteralOf("f32[] 1")},
                                       {"bbb", test::LiteralOf("f32[] 2")}}})
                         .value();
  file.replace(file.find("bbb"), 3, "aaa");
  EXPECT_EQ(Contents(file), "aaa=f32[] 1; aaa#2=f32[] 2");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("another tensor is named")));
}

TEST_F(TkTest, MapCountsAgainstTheLimitOnExpansion) {
  UseMaps();
  options_.max_expansion_bytes = 100;
  EXPECT_THAT(Contents(Save(kMatrix).value()), HasSubstr("would expand"));
}

TEST_F(TkTest, WithstandsCutsAndDamage) {
  ExpectEveryCutIsRefused(Save(kMatrix).value());
  ExpectDamageIsSurvived(Save(kMatrix).value());
  UseMaps();
  ExpectEveryCutIsRefused(Save(kMatrix).value());
  ExpectDamageIsSurvived(Save(kMatrix).value());
}

TEST_F(TkTest, ArrayBeyondAFlatBuffersSizeIsRefusedBeforeItIsRead) {
  for (const int64_t count : {int64_t{1} << 29, int64_t{1} << 60}) {
    const io::Entry huge = internal::LazyEntry(
        "", ShapeUtil::MakeShape(F32, {count}),
        [] { return absl::InternalError("the values were read"); });
    EXPECT_THAT(Save(io::Archive{{huge}}), FailsWith(HasSubstr("2 GiB")));
  }
}

}  // namespace
}  // namespace xla
