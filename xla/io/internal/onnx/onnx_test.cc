#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/formats.h"
#include "xla/io/internal/containers/proto_wire.h"
#include "xla/literal_util.h"
#include "xla/numeric/element_type.h"

namespace xla {
namespace {

namespace fs = std::filesystem;

using test::FailsWith;
using test::FromHex;
using test::NamesIn;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr int kFloat = 1;
constexpr int kUint8 = 2;
constexpr int kInt8 = 3;
constexpr int kInt64 = 7;
constexpr int kString = 8;
constexpr int kInt4 = 22;
constexpr int kFloat6 = 27;

std::string Int(int number, int64_t value) {
  std::string field;
  internal::AppendVarintField(number, value, field);
  return field;
}

std::string Bytes(int number, const std::string& payload) {
  std::string header;
  internal::AppendBytesHeader(number, payload.size(), header);
  return header + payload;
}

std::string Vector(int type, int64_t size) {
  return Int(1, size) + Int(2, type);
}

// A u8[] with a name.
std::string Scalar(const std::string& name, char value) {
  return Int(2, kUint8) + Bytes(8, name) + Bytes(9, {value});
}

class OnnxTensorTest : public test::FormatTest {
 protected:
  OnnxTensorTest() : FormatTest("onnx_tensor") {}
};

TEST_F(OnnxTensorTest, NumbersMayBePackedOrNotInAnyMixture) {
  EXPECT_EQ(Contents(Bytes(1, "\1\3") + Int(2, kInt8) + Int(5, -1) +
                     Bytes(5, "\2\3")),
            "s8[1,3] { { -1, 2, 3 } }");
  EXPECT_EQ(Contents(Vector(kFloat, 2) + FromHex("250000803f") +
                     Bytes(4, FromHex("00000040"))),
            "f32[2] {1, 2}");
}

TEST_F(OnnxTensorTest, NumbersCrossTheBlocksOfALongList) {
  constexpr int kCount = 100'000;
  std::string list;
  for (int i = 0; i < kCount; ++i)
    list += Int(1, i % 7 == 0 ? -i : i).substr(1);
  const Literal values = Load(Vector(kInt64, kCount) + Bytes(7, list)).value();
  for (int i = 0; i < kCount; ++i) {
    ASSERT_EQ(values.data<int64_t>()[i], i % 7 == 0 ? -i : i);
  }
}

TEST_F(OnnxTensorTest, NarrowElementsShareBytes) {
  EXPECT_EQ(Contents(Vector(kInt4, 3) + Bytes(9, "\xe1\x03")),
            "s4[3] {1, -2, 3}");
  EXPECT_EQ(Contents(Vector(kInt4, 3) + Int(5, 0xe1) + Int(5, 3)),
            "s4[3] {1, -2, 3}");
  // Six bits are one stream in raw_data, but a number each in int32_data.
  const std::string raw = Vector(kFloat6, 2) + Bytes(9, "\x08\x04");
  EXPECT_EQ(Contents(raw), "f6e2m3fn[2] {1, 2}");
  EXPECT_EQ(Save("f6e2m3fn[2] {1, 2}").value(), raw);
  EXPECT_EQ(Contents(Vector(kFloat6, 2) + Bytes(5, "\x08\x10")),
            "f6e2m3fn[2] {1, 2}");
}

TEST_F(OnnxTensorTest, EveryTypeButFiveReadsBack) {
  std::vector<absl::string_view> refused;
  for (const internal::ElementType& type : internal::kArrayElementTypes) {
    const Literal array =
        MakeFakeLiteral(ShapeUtil::MakeShape(type.type, {3, 7})).value();
    const absl::StatusOr<std::string> file = Save(array.ToString());
    if (file.ok()) {
      EXPECT_EQ(Load(*file).value(), array);
    } else {
      refused.push_back(type.name);
    }
  }
  EXPECT_THAT(refused, testing::UnorderedElementsAre(
                           "s1", "u1", "f8e3m4", "f8e4m3", "f8e4m3b11fnuz"));
}

TEST_F(OnnxTensorTest, ValuesMustFitTheirShapeAndType) {
  EXPECT_THAT(Contents(Vector(kUint8, 1) + Int(5, 256)),
              HasSubstr("256 does not fit u8"));
  EXPECT_THAT(Contents(Vector(kUint8, 1) + Bytes(5, "\1\2")),
              HasSubstr("needs 1 number, but the tensor has 2"));
  EXPECT_THAT(Open(Vector(kInt64, int64_t{1} << 40) + Int(7, 1)),
              FailsWith(HasSubstr("has fewer")));
  EXPECT_THAT(Open(Vector(kFloat, 2) + Bytes(9, "four")),
              FailsWith(HasSubstr("needs 8 bytes, but raw_data has 4")));
}

TEST_F(OnnxTensorTest, WhatIsIgnoredGivesAWarning) {
  EXPECT_EQ(Contents(Scalar("x", 7) + Int(5, 8) + Int(99, 1)), "u8[] 7");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("values in field 5"),
                                     HasSubstr("field number 99")));
}

