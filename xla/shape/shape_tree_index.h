// The part of ShapeTree that does not depend on its values.

#ifndef XLA_SHAPE_SHAPE_TREE_INDEX_H_
#define XLA_SHAPE_SHAPE_TREE_INDEX_H_

#include <cstddef>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "xla/shape.h"
#include "xla/shape_index.h"

namespace xla::internal {

// Numbers the subshapes of a shape in pre-order, so that a subtree is a range
// of numbers, and finds a number in one step for each level.
class ShapeTreeIndex {
 public:
  explicit ShapeTreeIndex(const Shape& shape);

  // Aborts if the shape has nothing at `index`.
  size_t Find(ShapeIndexView index) const;

  size_t size() const { return nodes_.size(); }
  bool IsLeaf(size_t node) const { return nodes_[node].is_leaf; }
  int64_t leaf_count() const { return leaf_count_; }

 private:
  struct Node {
    size_t first_member;  // In `members_`.
    int member_count;
    bool is_leaf;
  };

  // Returns the number that `shape` gets.
  size_t Add(const Shape& shape);

  absl::InlinedVector<Node, 1> nodes_;
  // The numbers of each tuple's members, side by side.
  absl::InlinedVector<size_t, 2> members_;
  int64_t leaf_count_ = 0;
};

}  // namespace xla::internal

#endif  // XLA_SHAPE_SHAPE_TREE_INDEX_H_
