#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/formats.h"
#include "xla/io/internal/containers/zip_writer.h"
#include "xla/literal_util.h"
#include "xla/numeric/unaligned.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::ElementsAre;
using testing::HasSubstr;

// The parameter says whether members are deflated.
class NpzTest : public test::FormatTest,
                public testing::WithParamInterface<bool> {
 protected:
  NpzTest() : FormatTest("npz") { write_options_.compress = GetParam(); }

  static std::string Npy(absl::string_view text) {
    const std::string path = test::ScratchPath("member.npy");
    TF_CHECK_OK(io::Save(test::LiteralOf(text), path));
    return test::ReadFile(path);
  }

  static std::string Zip(
      const std::vector<std::pair<std::string, std::string>>& members,
      int64_t zip64_from = 1 << 30) {
    const std::string path = test::ScratchPath("zip");
    internal::OutputFile file = internal::OutputFile::Create(path).value();
    internal::ZipWriter zip(file, GetParam(), zip64_from);
    for (const auto& member : members) {
      TF_CHECK_OK(zip.Add(
          member.first, member.second.size(),
          [&](internal::ByteSink sink) { return sink(member.second); }));
    }
    TF_CHECK_OK(zip.Finish());
    TF_CHECK_OK(file.Commit());
    return test::ReadFile(path);
  }

  // Changes a 32-bit field of the first entry in the directory.
  static constexpr int kCrcField = 16;
  static constexpr int kSizeField = 24;
  static std::string WithField(std::string zip, int offset, uint32_t value) {
    internal::StoreUnaligned(value, &zip[zip.find("PK\1\2") + offset]);
    return zip;
  }
};

INSTANTIATE_TEST_SUITE_P(StoredAndDeflated, NpzTest, testing::Bool());

TEST_P(NpzTest, KeepsNamesAndTheirOrder) {
  const io::Archive archive = {{{"z/größe", test::LiteralOf("s8[] 1")},
                                {"a.npy", test::LiteralOf("f32[0] {}")},
                                {"", test::LiteralOf("bf16[1] {2}")}}};
  EXPECT_EQ(Contents(Save(archive).value()),
            "z/größe=s8[] 1; a.npy=f32[0] {}; bf16[1] {2}");
}

TEST_P(NpzTest, MayHaveNoMembers) {
  EXPECT_EQ(Contents(Save(io::Archive()).value()), "");
}

TEST_P(NpzTest, NameThatZipCannotHoldIsRefused) {
  for (const std::string& name :
       {std::string("a\0b", 3), std::string("\xff"), std::string(70000, 'a')}) {
    EXPECT_THAT(Save(io::Archive{{{name, test::LiteralOf("s8[] 1")}}}),
                FailsWith(HasSubstr("cannot name a member")));
  }
}

TEST_P(NpzTest, Zip64RecordsReadBack) {
  const std::string zip = Zip(
      {{"a.npy", Npy("s8[] 1")}, {"b.npy", Npy("s8[] 2")}}, /*zip64_from=*/0);
  EXPECT_THAT(zip, HasSubstr("PK\6\6"));
  EXPECT_EQ(Contents(zip), "a=s8[] 1; b=s8[] 2");
  ExpectDamageIsSurvived(zip);
}

TEST_P(NpzTest, RepeatedNameGivesTheLastAndAWarning) {
  EXPECT_EQ(Contents(Zip({{"a.npy", Npy("s8[] 1")}, {"a.npy", Npy("s8[] 2")}})),
            "a=s8[] 2");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("two members are named \"a\"")));
}

TEST_P(NpzTest, OtherMembersDoNotStopTheArrays) {
  const io::Archive archive = Open(Zip({{"folder/", ""},
                                        {"notes.txt", "hello"},
                                        {"a.npy", Npy("s8[] 1")}}))
                                  .value();
  EXPECT_THAT(test::NamesIn(archive), ElementsAre("notes.txt", "a"));
  EXPECT_THAT(archive.entries[0].shape(),
              FailsWith(HasSubstr("input:notes.txt: the member is no .npy")));
  EXPECT_EQ(archive.entries[1].Read().value(), test::LiteralOf("s8[] 1"));
}

TEST_P(NpzTest, AttributesThatMacOsPacksAreNoDamagedArray) {
  const std::string attributes = test::FromHex("0005160700020000");
  EXPECT_THAT(Contents(Zip({{"__MACOSX/._a.npy", attributes}})),
              HasSubstr("the member is no .npy file"));
}

