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

TEST_F(SnapshotTest, UnoptimizedOneHasArgumentsForEachPartition) {
  internal::HloUnoptimizedSnapshot snapshot;
  *snapshot.add_partitions()->add_arguments() = snapshot_.arguments(0);
  EXPECT_EQ(Contents(snapshot.SerializeAsString()), "argument0=s8[2] {1, 2}");
  *snapshot.add_partitions()->add_arguments() =
      test::LiteralOf("s8[] 3").ToProto();
  EXPECT_EQ(Contents(snapshot.SerializeAsString()),
            "partition0/argument0=s8[2] {1, 2}; partition1/argument0=s8[] 3");
}

TEST_F(SnapshotTest, LargeOneHasItsLiteralsAfterTheMessage) {
  const std::string literal =
      test::LiteralOf("s4[3] {1, -2, 3}").SerializeAsString().value();
  internal::HloUnoptimizedSnapshot snapshot;
  snapshot.set_hlo_module("\x0a\x01m");
  snapshot.add_partitions()
      ->add_arguments_descriptors()
      ->set_argument_size_bytes(literal.size());
  const std::string file = static_cast<char>(snapshot.ByteSizeLong()) +
                           snapshot.SerializeAsString() + literal;
  EXPECT_EQ(Contents(file), "argument0=s4[3] {1, -2, 3}");
  EXPECT_EQ(Open(file + "more")->extras.back().StoredBytes().value(), "more");
  ExpectEveryCutIsRefused(file);
  ExpectDamageIsSurvived(file);
}

TEST_F(SnapshotTest, LiteralsOfRunHloModule) {
  internal::RunHloModuleLiterals runs;
  internal::RunHloModuleIterationLiterals& run = *runs.add_iterations();
  *run.add_arguments() = snapshot_.arguments(0);
  *run.mutable_reference_result() = test::LiteralOf("s8[] 3").ToProto();
  const std::string one = "argument0=s8[2] {1, 2}; reference_result=s8[] 3";
  EXPECT_EQ(Contents(run.SerializeAsString()), one);
  EXPECT_EQ(Contents(runs.SerializeAsString()), one);
  *runs.add_iterations()->mutable_result() = snapshot_.arguments(0);
  EXPECT_THAT(
      test::NamesIn(Open(runs.SerializeAsString()).value()),
      testing::ElementsAre("iteration0/argument0",
                           "iteration0/reference_result", "iteration1/result"));
}

TEST_F(SnapshotTest, TextMayHaveAnyModuleButOnlyKnownValues) {
  const std::string text =
      "hlo {\n any_field: \"}\" # }\n}\n"
      "result { shape { element_type: S32 layout {} } s32s: 7 }\n";
  EXPECT_EQ(Contents(text), "result=s32[] 7");
  EXPECT_EQ(Open(text)->extras[0].StoredBytes().value(), "any_field : \"}\" ");
  EXPECT_THAT(Contents(text + "resolt {}"), HasSubstr("input:5:"));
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
