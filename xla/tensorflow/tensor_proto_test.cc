#include "xla/tensorflow/tensor_proto.h"

#include <string>
#include <vector>

#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"

namespace xla::tf {
namespace {

using test::FailsWith;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TensorProto Proto(const std::string& text) {
  TensorProto proto;
  CHECK(google::protobuf::TextFormat::ParseFromString(text, &proto));
  return proto;
}

std::vector<std::string> WarningsOf(const std::string& text) {
  std::vector<std::string> warnings;
  InputOptions options;
  options.on_warning = [&](const std::string& w) { warnings.push_back(w); };
  TF_EXPECT_OK(FromTensorProto(Proto(text), options).status());
  return warnings;
}

TEST(TensorProtoTest, ColumnMajorArrayIsWrittenRowMajor) {
  const Literal array =
      LiteralUtil::CreateR2<int8_t>({{1, 2}, {3, -4}}).Relayout(Layout({0, 1}));
  EXPECT_EQ(ToTensorProto(array)->tensor_content(), "\1\2\3\xfc");
  EXPECT_THAT(ToTensorProto(array, TensorEncoding::kTypedField)->int_val(),
              ElementsAre(1, 2, 3, -4));
}

TEST(TensorProtoTest, DynamicArrayIsWrittenAtItsCurrentSize) {
  Literal array = LiteralUtil::CreateR1<float>({1, 2, 3});
  array.SetDynamicSize(0, 2);
  EXPECT_EQ(FromTensorProto(*ToTensorProto(array)).value(),
            LiteralUtil::CreateR1<float>({1, 2}));
}

TEST(TensorProtoTest, WhatTensorFlowLacksIsRefused) {
  EXPECT_THAT(ToTensorProto(
                  Literal::CreateFromShape(ShapeUtil::MakeShape(F8E3M4, {1}))),
              FailsWith(HasSubstr("no tensor like f8e3m4[1]")));
  EXPECT_THAT(ToTensorProto(Literal()), FailsWith(HasSubstr("like ()")));
}

TEST(TensorProtoTest, QuantizedTypeReadsAsItsIntegers) {
  EXPECT_EQ(FromTensorProto(Proto("dtype: DT_QINT16 int_val: -7")).value(),
            LiteralUtil::CreateR0<int16_t>(-7));
}

TEST(TensorProtoTest, CapCountsOnlyTheValuesThatAreLeftOut) {
  const TensorProto proto = Proto(
      "dtype: DT_FLOAT tensor_shape { dim { size: 5 } } float_val: [1, 2]");
  InputOptions options;
  options.max_expansion_bytes = 11;
  EXPECT_THAT(FromTensorProto(proto, options),
              FailsWith(HasSubstr("would expand to more than 11")));
  options.max_expansion_bytes = 12;
  EXPECT_EQ(FromTensorProto(proto, options).value(),
            LiteralUtil::CreateR1<float>({1, 2, 2, 2, 2}));
}

TEST(TensorProtoTest, HugeShapeIsRefusedBeforeAllocating) {
  const std::string huge =
      "dtype: DT_FLOAT tensor_shape { dim { size: 1000000000000000 } }";
  EXPECT_THAT(FromTensorProto(Proto(huge)), FailsWith(HasSubstr("expand")));
  EXPECT_THAT(FromTensorProto(Proto(huge + "tensor_content: 'abcd'")),
              FailsWith(HasSubstr("has 4 bytes")));
}

TEST(TensorProtoTest, ValuesThatTensorFlowDropsGiveAWarning) {
  EXPECT_THAT(WarningsOf("dtype: DT_INT32 int_val: [1, 2]"),
              ElementsAre(HasSubstr("int_val has 2 numbers")));
  EXPECT_THAT(WarningsOf("dtype: DT_FLOAT int_val: 1"),
              ElementsAre(HasSubstr("values in int_val are ignored")));
  EXPECT_THAT(WarningsOf("dtype: DT_INT8 int_val: 200"),
              ElementsAre(HasSubstr("int_val[0] is outside the range of s8")));
  EXPECT_THAT(WarningsOf("dtype: DT_INT4 tensor_content: '\\x21'"),
              ElementsAre(HasSubstr("bits above the 4")));
}

TEST(TensorProtoTest, ExtendedSignGivesNoWarning) {
  EXPECT_THAT(WarningsOf("dtype: DT_INT4 tensor_content: '\\xf8'"), IsEmpty());
}

TEST(TensorProtoTest, TruePredIsWrittenAsOne) {
  const BorrowingLiteral preds("\2\0\xff", ShapeUtil::MakeShape(PRED, {3}));
  EXPECT_EQ(ToTensorProto(preds)->tensor_content(), test::FromHex("010001"));
  EXPECT_EQ(
      ToTensorProto(preds, TensorEncoding::kTypedField)->SerializeAsString(),
      Proto("dtype: DT_BOOL tensor_shape { dim { size: 3 } } "
            "bool_val: [true, false, true]")
          .SerializeAsString());
}

}  // namespace
}  // namespace xla::tf
