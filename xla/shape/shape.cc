#include "xla/shape.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/base/attributes.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/layout.h"
#include "xla/primitive_util.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

template <typename List>
auto& Entry(const char* accessor, List& list, int i) {
  CHECK(i >= 0 && static_cast<size_t>(i) < list.size())
      << accessor << "(" << i << "): there are only " << list.size();
  return list[i];
}

// Whether `test` holds for a dimension of any array in `shape`.
bool AnyDimension(const Shape& shape, bool (Shape::*test)(int) const) {
  for (int i = 0; i < shape.dimensions_size(); ++i) {
    if ((shape.*test)(i)) return true;
  }
  return absl::c_any_of(shape.tuple_shapes(), [test](const Shape& member) {
    return AnyDimension(member, test);
  });
}

// Out of line, so that comparing two arrays needs no registers saved.
ABSL_ATTRIBUTE_NOINLINE bool SameMembers(const std::vector<Shape>& a,
                                         const std::vector<Shape>& b) {
  return a == b;
}

}  // namespace

Shape::Shape() = default;

Shape::Shape(PrimitiveType element_type) : element_type_(element_type) {}

Shape::Shape(std::vector<Shape> tuple_shapes)
    : element_type_(TUPLE), members_(std::move(tuple_shapes)) {}

Shape::Shape(PrimitiveType element_type, absl::Span<const int64_t> dimensions,
             absl::Span<const bool> dynamic_dimensions,
             std::vector<Shape> tuple_shapes)
    : element_type_(element_type),
      sizes_(dimensions.begin(), dimensions.end()),
      dynamic_(dynamic_dimensions.begin(), dynamic_dimensions.end()),
      members_(std::move(tuple_shapes)) {
  if (dynamic_.empty()) dynamic_.resize(sizes_.size());
  CHECK_EQ(dynamic_.size(), sizes_.size())
      << "Shape needs one dynamic flag for each dimension";
}

Shape& Shape::operator=(const Shape& other) {
  if (this != &other) *this = Shape(other);
  return *this;
}

Shape& Shape::operator=(Shape&& other) noexcept {
  if (this == &other) return *this;
  // Keeps `other` alive to the end, should it be one of them.
  const std::vector<Shape> old_members = std::move(members_);
  element_type_ = other.element_type_;
  has_layout_ = other.has_layout_;
  is_buffer_ = other.is_buffer_;
  sizes_ = std::move(other.sizes_);
  dynamic_ = std::move(other.dynamic_);
  layout_ = std::move(other.layout_);
  members_ = std::move(other.members_);
  return *this;
}

void Shape::Die(const char* method, const char* problem) const {
  LOG(FATAL) << "Shape::" << method << ": " << ToString() << " " << problem;
}

Shape Shape::buffer_shape() const {
  if (!is_buffer_) Die("buffer_shape", "is not a buffer");
  Shape array = *this;
  array.is_buffer_ = false;
  return array;
}

bool Shape::AreAllLeavesIntegers() const {
  return IsTuple() ? absl::c_all_of(members_, std::mem_fn(&Shape::IsInteger))
                   : primitive_util::IsIntegralType(element_type_);
}

void Shape::DeleteDimension(int64_t dimension) {
  CHECK(dimension >= 0 && dimension < rank())
      << "Shape::DeleteDimension: " << ToString() << " has no dimension "
      << dimension;
  EraseAt(&sizes_, dimension);
  EraseAt(&dynamic_, dimension);
  if (has_layout_) layout_.DeleteDimension(dimension);
}

void Shape::DeleteDimensions(absl::Span<const int64_t> dimensions) {
  // From the highest down, so that the remaining numbers stay valid.
  DimensionVector doomed(dimensions.begin(), dimensions.end());
  absl::c_sort(doomed, std::greater<>());
  doomed.erase(std::unique(doomed.begin(), doomed.end()), doomed.end());
  for (const int64_t dimension : doomed) DeleteDimension(dimension);
}

bool Shape::is_dynamic() const {
  return AnyDimension(*this, &Shape::is_dynamic_dimension);
}

bool Shape::is_bounded_dynamic() const {
  return AnyDimension(*this, &Shape::is_bounded_dynamic_dimension);
}

