#include "xla/tensorboard/mesh.h"

#include <cmath>
#include <string>

#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"

namespace xla::tensorboard {
namespace {

using test::FailsWith;
using ::testing::HasSubstr;

Literal Zeros(PrimitiveType type, absl::Span<const int64_t> dimensions) {
  return Literal::CreateFromShape(ShapeUtil::MakeShape(type, dimensions));
}

absl::StatusOr<Summary> WithFaces(const Literal& faces) {
  return MeshSummary("m", Zeros(F32, {3, 3}), {.faces = faces});
}

absl::StatusOr<Summary> WithColors(const Literal& colors) {
  return MeshSummary("m", Zeros(F32, {1, 3}), {.colors = colors});
}

absl::StatusOr<Summary> WithConfig(const std::string& config) {
  return MeshSummary("m", Zeros(F32, {1, 3}), {.config = config});
}

TEST(MeshTest, MatrixInAnyTypeAndLayoutIsABatchOfOne) {
  const Literal matrix = LiteralUtil::CreateR2<int64_t>({{1, 2, 3}, {4, 5, 6}})
                             .Relayout(Layout({0, 1}));
  const Literal batch = LiteralUtil::CreateR3<float>({{{1, 2, 3}, {4, 5, 6}}});
  EXPECT_EQ(MeshSummary("m", matrix)->SerializeAsString(),
            MeshSummary("m", batch)->SerializeAsString());
}

TEST(MeshTest, WrongShapesAreRefused) {
  EXPECT_THAT(MeshSummary("m", Zeros(F32, {4, 2})),
              FailsWith("vertices must be [N,3] or [B,N,3], not f32[4,2]"));
  EXPECT_THAT(MeshSummary("m", Zeros(F32, {3})),
              FailsWith(HasSubstr("f32[3]")));
  EXPECT_THAT(MeshSummary("m", Zeros(C64, {1, 3})),
              FailsWith(HasSubstr("real")));
  EXPECT_THAT(WithFaces(Zeros(S32, {2, 1, 3})),
              FailsWith(HasSubstr("number of meshes")));
  EXPECT_THAT(WithColors(Zeros(U8, {2, 3})),
              FailsWith(HasSubstr("number of points")));
}

TEST(MeshTest, BadIndexIsNamed) {
  EXPECT_THAT(WithFaces(LiteralUtil::CreateR2<int32_t>({{0, 1, 2}, {0, 3, 2}})),
              FailsWith("faces[1,1] is 3, which is no index into 3 vertices"));
  EXPECT_THAT(WithFaces(LiteralUtil::CreateR2<int32_t>({{-1, 1, 2}})),
              FailsWith(HasSubstr("faces[0,0] is -1")));
  EXPECT_THAT(WithFaces(LiteralUtil::CreateR2<float>({{0, 1, 1.5}})),
              FailsWith(HasSubstr("faces[0,2] is 1.5")));
}

TEST(MeshTest, BadColorIsNamed) {
  EXPECT_THAT(WithColors(LiteralUtil::CreateR2<int32_t>({{0, 255, 256}})),
              FailsWith("colors[0,2] is 256, which is not within 0 to 255"));
  EXPECT_THAT(WithColors(LiteralUtil::CreateR2<float>({{0, NAN, 0}})),
              FailsWith(HasSubstr("colors[0,1] is nan")));
}

TEST(MeshTest, VertexThatWouldBecomeInfiniteIsNamed) {
  EXPECT_THAT(MeshSummary("m", LiteralUtil::CreateR2<double>({{0, 1e300, 0}})),
              FailsWith(HasSubstr("vertices[0,1] is 1e+300")));
}

TEST(MeshTest, IndexThatAFloatWouldRoundChoosesTheIntegerForm) {
  constexpr int32_t kIndex = (1 << 24) + 1;
  const Literal faces = LiteralUtil::CreateR3<int32_t>({{{0, 1, kIndex}}});
  TF_ASSERT_OK_AND_ASSIGN(
      const Summary summary,
      MeshSummary("m", Zeros(U8, {kIndex + 1, 3}), {.faces = faces}));
  EXPECT_EQ(summary.value(1).tensor().dtype(), tf::DT_INT32);
  EXPECT_EQ(test::ToHex(summary.value(1).tensor().tensor_content()),
            "000000000100000001000001");
}

TEST(MeshTest, ConfigIsSpelledAsPythonDoes) {
  TF_ASSERT_OK_AND_ASSIGN(
      const Summary summary,
      WithConfig(R"({"b":[1,2.50,1e-5,null],"a":{"é":true}})"));
  EXPECT_EQ(MeshesFromSummary(summary)->at(0).config,
            R"({"a": {"\u00e9": true}, "b": [1, 2.5, 1e-05, null]})");
}

TEST(MeshTest, ConfigMustBeAShallowObject) {
  const std::string deep =
      "{\"a\":" + std::string(10000, '[') + std::string(10000, ']') + "}";
  for (const std::string& config :
       {std::string("{"), std::string("[]"), deep}) {
    EXPECT_THAT(WithConfig(config), FailsWith(HasSubstr("not a JSON object")));
  }
}

TEST(MeshTest, ReadingRefusesPartsThatMakeNoMesh) {
  Summary summary = *WithFaces(Zeros(S32, {1, 3}));
  summary.mutable_value(1)->mutable_tensor()->set_float_val(2, 9);
  EXPECT_THAT(MeshesFromSummary(summary), FailsWith(HasSubstr("faces[0,0,2]")));
  summary.mutable_value()->DeleteSubrange(0, 1);
  EXPECT_THAT(MeshesFromSummary(summary), FailsWith(HasSubstr("no vertices")));
}

}  // namespace
}  // namespace xla::tensorboard
