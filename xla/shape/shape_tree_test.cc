#include "xla/shape_tree.h"

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"

namespace xla {
namespace {

// Numbers the nodes in pre-order: 0 for the root to 5 for the last leaf.
ShapeTree<int> Numbered() {
  ShapeTree<int> tree(ParseShape("(f32[], (s8[], ()), s8[])").value());
  int next = 0;
  for (auto& [index, value] : tree) value = next++;
  return tree;
}

TEST(ShapeTreeTest, IndexFindsItsNode) {
  EXPECT_EQ(Numbered().element({1, 1}), 4);
  EXPECT_EQ(Numbered().element({2}), 5);
}

TEST(ShapeTreeTest, LeavesLeaveOutEmptyTuples) {
  const ShapeTree<int> tree = Numbered();
  std::string seen;
  for (const auto& [index, value] : tree.leaves()) {
    seen += std::to_string(value);
  }
  for (auto leaf = tree.leaf_rbegin(); leaf != tree.leaf_rend(); ++leaf) {
    seen += std::to_string(leaf->second);
  }
  EXPECT_EQ(seen, "135531");
  EXPECT_EQ(tree.leaf_count(), 3);
}

TEST(ShapeTreeTest, SubtreeOutlivesItsTree) {
  const ShapeTree<int> part = Numbered().SubShapeTree({1}).value();
  EXPECT_EQ(part.shape().ToString(), "(s8[], ())");
  EXPECT_EQ(part.element({0}), 3);
}

TEST(ShapeTreeTest, SubtreeIsCopiedToAnotherPlace) {
  ShapeTree<int> tree = Numbered();
  tree.CopySubtreeFrom(tree, {1, 0}, {2});
  EXPECT_EQ(tree.element({2}), 3);
}

TEST(ShapeTreeTest, MapMakesMoveOnlyValues) {
  using Box = std::unique_ptr<int>;
  const auto boxed = Numbered().MapWithStatus<Box>(
      [](int value) { return std::make_unique<int>(value); });
  EXPECT_EQ(*boxed->element({1, 0}), 3);
}

TEST(ShapeTreeTest, ErrorEndsAPostOrderVisit) {
  EXPECT_THAT(Numbered().ForEachMutableElementPostOrderWithStatus(
                  [](const ShapeIndex& index, const int* value) {
                    return *value > 3 ? absl::OkStatus()
                                      : absl::InternalError(index.ToString());
                  }),
              test::FailsWith("{1,0}"));
}

TEST(ShapeTreeDeathTest, IndexOutsideTheShapeAborts) {
  EXPECT_DEATH(Numbered().element({0, 0}), "no node at .0,0.");
}

}  // namespace
}  // namespace xla
