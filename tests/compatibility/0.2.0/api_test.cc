// A program written against what xlit 0.2.0 added. Frozen: see ../README.md.

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "gtest/gtest.h"
#include "xla/bit_cast.h"
#include "xla/comparison_util.h"
#include "xla/diff/diff.h"
#include "xla/eval/program.h"
#include "xla/fp_util.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/io/io.h"
#include "xla/literal_pool.h"
#include "xla/literal_util.h"
#include "xla/mlir/dense_attribute.h"
#include "xla/ops/ops.h"
#include "xla/tsl/platform/status_macros.h"
#include "xla/window_util.h"

namespace xla {
namespace {

Literal Matrix() { return LiteralUtil::CreateR2<float>({{1, -4}, {3, 2}}); }

std::string Text(const absl::StatusOr<Literal>& result) {
  return result.value().ToStringOneline();
}

TEST(ApiTest, Operations) {
  const Literal x = Matrix();
  EXPECT_EQ(Text(ops::ReduceMax(ops::Abs(x), {1})), "f32[2] {4, 3}");
  EXPECT_EQ(Text(ops::ReduceSum(ops::Dot(x, x), {0, 1})), "f32[] -22");
  EXPECT_EQ(
      Text(ops::ConvertSaturating(ops::Reshape(ops::Mul(x, 50), {4}), S8)),
      "s8[4] {50, -128, 127, 100}");
  EXPECT_EQ(
      Text(ops::Reduce(ops::view::Transpose(x, {1, 0}), 1, ops::Mul, {1})),
      "f32[2] {3, -8}");
  const ops::Computation falling(
      [](const ops::Operands& pair) { return ops::Gt(pair[0], pair[1]); });
  EXPECT_EQ(Text(ops::Sort({ops::Reshape(x, {4})}, falling)),
            "f32[4] {3, 2, 1, -4}");
  EXPECT_EQ(ops::Dot(x.shape(), x.shape())->shape(), x.shape());
}

TEST(ApiTest, Programs) {
  const eval::Program program =
      eval::Program::Parse(
          "ENTRY e {\n x = s32[] parameter(0)\n ROOT y = s32[] negate(x)\n}")
          .value();
  EXPECT_EQ(program.parameter_shapes().size(), 1);
  const Literal three = LiteralUtil::CreateR0<int32_t>(3);
  int values = 0;
  eval::RunOptions options;
  options.on_value = [&](auto&&...) {
    ++values;
    return absl::OkStatus();
  };
  EXPECT_EQ(Text(program.Run({&three}, options)), "s32[] -3");
  EXPECT_GT(values, 0);
}

TEST(ApiTest, Mlir) {
  EXPECT_EQ(ParseMlirAttribute(ToMlirAttribute(Matrix()).value()).value(),
            Matrix());
  EXPECT_EQ(ToMlirType(ParseMlirType("tensor<2xi8>").value()).value(),
            "tensor<2xi8>");
}

TEST(ApiTest, NamesOfXla) {
  EXPECT_EQ(BitCast<uint32_t>(1.0F), 0x3f800000);
  EXPECT_EQ(ComparisonDirectionToString(Comparison::Direction::kLt), "LT");
  EXPECT_EQ(window_util::ToString(ParseWindow("size=2x3").value()), "size=2x3");
  LiteralPool pool;
  EXPECT_EQ(*pool.GetCanonicalLiteral(Matrix()), Matrix());
}

TEST(ApiTest, Diff) {
  io::Archive expected;
  io::Archive actual;
  expected.entries.emplace_back("w", Matrix());
  actual.entries.emplace_back("v", ops::Mul(Matrix(), 1.001).value());
  EXPECT_EQ(actual.entries[0].kind(), io::EntryKind::kArray);
  diff::Options options;
  options.tolerance = diff::Tolerance().ByType();
  options.renames = {{"v", "w"}};
  const diff::Report report = diff::Compare(expected, actual, options).value();
  const diff::EntryReport& entry = *report.FirstDivergence();
  EXPECT_EQ(entry.actual_name, "v");
  EXPECT_FALSE(entry.is_noise() || report.is_in_name_order);
  EXPECT_NEAR(entry.similarity->relative_l2, 0.001, 1e-6);
  EXPECT_NEAR(entry.similarity->snr_db(), 60, 0.01);
  EXPECT_GT(entry.passing_tolerance->rtol, 0);

  options.renames.clear();
  options.pair_by_order = options.same_types = true;
  options.tolerances = {{"w", diff::Tolerance().AllowNoise().ComputedIn(BF16)}};
  EXPECT_TRUE(diff::Compare(expected, actual, options)->equal());
}

}  // namespace
}  // namespace xla
