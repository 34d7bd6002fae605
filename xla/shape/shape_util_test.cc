#include "xla/shape_util.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"
#include "xla/layout_util.h"

namespace xla {
namespace {

using test::S;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Optional;
using ::xla::test::FailsWith;
using ::xla::test::IsOkAndHolds;

TEST(ShapeMakeTest, ShortcutAgreesWithTheValidatedPath) {
  for (const std::vector<int64_t>& sizes : std::vector<std::vector<int64_t>>{
           {}, {0}, {2, 3}, {1, 2, 3, 4, 5, 6, 7}}) {
    EXPECT_EQ(
        ShapeUtil::MakeShape(BF16, sizes),
        ShapeUtil::MakeShape(BF16, sizes, std::vector<bool>(sizes.size())));
  }
}

TEST(ShapeMakeTest, UnboundedSizeImpliesDynamic) {
  EXPECT_EQ(ShapeUtil::MakeShape(F32, {Shape::kUnboundedSize, 2}),
            S("f32[?,2]"));
}

TEST(ShapeCompareTest, CompatibleOverlooksLayoutAndDynamism) {
  EXPECT_TRUE(ShapeUtil::Compatible(S("(f32[<=2,3]{0,1})"), S("(f32[2,3])")));
  EXPECT_FALSE(ShapeUtil::Compatible(S("f32[2,3]"), S("f32[3,2]")));
  EXPECT_TRUE(ShapeUtil::CompatibleKind(S("f32[2,3]"), S("s8[3,2]")));
}

TEST(ShapeCompareTest, DynamicShapeMustFitItsBoundMemberByMember) {
  EXPECT_TRUE(
      ShapeUtil::DynamicShapeIsCompatible(S("(f32[2])"), S("(f32[<=3])")));
  EXPECT_FALSE(
      ShapeUtil::DynamicShapeIsCompatible(S("(f32[4])"), S("(f32[<=3])")));
  EXPECT_FALSE(ShapeUtil::DynamicShapeIsCompatible(S("(f32[2])"),
                                                   S("(f32[<=3], f32[])")));
}

TEST(ShapeSizeTest, TupleNeedsNoPointerSize) {
  EXPECT_EQ(ShapeUtil::ByteSizeOf(S("(f32[100], s8[])")), 2 * sizeof(void*));
  EXPECT_EQ(ShapeUtil::ByteSizeOf(S("(f32[100], s8[])"), 4), 8);
}

TEST(ShapeSizeTest, TilesPadTheArraySizeOnly) {
  const Shape shape = S("f32[3,5]{1,0:T(2,2)}");
  EXPECT_EQ(ShapeUtil::ByteSizeOf(shape), 3 * 5 * 4);
  EXPECT_EQ(ShapeUtil::ArraySize(shape), 4 * 6 * 4);
  EXPECT_EQ(ShapeUtil::ArrayDataSize(shape), 21 * 4);
  EXPECT_EQ(ShapeUtil::ArraySize(S("f32[3,5]{1,0:T(2,2)L(32)}")), 32 * 4);
}

TEST(ShapeSizeTest, StarMergesDimensionsBeforeTiling) {
  EXPECT_EQ(ShapeUtil::ArraySize(S("u8[3,5,4]{2,1,0:T(*,2,4)}")), 16 * 4);
}

TEST(ShapeSizeTest, StridesFollowTheLayout) {
  EXPECT_THAT(ShapeUtil::ByteStrides(S("f32[2,3,5]{0,2,1}")),
              Optional(ElementsAre(4, 40, 8)));
  EXPECT_FALSE(ShapeUtil::ByteStrides(S("(f32[2])")));
  EXPECT_FALSE(ShapeUtil::ByteStrides(S("f32[2,?]")));
}

TEST(ShapeSizeTest, SerializedSizePacksBitsAndAddsDynamicSizes) {
  EXPECT_THAT(ShapeUtil::SerializedSize(S("s4[<=3,5]{1,0:L(32)E(4)S(2)M(8)}")),
              IsOkAndHolds(49));
  EXPECT_THAT(ShapeUtil::SerializedSize(S("(token[])")),
              FailsWith(HasSubstr("token[] cannot be serialized")));
}

TEST(ShapeSizeDeathTest, UnboundedArrayHasNoElementCount) {
  EXPECT_DEATH(ShapeUtil::ElementsIn(S("f32[?,2]")), "ElementsIn: f32..,2.");
}

TEST(ShapeTupleTest, WalksVisitTuplesFirstLastOrNever) {
  const Shape shape = S("(f32[], (s8[], ()))");
  std::string seen;
  const auto note = [&](const Shape&, const ShapeIndex& index) {
    seen += index.ToString();
  };
  ShapeUtil::ForEachSubshape(shape, note);
  EXPECT_EQ(std::exchange(seen, ""), "{}{0}{1}{1,0}{1,1}");
  ShapeUtil::ForEachSubshapePostOrder(shape, note);
  EXPECT_EQ(std::exchange(seen, ""), "{0}{1,0}{1,1}{1}{}");
  ShapeUtil::ForEachLeafShape(shape, note);
  EXPECT_EQ(seen, "{0}{1,0}");
}

TEST(ShapeTupleTest, ErrorEndsAWalk) {
  const absl::Status status = ShapeUtil::ForEachLeafShapeWithStatus(
      S("(s8[], u8[], f32[])"),
      [calls = 0](const Shape& leaf, const ShapeIndex&) mutable {
        return ++calls < 2 ? absl::OkStatus()
                           : absl::InternalError(leaf.ToString());
      });
  EXPECT_THAT(status, FailsWith("u8[]"));
}

TEST(ShapeTupleTest, IndexThatLeadsNowhereIsAnError) {
  const Shape shape = S("(f32[], (s8[]))");
  EXPECT_EQ(ShapeUtil::GetSubshape(shape, {1, 0}), S("s8[]"));
  for (const ShapeIndex& index :
       {ShapeIndex{2}, ShapeIndex{-1}, ShapeIndex{0, 0}}) {
    EXPECT_THAT(ShapeUtil::TryGetSubshape(shape, index),
                FailsWith(HasSubstr(index.ToString())));
  }
}

TEST(ShapeEditTest, NewTypeNeverGetsTooFewBits) {
  EXPECT_EQ(ShapeUtil::ChangeElementType(S("s2[8]{0:E(2)}"), S4),
            S("s4[8]{0:E(4)}"));
  EXPECT_EQ(ShapeUtil::ChangeElementType(S("(s2[8]{0:E(2)}, token[])"), F32),
            S("(f32[8], token[])"));
}

TEST(ShapeEditTest, PrependingKeepsDynamicDimensions) {
  EXPECT_EQ(ShapeUtil::PrependMajorDimension(7, S("f32[<=2,?]{0,1}")),
            S("f32[7,<=2,?]{1,2,0}"));
}

TEST(ShapeEditTest, ReorderingKeepsTheOrderInMemory) {
  EXPECT_EQ(ShapeUtil::ReorderLogicalDimensions(S("f32[2,3,<=5]{2,1,0:T(4)}"),
                                                {2, 0, 1}),
            S("f32[<=5,2,3]{0,2,1:T(4)}"));
}

TEST(ShapeEditTest, HostShapeLosesDeviceAttributes) {
  EXPECT_EQ(ShapeUtil::DeviceShapeToHostShape(S("(s4[8]{0:T(4)L(8)E(4)S(1)})")),
            S("(s4[8])"));
}

TEST(ShapeReshapeTest, UntouchedDimensionsAreMapped) {
  const Shape input = S("f32[2,3,5,7]");
  const Shape output = S("f32[6,5,1,7]");
  EXPECT_THAT(
      ShapeUtil::ReshapeLeavesDimensionsUnmodified(input, output, {2, 3}),
      Optional(ElementsAre(1, 3)));
  EXPECT_FALSE(
      ShapeUtil::ReshapeLeavesDimensionsUnmodified(input, output, {0}));
}

TEST(ShapeReshapeTest, DegenerateDimensionsAreListed) {
  const auto change = ShapeUtil::InsertedOrDeleted1SizedDimensions(
      S("f32[1,4,5]"), S("f32[4,5,1]"));
  ASSERT_TRUE(change);
  EXPECT_THAT(change->deleted_dimensions, ElementsAre(0));
  EXPECT_THAT(change->inserted_dimensions, ElementsAre(2));
  EXPECT_FALSE(ShapeUtil::InsertedOrDeleted1SizedDimensions(S("f32[4,5]"),
                                                            S("f32[5,4]")));
}

TEST(ShapeBufferTest, IsAnArrayThatEqualsOnlyABuffer) {
  const Shape buffer = S("b(s8[2,<=3]{0,1})");
  EXPECT_EQ(buffer.ToString(true), "b(s8[2,<=3]{0,1})");
  EXPECT_EQ(ShapeUtil::ByteSizeOf(buffer), 6);
  EXPECT_EQ(buffer.buffer_shape(), S("s8[2,<=3]{0,1}"));
  EXPECT_NE(buffer.buffer_shape(), buffer);
  EXPECT_TRUE(Shape::Equal().IgnoreBuffer()(buffer.buffer_shape(), buffer));
  ShapeProto proto = buffer.ToProto();
  EXPECT_EQ(proto.element_type(), BUFFER);
  EXPECT_THAT(Shape::FromProto(proto), IsOkAndHolds(buffer));
  proto.add_tuple_shapes()->set_element_type(F32);
  EXPECT_THAT(Shape::FromProto(proto), FailsWith(HasSubstr("one array")));
  for (const char* text :
       {"b(b(f32[]))", "b(token[])", "b(f32[], f32[])", "buffer[]"}) {
    EXPECT_FALSE(ParseShape(text).ok()) << text;
  }
}

TEST(ShapeEditTest, SplitsFollowDeletedAndInsertedDimensions) {
  const Shape split = S("f32[4,6,8]{0,2,1:SC(0:2)(2:3)}");
  EXPECT_EQ(ShapeUtil::DeleteDimension(1, split), S("f32[4,8]{0,1:SC(1:3)}"));
  EXPECT_EQ(ShapeUtil::InsertDimensionsAtIndex(split, 2, {5, 7}),
            S("f32[4,6,5,7,8]{0,4,3,2,1:SC(0:2)(4:3)}"));
  EXPECT_EQ(ShapeUtil::InsertDimensionAtIndex(S("f32[4,6]{0,1}"), 2, 5),
            S("f32[4,6,5]{2,0,1}"));
}

TEST(ShapeSizeTest, PackedElementsHaveNoByteStrides) {
  const Shape packed = S("u2[3,8]{1,0:E(2)}");
  EXPECT_FALSE(ShapeUtil::ByteStrides(packed));
  EXPECT_THAT(ShapeUtil::UnpackedByteStrides(packed),
              Optional(ElementsAre(8, 1)));
  EXPECT_EQ(ShapeUtil::ByteSizeOfElementsRecursive(
                S("(u2[8]{0:E(2)}, (f32[]), token[])")),
            6);
}

TEST(ShapeTupleTest, PrefixMayLackLastMembersAtAnyDepth) {
  const std::vector<Shape> shapes =
      ParseShapeList("((u8[]), s8[]), ((u8[], f32[2]), s8[], pred[])").value();
  EXPECT_TRUE(ShapeUtil::IsPrefix(shapes.at(0), shapes.at(1)));
  EXPECT_FALSE(ShapeUtil::IsPrefix(shapes[1], shapes[0]));
  EXPECT_EQ(*ShapeUtil::FlattenTupleShape(shapes[1]).at(1), S("f32[2]"));
  EXPECT_THAT(ParseShapeList("u8[] s8[]"), FailsWith(HasSubstr("','")));
}

TEST(ShapeTransposeTest, NormalFormMergesNeighboursAndDropsOnes) {
  absl::InlinedVector<int64_t, 3> permutation;
  EXPECT_THAT(ShapeUtil::GetNormalizedLogicalTransposeShape(
                  S("f32[2,3,1,5,7]"), S("f32[7,3,5,2,1]"), {4, 1, 3, 0, 2},
                  permutation),
              IsOkAndHolds(ElementsAre(7, 15, 2)));
  EXPECT_THAT(permutation, ElementsAre(2, 1, 0));
}

TEST(ShapeTilingTest, NestedTilesMapEachIndexToAPlaceAndBack) {
  for (const char* text :
       {"u8[5,9]{0,1:T(4,4)(2,1)}", "u8[3,2,5]{2,1,0:T(*,4,2)}",
        "u8[7]{0:T(2,4)}", "u8[4,6]{1,0:T(2,6)}", "u8[4,6]{1,0:T(2,3)}"}) {
    const Shape shape = S(text);
    int64_t next = 0;
    bool in_order = true;
    ShapeUtil::ForEachIndexNoStatus(
        shape, [&](absl::Span<const int64_t> index) {
          const int64_t place =
              LayoutUtil::LinearIndexForNestedTiling(shape, index);
          in_order = in_order && place == next++;
          EXPECT_EQ(LayoutUtil::DelinearizeIndexForNestedTiling(shape, place),
                    index)
              << text;
          return true;
        });
    EXPECT_EQ(
        LayoutUtil::IsUntiledLayout(shape.layout().tiles(), shape.dimensions()),
        in_order)
        << text;
  }
}

}  // namespace
}  // namespace xla
