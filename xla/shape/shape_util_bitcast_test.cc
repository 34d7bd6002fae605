#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "absl/types/span.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/index_util.h"
#include "xla/shape.h"
#include "xla/shape_util.h"

namespace xla {
namespace {

using Numbers = std::vector<int64_t>;

std::vector<Shape> InEveryLayout(const Numbers& sizes) {
  Numbers order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<Shape> shapes;
  do {
    shapes.push_back(ShapeUtil::MakeShapeWithDenseLayout(F32, sizes, order));
  } while (std::next_permutation(order.begin(), order.end()));
  return shapes;
}

// Where each element lies in memory, taking the elements in index order.
Numbers Positions(const Shape& shape) {
  Numbers positions;
  Numbers index(shape.rank());
  do {
    positions.push_back(
        IndexUtil::MultidimensionalIndexToLinearIndex(shape, index));
  } while (IndexUtil::BumpIndices(shape, absl::MakeSpan(index)));
  return positions;
}

const std::vector<Numbers>& WaysToMake12() {
  static const auto* const ways =
      new std::vector<Numbers>{{12},      {3, 4},    {4, 3},    {2, 6},
                               {6, 1, 2}, {2, 2, 3}, {2, 3, 2}, {3, 2, 1, 2}};
  return *ways;
}

// Checks both functions against their definitions, for one input.
void CheckReshapes(const Shape& input, const Numbers& output_sizes) {
  const Numbers positions = Positions(input);
  bool some_layout_works = false;
  for (const Shape& output : InEveryLayout(output_sizes)) {
    const bool nothing_moves = Positions(output) == positions;
    some_layout_works |= nothing_moves;
    EXPECT_EQ(ShapeUtil::ReshapeIsBitcast(input, output), nothing_moves)
        << input << " to " << output;
  }
  const auto aligned =
      ShapeUtil::AlignLayouts(input, ShapeUtil::MakeShape(F32, output_sizes));
  ASSERT_EQ(aligned.has_value(), some_layout_works) << input;
  if (aligned) {
    EXPECT_EQ(Positions(*aligned), positions) << input;
  }
}

TEST(BitcastTest, ReshapeIsABitcastJustIfNoElementMoves) {
  for (const Numbers& input_sizes : WaysToMake12()) {
    for (const Shape& input : InEveryLayout(input_sizes)) {
      for (const Numbers& sizes : WaysToMake12()) CheckReshapes(input, sizes);
    }
  }
}

TEST(BitcastTest, EveryPermutationIsRecognised) {
  for (const Shape& input : InEveryLayout({2, 3, 5})) {
    Numbers permutation = {0, 1, 2};
    do {
      const Shape output = ShapeUtil::PermuteDimensions(permutation, input);
      EXPECT_TRUE(ShapeUtil::TransposeIsBitcast(input, output, permutation));
      EXPECT_TRUE(ShapeUtil::IsReshapeOrTransposeBitcast(input, output));
      EXPECT_EQ(ShapeUtil::DeduceTransposeDimensionsForBitcast(input, output),
                permutation);
    } while (std::next_permutation(permutation.begin(), permutation.end()));
  }
}

TEST(BitcastTest, TransposeReshapeTransposeLeadsFromInputToOutput) {
  const Shape input = ParseShape("f32[2,3,4]{1,0,2}").value();
  const Shape output = ParseShape("f32[3,2,4]{0,2,1}").value();
  const auto steps = ShapeUtil::DecomposeBitcastToTrt(input, output).value();
  EXPECT_EQ(ShapeUtil::PermuteDimensions(steps.transpose1_dims, input),
            steps.transpose1_shape);
  EXPECT_TRUE(
      ShapeUtil::ReshapeIsBitcast(steps.transpose1_shape, steps.reshape_shape));
  EXPECT_EQ(
      ShapeUtil::PermuteDimensions(steps.transpose2_dims, steps.reshape_shape),
      output);
}

}  // namespace
}  // namespace xla
