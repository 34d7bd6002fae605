// One value for each part of a shape: the whole, each tuple in it, each leaf.
//
//   ShapeTree<bool> aliased(ParseShape("(f32[2], (s32[], u8[4]))").value());
//   *aliased.mutable_element({1, 0}) = true;
//   for (const auto& [index, value] : aliased.leaves()) {
//     if (value) std::cout << index << " is aliased\n";
//   }
//
// Iteration is in pre-order, over pairs of a ShapeIndex and its value. A tree
// made from a Shape owns it, and shares it with its copies. One made from a
// pointer borrows the shape, which must then outlive it and stay as it is.

#ifndef XLA_SHAPE_TREE_H_
#define XLA_SHAPE_TREE_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"
#include "xla/shape.h"
#include "xla/shape/shape_tree_index.h"
#include "xla/shape_util.h"

namespace xla {

template <typename T>
class ShapeTree {
  template <typename Tree, typename Pair>
  class LeafIterator;
  template <typename Iterator>
  struct Range;

  using Visitor = absl::FunctionRef<void(const ShapeIndex&, const T&)>;
  using MutableVisitor = absl::FunctionRef<void(const ShapeIndex&, T*)>;
  using StatusVisitor =
      absl::FunctionRef<absl::Status(const ShapeIndex&, const T&)>;
  using MutableStatusVisitor =
      absl::FunctionRef<absl::Status(const ShapeIndex&, T*)>;

 public:
  using Node = std::pair<ShapeIndex, T>;
  using Nodes = absl::InlinedVector<Node, 1>;
  using iterator = typename Nodes::iterator;
  using const_iterator = typename Nodes::const_iterator;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using leaf_iterator = LeafIterator<ShapeTree, Node>;
  using const_leaf_iterator = LeafIterator<const ShapeTree, const Node>;
  using reverse_leaf_iterator = std::reverse_iterator<leaf_iterator>;
  using const_reverse_leaf_iterator =
      std::reverse_iterator<const_leaf_iterator>;

  // The tree of the empty tuple.
  ShapeTree() : ShapeTree(ShapeUtil::MakeNil()) {}

  // Every value is T(), or a copy of `value`.
  explicit ShapeTree(Shape shape)
      : ShapeTree(
            Own(std::move(shape)), [] { return T(); }, Generated()) {}
  explicit ShapeTree(const Shape* shape)
      : ShapeTree(
            Borrow(shape), [] { return T(); }, Generated()) {}
  ShapeTree(Shape shape, const T& value)
      : ShapeTree(
            Own(std::move(shape)), [&] { return value; }, Generated()) {}
  ShapeTree(const Shape* shape, const T& value)
      : ShapeTree(
            Borrow(shape), [&] { return value; }, Generated()) {}

  const Shape& shape() const { return *shape_; }

  // From now on, borrows `shape`, which must equal the present one.
  void replace_shape_ptr(const Shape& shape) {
    if (&shape != shape_.get()) shape_ = Borrow(&shape);
  }

  // These abort if the shape has nothing at `index`.
  const T& element(ShapeIndexView index) const { return find(index)->second; }
  T* mutable_element(ShapeIndexView index) { return &find(index)->second; }
  iterator find(ShapeIndexView index) { return begin() + index_.Find(index); }
  const_iterator find(ShapeIndexView index) const {
    return begin() + index_.Find(index);
  }
  // A leaf is any shape but a tuple.
  bool IsLeaf(ShapeIndexView index) const {
    return index_.IsLeaf(index_.Find(index));
  }

  iterator begin() { return nodes_.begin(); }
  iterator end() { return nodes_.end(); }
  const_iterator begin() const { return nodes_.begin(); }
  const_iterator end() const { return nodes_.end(); }
  reverse_iterator rbegin() { return nodes_.rbegin(); }
  reverse_iterator rend() { return nodes_.rend(); }
  const_reverse_iterator rbegin() const { return nodes_.rbegin(); }
  const_reverse_iterator rend() const { return nodes_.rend(); }

  int64_t leaf_count() const { return index_.leaf_count(); }
  Range<leaf_iterator> leaves() { return {leaf_begin(), leaf_end()}; }
  Range<const_leaf_iterator> leaves() const {
    return {leaf_begin(), leaf_end()};
  }
  leaf_iterator leaf_begin() { return {this, 0}; }
  leaf_iterator leaf_end() { return {this, nodes_.size()}; }
  const_leaf_iterator leaf_begin() const { return {this, 0}; }
  const_leaf_iterator leaf_end() const { return {this, nodes_.size()}; }
  auto leaf_rbegin() { return std::make_reverse_iterator(leaf_end()); }
  auto leaf_rend() { return std::make_reverse_iterator(leaf_begin()); }
  auto leaf_rbegin() const { return std::make_reverse_iterator(leaf_end()); }
  auto leaf_rend() const { return std::make_reverse_iterator(leaf_begin()); }

  // Each visits every node. PostOrder is the exact reverse of the usual order,
  // so it takes a tuple's members from the last. An error ends the visit.
  void ForEachElement(Visitor visit) const {
    for (const auto& [index, value] : nodes_) visit(index, value);
  }
  void ForEachMutableElement(MutableVisitor visit) {
    for (auto& [index, value] : nodes_) visit(index, &value);
  }
  void ForEachElementPostOrder(Visitor visit) const {
    for (const auto& [index, value] : Reversed(*this)) visit(index, value);
  }
  void ForEachMutableElementPostOrder(MutableVisitor visit) {
    for (auto& [index, value] : Reversed(*this)) visit(index, &value);
  }
  absl::Status ForEachElementWithStatus(StatusVisitor visit) const {
    return UntilError(nodes_, visit);
  }
  absl::Status ForEachMutableElementWithStatus(MutableStatusVisitor visit) {
    return UntilError(nodes_, visit);
  }
  absl::Status ForEachElementPostOrderWithStatus(StatusVisitor visit) const {
    return UntilError(Reversed(*this), visit);
  }
  absl::Status ForEachMutableElementPostOrderWithStatus(
      MutableStatusVisitor visit) {
    return UntilError(Reversed(*this), visit);
  }

