#include "xla/shape/shape_tree_index.h"

#include <cstddef>
#include <cstdint>

#include "xla/base/logging.h"
#include "xla/shape.h"
#include "xla/shape_index.h"

namespace xla::internal {

ShapeTreeIndex::ShapeTreeIndex(const Shape& shape) { Add(shape); }

size_t ShapeTreeIndex::Add(const Shape& shape) {
  const size_t number = nodes_.size();
  size_t slot = members_.size();
  nodes_.push_back({slot, shape.tuple_shapes_size(), !shape.IsTuple()});
  members_.resize(slot + shape.tuple_shapes().size());
  if (!shape.IsTuple()) ++leaf_count_;
  for (const Shape& member : shape.tuple_shapes()) {
    const size_t member_number = Add(member);
    members_[slot++] = member_number;
  }
  return number;
}

size_t ShapeTreeIndex::Find(ShapeIndexView index) const {
  size_t number = 0;
  for (const int64_t member : index) {
    const Node& node = nodes_[number];
    CHECK(member >= 0 && member < node.member_count)
        << "ShapeTree: there is no node at " << ShapeIndex(index);
    number = members_[node.first_member + member];
  }
  return number;
}

}  // namespace xla::internal
