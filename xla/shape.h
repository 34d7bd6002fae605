// The type of a value: an array's element type, dimensions and layout, or a
// tuple's members.
//
//   Shape matrix = ShapeUtil::MakeShape(F32, {2, 3});  // f32[2,3]{1,0}
//   Shape pair = ShapeUtil::MakeTupleShape({matrix, matrix});
//
// A shape is a plain value, and an array of up to InlineRank() dimensions
// allocates nothing. Constructors and setters check nothing, so that a shape
// can be built step by step: ShapeUtil has the validating factories and most
// queries. Debug builds check the dimension numbers passed to accessors. Any
// number of threads may read a shape that none of them changes.

#ifndef XLA_SHAPE_H_
#define XLA_SHAPE_H_

#include <cstdint>
#include <iosfwd>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/layout.h"
#include "xla/primitive_util.h"
#include "xla/printer.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace internal {

// A valid shape has at most this many dimensions, and tuples this deep.
inline constexpr int kMaxRank = 64;
inline constexpr int kMaxNesting = 64;

}  // namespace internal

class Shape {
 public:
  // The size of a dynamic dimension that has no bound, written `?`.
  static constexpr int64_t kUnboundedSize = std::numeric_limits<int64_t>::min();

  static bool IsValidDimensionSize(int64_t size, bool is_dynamic) {
    return size >= 0 || (is_dynamic && size == kUnboundedSize);
  }

  // An invalid shape, to be filled in.
  Shape();

  // The source of an assignment may be one of the target's own members.
  Shape(const Shape&) = default;
  Shape(Shape&&) noexcept = default;
  Shape& operator=(const Shape& other);
  Shape& operator=(Shape&& other) noexcept;
  ~Shape() = default;

  // A token, an opaque value, an empty tuple or a scalar without layout.
  explicit Shape(PrimitiveType element_type);

  // An array without layout. With no `dynamic_dimensions` it is static.
  Shape(PrimitiveType element_type, absl::Span<const int64_t> dimensions,
        absl::Span<const bool> dynamic_dimensions = {},
        std::vector<Shape> tuple_shapes = {});

  explicit Shape(std::vector<Shape> tuple_shapes);

  // Use FromProto for data from outside: it validates the shape (layouts may be
  // missing), and the constructor does not.
  static absl::StatusOr<Shape> FromProto(const ShapeProto& proto);
  explicit Shape(const ShapeProto& proto);
  ShapeProto ToProto() const;
  void ToProto(ShapeProto& proto) const;
  void SetProto(ShapeProto& proto) const { ToProto(proto); }
  std::string SerializeAsString() const;
  std::string DebugString() const;
  std::string ShortDebugString() const;

  // "f32[2,3]", or "f32[2,3]{1,0}" with the layout. ParseShape reads both.
  void Print(Printer* printer, bool print_layout = false) const;
  std::string ToString(bool print_layout = false) const;

  PrimitiveType element_type() const { return element_type_; }
  void set_element_type(PrimitiveType type) {
    element_type_ = type;
    is_buffer_ = is_buffer_ && IsArray();
  }
  bool IsArray() const { return primitive_util::IsArrayType(element_type_); }
  bool IsTuple() const { return element_type_ == TUPLE; }
  bool IsToken() const { return element_type_ == TOKEN; }
  bool IsOpaque() const { return element_type_ == OPAQUE_TYPE; }

  // A buffer, such as b(f32[8]), is an array that a computation changes in
  // place. It answers every question as the array does, and equals only a
  // buffer.
  PrimitiveType element_type_including_buffer() const {
    return is_buffer_ ? BUFFER : element_type_;
  }
  bool IsBuffer() const { return element_type_including_buffer() == BUFFER; }
  bool IsArrayExcludingBuffer() const { return IsArray() && !is_buffer_; }
  // The array of a buffer, as a copy.
  Shape buffer_shape() const;

  // Whether this is an integer array, or a tuple with no other leaves.
  bool AreAllLeavesIntegers() const;
  bool IsInteger() const { return AreAllLeavesIntegers(); }

  // The sizes of an array's dimensions; the bound, for a dynamic one. Other
  // shapes have none.
  absl::Span<const int64_t> dimensions() const { return sizes_; }
  absl::Span<int64_t> mutable_dimensions() { return absl::MakeSpan(sizes_); }
  int64_t dimensions(int i) const { return sizes_[Checked(i)]; }
  int64_t rank() const { return static_cast<int64_t>(sizes_.size()); }
  int dimensions_size() const { return static_cast<int>(sizes_.size()); }
  void set_dimensions(int i, int64_t size) { sizes_[Checked(i)] = size; }
  void set_dimensions(int i, int64_t size, bool is_dynamic) {
    set_dimensions(i, size);
    set_dynamic_dimension(i, is_dynamic);
  }

