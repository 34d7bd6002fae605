#include <string>

#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/layout.h"
#include "xla/shape.h"
#include "xla/shape_util.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

using ::testing::HasSubstr;
using ::xla::test::FailsWith;
using ::xla::test::IsOkAndHolds;

template <typename Message = ShapeProto>
Message Proto(const std::string& text) {
  Message message;
  CHECK(google::protobuf::TextFormat::ParseFromString(text, &message));
  return message;
}

TEST(ShapeProtoTest, FieldsThatOldWritersOmitGetTheirDefaults) {
  EXPECT_THAT(
      Shape::FromProto(Proto(
          "element_type: F32 dimensions: 2 layout { minor_to_major: 0 }")),
      IsOkAndHolds(ShapeUtil::MakeShape(F32, {2})));
}

TEST(ShapeProtoTest, LayoutMayBeMissing) {
  EXPECT_THAT(Shape::FromProto(Proto("element_type: F32 dimensions: 2")),
              IsOkAndHolds(Shape(F32, {2})));
}

TEST(ShapeProtoTest, InvalidMessageGivesAnError) {
  EXPECT_THAT(Shape::FromProto(Proto("element_type: 99")),
              FailsWith(HasSubstr("element type 99")));
  EXPECT_THAT(Shape::FromProto(Proto("element_type: F32 dimensions: -1")),
              FailsWith(HasSubstr("negative")));
  EXPECT_THAT(
      Shape::FromProto(Proto("element_type: F32 is_dynamic_dimension: true")),
      FailsWith(HasSubstr("is_dynamic_dimension")));
  EXPECT_THAT(Shape::FromProto(Proto("element_type: F32 tuple_shapes {}")),
              FailsWith(HasSubstr("only a tuple")));
  EXPECT_THAT(Shape::FromProto(Proto("element_type: TUPLE dimensions: 1")),
              FailsWith(HasSubstr("only an array")));
  EXPECT_THAT(Layout::FromProto(
                  Proto<LayoutProto>("minor_to_major: 0 dim_level_types: 7")),
              FailsWith(HasSubstr("level type 7")));
}

TEST(ShapeProtoTest, RankAndNestingEndAt64) {
  ShapeProto shape = Proto("element_type: F32");
  for (int i = 0; i < 64; ++i) shape.add_dimensions(1);
  ShapeProto wider = shape;
  wider.add_dimensions(1);
  EXPECT_THAT(Shape::FromProto(wider), FailsWith(HasSubstr("rank")));
  for (int depth = 0; depth <= 64; ++depth) {
    ASSERT_TRUE(Shape::FromProto(shape).ok()) << depth;
    ShapeProto tuple = Proto("element_type: TUPLE");
    *tuple.add_tuple_shapes() = shape;
    shape = tuple;
  }
  EXPECT_THAT(Shape::FromProto(shape), FailsWith(HasSubstr("nested")));
}

TEST(ShapeProtoTest, TileWithAStarIsReadBack) {
  const Tile tile({Tile::kCombineDimension, 2});
  EXPECT_THAT(Tile::FromProto(tile.ToProto()), IsOkAndHolds(tile));
  EXPECT_THAT(Tile::FromProto(Tile({-2}).ToProto()),
              FailsWith(HasSubstr("positive")));
}

TEST(ShapeProtoTest, WritingReplacesWhatTheMessageHeld) {
  const Shape shape = ShapeUtil::MakeShape(S8, {4});
  ShapeProto proto = ParseShape("(f32[2])")->ToProto();
  shape.SetProto(proto);
  EXPECT_EQ(proto.SerializeAsString(), shape.SerializeAsString());
}

TEST(ShapeProtoTest, ProgramShapeIsValidated) {
  ProgramShape program;
  program.AddParameter(ShapeUtil::MakeShape(F32, {2}), "x");
  EXPECT_THAT(ProgramShape::FromProto(program.ToProto()),
              FailsWith(HasSubstr("element type")));
  *program.mutable_result() = ShapeUtil::MakeNil();
  EXPECT_EQ(ProgramShape::FromProto(program.ToProto())->ToString(),
            "(x: f32[2]) -> ()");
}

TEST(ShapeProtoTest, ProgramShapeWithMoreNamesThanParametersIsRefused) {
  EXPECT_THAT(
      ProgramShape::FromProto(Proto<ProgramShapeProto>("parameter_names: 'x'")),
      FailsWith(HasSubstr("1 names for 0 parameters")));
}

TEST(ShapeProtoTest, LayoutAloneIsReadBack) {
  const Layout layout = ParseShape("f32[2,3]{0,1:T(8,128)S(1)}")->layout();
  EXPECT_THAT(Layout::FromProto(layout.ToProto()), IsOkAndHolds(layout));
}

TEST(ShapeProtoTest, DebugStringsShowTheMessage) {
  const ProgramShape program(Proto<ProgramShapeProto>(
      "parameters { element_type: S8 } parameter_names: 'x' "
      "result { element_type: F32 }"));
  EXPECT_EQ(program.ToString(), "(x: s8[]) -> f32[]");
  EXPECT_THAT(program.DebugString(), HasSubstr("parameter_names: \"x\"\n"));
  EXPECT_THAT(program.ShortDebugString(), HasSubstr("\"x\""));
  EXPECT_THAT(program.result().DebugString(), HasSubstr("F32\n"));
  EXPECT_THAT(program.result().ShortDebugString(), HasSubstr("F32"));
}

}  // namespace
}  // namespace xla
