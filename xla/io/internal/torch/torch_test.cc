#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/support/formats.h"
#include "xla/io/internal/containers/zip_writer.h"

namespace xla {
namespace {

using namespace std::string_literals;  // NOLINT(google-build-using-namespace)
using test::FailsWith;
using testing::ElementsAre;
using testing::HasSubstr;

// ---- Pieces of a pickle ----

std::string Int(int64_t number) {
  return "\x8a\x08" + std::string(reinterpret_cast<char*>(&number), 8);
}
std::string Text(const std::string& text) {
  return "\x8c"s + static_cast<char>(text.size()) + text;
}
std::string Tuple(const std::string& items) { return "(" + items + "t"; }
std::string List(const std::string& items) { return "](" + items + "e"; }
std::string Dict(const std::string& items) { return "}(" + items + "u"; }
std::string Call(const char* module, const char* name,
                 const std::string& arguments) {
  return absl::StrCat("c", module, "\n", name, "\n", Tuple(arguments), "R");
}
std::string Ints(const std::vector<int64_t>& numbers) {
  std::string items;
  for (const int64_t number : numbers) items += Int(number);
  return Tuple(items);
}

// A view of the storage "0", which has the bytes from 1 to 6.
std::string Tensor(const std::vector<int64_t>& sizes,
                   const std::vector<int64_t>& strides, int64_t offset = 0,
                   const std::string& flags = "",
                   const std::string& type = "Char") {
  const std::string storage = Tuple(Text("storage") + "ctorch\n" + type +
                                    "Storage\n" + Text("0") + "N" + Int(6));
  return Call("torch._utils", "_rebuild_tensor_v2",
              storage + "Q" + Int(offset) + Ints(sizes) + Ints(strides) +
                  "\x89N" + flags);
}

// ---- Files ----

constexpr char kStorage[] = "\1\2\3\4\5\6";

std::string Zip(const std::string& object,
                std::map<std::string, std::string> members = {},
                bool compress = false) {
  members.insert({{"data.pkl", "\x80\4" + object + "."}, {"data/0", kStorage}});
  const std::string path = test::ScratchPath("zip");
  auto file = internal::OutputFile::Create(path).value();
  internal::ZipWriter zip(file, compress);
  for (const auto& member : members) {
    TF_CHECK_OK(
        zip.Add("a/" + member.first, member.second.size(),
                [&](internal::ByteSink sink) { return sink(member.second); }));
  }
  TF_CHECK_OK(zip.Finish());
  TF_CHECK_OK(file.Commit());
  return test::ReadFile(path);
}

std::string Legacy(const std::string& object) {
  return "L119547037146038801333356L\n.I1001\n.}." + object + "." +
         List(Text("0")) + "." + Int(6).substr(2) + kStorage;
}

class TorchTest : public test::FormatTest {
 protected:
  TorchTest() : FormatTest("torch") {}

