#include "xla/slice/tensor_slice_boxes.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {
namespace {

// A region, and the boxes that reach into it. Both searches halve a cell until
// the answer is plain, which spares them from comparing every pair of boxes.
struct Cell {
  Box region;
  std::vector<const Box*> boxes;
};

Cell CellOf(const Box& region, absl::Span<const Box> boxes) {
  Cell cell = {region};
  for (const Box& box : boxes) {
    if (IntersectBoxes(region, box)) cell.boxes.push_back(&box);
  }
  return cell;
}

// The middle one of the boxes' faces that lie inside the cell in dimension `d`.
std::optional<int64_t> MedianFace(const Cell& cell, size_t d) {
  std::vector<int64_t> faces;
  for (const Box* box : cell.boxes) {
    if (box->start[d] > cell.region.start[d]) faces.push_back(box->start[d]);
    if (box->limit[d] < cell.region.limit[d]) faces.push_back(box->limit[d]);
  }
  if (faces.empty()) return std::nullopt;
  const auto middle = faces.begin() + faces.size() / 2;
  absl::c_nth_element(faces, middle);
  return *middle;
}

// Cuts where the fuller half has the fewest boxes, and stacks the halves with
// the lower on top. False if there is no cut, so that every box fills the cell.
bool Halve(const Cell& cell, std::vector<Cell>& stack) {
  std::optional<std::pair<Cell, Cell>> best;
  const auto cost = [](const std::pair<Cell, Cell>& halves) {
    return std::max(halves.first.boxes.size(), halves.second.boxes.size());
  };
  for (size_t d = 0; d < cell.region.start.size(); ++d) {
    const std::optional<int64_t> face = MedianFace(cell, d);
    if (!face) continue;
    std::pair<Cell, Cell> halves = {{cell.region}, {cell.region}};
    auto& [lower, upper] = halves;
    lower.region.limit[d] = upper.region.start[d] = *face;
    for (const Box* box : cell.boxes) {
      if (box->start[d] < *face) lower.boxes.push_back(box);
      if (box->limit[d] > *face) upper.boxes.push_back(box);
    }
    if (!best || cost(halves) < cost(*best)) best = std::move(halves);
  }
  if (!best) return false;
  stack.push_back(std::move(best->second));
  stack.push_back(std::move(best->first));
  return true;
}

Cell Pop(std::vector<Cell>& stack) {
  Cell top = std::move(stack.back());
  stack.pop_back();
  return top;
}

}  // namespace

Shape CurrentShape(const LiteralBase& literal) {
  const Shape& shape = literal.shape();
  if (!shape.IsArray() || shape.is_static()) return shape;
  return ShapeUtil::MakeShapeWithDenseLayout(shape.element_type(),
                                             ViewOf(literal).extents,
                                             shape.layout().minor_to_major());
}

absl::StatusOr<Box> PlaceOf(const Shape& part, const TensorSlice& slice,
                            const Shape& whole) {
  TF_ASSIGN_OR_RETURN(const Shape wanted, slice.SliceShape(whole));
  if (!ShapeUtil::Compatible(part, wanted)) {
    return absl::InvalidArgumentError(
        absl::StrCat("slice ", Quoted(slice.ToString()), " of ",
                     Abbreviated(whole.ToString()), " takes ",
                     Abbreviated(wanted.ToString()), ", not ",
                     Abbreviated(part.ToString())));
  }
  return slice.ToBox(whole.dimensions());
}

Box WholeBox(absl::Span<const int64_t> dimensions) {
  return {DimensionVector(dimensions.size()),
          {dimensions.begin(), dimensions.end()}};
}

std::optional<Box> IntersectBoxes(const Box& a, const Box& b) {
  Box common = a;
  for (size_t d = 0; d < a.start.size(); ++d) {
    common.start[d] = std::max(a.start[d], b.start[d]);
    common.limit[d] = std::min(a.limit[d], b.limit[d]);
    if (common.start[d] >= common.limit[d]) return std::nullopt;
  }
  return common;
}

std::string DescribeBox(const Box& box, absl::Span<const int64_t> dimensions) {
  std::string spec;
  for (size_t d = 0; d < dimensions.size(); ++d) {
    const int64_t length = box.limit[d] - box.start[d];
    absl::StrAppend(&spec, d == 0 ? "" : ":",
                    length == dimensions[d]
                        ? "-"
                        : absl::StrCat(box.start[d], ",", length));
  }
  return Quoted(spec, 200);
}

std::optional<Overlap> FindOverlap(absl::Span<const Box> boxes) {
  if (boxes.empty()) return std::nullopt;
  const DimensionVector everywhere(boxes[0].start.size(),
                                   std::numeric_limits<int64_t>::max());
  std::vector<Cell> stack = {CellOf(WholeBox(everywhere), boxes)};
  while (!stack.empty()) {
    const Cell cell = Pop(stack);
    if (cell.boxes.size() < 2) continue;
    const Box* first = cell.boxes[0];
    const Box* second = cell.boxes[1];
    if (std::optional<Box> common = IntersectBoxes(*first, *second)) {
      return Overlap{static_cast<size_t>(first - boxes.data()),
                     static_cast<size_t>(second - boxes.data()),
                     *std::move(common)};
    }
    Halve(cell, stack);
  }
  return std::nullopt;
}

std::optional<Box> FindGap(const Box& region, absl::Span<const Box> boxes) {
  if (absl::c_linear_search(region.Extents(), 0)) return std::nullopt;
  std::vector<Cell> stack = {CellOf(region, boxes)};
  while (!stack.empty()) {
    const Cell cell = Pop(stack);
    if (cell.boxes.empty()) return cell.region;
    Halve(cell, stack);
  }
  return std::nullopt;
}

}  // namespace xla::internal