  // These two leave the layout to the caller.
  void add_dimensions(int64_t size, bool is_dynamic = false) {
    sizes_.push_back(size);
    dynamic_.push_back(is_dynamic);
  }
  void clear_dimensions() {
    sizes_.clear();
    dynamic_.clear();
  }

  // The size of the dimension that is `i`th fastest in the layout.
  int64_t dimensions_minor(int i) const { return dimensions(Minor(i)); }
  void set_dimensions_minor(int i, int64_t size) {
    set_dimensions(Minor(i), size);
  }

  // Drops dimensions, given in any order, from the shape and its layout.
  void DeleteDimension(int64_t dimension);
  void DeleteDimensions(absl::Span<const int64_t> dimensions);

  // A dynamic dimension gets its size at run time. It is either bounded, as in
  // f32[<=8], or unbounded, as in f32[?].
  absl::Span<const bool> dynamic_dimensions() const { return dynamic_; }
  absl::Span<bool> mutable_dynamic_dimensions() {
    return absl::MakeSpan(dynamic_);
  }
  bool is_dynamic_dimension(int i) const { return dynamic_[Checked(i)]; }
  bool is_static_dimension(int i) const { return !is_dynamic_dimension(i); }
  bool is_unbounded_dynamic_dimension(int i) const {
    return dimensions(i) == kUnboundedSize;
  }
  bool is_bounded_dynamic_dimension(int i) const {
    return is_dynamic_dimension(i) && dimensions(i) != kUnboundedSize;
  }
  void set_dynamic_dimension(int i, bool is_dynamic) {
    dynamic_[Checked(i)] = is_dynamic;
  }
  void set_unbounded_dynamic_dimension(int i) {
    set_dimensions(i, kUnboundedSize, /*is_dynamic=*/true);
  }

  // These look at every array in the shape, through tuples.
  bool is_static() const { return !is_dynamic(); }
  bool is_dynamic() const;
  bool is_bounded_dynamic() const;
  bool is_unbounded_dynamic() const;
  void clear_dynamic_dimensions();

  // A tuple's members. Other shapes have none.
  const std::vector<Shape>& tuple_shapes() const { return members_; }
  std::vector<Shape>* mutable_tuple_shapes() { return &members_; }
  int tuple_shapes_size() const { return static_cast<int>(members_.size()); }
  const Shape& tuple_shapes(int i) const;
  Shape* mutable_tuple_shapes(int i);
  Shape* add_tuple_shapes();
  void clear_tuple_shapes() { members_.clear(); }

  // Only an array can have a layout, and need not. layout() aborts without one;
  // mutable_layout() then adds an empty one.
  bool has_layout() const { return has_layout_; }
  const Layout& layout() const {
    if (!has_layout_) Die("layout", "has no layout");
    return layout_;
  }
  Layout* mutable_layout() {
    if (!IsArray()) Die("mutable_layout", "is not an array");
    has_layout_ = true;
    return &layout_;
  }
  void clear_layout() {
    has_layout_ = false;
    layout_.Clear();
  }

  void Clear() { *this = Shape(); }

  // A comparison that can overlook parts of a shape, through tuples:
  //
  //   Shape::Equal().IgnoreLayout().IgnoreElementType()(a, b)
  class Equal {
   public:
    bool operator()(const Shape& a, const Shape& b) const;

    Equal& IgnoreElementType() { return Set(&ignore_type_); }
    // Any two floating-point types match.
    Equal& IgnoreFpPrecision() { return Set(&ignore_precision_); }
    // The ranks must still agree.
    Equal& IgnoreDimensions() { return Set(&ignore_sizes_); }
    // A bound matches the same static size, and `?` matches any size.
    Equal& IgnoreDynamicDimension() { return Set(&ignore_dynamic_); }
    Equal& IgnoreBuffer(bool ignore = true) {
      return Set(&ignore_buffer_, ignore);
    }
    Equal& IgnoreLayout(bool ignore = true) {
      return Set(&ignore_layout_, ignore);
    }
    Equal& IgnoreTilesInLayout() { return Relax(&Layout::Equal::IgnoreTiles); }
    Equal& IgnoreElementSizeInLayout() {
      return Relax(&Layout::Equal::IgnoreElementSize);
    }
    Equal& IgnoreMemorySpaceInLayout() {
      return Relax(&Layout::Equal::IgnoreMemorySpace);
    }
    Equal& IgnoreTailPaddingAlignmentInElements() {
      return Relax(&Layout::Equal::IgnoreTailPaddingAlignmentInElements);
    }
    Equal& IgnoreSplitConfigInLayout() {
      return Relax(&Layout::Equal::IgnoreSplitConfigs);
    }
    // The five above, which is all that a dense layout has.
    Equal& MinorToMajorOnlyInLayout() {
      IgnoreTilesInLayout().IgnoreTailPaddingAlignmentInElements();
      IgnoreElementSizeInLayout().IgnoreMemorySpaceInLayout();
      return IgnoreSplitConfigInLayout();
    }

