#include "absl/status/status.h"
#include "examples/passes/constant_folding.h"
#include "examples/passes/evaluator.h"
#include "examples/passes/graph.h"
#include "examples/passes/layout_assignment.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "xla/layout_util.h"
#include "xla/literal.h"
#include "xla/literal_util.h"
#include "xla/shape_util.h"
#include "xla/testing/fixture.h"
#include "xla/tests/literal_test_util.h"
#include "xla/tsl/platform/statusor.h"

namespace toy {
namespace {

namespace fixture = ::xla::fixture;
using ::xla::LayoutUtil;
using ::xla::Literal;
using ::xla::ShapeUtil;

// input * transpose(weights) + bias, with the weights stored as bf16.
class DenseLayerTest : public ::testing::Test {
 protected:
  void SetUp() override {
    input_ = fixture::Load("examples/passes/testdata/input.txt", "f32[2,3]");
    const Graph weights = Constant(
        fixture::Load("examples/passes/testdata/weights.txt", "bf16[4,3]"));
    const Graph bias =
        Constant(fixture::Load("examples/passes/testdata/bias.txt", "f32[4]"));

    TF_ASSERT_OK_AND_ASSIGN(const Graph columns,
                            Transpose(Convert(weights, xla::F32), {1, 0}));
    TF_ASSERT_OK_AND_ASSIGN(const Graph product,
                            Dot(Parameter(0, input_.shape()), columns));
    TF_ASSERT_OK_AND_ASSIGN(const Graph biases, Broadcast(bias, {2}));
    TF_ASSERT_OK_AND_ASSIGN(layer_, Add(product, biases));
  }

  void ExpectRightOutput(const Graph& graph) const {
    TF_ASSERT_OK_AND_ASSIGN(const Literal output, Evaluate(graph, {&input_}));
    EXPECT_THAT(output,
                fixture::MatchesGolden("examples/passes/testdata/output.txt",
                                       xla::diff::Tolerance().Abs(1e-6)));
  }

  Literal input_;
  Graph layer_;
};

TEST_F(DenseLayerTest, IsRightBeforeAnyPass) {
  EXPECT_EQ(ToString(layer_),
            "add f32[2,4]{1,0}\n"
            "  dot f32[2,4]{1,0}\n"
            "    parameter f32[2,3]{1,0}\n"
            "    transpose f32[3,4]{1,0}\n"
            "      convert f32[4,3]{1,0}\n"
            "        constant bf16[4,3]{1,0}\n"
            "  broadcast f32[2,4]{1,0}\n"
            "    constant f32[4]{0}\n");
  ExpectRightOutput(layer_);
}

TEST_F(DenseLayerTest, FoldsTheWeightsButNotTheBroadcast) {
  TF_ASSERT_OK_AND_ASSIGN(const Graph folded, FoldConstants(layer_));
  EXPECT_EQ(ToString(folded),
            "add f32[2,4]{1,0}\n"
            "  dot f32[2,4]{1,0}\n"
            "    parameter f32[2,3]{1,0}\n"
            "    constant f32[3,4]{1,0}\n"
            "  broadcast f32[2,4]{1,0}\n"
            "    constant f32[4]{0}\n");
  ExpectRightOutput(folded);
}

TEST_F(DenseLayerTest, ConstantTakesTheLayoutThatTheDotWants) {
  TF_ASSERT_OK_AND_ASSIGN(Graph graph, FoldConstants(layer_));
  TF_ASSERT_OK_AND_ASSIGN(graph,
                          AssignLayouts(graph, LayoutUtil::MakeLayout({1, 0})));
  EXPECT_THAT(ToString(graph), ::testing::HasSubstr("constant f32[3,4]{0,1}"));
  ExpectRightOutput(graph);
}

TEST_F(DenseLayerTest, ColumnMajorResultCostsOneCopyAndTheTransposeNothing) {
  TF_ASSERT_OK_AND_ASSIGN(
      const Graph graph, AssignLayouts(layer_, LayoutUtil::MakeLayout({0, 1})));
  EXPECT_EQ(ToString(graph),
            "add f32[2,4]{0,1}\n"
            "  copy f32[2,4]{0,1}\n"
            "    dot f32[2,4]{1,0}\n"
            "      parameter f32[2,3]{1,0}\n"
            "      bitcast f32[3,4]{0,1}\n"
            "        convert f32[4,3]{1,0}\n"
            "          constant bf16[4,3]{1,0}\n"
            "  broadcast f32[2,4]{0,1}\n"
            "    constant f32[4]{0}\n");
  ExpectRightOutput(graph);
}

TEST_F(DenseLayerTest, LayoutOfAnotherRankIsRefused) {
  EXPECT_TRUE(absl::IsInvalidArgument(
      AssignLayouts(layer_, LayoutUtil::MakeLayout({0})).status()));
}

TEST(LayoutAssignmentTest, TransposeOfThreeDimensionsKeepsItsValues) {
  const Literal cube = xla::LiteralUtil::CreateR3<float>(
      {{{1, 2, 3}, {4, 5, 6}}, {{7, 8, 9}, {10, 11, 12}}});
  TF_ASSERT_OK_AND_ASSIGN(Graph graph,
                          Transpose(Parameter(0, cube.shape()), {2, 0, 1}));
  TF_ASSERT_OK_AND_ASSIGN(
      graph, AssignLayouts(graph, LayoutUtil::MakeLayout({2, 1, 0})));
  TF_ASSERT_OK_AND_ASSIGN(const Literal result, Evaluate(graph, {&cube}));
  EXPECT_TRUE(xla::LiteralTestUtil::Equal(cube.Transpose({2, 0, 1}), result));
}

TEST(GraphTest, DotOfMismatchedMatricesIsRefused) {
  const Graph matrix = Parameter(0, ShapeUtil::MakeShape(xla::F32, {2, 3}));
  EXPECT_EQ(Dot(matrix, matrix).status().message(),
            "Dot: the contracting dimensions {1} and {0} of f32[2,3] and "
            "f32[2,3] differ in size");
}

}  // namespace
}  // namespace toy
