#include "xla/io/io.h"

#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/support/support.h"
#include "xla/base/remedy.h"
#include "xla/io/transform.h"
#include "xla/literal_util.h"

namespace xla::io {
namespace {

using test::FailsWith;
using test::ScratchPath;
using test::WriteScratch;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Literal Matrix() {
  return LiteralUtil::CreateR2<float>({{1, 2, 3}, {4, 5, 600}});
}

Literal Nested() {
  return LiteralUtil::MakeTupleOwned(
      Matrix(), LiteralUtil::MakeTupleOwned(LiteralUtil::CreateR0<int8_t>(7)));
}

Archive ArchiveOf(Literal literal) {
  return {{Entry("m", std::move(literal))}, {}, "x"};
}

TEST(IoTest, NameOfTheFileChoosesTheFormat) {
  for (const char* name : {"m.txt", "m.TXT.gz", "m.pb", "m.pb.gz", "m.pbtxt"}) {
    TF_ASSERT_OK(Save(Matrix(), ScratchPath(name)));
    EXPECT_EQ(Load(ScratchPath(name)).value(), Matrix()) << name;
  }
  EXPECT_EQ(Open(ScratchPath("m.pb.gz"))->format, "proto");
}

TEST(IoTest, UnknownNameIsReadAsTextButNeverWritten) {
  EXPECT_EQ(Load(WriteScratch("m.dat", "s8[]\n(): 1\n"))->ToString(), "s8[] 1");
  EXPECT_THAT(Save(Matrix(), ScratchPath("m.dat")),
              FailsWith(HasSubstr("does not tell a format")));
  EXPECT_THAT(Save(Matrix(), ScratchPath("m.dat"), {.format = "xls"}),
              FailsWith(HasSubstr("no format \"xls\"; the formats are")));
}

TEST(IoTest, IndexOfAnotherProgramIsNotReplacedByACheckpoint) {
  const std::string index = WriteScratch("m.npz.index", "not a checkpoint");
  TF_ASSERT_OK(Save(Matrix(), ScratchPath("m.npz") + ":w"));
  EXPECT_EQ(Open(ScratchPath("m.npz"))->format, "npz");
  EXPECT_EQ(test::ReadFile(index), "not a checkpoint");
  WriteScratch("m.index", "not a checkpoint");
  EXPECT_THAT(Save(Matrix(), ScratchPath("m")),
              FailsWith(HasSubstr("does not tell a format")));
}

TEST(IoTest, PrefixOfACheckpointThatExistsTellsTheFormat) {
  const std::string prefix = ScratchPath("model");
  TF_ASSERT_OK(Save(Matrix(), prefix + ":a", {.format = "checkpoint"}));
  TF_ASSERT_OK(Save(Matrix(), prefix + ":b"));
  EXPECT_EQ(Open(prefix)->entries.size(), 2);
}

TEST(IoTest, ShapeIndexPicksAMember) {
  const std::string path = ScratchPath("pair.pb");
  TF_ASSERT_OK(Save(Nested(), path));
  EXPECT_EQ(Load(path + ":{0}").value(), Matrix());
  EXPECT_EQ(Load(path + ":{1,0}")->ToString(), "s8[] 7");
  EXPECT_THAT(Load(path + ":{2}"), FailsWith(HasSubstr("has no member {2}")));
  EXPECT_THAT(Load(path + ":bias"),
              FailsWith(HasSubstr("no entry is named \"bias\"")));
}

TEST(IoTest, PathThatExistsWinsOverTheEntrySyntax) {
  TF_ASSERT_OK(Save(Nested(), ScratchPath("pair.pb")));
  EXPECT_EQ(Load(WriteScratch("pair.pb:{0}", "s8[]\n(): 1\n"))->ToString(),
            "s8[] 1");
}

TEST(IoTest, FormatThatCannotHoldAValueNamesOneThatCan) {
  EXPECT_THAT(
      Save(Nested(), ScratchPath("pair.txt")),
      FailsWith(testing::ContainsRegex("text holds arrays.*that can: proto")));
  const Archive two = {{Entry("a", Matrix()), Entry("b", Matrix())}};
  EXPECT_THAT(Save(two, ScratchPath("two.pb")),
              FailsWith(HasSubstr("holds one value, not 2")));
}

TEST(IoTest, MembersOfATupleBecomeTheEntriesOfAnArchive) {
  const std::string path = ScratchPath("members.npz");
  TF_ASSERT_OK(Save(Nested(), path));
  TF_ASSERT_OK(Save(Nested(), path + ":out"));
  TF_ASSERT_OK(Save(Nested(), path + ":out"));
  EXPECT_EQ(Open(path)->entries.size(), 4);
  EXPECT_EQ(Load(path + ":0").value(), Matrix());
  EXPECT_EQ(Load(path + ":out/1/0")->ToString(), "s8[] 7");
  EXPECT_THAT(Save(LiteralUtil::MakeTuple({}), path),
              FailsWith(HasSubstr("holds arrays, not ()")));
  std::string warning;
  TF_ASSERT_OK(Save(
      Archive{
          {Entry("none", LiteralUtil::MakeTuple({})), Entry("m", Matrix())}},
      path, {.on_warning = [&](const std::string& text) { warning = text; }}));
  EXPECT_THAT(warning, HasSubstr("the empty tuple \"none\""));
  EXPECT_EQ(Load(path).value(), Matrix());
}

TEST(IoTest, DynamicArrayIsCutWithAWarningWhereAFormatHasNoBounds) {
  Literal literal = LiteralUtil::CreateR1<uint8_t>({1, 2, 3});
  literal.SetDynamicSize(0, 2);
  std::vector<std::string> warnings;
  TF_ASSERT_OK(Save(literal, ScratchPath("d.raw"),
                    {.on_warning = [&](const std::string& text) {
                      warnings.push_back(text);
                    }}));
  EXPECT_EQ(test::ReadFile(ScratchPath("d.raw")), "\1\2");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("u8[<=3] is written as u8[2]")));
}