TEST_P(NpzTest, PyTorchCheckpointIsNamed) {
  EXPECT_THAT(Contents(Zip({{"model/data.pkl", "x"}})), HasSubstr("PyTorch"));
}

TEST_P(NpzTest, EveryWayOfReadingChecksTheCrc) {
  const std::string zip =
      Save(
          MakeFakeLiteral(ShapeUtil::MakeShape(U8, {20000})).value().ToString())
          .value();
  const io::Entry entry = Open(WithField(zip, kCrcField, 1)).value().entries[0];
  const auto damaged = HasSubstr("input:arr_0: the data is damaged");
  EXPECT_THAT(entry.Read().status(), FailsWith(damaged));
  EXPECT_THAT(entry.View(), FailsWith(damaged));
  EXPECT_THAT(entry.Read(*TensorSlice::Parse("0,1")), FailsWith(damaged));
}

TEST_P(NpzTest, ASliceOfALargeMemberIsCheckedAgainstTheCrc) {
  const Literal zeros =
      Literal::CreateFromShape(ShapeUtil::MakeShape(U8, {80 << 20}));
  const std::string zip =
      Save(io::Archive{{io::Entry::Borrow("a", zeros)}}).value();
  const io::Entry entry = Open(WithField(zip, kCrcField, 1)).value().entries[0];
  EXPECT_THAT(entry.Read(*TensorSlice::Parse("0,1")),
              FailsWith(HasSubstr("the data is damaged")));
}

TEST_P(NpzTest, SizeThatLiesIsRefused) {
  const std::string zip = Save("s8[2] {1, 2}").value();
  for (const uint32_t size : {4U, 129U, 131U, 10000U, 0xfffffffeU}) {
    EXPECT_THAT(Load(WithField(zip, kSizeField, size)),
                FailsWith(HasSubstr("input:")))
        << size;
  }
}

TEST_P(NpzTest, WithstandsCutsAndDamage) {
  const std::string file = Save("s16[2] {1, 2}").value();
  ExpectEveryCutIsRefused(file);
  ExpectDamageIsSurvived(file);
}

TEST_P(NpzTest, SlicesAgreeWithTheWholeAcrossWindows) {
  const std::vector<TensorSlice> slices = {*TensorSlice::Parse("1,1:-:7,2"),
                                           *TensorSlice::Parse("-:430,20:-"),
                                           *TensorSlice::Parse("0,1:0,1:0,1")};
  for (const DimensionVector& order : {DimensionVector{2, 1, 0}, {0, 1, 2}}) {
    Literal whole(
        ShapeUtil::MakeShapeWithDenseLayout(S32, {2, 500, 601}, order));
    absl::Span<int32_t> elements = whole.data<int32_t>();
    absl::c_iota(elements, 0);
    const io::Entry original = io::Entry::Borrow("a", whole);
    const io::Entry entry =
        Open(Save(io::Archive{{original}}).value()).value().entries[0];
    EXPECT_TRUE(entry.ReadSlices(slices).value() ==
                original.ReadSlices(slices).value());
  }
}

TEST_P(NpzTest, OnlyWhatIsReadCountsTowardTheLimitOnExpansion) {
  const Literal small =
      Literal::CreateFromShape(ShapeUtil::MakeShape(U8, {1 << 20}));
  const Literal large =
      Literal::CreateFromShape(ShapeUtil::MakeShape(U8, {2 << 20}));
  options_.max_expansion_bytes = 3 << 19;
  const io::Archive archive =
      Open(Save(io::Archive{{io::Entry::Borrow("large", large),
                             io::Entry::Borrow("a", small),
                             io::Entry::Borrow("b", small)}})
               .value())
          .value();
  TF_EXPECT_OK(archive.entries[1].Read().status());
  TF_EXPECT_OK(archive.entries[2].Read().status());
  TF_EXPECT_OK(
      archive.entries[0].Read(*TensorSlice::Parse("2000000,4")).status());
  const absl::Status whole = archive.entries[0].Read().status();
  if (GetParam()) {
    EXPECT_THAT(whole, FailsWith(HasSubstr("would expand")));
  } else {
    TF_EXPECT_OK(whole);
  }
}

}  // namespace
}  // namespace xla