   private:
    Equal& Set(bool* option, bool value = true) {
      *option = value;
      return *this;
    }
    Equal& Relax(Layout::Equal& (Layout::Equal::*option)()) {
      (layouts_equal_.*option)();
      return *this;
    }
    bool SameType(const Shape& a, const Shape& b) const;
    bool SameDimensions(const Shape& a, const Shape& b) const;
    bool SameLayout(const Shape& a, const Shape& b) const;

    Layout::Equal layouts_equal_;
    bool ignore_type_ = false;
    bool ignore_precision_ = false;
    bool ignore_sizes_ = false;
    bool ignore_dynamic_ = false;
    bool ignore_layout_ = false;
    bool ignore_buffer_ = false;
  };

  bool operator==(const Shape& other) const;
  bool operator!=(const Shape& other) const { return !(*this == other); }

  template <typename H, bool kIsLayoutSensitive = true>
  static H Hash(H state, const Shape& shape) {
    for (const Shape& member : shape.members_) {
      state = Hash<H, kIsLayoutSensitive>(std::move(state), member);
    }
    if (kIsLayoutSensitive) state = H::combine(std::move(state), shape.layout_);
    // The count goes last, so that no shape's input ends with another's.
    return H::combine(std::move(state), shape.element_type_, shape.is_buffer_,
                      shape.sizes_, shape.dynamic_, shape.members_.size());
  }
  template <typename H>
  friend H AbslHashValue(H state, const Shape& shape) {
    return Hash(std::move(state), shape);
  }

 private:
  friend class ShapeUtil;

  int Checked(int dimension) const {
    DCHECK(dimension >= 0 && dimension < rank())
        << "Shape: " << ToString() << " has no dimension " << dimension;
    return dimension;
  }
  int Minor(int i) const {
    return static_cast<int>(layout().minor_to_major(i));
  }
  [[noreturn, gnu::cold]] void Die(const char* method,
                                   const char* problem) const;

  PrimitiveType element_type_ = PRIMITIVE_TYPE_INVALID;
  bool has_layout_ = false;
  bool is_buffer_ = false;
  DimensionVector sizes_;
  absl::InlinedVector<bool, InlineRank()> dynamic_;  // As long as `sizes_`.
  Layout layout_;  // Empty unless `has_layout_`.
  std::vector<Shape> members_;
};

// The signature of a computation: its parameters, their names (which may be
// fewer) and its result.
class ProgramShape {
 public:
  ProgramShape() = default;

  // As for Shape, only FromProto validates.
  static absl::StatusOr<ProgramShape> FromProto(const ProgramShapeProto& proto);
  explicit ProgramShape(const ProgramShapeProto& proto);
  ProgramShapeProto ToProto() const;
  void ToProto(ProgramShapeProto& proto) const { proto = ToProto(); }
  std::string DebugString() const;
  std::string ShortDebugString() const;

  // "(x: f32[2], (unknown): s32[]) -> f32[2]".
  void Print(Printer* printer) const;
  std::string ToString() const;

  // Appends a parameter together with its name.
  void AddParameter(Shape shape, std::string name);

  const std::vector<Shape>& parameters() const { return parameters_; }
  std::vector<Shape>* mutable_parameters() { return &parameters_; }
  int parameters_size() const { return static_cast<int>(parameters_.size()); }
  const Shape& parameters(int i) const;
  Shape* mutable_parameters(int i);
  Shape* add_parameters();
  void clear_parameters() { parameters_.clear(); }

  const std::vector<std::string>& parameter_names() const { return names_; }
  std::vector<std::string>* mutable_parameter_names() { return &names_; }
  int parameter_names_size() const { return static_cast<int>(names_.size()); }
  const std::string& parameter_names(int i) const;
  std::string* mutable_parameter_names(int i);
  void set_parameter_names(int i, const std::string& name) {
    *mutable_parameter_names(i) = name;
  }
  std::string* add_parameter_names();
  void add_parameter_names(const std::string& name);
  void clear_parameter_names() { names_.clear(); }

  const Shape& result() const { return result_; }
  Shape* mutable_result() { return &result_; }

 private:
  std::vector<Shape> parameters_;
  std::vector<std::string> names_;
  Shape result_;
};

// A shape is streamed with its layout.
std::ostream& operator<<(std::ostream& out, const Shape& shape);
std::ostream& operator<<(std::ostream& out, const ProgramShape& shape);

}  // namespace xla

#endif  // XLA_SHAPE_H_