TEST_F(OnnxTensorTest, StringsAreOpaqueAndAreWrittenAsTheyWere) {
  const std::string file = Vector(kString, 1) + Bytes(6, "a") + Bytes(8, "x");
  const io::Archive archive = Open(file).value();
  EXPECT_EQ(archive.entries[0].kind(), io::EntryKind::kOpaque);
  EXPECT_EQ(Save(archive).value(), file);
}

TEST_F(OnnxTensorTest, RewriteKeepsTheNameOrIsRefused) {
  const std::string path = test::ScratchPath("input");
  TF_ASSERT_OK(io::Save(Open(Scalar("x", 7)).value(), path));
  EXPECT_EQ(test::ReadFile(path), Scalar("x", 7));
  EXPECT_THAT(io::Save(Open(Scalar("x", 7) + Bytes(12, "note")).value(), path),
              FailsWith(HasSubstr("would lose the notes")));
}

TEST_F(OnnxTensorTest, SequencesAndOptionalsAreTuples) {
  const std::string sequence =
      Int(2, 1) + Bytes(3, Scalar("", 1)) + Bytes(3, Scalar("", 2));
  EXPECT_EQ(Contents(sequence), "( u8[] 1, u8[] 2 )");
  const std::string optional = Bytes(1, "opt") + Int(2, 3) + Bytes(5, sequence);
  EXPECT_EQ(Contents(optional), "( ( u8[] 1, u8[] 2 ) )");
  EXPECT_EQ(Save(Open(optional).value()).value(), optional);
  EXPECT_EQ(Load(Bytes(1, "none") + Int(2, 1))->shape().ToString(), "()");
  ExpectDamageIsSurvived(optional);
}

TEST_F(OnnxTensorTest, WithstandsCutsAndDamage) {
  for (const std::string& file :
       {Save("s16[2,2] {{1, 2}, {3, 4}}").value(),
        Vector(kInt4, 3) + Int(5, 0xe1) + Int(5, 3)}) {
    ExpectEveryCutIsRefused(file);
    ExpectDamageIsSurvived(file);
  }
}

class OnnxModelTest : public test::FormatTest {
 protected:
  OnnxModelTest() : FormatTest("onnx") {}
};

std::string Model(const std::string& graph) {
  return Int(1, 8) + Bytes(7, graph);
}

std::string Node(const std::string& op, const std::string& output,
                 const std::string& attribute, const std::string& value) {
  return Bytes(2, output) + Bytes(4, op) +
         Bytes(5, Bytes(1, attribute) + value);
}

std::string Constant(const std::string& output, const std::string& attribute,
                     const std::string& value) {
  return Bytes(1, Node("Constant", output, attribute, value));
}

// A model with the initializer w, a u8[2].
std::string External(const std::string& location,
                     const std::string& offset = "1") {
  const auto pair = [](const std::string& key, const std::string& value) {
    return Bytes(13, Bytes(1, key) + Bytes(2, value));
  };
  return Model(Bytes(5, Vector(kUint8, 2) + Bytes(8, "w") +
                            pair("location", location) +
                            pair("offset", offset) + Int(14, 1)));
}

TEST_F(OnnxModelTest, ConstantsOfEveryFormAreNamedByTheirOutputs) {
  EXPECT_EQ(
      Contents(Model(Constant("t", "value", Bytes(5, Scalar("other", 1))) +
                     Constant("f", "value_float", FromHex("150000803f")) +
                     Constant("zero", "value_int", "") +
                     Constant("is", "value_ints", Int(8, -1) + Int(8, 2)) +
                     Constant("given", "value_int", Bytes(21, "axis")) +
                     Bytes(5, Scalar("w", 2)))),
      "t=u8[] 1; f=f32[] 1; zero=s64[] 0; is=s64[2] {-1, 2}; w=u8[] 2");
}

TEST_F(OnnxModelTest, NameInSeveralGraphsHasItsScope) {
  const std::string k = Bytes(5, Scalar("k", 1));
  const std::string function =
      Bytes(1, "f") + Bytes(7, Node("Constant", "k", "value_int", Int(3, 2)));
  EXPECT_THAT(
      NamesIn(
          Open(Model(k + k +
                     Bytes(1, Node("If", "y", "then_branch", Bytes(6, k)))) +
               Bytes(25, function))
              .value()),
      ElementsAre("k", "k#2", "y/then_branch/k", "f/k"));
}

