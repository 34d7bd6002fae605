#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/formats.h"
#include "xla/io/internal/dumps/snapshot.pb.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::HasSubstr;

class SnapshotTest : public test::FormatTest {
 protected:
  SnapshotTest() : FormatTest("snapshot") {
    *snapshot_.add_arguments() = test::LiteralOf("s8[2] {1, 2}").ToProto();
  }

  internal::HloSnapshot snapshot_;
};

TEST_F(SnapshotTest, RunThatFailedHasOnlyArguments) {
  EXPECT_EQ(Contents(snapshot_.SerializeAsString()), "argument0=s8[2] {1, 2}");
}

TEST_F(SnapshotTest, BadValueDoesNotStopTheOthers) {
  snapshot_.mutable_result()->add_f32s(1);
  const io::Archive archive = Open(snapshot_.SerializeAsString()).value();
  TF_EXPECT_OK(archive.Find("argument0")->Read().status());
  EXPECT_THAT(archive.Find("result")->Read(),
              FailsWith(HasSubstr("input:result:")));
}

TEST_F(SnapshotTest, IsFoundByTheNameThatXlaGivesIt) {
  const std::string path = test::WriteScratch(
      "module_0001.jit_f.snapshot.-12.pb", snapshot_.SerializeAsString());
  EXPECT_EQ(io::Open(path).value().format, "snapshot");
}

TEST_F(SnapshotTest, ModuleAloneIsAnError) {
  EXPECT_THAT(Contents("\x0a\x01x"), HasSubstr("neither the arguments nor"));
}

TEST_F(SnapshotTest, CannotBeWritten) {
  EXPECT_THAT(Save("s8[] 1"), FailsWith(HasSubstr("can only be read")));
}

TEST_F(SnapshotTest, WithstandsCutsAndDamage) {
  ExpectEveryCutIsRefused(snapshot_.SerializeAsString());
  ExpectDamageIsSurvived(snapshot_.SerializeAsString());
}

class SerializedTest : public test::FormatTest {
 protected:
  SerializedTest() : FormatTest("serialized") {}
};

constexpr char kTuple[] = "( s4[<=3](2) {1, -2}, f32[] 1.5 )";

TEST_F(SerializedTest, IsWhatSerializeGives) {
  const std::string file = Save(kTuple).value();
  EXPECT_EQ(file, test::LiteralOf(kTuple).SerializeAsString().value());
  EXPECT_EQ(Contents(file), kTuple);
}

TEST_F(SerializedTest, TokenIsAnError) {
  EXPECT_THAT(Save("(token)"), FailsWith(HasSubstr("output:")));
}

TEST_F(SerializedTest, WithstandsCutsAndDamage) {
  ExpectEveryCutIsRefused(Save(kTuple).value());
  ExpectDamageIsSurvived(Save(kTuple).value());
}

}  // namespace
}  // namespace xla