bool Shape::is_unbounded_dynamic() const {
  return AnyDimension(*this, &Shape::is_unbounded_dynamic_dimension);
}

void Shape::clear_dynamic_dimensions() {
  if (absl::c_linear_search(dynamic_, true)) {
    layout_.set_dynamic_shape_metadata_prefix_bytes(0);
    absl::c_fill(dynamic_, false);
  }
  for (Shape& member : members_) member.clear_dynamic_dimensions();
}

const Shape& Shape::tuple_shapes(int i) const {
  return Entry("Shape::tuple_shapes", members_, i);
}

Shape* Shape::add_tuple_shapes() { return &members_.emplace_back(); }

Shape* Shape::mutable_tuple_shapes(int i) {
  return &Entry("Shape::mutable_tuple_shapes", members_, i);
}

bool Shape::operator==(const Shape& other) const {
  if (element_type_ != other.element_type_ ||
      has_layout_ != other.has_layout_ || is_buffer_ != other.is_buffer_ ||
      rank() != other.rank()) {
    return false;
  }
  // One short loop beats a call of memcmp for each list.
  const size_t rank = sizes_.size();
  const int64_t* sizes = sizes_.data();
  const int64_t* other_sizes = other.sizes_.data();
  const bool* dynamic = dynamic_.data();
  const bool* other_dynamic = other.dynamic_.data();
  for (size_t i = 0; i < rank; ++i) {
    if (sizes[i] != other_sizes[i] || dynamic[i] != other_dynamic[i]) {
      return false;
    }
  }
  return layout_ == other.layout_ &&
         ((members_.empty() && other.members_.empty()) ||
          SameMembers(members_, other.members_));
}

bool Shape::Equal::operator()(const Shape& a, const Shape& b) const {
  if (a.IsArray() && b.IsArray()) {
    return (ignore_buffer_ || a.is_buffer_ == b.is_buffer_) && SameType(a, b) &&
           SameDimensions(a, b) && SameLayout(a, b);
  }
  return a.element_type_ == b.element_type_ &&
         absl::c_equal(a.members_, b.members_, *this);
}

bool Shape::Equal::SameType(const Shape& a, const Shape& b) const {
  return ignore_type_ || a.element_type_ == b.element_type_ ||
         (ignore_precision_ &&
          primitive_util::IsFloatingPointType(a.element_type_) &&
          primitive_util::IsFloatingPointType(b.element_type_));
}

bool Shape::Equal::SameDimensions(const Shape& a, const Shape& b) const {
  const auto same_size = [this](int64_t x, int64_t y) {
    return x == y || ignore_sizes_ ||
           (ignore_dynamic_ && (x == kUnboundedSize || y == kUnboundedSize));
  };
  return absl::c_equal(a.sizes_, b.sizes_, same_size) &&
         (ignore_dynamic_ || a.dynamic_ == b.dynamic_);
}

bool Shape::Equal::SameLayout(const Shape& a, const Shape& b) const {
  return ignore_layout_ || (a.has_layout_ == b.has_layout_ &&
                            layouts_equal_(a.layout_, b.layout_));
}

void ProgramShape::AddParameter(Shape shape, std::string name) {
  names_.resize(parameters_.size());
  names_.push_back(std::move(name));
  parameters_.push_back(std::move(shape));
}

const Shape& ProgramShape::parameters(int i) const {
  return Entry("ProgramShape::parameters", parameters_, i);
}

Shape* ProgramShape::mutable_parameters(int i) {
  return &Entry("ProgramShape::mutable_parameters", parameters_, i);
}

Shape* ProgramShape::add_parameters() { return &parameters_.emplace_back(); }

std::string* ProgramShape::add_parameter_names() {
  return &names_.emplace_back();
}

void ProgramShape::add_parameter_names(const std::string& name) {
  names_.push_back(name);
}

const std::string& ProgramShape::parameter_names(int i) const {
  return Entry("ProgramShape::parameter_names", names_, i);
}

std::string* ProgramShape::mutable_parameter_names(int i) {
  return &Entry("ProgramShape::mutable_parameter_names", names_, i);
}

}  // namespace xla