TEST_F(OnnxModelTest, GraphIsAllButTheValues) {
  const auto graph = [&](const std::string& op, char fill, int64_t weight) {
    return Open(Model(Bytes(1, Node(op, "y", "value",
                                    Bytes(5, Scalar("", fill)))) +
                      Constant("k", "value_int", Int(3, weight))))
        ->extras[0]
        .StoredBytes()
        .value();
  };
  EXPECT_EQ(graph("ConstantOfShape", 1, 1), graph("ConstantOfShape", 1, 1000));
  EXPECT_NE(graph("ConstantOfShape", 1, 1), graph("ConstantOfShape", 2, 1));
  EXPECT_NE(graph("ConstantOfShape", 1, 1), graph("Other", 1, 1));
}

TEST_F(OnnxModelTest, SparseTensorIsDense) {
  const auto sparse = [](const std::string& dims, const std::string& indices) {
    return Model(Bytes(
        15, Bytes(1, Vector(kUint8, 2) + Bytes(8, "s") + Bytes(9, "\7\6")) +
                Bytes(2, Bytes(1, dims) + Int(2, kInt64) + Bytes(7, indices)) +
                Bytes(3, "\2\2")));
  };
  const std::string dense = "s=u8[2,2] { { 0, 7 }, { 0, 6 } }";
  EXPECT_EQ(Contents(sparse("\2", "\1\3")), dense);
  EXPECT_EQ(Contents(sparse("\2\2", FromHex("00010101"))), dense);
  EXPECT_THAT(Contents(sparse("\2", "\1\4")), HasSubstr("index 4 is outside"));
  EXPECT_THAT(Contents(sparse("\2", "\1\1")), HasSubstr("the same index"));
  EXPECT_THAT(Contents(sparse("\1", "\1")), HasSubstr("do not fit"));
  ExpectDamageIsSurvived(sparse("\2", "\1\3"));
  options_.max_expansion_bytes = 1;
  EXPECT_THAT(Load(sparse("\2", "\1\3")),
              test::StatusIs(absl::StatusCode::kResourceExhausted));
}

TEST_F(OnnxModelTest, ExternalDataIsReadFromItsOffset) {
  test::WriteScratch("data", "\1\2\3");
  EXPECT_EQ(Contents(External("./data")), "w=u8[2] {2, 3}");
  EXPECT_THAT(Contents(External("data", "2")), HasSubstr("has only 3"));
  EXPECT_THAT(Contents(External("data", "-1")), HasSubstr("not a number"));
}

TEST_F(OnnxModelTest, TensorWhoseDataIsMissingHasItsShape) {
  const io::Entry entry = Open(External("gone"))->entries[0];
  EXPECT_EQ(entry.kind(), io::EntryKind::kDamaged);
  EXPECT_EQ(entry.shape()->ToString(), "u8[2]");
  EXPECT_THAT(entry.Read(), FailsWith(HasSubstr("\"gone\" is missing")));
}

TEST_F(OnnxModelTest, ExternalDataCannotLieOutsideTheFolder) {
  const std::string outside = test::WriteScratch("outside", "\1\2\3");
  fs::create_directories(test::ScratchPath("model"));
  fs::create_symlink(outside, test::ScratchPath("model/link"));
  for (const std::string& location :
       {outside, std::string("../outside"), std::string("a/../../outside"),
        std::string("link"), std::string()}) {
    EXPECT_THAT(
        io::Load(test::WriteScratch("model/m.onnx", External(location))),
        FailsWith(HasSubstr("the folder of the model")))
        << location;
  }
}

TEST_F(OnnxModelTest, ModelAndDataMayBothBeLinksIntoACache) {
  fs::create_directories(test::ScratchPath("blobs"));
  fs::create_directories(test::ScratchPath("view"));
  fs::create_symlink(test::WriteScratch("blobs/1", External("data")),
                     test::ScratchPath("view/m.onnx"));
  fs::create_symlink(test::WriteScratch("blobs/2", "\1\2\3"),
                     test::ScratchPath("view/data"));
  EXPECT_EQ(io::Load(test::ScratchPath("view/m.onnx"))->ToString(),
            "u8[2] {2, 3}");
}

TEST_F(OnnxModelTest, NestingIsLimited) {
  std::string graph = Bytes(5, Scalar("k", 1));
  for (int depth = 1; depth <= 33; ++depth) {
    graph = Bytes(1, Node("Loop", "y", "body", Bytes(6, graph)));
    EXPECT_EQ(Open(Model(graph)).ok(), depth <= 32) << depth;
  }
}

TEST_F(OnnxModelTest, WithstandsCutsAndDamage) {
  const std::string file =
      Model(Constant("k", "value_ints", Int(8, 1)) + Bytes(5, Scalar("w", 2)));
  ExpectEveryCutIsRefused(file);
  ExpectDamageIsSurvived(file);
}

}  // namespace
}  // namespace xla