  // A tree of the same shape with `convert` applied to each value.
  template <typename U>
  ShapeTree<U> Map(absl::FunctionRef<U(const T&)> convert) const {
    const_iterator source = begin();
    return ShapeTree<U>(
        shape_, [&] { return convert((source++)->second); },
        typename ShapeTree<U>::Generated());
  }
  template <typename U>
  absl::StatusOr<ShapeTree<U>> MapWithStatus(
      absl::FunctionRef<absl::StatusOr<U>(const T&)> convert) const {
    absl::InlinedVector<U, 1> values;
    for (const Node& node : nodes_) {
      TF_ASSIGN_OR_RETURN(U value, convert(node.second));
      values.push_back(std::move(value));
    }
    U* next = values.data();
    return Map<U>([&](const T&) { return std::move(*next++); });
  }

  // Copies the values at and below `from` in `other` to those at and below
  // `to`. The two subshapes must be compatible.
  void CopySubtreeFrom(const ShapeTree& other, const ShapeIndex& from,
                       const ShapeIndex& to) {
    const Shape& source = ShapeUtil::GetSubshape(other.shape(), from);
    const Shape& target = ShapeUtil::GetSubshape(shape(), to);
    CHECK(ShapeUtil::Compatible(source, target))
        << "ShapeTree::CopySubtreeFrom: from " << source << " to " << target;
    const const_iterator read = other.find(from);
    const iterator write = find(to);
    for (int64_t i = ShapeUtil::SubshapeCount(source); i-- > 0;) {
      write[i].second = read[i].second;
    }
  }

  // A copy of the part at and below `index`. It keeps an owned shape alive.
  absl::StatusOr<ShapeTree> SubShapeTree(const ShapeIndex& index) const {
    TF_ASSIGN_OR_RETURN(const Shape* part,
                        ShapeUtil::TryGetSubshape(shape(), index));
    const_iterator source = find(index);
    return ShapeTree(
        SharedShape(shape_, part), [&] { return (source++)->second; },
        Generated());
  }

  // Compares indices and values, but not the shapes of the leaves.
  bool operator==(const ShapeTree& other) const {
    return nodes_ == other.nodes_;
  }
  bool operator!=(const ShapeTree& other) const { return !(*this == other); }

 private:
  template <typename U>
  friend class ShapeTree;

  using SharedShape = std::shared_ptr<const Shape>;
  struct Generated {};

  static SharedShape Own(Shape shape) {
    return std::make_shared<const Shape>(std::move(shape));
  }
  static SharedShape Borrow(const Shape* shape) {
    return {SharedShape(), shape};
  }

  // Calls `next_value` for each node in pre-order.
  template <typename NextValue>
  ShapeTree(SharedShape shape, const NextValue& next_value, Generated)
      : shape_(std::move(shape)), index_(*shape_) {
    nodes_.reserve(index_.size());
    ShapeUtil::ForEachSubshape(*shape_,
                               [&](const Shape&, const ShapeIndex& index) {
                                 nodes_.emplace_back(index, next_value());
                               });
  }

  template <typename Tree>
  static auto Reversed(Tree& tree) {
    return Range<decltype(tree.rbegin())>{tree.rbegin(), tree.rend()};
  }

  template <typename NodeRange, typename Visit>
  static absl::Status UntilError(NodeRange&& nodes, Visit visit) {
    for (auto& [index, value] : nodes) {
      if constexpr (std::is_same_v<Visit, StatusVisitor>) {
        TF_RETURN_IF_ERROR(visit(index, value));
      } else {
        TF_RETURN_IF_ERROR(visit(index, &value));
      }
    }
    return absl::OkStatus();
  }

  SharedShape shape_;
  internal::ShapeTreeIndex index_;
  Nodes nodes_;
};

template <typename T>
template <typename Iterator>
struct ShapeTree<T>::Range {
  Iterator begin() const { return first; }
  Iterator end() const { return last; }

  Iterator first;
  Iterator last;
};

template <typename T>
template <typename Tree, typename Pair>
class ShapeTree<T>::LeafIterator {
 public:
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = std::remove_const_t<Pair>;
  using difference_type = std::ptrdiff_t;
  using pointer = Pair*;
  using reference = Pair&;

  // At the first leaf from `node` on.
  LeafIterator(Tree* tree, size_t node) : tree_(tree), node_(node) {
    while (node_ < tree_->nodes_.size() && !AtLeaf()) ++node_;
  }

  Pair& operator*() const { return tree_->nodes_[node_]; }
  Pair* operator->() const { return &**this; }

  LeafIterator& operator++() { return *this = {tree_, node_ + 1}; }
  LeafIterator& operator--() {
    for (--node_; !AtLeaf();) --node_;
    return *this;
  }
  LeafIterator operator++(int) {
    return std::exchange(*this, std::next(*this));
  }
  LeafIterator operator--(int) {
    return std::exchange(*this, std::prev(*this));
  }

  bool operator==(const LeafIterator& other) const {
    return node_ == other.node_;
  }
  bool operator!=(const LeafIterator& other) const { return !(*this == other); }

 private:
  bool AtLeaf() const { return tree_->index_.IsLeaf(node_); }

  Tree* tree_;
  size_t node_;
};

}  // namespace xla

#endif  // XLA_SHAPE_TREE_H_