  std::string Read(const std::string& object) { return Contents(Zip(object)); }
  io::Archive Opened(const std::string& object) {
    return Open(Zip(object)).value();
  }
};

TEST_F(TorchTest, EachContainerIsRecognisedAndRead) {
  options_.format.clear();
  const std::string tensor = Tensor({2}, {1}, 1);
  for (const std::string& file :
       {Zip(tensor), Zip(tensor, {}, /*compress=*/true),
        Zip(tensor, {{"byteorder", "little"}}), Legacy(tensor)}) {
    EXPECT_EQ(Contents(file), "s8[2] {2, 3}");
  }
  EXPECT_EQ(
      Contents(Zip(Tensor({1}, {1}, 0, "", "Short"), {{"byteorder", "big"}})),
      "s16[1] {258}");
}

TEST_F(TorchTest, StridesGiveAViewOfTheStorage) {
  EXPECT_EQ(Read(Tensor({2, 2}, {1, 2})), "s8[2,2] { { 1, 3 }, { 2, 4 } }");
  EXPECT_EQ(Read(Tensor({2, 2}, {0, 3}, 2)), "s8[2,2] { { 3, 6 }, { 3, 6 } }");
  EXPECT_EQ(Read(Tensor({1, 2}, {INT64_MAX, 2})), "s8[1,2] { { 1, 3 } }");
  EXPECT_EQ(Read(Tensor({0}, {1}, 99)), "s8[0] {}");
  EXPECT_EQ(Read(Tensor({2}, {1}, 0, Dict(Text("neg") + "\x88"))),
            "s8[2] {-1, -2}");
}

TEST_F(TorchTest, ViewMustLieWithinItsStorage) {
  EXPECT_THAT(Read(Tensor({3}, {2}, 2)), HasSubstr("beyond the 6 bytes"));
  EXPECT_THAT(Read(Tensor({3}, {INT64_MAX})), HasSubstr("beyond the 6 bytes"));
  EXPECT_THAT(Read(Tensor({2}, {-1}, 3)), HasSubstr("negative"));
  EXPECT_THAT(Read(Tensor({2}, {})), HasSubstr("no proper"));
  EXPECT_THAT(Load(Zip(Tensor({INT64_MAX, 4}, {0, 0}))),
              FailsWith(HasSubstr("input")));
}

TEST_F(TorchTest, OnlyWhatIsReadOfAnExpandedTensorCounts) {
  const io::Entry entry = Opened(Tensor({int64_t{1} << 40}, {0})).entries[0];
  EXPECT_THAT(entry.Read(), FailsWith(HasSubstr("would expand")));
  EXPECT_EQ(entry.Read(*TensorSlice::Parse("9,2"))->ToString(), "s8[2] {1, 1}");
}

TEST_F(TorchTest, KeysAndPositionsMakeNames) {
  const std::string one = Tensor({}, {});
  EXPECT_EQ(Read(Dict(Text("a") + List(one + Dict(Int(7) + one)) +  //
                      Text("a/0") + Int(5) + Text("sizes") + Ints({1, 2}))),
            "a/0=s8[] 1; a/1/7=s8[] 1; a/0#2=s64[] 5; sizes=s64[2] {1, 2}");
  // As Python 2 wrote it.
  EXPECT_EQ(Read(Call("collections", "OrderedDict", List(List("U\1w" + one)))),
            "w=s8[] 1");
}

TEST_F(TorchTest, UnknownObjectIsOpaqueAndItsTensorsAreRead) {
  const std::string state = Dict(Text("w") + Tensor({}, {}) + Text("n") + "N");
  const io::Archive archive =
      Opened(Dict(Text("job") + Call("jobs", "Job", Text("x")) + state + "b" +
                  Text("bias") + Tensor({}, {}, 1)));
  ASSERT_THAT(test::NamesIn(archive), ElementsAre("job", "job/w", "bias"));
  EXPECT_THAT(archive.entries[0].Read(),
              FailsWith(HasSubstr("an object of jobs.Job is no array")));
  EXPECT_EQ(archive.entries[0].StoredBytes().value(),
            "<jobs.Job('x') state {'w': <array>, 'n': None}>");
  EXPECT_EQ(archive.entries[2].Read()->ToString(), "s8[] 2");
}

TEST_F(TorchTest, UnknownTypeIsOpaqueAndOtherMembersAreExtras) {
  const io::Archive archive =
      Open(Zip(Tensor({2}, {1}, 0, "", "Future"), {{"notes", "hi"}})).value();
  EXPECT_EQ(archive.entries.at(0).kind(), io::EntryKind::kOpaque);
  EXPECT_EQ(archive.entries.at(0).StoredBytes().value(), kStorage);
  EXPECT_EQ(archive.extras.at(0).name(), "(member notes)");
}

TEST_F(TorchTest, LongListWithoutTensorsIsOneEntry) {
  EXPECT_THAT(
      test::NamesIn(Opened(Dict(Text("words") + List(std::string(300, 'N'))))),
      ElementsAre("words"));
  EXPECT_EQ(Opened(List(std::string(300, 'N') + Tensor({}, {}))).entries.size(),
            301);
}

TEST_F(TorchTest, CyclesAndDepthEnd) {
  EXPECT_THAT(Read("]\x94h\0a"s), HasSubstr("refers to what contains it"));
  const std::string deep = "N" + std::string(100000, '\x85');
  EXPECT_THAT(Read(deep), HasSubstr("more than 64 levels"));
  EXPECT_EQ(Opened(Call("a", "B", deep)).entries[0].StoredBytes()->size(),
            200011);
}

TEST_F(TorchTest, SharingCannotMultiplyTheEntries) {
  options_.max_expansion_bytes = 1 << 20;
  std::string doubled = "N";
  for (int i = 0; i < 60; ++i) doubled += "2\x86";
  EXPECT_THAT(Read(doubled), HasSubstr("pickle would expand"));
}

TEST_F(TorchTest, BadPickleIsReportedWithItsPlace) {
  EXPECT_THAT(Read("N\xff"), HasSubstr("at byte 3 of the pickle: 0xff is no"));
  EXPECT_THAT(Read("(\x85"), HasSubstr("missing from the stack"));
  EXPECT_THAT(Read("Nr\xff\xff\xff\x7f"), HasSubstr("the memo has no room"));
  EXPECT_THAT(Read("\x8e" + Int(INT64_MAX).substr(2)), HasSubstr("cut short"));
  EXPECT_THAT(Contents("\x80\4N."), HasSubstr("plain pickle"));
}

TEST_F(TorchTest, DamagedStorageIsFoundOnlyWhenItIsRead) {
  std::string file = Zip(Tensor({1}, {1}));
  file[file.find(kStorage) + 5] = 0;
  const io::Entry entry = Open(file).value().entries[0];
  EXPECT_THAT(entry.Read(), FailsWith(HasSubstr("CRC")));
}

TEST_F(TorchTest, SecondObjectInALegacyFileGivesAWarning) {
  const std::string file = Legacy(Tensor({}, {}));
  EXPECT_EQ(Contents(file + file), "s8[] 1");
  EXPECT_THAT(warnings_,
              ElementsAre(HasSubstr("after the first saved object")));
}

TEST_F(TorchTest, CutsAreRefusedAndDamageIsSurvived) {
  ExpectEveryCutIsRefused(Legacy(Tensor({2}, {2})));
  ExpectEveryCutIsRefused(Zip(Tensor({2}, {2})));
  options_.max_expansion_bytes = 1 << 20;
  ExpectDamageIsSurvived(Legacy(Dict(Text("w") + Tensor({2}, {2}))));
}

}  // namespace
}  // namespace xla
