#include "xla/shape_util.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/layout_util.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

Shape::Equal Compatibility() {
  return Shape::Equal().IgnoreLayout().IgnoreDynamicDimension();
}

}  // namespace

bool ShapeUtil::IsScalarWithElementType(const Shape& shape,
                                        PrimitiveType type) {
  return shape.element_type() == type && IsScalar(shape);
}

bool ShapeUtil::IsEffectiveScalar(const Shape& shape) {
  return shape.IsArray() && TrueNumDimensions(shape) == 0;
}

bool ShapeUtil::IsZeroElementArray(const Shape& shape) {
  return absl::c_linear_search(shape.dimensions(), 0);
}

bool ShapeUtil::HasDegenerateDimensions(const Shape& shape) {
  return absl::c_linear_search(shape.dimensions(), 1);
}

int64_t ShapeUtil::TrueNumDimensions(const Shape& shape) {
  return shape.rank() - absl::c_count(shape.dimensions(), 1);
}

int64_t ShapeUtil::GetDimensionNumber(const Shape& shape,
                                      int64_t dimension_number) {
  const int64_t given = dimension_number;
  if (given < 0) dimension_number += shape.rank();
  CHECK(dimension_number >= 0 && dimension_number < shape.rank())
      << "ShapeUtil::GetDimensionNumber: " << shape << " has no dimension "
      << given;
  return dimension_number;
}

int64_t ShapeUtil::GetDimension(const Shape& shape, int64_t dimension_number) {
  return shape.dimensions()[GetDimensionNumber(shape, dimension_number)];
}

DimensionVector ShapeUtil::CreateDimensionVectorFromShape(const Shape& shape) {
  return {shape.dimensions().begin(), shape.dimensions().end()};
}

bool ShapeUtil::IsEffectivelyMostMajorDimension(const Shape& shape,
                                                int64_t dimension) {
  const absl::Span<const int64_t> order = LayoutUtil::MinorToMajor(shape);
  const auto first =
      std::find_if(order.rbegin(), order.rend(), [&](int64_t other) {
        return other == dimension || shape.dimensions()[other] != 1;
      });
  return first != order.rend() && *first == dimension;
}

bool ShapeUtil::ElementIsIntegral(const Shape& shape) {
  return primitive_util::IsIntegralType(shape.element_type());
}

bool ShapeUtil::ElementIsIntegralWithBits(const Shape& shape, int bits) {
  return ElementIsIntegral(shape) && ElementHasBitWidth(shape, bits);
}

bool ShapeUtil::ElementIsFloating(const Shape& shape) {
  return primitive_util::IsFloatingPointType(shape.element_type());
}

bool ShapeUtil::ElementIsComplex(const Shape& shape) {
  return primitive_util::IsComplexType(shape.element_type());
}

bool ShapeUtil::ElementIsSigned(const Shape& shape) {
  return primitive_util::IsSignedIntegralType(shape.element_type()) ||
         ElementIsFloating(shape);
}

bool ShapeUtil::ElementHasBitWidth(const Shape& shape, int bits) {
  return shape.IsArray() &&
         primitive_util::BitWidth(shape.element_type()) == bits;
}

bool ShapeUtil::HasPrimitiveType(const Shape& shape, PrimitiveType type) {
  return shape.element_type() == type ||
         absl::c_any_of(shape.tuple_shapes(), [type](const Shape& member) {
           return HasPrimitiveType(member, type);
         });
}

PrimitiveType ShapeUtil::HigherPrecisionElementType(const Shape& a,
                                                    const Shape& b) {
  return primitive_util::HigherPrecisionType(a.element_type(),
                                             b.element_type());
}

bool ShapeUtil::ElementCanUpcast(const Shape& from, const Shape& to) {
  return to.element_type() == HigherPrecisionElementType(from, to);
}

bool ShapeUtil::EqualIgnoringElementType(const Shape& a, const Shape& b) {
  return Shape::Equal().IgnoreElementType()(a, b);
}

bool ShapeUtil::EqualIgnoringFpPrecision(const Shape& a, const Shape& b) {
  return Shape::Equal().IgnoreFpPrecision()(a, b);
}

bool ShapeUtil::EqualStructure(const Shape& a, const Shape& b) {
  return absl::c_equal(a.tuple_shapes(), b.tuple_shapes(), EqualStructure);
}

bool ShapeUtil::Compatible(const Shape& a, const Shape& b) {
  return Compatibility()(a, b);
}

bool ShapeUtil::CompatibleIgnoringElementType(const Shape& a, const Shape& b) {
  return Compatibility().IgnoreElementType()(a, b);
}

bool ShapeUtil::CompatibleIgnoringFpPrecision(const Shape& a, const Shape& b) {
  return Compatibility().IgnoreFpPrecision()(a, b);
}

bool ShapeUtil::CompatibleKind(const Shape& a, const Shape& b) {
  return Compatibility().IgnoreElementType().IgnoreDimensions()(a, b);
}

bool ShapeUtil::SameElementTypeIgnoringFpPrecision(const Shape& a,
                                                   const Shape& b) {
  return SameElementType(a, b) ||
         (ElementIsFloating(a) && ElementIsFloating(b));
}

bool ShapeUtil::SameRank(const Shape& a, const Shape& b) {
  return a.rank() == b.rank();
}

bool ShapeUtil::SameDimensions(const Shape& a, const Shape& b) {
  return absl::c_equal(a.dimensions(), b.dimensions(),
                       [](int64_t x, int64_t y) {
                         return x == y || x == Shape::kUnboundedSize ||
                                y == Shape::kUnboundedSize;
                       });
}

bool ShapeUtil::DynamicArrayShapeIsCompatible(const Shape& dynamic_shape,
                                              const Shape& bounded_shape) {
  return absl::c_equal(dynamic_shape.dimensions(), bounded_shape.dimensions(),
                       [](int64_t size, int64_t bound) {
                         return size <= bound || bound == Shape::kUnboundedSize;
                       });
}

bool ShapeUtil::DynamicShapeIsCompatible(const Shape& dynamic_shape,
                                         const Shape& bounded_shape) {
  return dynamic_shape.IsTuple() == bounded_shape.IsTuple() &&
         DynamicArrayShapeIsCompatible(dynamic_shape, bounded_shape) &&
         absl::c_equal(dynamic_shape.tuple_shapes(),
                       bounded_shape.tuple_shapes(), DynamicShapeIsCompatible);
}

bool ShapeUtil::LastDimIsMinorMost(const Shape& shape) {
  return !shape.has_layout() || shape.rank() == 0 ||
         shape.layout().minor_to_major(0) == shape.rank() - 1;
}

bool ShapeUtil::IsPrefix(
    const Shape& prefix, const Shape& shape,
    absl::FunctionRef<bool(const Shape&, const Shape&)> leaves_equal) {
  if (prefix.IsTuple() != shape.IsTuple()) return false;
  if (!prefix.IsTuple()) return leaves_equal(prefix, shape);
  const std::vector<Shape>& members = prefix.tuple_shapes();
  return members.size() <= shape.tuple_shapes().size() &&
         std::equal(members.begin(), members.end(),
                    shape.tuple_shapes().begin(),
                    [&](const Shape& a, const Shape& b) {
                      return IsPrefix(a, b, leaves_equal);
                    });
}

}  // namespace xla
