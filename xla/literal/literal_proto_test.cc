#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"

namespace xla {
namespace {

using test::FailsWith;
using test::IsOk;
using test::S;
using test::StatusIs;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

LiteralProto Outline(absl::string_view shape) {
  LiteralProto proto;
  *proto.mutable_shape() = S(shape).ToProto();
  return proto;
}

Literal Dynamic() {
  Literal literal = LiteralUtil::CreateR2<int32_t>({{1, 2}, {3, 4}, {5, 6}});
  literal.SetDynamicSize(0, 2);
  return literal;
}

TEST(LiteralProtoTest, DynamicSizesAreWrittenForEveryDimension) {
  const LiteralProto proto = Dynamic().ToProto();
  EXPECT_THAT(proto.dynamic_sizes(), ElementsAre(2, 2));
  EXPECT_EQ(Literal::CreateFromProto(proto).value().GetDynamicSize(0), 2);
}

TEST(LiteralProtoTest, WithoutDynamicSizesAnArrayIsAtItsBounds) {
  LiteralProto proto = Dynamic().ToProto();
  proto.clear_dynamic_sizes();
  EXPECT_EQ(Literal::CreateFromProto(proto).value().GetDynamicSize(0), 3);
}

TEST(LiteralProtoTest, BadDynamicSizesAreRefused) {
  LiteralProto proto = Dynamic().ToProto();
  proto.set_dynamic_sizes(0, 4);
  EXPECT_THAT(Literal::CreateFromProto(proto),
              FailsWith(HasSubstr("from 0 to 3, not 4")));
  proto.add_dynamic_sizes(1);
  EXPECT_THAT(Literal::CreateFromProto(proto),
              FailsWith(HasSubstr("3 dynamic sizes")));
}

TEST(LiteralProtoTest, OneBitIntegersLoadAndLoseTheirUnusedBits) {
  for (const char* shape : {"s1[2]", "u1[2]"}) {
    LiteralProto proto = Outline(shape);
    *(shape[0] == 's' ? proto.mutable_s1s() : proto.mutable_u1s()) = "\xff\x02";
    const Literal loaded = Literal::CreateFromProto(proto).value();
    EXPECT_EQ(test::ToHex({static_cast<const char*>(loaded.untyped_data()), 2}),
              "0100");
  }
}

TEST(LiteralProtoTest, AHugeShapeIsComparedWithItsDataBeforeAllocating) {
  LiteralProto proto = Outline("f32[1000000000,1000000000]");
  proto.add_f32s(1);
  EXPECT_THAT(
      Literal::CreateFromProto(proto),
      StatusIs(absl::StatusCode::kInvalidArgument, HasSubstr("f32s has 1")));
}

TEST(LiteralProtoTest, HalfAnElementIsRefused) {
  LiteralProto proto = Outline("bf16[1]");
  proto.set_bf16s("abc");
  EXPECT_THAT(Literal::CreateFromProto(proto),
              FailsWith(HasSubstr("has 1 and part of another")));
}

TEST(LiteralProtoTest, AnInvalidShapeIsRefused) {
  LiteralProto proto = Dynamic().ToProto();
  proto.mutable_shape()->mutable_layout()->set_minor_to_major(0, 5);
  EXPECT_THAT(Literal::CreateFromProto(proto), Not(IsOk()));
  EXPECT_THAT(Literal::CreateFromProto(Outline("opaque[]")),
              FailsWith(HasSubstr("opaque")));
}

TEST(LiteralProtoTest, AMemberMustHaveTheShapeThatItsTupleDeclares) {
  LiteralProto proto = Outline("(f32[])");
  *proto.add_tuple_literals() = LiteralUtil::One(S32).ToProto();
  EXPECT_THAT(Literal::CreateFromProto(proto),
              FailsWith(HasSubstr("member 0: its shape is s32[]")));
}

TEST(LiteralProtoTest, AnAllowedEmptyArrayIsZeros) {
  EXPECT_TRUE(Literal::CreateFromProto(Outline("f32[100]"),
                                       /*prohibit_empty_literal=*/false)
                  .value()
                  .IsAll(0));
}

}  // namespace
}  // namespace xla