TEST(IoTest, SavesFromManyThreadsAllArrive) {
  for (const char* name : {"m.npz", "m.safetensors", "m.ckpt", "m.tfevents"}) {
    const std::string path = ScratchPath(name);
    std::vector<std::thread> threads(8);
    for (size_t i = 0; i < threads.size(); ++i) {
      threads[i] = std::thread([&, i] {
        TF_EXPECT_OK(Save(Matrix(), absl::StrCat(path, ":e", i)));
      });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(Open(path)->entries.size(), 8) << name;
  }
}

TEST(IoTest, ArchiveIsNotSavedOverWhatAnotherWriterHasAdded) {
  const std::string path = ScratchPath("m.npz");
  TF_ASSERT_OK(Save(Matrix(), path + ":a"));
  Archive archive = *Open(path);
  archive.entries.emplace_back("b", Matrix());
  TF_ASSERT_OK(Save(archive, path));
  TF_ASSERT_OK(Save(archive, path));
  TF_ASSERT_OK(Save(Matrix(), path + ":c"));
  EXPECT_THAT(Save(archive, path), FailsWith(HasSubstr("has changed since")));
  EXPECT_EQ(Open(path)->entries.size(), 3);
}

TEST(IoTest, PredAboveOneIsWrittenAsTrue) {
  const char bytes[] = {0, 2};
  const BorrowingLiteral preds(bytes, ShapeUtil::MakeShape(PRED, {2}));
  TF_ASSERT_OK(Save(preds, ScratchPath("p.raw")));
  EXPECT_EQ(test::ToHex(test::ReadFile(ScratchPath("p.raw"))), "0001");
}

TEST(IoTest, ErrorNamesNoFlagButCarriesItsRemedy) {
  const absl::Status sparse = Load(WriteScratch("s.txt", "s8[2]\n")).status();
  EXPECT_THAT(sparse, FailsWith(testing::EndsWith("give a fill value")));
  EXPECT_EQ(internal::RemedyOf(sparse), internal::Remedy::kFill);
  EXPECT_EQ(internal::RemedyOf(Load(WriteScratch("r.raw", "x")).status()),
            internal::Remedy::kShape);
}

TEST(EntryTest, SaysWhatItIsAndGivesItsBytes) {
  TF_ASSERT_OK(
      Save(LiteralUtil::CreateR1<int8_t>({65, 66}), ScratchPath("a.npy")));
  const std::string npy = test::ReadFile(ScratchPath("a.npy"));
  const auto open = [](const std::string& bytes) {
    return *OpenEntry(WriteScratch("b.npy", bytes));
  };
  EXPECT_EQ(open(npy).kind(), EntryKind::kArray);
  EXPECT_EQ(*open(npy).StoredBytes(), "AB");
  EXPECT_EQ(open(npy + "C").kind(), EntryKind::kEncoded);
  EXPECT_EQ(*open(npy + "C").StoredBytes(), "ABC");
  const Entry text = open(absl::StrReplaceAll(npy, {{"|i1", "|S1"}}));
  EXPECT_EQ(text.kind(), EntryKind::kOpaque);
  EXPECT_EQ(*text.StoredBytes(), "AB");
  const Entry lost = Entry::Unreadable("x", absl::DataLossError("lost"));
  EXPECT_EQ(lost.kind(), EntryKind::kDamaged);
  EXPECT_THAT(lost.StoredBytes(), FailsWith("lost"));
}

TEST(EntryTest, FileThatShrinksGivesAnErrorToEveryRead) {
  const Literal zeros =
      Literal::CreateFromShape(ShapeUtil::MakeShape(F32, {100000}));
  for (const char* name : {"z.npy", "z.npz", "z.safetensors"}) {
    const std::string path = ScratchPath(name);
    TF_ASSERT_OK(Save(zeros, path));
    const Entry entry = *OpenEntry(path);
    std::filesystem::resize_file(path, std::filesystem::file_size(path) - 8);
    const auto shrank = FailsWith(HasSubstr("the file shrank"));
    EXPECT_THAT(entry.Read(), shrank);
    EXPECT_THAT(entry.Read(*TensorSlice::Parse("99999,1")), shrank);
    EXPECT_THAT(entry.View(), shrank);
  }
}

TEST(EntryTest, LastReadTakesTheValuesUnlessTheyAreShared) {
  Entry entry("", Literal::CreateFromShape(ShapeUtil::MakeShape(F32, {100})));
  const void* values = (*entry.View())->untyped_data();
  EXPECT_NE(Entry(entry).Read()->untyped_data(), values);
  EXPECT_EQ(std::move(entry).Read()->untyped_data(), values);
}

TEST(TransformTest, SlicesConvertsAndLaysOut) {
  const Transformation steps = {.slice = *TensorSlice::Parse("-:1,2"),
                                .type = S16,
                                .layout = Layout({0, 1})};
  const Entry entry = Transform(ArchiveOf(Matrix()), steps)->entries[0];
  EXPECT_EQ(entry.shape()->ToString(true), "s16[2,2]{0,1}");
  EXPECT_THAT(entry.Read()->data<int16_t>(), ElementsAre(2, 5, 3, 600));
}

TEST(TransformTest, SliceOfASliceCountsFromItsStart) {
  const Entry entry =
      Transform(ArchiveOf(Matrix()), {.slice = *TensorSlice::Parse("-:1,2")})
          ->entries[0];
  EXPECT_THAT(entry.Read(*TensorSlice::Parse("1,1:1,1"))->data<float>(),
              ElementsAre(600));
}

TEST(TransformTest, ValueWithoutAPlaceIsNamedUnlessLossy) {
  EXPECT_THAT(
      Transform(ArchiveOf(Matrix()), {.type = S8})->entries[0].Read(),
      FailsWith(HasSubstr("x:m: s8 has no place for the 600 at (1, 2)")));
  EXPECT_EQ(Transform(ArchiveOf(Matrix()), {.type = S8, .lossy = true})
                ->entries[0]
                .Read()
                ->Get<int8_t>({1, 2}),
            127);
}

TEST(TransformTest, StepsThatDoNotFitAreRefusedBeforeAnyRead) {
  EXPECT_THAT(
      Transform(ArchiveOf(Matrix()), {.slice = *TensorSlice::Parse("-:2,2")}),
      FailsWith(HasSubstr("dimension 1 has size 3")));
  EXPECT_FALSE(Transform(ArchiveOf(Matrix()), {.layout = Layout({0, 0})}).ok());
  EXPECT_FALSE(Transform(ArchiveOf(Nested()), {.layout = Layout({0})}).ok());
  EXPECT_THAT(
      Transform(ArchiveOf(LiteralUtil::CreateR0<complex64>(1)), {.type = F32}),
      FailsWith(HasSubstr("cannot convert c64[] to f32")));
}

TEST(IoTest, TwoEntriesCannotShareAName) {
  const Archive twins = {{Entry("m", Matrix()), Entry("m", Matrix())}};
  EXPECT_THAT(Save(twins, ScratchPath("m.npz")),
              FailsWith(HasSubstr("two entries are named \"m\"")));
}

TEST(IoTest, SavingUnderAnExistingNameReplacesThatEntryAlone) {
  const std::string path = ScratchPath("m.npz");
  const Literal seven = LiteralUtil::CreateR0<int8_t>(7);
  TF_ASSERT_OK(
      Save(Archive{{Entry("a", Matrix()), Entry("b", Matrix())}}, path));
  TF_ASSERT_OK(Save(seven, path + ":a"));
  EXPECT_EQ(Load(path + ":a").value(), seven);
  EXPECT_EQ(Load(path + ":b").value(), Matrix());
}

TEST(IoTest, OneNameCannotTakeSeveralEntries) {
  const Archive pair = {{Entry("a", Matrix()), Entry("b", Matrix())}};
  EXPECT_THAT(Save(pair, ScratchPath("m.npz") + ":c"),
              FailsWith(HasSubstr("there are 2 to write")));
}

TEST(IoTest, LayoutThatAFormatLosesIsAnErrorOnRequest) {
  const Literal columns = Matrix().Relayout(LayoutUtil::MakeLayout({0, 1}));
  const WriteOptions options = {.expect_layouts = true};
  TF_EXPECT_OK(Save(columns, ScratchPath("m.npy"), options));
  EXPECT_THAT(Save(columns, ScratchPath("m.safetensors"), options),
              FailsWith(HasSubstr("safetensors cannot keep the layout {0,1}")));
}

TEST(IoTest, SliceOfADynamicArrayEndsAtItsCurrentSize) {
  const Entry entry =
      OpenEntry(WriteScratch("d.hlo", "s8[<=4](2) {1, 2}")).value();
  EXPECT_EQ(entry.Read(*TensorSlice::Parse("1,1"))->ToString(), "s8[1] {2}");
  EXPECT_FALSE(entry.Read(*TensorSlice::Parse("2,1")).ok());
}

TEST(IoTest, RawFileWithOnlyATypeIsAVector) {
  const std::string path = WriteScratch("v.raw", "\1\1\2\2");
  ReadOptions options;
  options.as = S16;
  EXPECT_EQ(Load(path, options)->ToString(), "s16[2] {257, 514}");
  options.shape = ShapeUtil::MakeShape(F32, {1});
  EXPECT_THAT(Load(path, options),
              FailsWith(HasSubstr("not that of the given shape")));
}

}  // namespace
}  // namespace xla::io
