#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"
#include "xla/shape.h"
#include "xla/shape/shape_validation.h"
#include "xla/shape_index.h"
#include "xla/shape_util.h"
#include "xla/util_errors.h"

namespace xla {
namespace {

// Null if `index` leads nowhere.
const Shape* Find(const Shape& shape, ShapeIndexView index) {
  const Shape* current = &shape;
  for (const int64_t member : index) {
    if (member < 0 || member >= current->tuple_shapes_size()) return nullptr;
    current = &current->tuple_shapes()[member];
  }
  return current;
}

void CheckIsTuple(const char* caller, const Shape& shape) {
  CHECK(shape.IsTuple()) << "ShapeUtil::" << caller << ": " << shape
                         << " is not a tuple";
}

struct Walker {
  // `fn` may replace the shape that it is given, so nothing about a shape is
  // remembered across a call.
  absl::Status Walk(const Shape& shape) {
    const bool call_first = !shape.IsTuple() || tuples_first;
    if (call_first) TF_RETURN_IF_ERROR(fn(shape, index));
    if (tuples_first || !call_first) {
      for (int i = 0; i < shape.tuple_shapes_size(); ++i) {
        index.push_back(i);
        TF_RETURN_IF_ERROR(Walk(shape.tuple_shapes(i)));
        index.pop_back();
      }
    }
    return !call_first && tuples_last ? fn(shape, index) : absl::OkStatus();
  }

  absl::FunctionRef<absl::Status(const Shape&, const ShapeIndex&)> fn;
  bool tuples_first;
  bool tuples_last;
  ShapeIndex index = {};
};

}  // namespace

absl::Status ShapeUtil::Walk(
    const Shape& shape, Tuples tuples,
    absl::FunctionRef<absl::Status(const Shape&, const ShapeIndex&)> fn) {
  return Walker{fn, tuples == Tuples::kFirst, tuples == Tuples::kLast}.Walk(
      shape);
}

absl::Status ShapeUtil::Walk(
    Shape* shape, Tuples tuples,
    absl::FunctionRef<absl::Status(Shape*, const ShapeIndex&)> fn) {
  return Walk(*shape, tuples,
              [fn](const Shape& subshape, const ShapeIndex& index) {
                return fn(const_cast<Shape*>(&subshape), index);
              });
}

bool ShapeUtil::IsEmptyTuple(const Shape& shape) {
  return shape.tuple_shapes().empty() && shape.IsTuple();
}

bool ShapeUtil::IsNestedTuple(const Shape& shape) {
  return absl::c_any_of(shape.tuple_shapes(), std::mem_fn(&Shape::IsTuple));
}

int64_t ShapeUtil::TupleElementCount(const Shape& tuple) {
  CheckIsTuple("TupleElementCount", tuple);
  return tuple.tuple_shapes_size();
}

const Shape& ShapeUtil::GetTupleElementShape(const Shape& tuple,
                                             int64_t index) {
  return GetSubshape(tuple, {index});
}

Shape ShapeUtil::SliceTuple(const Shape& tuple, int64_t start, int64_t limit) {
  CHECK(start >= 0 && start <= limit && limit <= TupleElementCount(tuple))
      << "ShapeUtil::SliceTuple: " << start << " to " << limit << " of "
      << tuple;
  return MakeTupleShape(
      absl::MakeSpan(tuple.tuple_shapes()).subspan(start, limit - start));
}

void ShapeUtil::AppendShapeToTuple(const Shape& member, Shape* tuple) {
  CheckIsTuple("AppendShapeToTuple", *tuple);
  // Copied first, since `member` may be the tuple itself.
  tuple->mutable_tuple_shapes()->push_back(Shape(member));
}

void ShapeUtil::UpdateTupleShape(const Shape& member, int64_t index,
                                 Shape* tuple) {
  *GetMutableSubshape(tuple, {index}) = Shape(member);
}

bool ShapeUtil::IndexIsValid(const Shape& shape, ShapeIndexView index) {
  return Find(shape, index) != nullptr;
}

bool ShapeUtil::IsLeafIndex(const Shape& shape, const ShapeIndex& index) {
  return !GetSubshape(shape, index).IsTuple();
}

absl::StatusOr<const Shape*> ShapeUtil::TryGetSubshape(const Shape& shape,
                                                       ShapeIndexView index) {
  if (const Shape* found = Find(shape, index)) return found;
  return InvalidArgument("%s has no member at the index %s",
                         internal::Describe(shape),
                         ShapeIndex(index).ToString());
}

const Shape& ShapeUtil::GetSubshape(const Shape& shape, ShapeIndexView index) {
  const Shape* found = Find(shape, index);
  CHECK(found != nullptr) << "ShapeUtil::GetSubshape: "
                          << TryGetSubshape(shape, index).status().message();
  return *found;
}

const Shape& ShapeUtil::GetSubshapeOneIndex(const Shape& shape, int64_t index) {
  return GetSubshape(shape, {index});
}

Shape* ShapeUtil::GetMutableSubshape(Shape* shape, ShapeIndexView index) {
  return const_cast<Shape*>(&GetSubshape(*shape, index));
}

int64_t ShapeUtil::SubshapeCount(const Shape& shape) {
  int64_t count = 1;
  for (const Shape& member : shape.tuple_shapes()) {
    count += SubshapeCount(member);
  }
  return count;
}

int64_t ShapeUtil::GetLeafCount(const Shape& shape) {
  int64_t count = shape.IsTuple() ? 0 : 1;
  for (const Shape& member : shape.tuple_shapes()) {
    count += GetLeafCount(member);
  }
  return count;
}

int64_t ShapeUtil::GetLeafCountTuple(const Shape& tuple) {
  CheckIsTuple("GetLeafCountTuple", tuple);
  return GetLeafCount(tuple);
}

std::vector<ShapeUtil::IndexedShape> ShapeUtil::GetLeafShapes(
    const Shape& shape) {
  std::vector<IndexedShape> leaves;
  ForEachLeafShape(shape, [&](const Shape& leaf, const ShapeIndex& index) {
    leaves.emplace_back(index, leaf);
  });
  return leaves;
}

void ShapeUtil::FlattenTupleShape(const Shape& shape,
                                  std::vector<const Shape*>& leaves) {
  if (!shape.IsTuple()) leaves.push_back(&shape);
  for (const Shape& member : shape.tuple_shapes()) {
    FlattenTupleShape(member, leaves);
  }
}

std::vector<const Shape*> ShapeUtil::FlattenTupleShape(const Shape& shape) {
  std::vector<const Shape*> leaves;
  FlattenTupleShape(shape, leaves);
  return leaves;
}

}  // namespace xla
