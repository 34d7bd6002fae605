// Literals: values of any Shape, held in host memory.
//
//   Literal matrix = LiteralUtil::CreateR2<float>({{1, 2}, {3, 4}});
//   matrix.Set<float>({0, 1}, 5);
//   Literal column = matrix.Slice({0, 1}, {2, 2});
//   column.ToStringOneline();  // "f32[2,1] { {5}, {4} }"
//
//                 owns its elements   borrows them
//   read-only                         LiteralSlice, BorrowingLiteral
//   writable      Literal             MutableBorrowingLiteral
//
// An array's elements lie back to back in the order of its layout's
// minor_to_major, up to the bounds. Tiles add no padding, and a type narrower
// than a byte takes a whole one. A dynamic dimension also has a current size;
// printing and comparing stop there.
//
// A function that returns a Status reports bad arguments in it. The others
// abort with a message. As with a std::vector, threads may read one literal
// together, or write different elements of it.

#ifndef XLA_LITERAL_H_
#define XLA_LITERAL_H_

#include <algorithm>
#include <complex>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/array.h"
#include "xla/array2d.h"
#include "xla/array3d.h"
#include "xla/array4d.h"
#include "xla/index_util.h"  // IWYU pragma: export
#include "xla/layout.h"
#include "xla/layout_util.h"  // IWYU pragma: export
#include "xla/literal/literal_number.h"
#include "xla/literal/literal_piece.h"
#include "xla/primitive_util.h"
#include "xla/printer.h"
#include "xla/shape.h"
#include "xla/shape_tree.h"
#include "xla/shape_util.h"
#include "xla/status_macros.h"  // IWYU pragma: export
#include "xla/tsl/lib/core/bitmap.h"
#include "xla/types.h"
#include "xla/util.h"  // IWYU pragma: export
#include "xla/xla_data.pb.h"

namespace xla {

class Literal;
class LiteralSlice;

// All that can be done with a literal without changing it. A `shape_index`
// picks a member of a tuple; functions that lack one and speak of elements
// need an array.
class LiteralBase {
 public:
  using DynamicSizeType = int32_t;
  using ArrayValueState = internal::ArrayValueState;

  virtual ~LiteralBase() = default;

  // A literal of zeros.
  static Literal CreateFromShape(const Shape& shape);

  // For evaluators: literals whose arrays have no elements, because they cannot
  // be computed (unknown) or have not been yet (undetermined). They can be
  // copied, moved and printed, and CopyFrom gives them values.
  static Literal CreateFromShapeWithUnknownLeafArrays(const Shape& shape);
  static Literal CreateFromShapeWithUndeterminedLeafArrays(const Shape& shape);
  bool IsKnown(const ShapeIndex& shape_index = {}) const;
  bool IsDetermined(const ShapeIndex& shape_index = {}) const;

  // Every array in it has a layout. The reference survives a move of the
  // literal.
  const Shape& shape() const { return root_->shape(); }

  // These two count up to the bounds.
  int64_t element_count(const ShapeIndex& index = {}) const;
  int64_t size_bytes(const ShapeIndex& shape_index = {}) const;

  // size_bytes, and for a dynamic array a DynamicSizeType for each dimension.
  int64_t total_size_bytes(const ShapeIndex& shape_index = {}) const;

  // The current size of a dimension, static or dynamic.
  DynamicSizeType GetDynamicSize(int64_t dim_index,
                                 const ShapeIndex& shape_index) const;
  DynamicSizeType GetDynamicSize(int64_t dim_index) const;

  // ---- Reading with a known type ----

  // The elements in memory order. Up to 24 bytes are kept within the Literal
  // object, so pointers to those do not survive a move.
  template <typename NativeT>
  absl::Span<const NativeT> data(const ShapeIndex& shape_index = {}) const {
    return root_->At(shape_index).Elements<NativeT>();
  }
  const void* untyped_data(const ShapeIndex& shape_index = {}) const;

  template <typename NativeT>
  ABSL_ATTRIBUTE_ALWAYS_INLINE NativeT
  Get(absl::Span<const int64_t> multi_index) const {
    return root_->Load<NativeT>(multi_index);
  }
  template <typename NativeT>
  NativeT Get(absl::Span<const int64_t> multi_index,
              const ShapeIndex& shape_index) const {
    return root_->At(shape_index).Load<NativeT>(multi_index);
  }
  // By position in memory.
  template <typename NativeT>
  NativeT GetLinear(int64_t linear_index,
                    const ShapeIndex& shape_index = {}) const {
    return root_->At(shape_index).LoadLinear<NativeT>(linear_index);
  }

  template <typename NativeT>
  NativeT GetFirstElement() const {
    return Get<NativeT>(root_->Origin());
  }

  // Visits the elements within the dynamic sizes, last index fastest.
  template <typename NativeT>
  void EachCell(
      absl::FunctionRef<void(absl::Span<const int64_t> indices, NativeT value)>
          per_cell) const;

  // The same until `per_cell` returns false. Returns whether it never did.
  template <typename NativeT>
  bool EachCellUntilFailure(
      absl::FunctionRef<bool(absl::Span<const int64_t> indices, NativeT value)>
          per_cell) const;

  // The bytes of a u8 vector.
  std::string GetR1U8AsString() const;

  // ---- Reading with any type ----
  //
  // Each optional is empty for types other than those named beside it.

  std::optional<int64_t> GetFirstInteger() const;  // Integers that fit.
  std::optional<int64_t> GetIntegralAsS64(         // Integers and pred.
      absl::Span<const int64_t> multi_index) const;
  std::optional<double> GetAsDouble(  // Floats.
      absl::Span<const int64_t> multi_index) const;
  std::optional<complex128> GetAsComplex128(  // Floats and complex numbers.
      absl::Span<const int64_t> multi_index) const;
  std::optional<double> GetSumAsDouble(  // Floats, by position in memory.
      absl::Span<const int64_t> linear_indices) const;
  std::string GetAsString(absl::Span<const int64_t> multi_index,
                          const ShapeIndex& shape_index = {}) const;
  void EachCellAsString(
      absl::FunctionRef<void(absl::Span<const int64_t> indices,
                             const std::string& value)>
          per_cell) const;

  // ---- Comparing ----
  //
  // literal_comparison.h has tolerances and explanations.

  // Same types, same current sizes and same bits, in any layout: -0 differs
  // from 0, and a NaN equals a NaN of the same pattern.
  bool operator==(const LiteralBase& other) const {
    return Equal(other, /*layout_sensitive=*/false);
  }
  bool operator!=(const LiteralBase& other) const { return !(*this == other); }
  bool Equal(const LiteralBase& other, bool layout_sensitive) const;

  // Whether this is an array whose elements all have the bits of one value.
  bool IsAll(const Literal& scalar) const;
  bool IsAll(int8_t value) const;      // False if the type cannot hold it.
  bool IsAllFloat(float value) const;  // Rounds; false unless a float type.
  bool IsAllComplex(complex64 value) const;  // False unless a complex type.
  bool IsAllFirst() const;                   // False if there is no element.

  // These compare numbers and not bits, so -0 is 0.
  bool IsZero(absl::Span<const int64_t> indices) const;
  template <typename T>
  std::enable_if_t<std::numeric_limits<T>::is_specialized, bool> IsEqualAt(
      absl::Span<const int64_t> multi_index, T value) const {
    return HasValueAt(multi_index, internal::Number(value));
  }
  bool IsEqualAt(absl::Span<const int64_t> multi_index, complex128 value) const;

  // How many elements equal `value`, which is first rounded if they are floats.
  // A NaN counts all NaNs. Zero for a tuple.
  template <typename T>
  int64_t CountEqual(T value) const {
    return Count(internal::Number(value));
  }
  template <typename T>
  int64_t CountEqual(std::complex<T> value) const {
    return Count(internal::Number(complex128(value)));
  }

  // Whether this is the vector {0, 1, 2, ...}.
  bool IsR1Iota() const;
  // The step s, if this is an integer vector {0, s, 2s, ...} and s is not 0.
  std::optional<int64_t> IsR1StridedIota() const;

  // Hashing that agrees with Equal(other, kIsLayoutSensitive), over the first
  // kByteLimit bytes of each array:
  //
  //   absl::HashOf(Literal::AbslHashable</*layout_sensitive=*/false>(literal))
  template <typename H, bool kIsLayoutSensitive = true,
            int64_t kByteLimit = std::numeric_limits<int64_t>::max()>
  static H Hash(H state, const LiteralBase& literal) {
    return H::combine(std::move(state),
                      literal.Digest(kIsLayoutSensitive, kByteLimit));
  }
  template <bool layout_sensitive>
  struct AbslHashable {
    explicit AbslHashable(const LiteralBase& literal) : literal(literal) {}
    template <typename H>
    friend H AbslHashValue(H state, const AbslHashable& key) {
      return Hash<H, layout_sensitive>(std::move(state), key.literal);
    }
    const LiteralBase& literal;
  };

  // ---- Making new literals ----
  //
  // A Try function returns the error on which its plain form aborts, for
  // arguments that come from outside the program.

  Literal Clone() const;
  std::unique_ptr<Literal> CloneToUnique() const;

  // The same values in another order in memory: for the array at `shape_index`,
  // or for all arrays.
  Literal Relayout(const Layout& new_layout,
                   const ShapeIndex& shape_index = {}) const;
  Literal Relayout(const Shape& shape_with_layout) const;
  absl::StatusOr<Literal> TryRelayout(const Layout& new_layout,
                                      const ShapeIndex& shape_index = {}) const;
  absl::StatusOr<Literal> TryRelayout(const Shape& shape_with_layout) const;

  // The same elements in index order, in the default layout. Static only.
  absl::StatusOr<Literal> Reshape(absl::Span<const int64_t> dimensions) const;

  // Dimension i becomes dimension `dimensions[i]` of `result_shape`, which must
  // have the same size. The values repeat along the others.
  absl::StatusOr<Literal> Broadcast(const Shape& result_shape,
                                    absl::Span<const int64_t> dimensions) const;

  // `times` copies along a new first dimension.
  template <typename NativeT>
  Literal Replicate(int64_t times) const;

  // Dimension i of the result is dimension `permutation[i]`. The bytes keep
  // their order; it is the layout that changes.
  Literal Transpose(absl::Span<const int64_t> permutation) const;
  absl::StatusOr<Literal> TryTranspose(
      absl::Span<const int64_t> permutation) const;

  // The box from `start_indices` up to but excluding `limit_indices`.
  Literal Slice(absl::Span<const int64_t> start_indices,
                absl::Span<const int64_t> limit_indices) const;
  absl::StatusOr<Literal> TrySlice(
      absl::Span<const int64_t> start_indices,
      absl::Span<const int64_t> limit_indices) const;

  // From dynamic dimensions to static ones of the current sizes, and back.
  Literal ToStatic() const;
  Literal ToBoundedDynamic(const Shape& bounded_shape) const;

  // Converts each element, rounding once, to nearest and ties to even. A float
  // becomes an integer by truncation and saturation; an integer keeps its low
  // bits. Complex to real is Unimplemented.
  absl::StatusOr<Literal> Convert(PrimitiveType primitive_dest_type) const;
  // Convert, through tuples. Only the element types of `dest_shape` matter.
  absl::StatusOr<Literal> ConvertToShape(const Shape& dest_shape) const;
  // The same bits under another static array shape of as many bits. Elements of
  // under 8 bits count as packed, the first lowest; a pred counts as a byte.
  absl::StatusOr<Literal> BitcastConvert(const Shape& dest_shape) const;

  // ---- Text ----
  //
  // As in `f32[2] {1, 2}`. Nothing is left out, however large.

  std::string ToString() const;
  std::string ToStringOneline() const;
  std::string ToStringWithoutShape() const;
  std::string ToStringWithoutShapeOneline() const;
  std::string ToStringWithLayout() const;
  std::string ToStringWithLayoutOneline() const;
  void Print(Printer* printer) const;
  void PrintOneline(Printer* printer) const;
  void PrintWithoutShape(Printer* printer) const;
  void PrintWithoutShapeOneline(Printer* printer) const;
  void PrintWithLayout(Printer* printer) const;
  void PrintWithLayoutOneline(Printer* printer) const;

  // ---- Bytes ----

  // Protobuf cannot write a message above 2 GiB.
  LiteralProto ToProto() const;

  // The form that Literal::Deserialize reads: of any size, with narrow types
  // packed. Fails on a token. `output` receives SerializedSize() chars.
  template <typename OutputIterator>
  absl::Status Serialize(OutputIterator output) const {
    return SerializeInParts([&output](absl::string_view part) {
      output = std::copy(part.begin(), part.end(), output);
    });
  }
  template <typename OutputIterator>
  absl::Status SerializeWithShapeProto(const ShapeProto& /*of_this_shape*/,
                                       OutputIterator output) const {
    return Serialize(output);
  }
  absl::Status SerializeToString(std::string* output) const;
  absl::StatusOr<std::string> SerializeAsString() const;
  absl::StatusOr<int64_t> SerializedSize() const;

 protected:
  explicit LiteralBase(const internal::LiteralPiece* root) : root_(root) {}
  LiteralBase(const LiteralBase&) = default;
  LiteralBase& operator=(const LiteralBase&) = default;

 private:
  friend struct internal::LiteralAccess;

  bool HasValueAt(absl::Span<const int64_t> multi_index,
                  const internal::Number& value) const;
  int64_t Count(const internal::Number& value) const;
  size_t Digest(bool layout_sensitive, int64_t byte_limit) const;
  Literal Repeat(int64_t times) const;
  absl::Status SerializeInParts(
      absl::FunctionRef<void(absl::string_view)> write) const;

  const internal::LiteralPiece* root_;
};

// Prints ToString().
std::ostream& operator<<(std::ostream& out, const LiteralBase& literal);

// Adds the ways to change a literal's elements.
class MutableLiteralBase : public LiteralBase {
 public:
  // Checks the message in full before allocating anything. A dynamic array
  // without `dynamic_sizes` is taken to be at its bounds. Unless
  // `prohibit_empty_literal`, an array with no values at all reads as zeros.
  static absl::StatusOr<Literal> CreateFromProto(
      const LiteralProto& proto, bool prohibit_empty_literal = true);

  // Makes a tuple without copying, and leaves empty tuples in `elements`.
  static Literal MoveIntoTuple(absl::Span<Literal> elements);

  using LiteralBase::data;
  using LiteralBase::untyped_data;
  template <typename NativeT>
  absl::Span<NativeT> data(const ShapeIndex& shape_index = {}) {
    return piece_.At(shape_index).Elements<NativeT>();
  }
  void* untyped_data(const ShapeIndex& shape_index = {});

  // The elements stay where they are, so the caller must keep the tuple
  // structure and each array's byte size.
  Shape* mutable_shape_do_not_use();

  // Makes the dimension dynamic, with its former size as the bound.
  void SetDynamicSize(int64_t dim_index, const ShapeIndex& shape_index,
                      DynamicSizeType size);
  void SetDynamicSize(int64_t dim_index, DynamicSizeType size);
  absl::Status TrySetDynamicSize(int64_t dim_index,
                                 const ShapeIndex& shape_index, int64_t size);

  template <typename NativeT>
  ABSL_ATTRIBUTE_ALWAYS_INLINE void Set(absl::Span<const int64_t> multi_index,
                                        NativeT value) {
    piece_.Store(multi_index, value);
  }
  template <typename NativeT>
  void Set(absl::Span<const int64_t> multi_index, const ShapeIndex& shape_index,
           NativeT value) {
    piece_.At(shape_index).Store(multi_index, value);
  }

  // Set, converting as Convert does: for integers and pred, and for floats.
  absl::Status SetIntegralAsS64(absl::Span<const int64_t> multi_index,
                                int64_t value);
  absl::Status SetFromDouble(absl::Span<const int64_t> multi_index,
                             double value);

  // EachCell, storing what `per_cell` returns.
  template <typename NativeT>
  void MutableEachCell(absl::FunctionRef<NativeT(
                           absl::Span<const int64_t> indices, NativeT value)>
                           per_cell);

  // Copies values and dynamic sizes between parts of equal types and
  // dimensions, in any layouts. With `only_dynamic_bound` the bounds may
  // differ, and only what lies within the sizes of both sides is copied.
  absl::Status CopyFrom(const LiteralSlice& src_literal,
                        const ShapeIndex& dest_shape_index = {},
                        const ShapeIndex& src_shape_index = {},
                        bool only_dynamic_bound = false);

  // Copies a box of `copy_size` elements; the two may overlap. If either array
  // is a scalar, `copy_size` is empty and one element is copied.
  absl::Status CopySliceFrom(const LiteralSlice& src_literal,
                             absl::Span<const int64_t> src_base,
                             absl::Span<const int64_t> dest_base,
                             absl::Span<const int64_t> copy_size);
  void CopyElementFrom(const LiteralSlice& src_literal,
                       absl::Span<const int64_t> src_index,
                       absl::Span<const int64_t> dest_index);

  // Fill the array from values in index order, whose dimensions must be its
  // current sizes.
  template <typename NativeT>
  void PopulateR1(absl::Span<const NativeT> values);
  void PopulateR1(const tsl::core::Bitmap& values);
  template <typename NativeT>
  void PopulateR2(std::initializer_list<std::initializer_list<NativeT>> values);
  template <typename NativeT>
  void PopulateFromArray(const Array<NativeT>& values);
  template <typename NativeT>
  void PopulateR2FromArray2D(const Array2D<NativeT>& values) {
    PopulateFromArray(values);
  }
  template <typename NativeT>
  void PopulateR3FromArray3D(const Array3D<NativeT>& values) {
    PopulateFromArray(values);
  }
  template <typename NativeT>
  void PopulateR4FromArray4D(const Array4D<NativeT>& values) {
    PopulateFromArray(values);
  }

  // Fill the array up to its bounds, in memory order. The Parallel forms call
  // from several threads in no fixed order, and pass the thread's number. The
  // Inplace forms pass the address to write to, and so suit any type.
  template <typename NativeT>
  void PopulateWithValue(NativeT value);
  template <typename NativeT, typename Generator>
  absl::Status Populate(Generator&& generator);
  template <typename NativeT>
  absl::Status PopulateParallel(
      absl::FunctionRef<NativeT(absl::Span<const int64_t>, int)> generator);
  absl::Status PopulateInplace(
      absl::FunctionRef<void(void*, absl::Span<const int64_t>)> populator);
  absl::Status PopulateInplaceParallel(
      absl::FunctionRef<void(void*, absl::Span<const int64_t>, int)> populator);

  // The same four, with the position in memory in place of the index.
  template <typename NativeT, typename Generator>
  absl::Status PopulateLinear(Generator&& generator);
  template <typename NativeT, typename Generator>
  absl::Status PopulateLinearParallel(Generator&& generator);
  absl::Status PopulateLinearInplace(
      absl::FunctionRef<void(void*, int64_t)> populator);
  absl::Status PopulateLinearInplaceParallel(
      absl::FunctionRef<void(void*, int64_t, int)> populator);

 protected:
  MutableLiteralBase() : LiteralBase(&piece_) {}
  explicit MutableLiteralBase(PrimitiveType scalar_type)
      : LiteralBase(&piece_), piece_(scalar_type) {}
  explicit MutableLiteralBase(internal::LiteralPiece&& piece)
      : LiteralBase(&piece_), piece_(std::move(piece)) {}

 private:
  friend struct internal::LiteralAccess;

  internal::LiteralPiece piece_;
};

// A literal that owns its elements. Copying can be costly, so it is spelled
// Clone(). Moving leaves an empty tuple behind.
class Literal : public MutableLiteralBase {
 public:
  // The empty tuple.
  Literal() = default;

  // The elements are uninitialised and dynamic dimensions are at their bounds.
  // An array without a layout gets the default one, and element_size_in_bits is
  // cleared. Without `allocate_arrays` there are no elements until MoveFrom or
  // CopyFrom brings some.
  explicit Literal(const Shape& shape);
  Literal(const Shape& shape, bool allocate_arrays,
          ArrayValueState leaf_array_value_state = ArrayValueState::kKnown);

  // As the constructor, but an invalid shape or a lack of memory is an error.
  static absl::StatusOr<Literal> Make(
      const Shape& shape, bool allocate_arrays = true,
      ArrayValueState leaf_array_value_state = ArrayValueState::kKnown);
  static absl::StatusOr<std::unique_ptr<Literal>> MakeUnique(
      const Shape& shape, bool allocate_arrays = true,
      ArrayValueState leaf_array_value_state = ArrayValueState::kKnown);

  Literal(Literal&& other) noexcept;
  Literal& operator=(Literal&& other) noexcept;

  // Reads what Serialize wrote: all of it, and nothing after it.
  static absl::StatusOr<Literal> DeserializeFromString(absl::string_view data);
  template <typename InputIterator>
  static absl::StatusOr<Literal> Deserialize(InputIterator begin,
                                             InputIterator end);

  // Takes over the elements of `src_literal`, whose shape and layout must be
  // those of the part at `dest_shape_index`.
  absl::Status MoveFrom(Literal&& src_literal,
                        const ShapeIndex& dest_shape_index = {});

  // A temporary literal gives its memory to the result, if the bytes can stay
  // as they are.
  absl::StatusOr<Literal> Reshape(absl::Span<const int64_t> dimensions) &&;
  absl::StatusOr<Literal> Reshape(absl::Span<const int64_t> dimensions) const& {
    return LiteralBase::Reshape(dimensions);
  }
  Literal Transpose(absl::Span<const int64_t> permutation) &&;
  Literal Transpose(absl::Span<const int64_t> permutation) const& {
    return LiteralBase::Transpose(permutation);
  }
  absl::StatusOr<Literal> BitcastConvert(const Shape& dest_shape) &&;
  absl::StatusOr<Literal> BitcastConvert(const Shape& dest_shape) const& {
    return LiteralBase::BitcastConvert(dest_shape);
  }

  // Hand out all members, or one part, without copying. This literal becomes
  // the empty tuple.
  std::vector<Literal> DecomposeTuple();
  Literal SubLiteral(ShapeIndexView shape_index);

 private:
  friend class LiteralUtil;
  friend struct internal::LiteralAccess;

  explicit Literal(PrimitiveType scalar_type)
      : MutableLiteralBase(scalar_type) {}
  explicit Literal(internal::LiteralPiece&& piece)
      : MutableLiteralBase(std::move(piece)) {}
};

// GoogleTest looks for exactly this signature.
std::ostream& operator<<(std::ostream& out, const Literal& literal);

// A read-only view of another literal, or of a part of it, which must neither
// move nor end while the view is in use. As cheap to copy as a pointer.
class LiteralSlice : public LiteralBase {
 public:
  LiteralSlice();
  // NOLINTNEXTLINE(google-explicit-constructor)
  LiteralSlice(const LiteralBase& literal) : LiteralBase(literal) {}
  LiteralSlice(const LiteralBase& literal, const ShapeIndex& view_root);
};

// A read-only literal over the caller's memory, such as a mapped file. Each
// buffer holds the elements of one array as a Literal would, and must outlive
// this object. Only data<T>() needs them aligned. The shape is copied, and its
// dynamic dimensions are at their bounds. A buffer that its layout packs, as in
// s4[8]{0:E(4)}, is unpacked into a copy, low bits first.
class BorrowingLiteral : public LiteralBase {
 public:
  BorrowingLiteral() : LiteralBase(&piece_) {}
  BorrowingLiteral(const char* src_buf_ptr, const Shape& shape);
  // For a tuple: one buffer per array, depth first.
  BorrowingLiteral(absl::Span<const char* const> src_buf_ptrs,
                   const Shape& shape);
  explicit BorrowingLiteral(const ShapeTree<const char*>& src_buf_ptrs);

  BorrowingLiteral(BorrowingLiteral&& other) noexcept;
  BorrowingLiteral& operator=(BorrowingLiteral&& other) noexcept;

 private:
  internal::LiteralPiece piece_;
};

// The writable form of BorrowingLiteral, which can also borrow the elements of
// another literal. Copies refer to the same elements. A packed layout aborts.
class MutableBorrowingLiteral : public MutableLiteralBase {
 public:
  MutableBorrowingLiteral() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  MutableBorrowingLiteral(MutableLiteralBase* literal);
  MutableBorrowingLiteral(MutableLiteralBase* literal,
                          const ShapeIndex& view_root);
  MutableBorrowingLiteral(const MutableBorrowingLiteral& literal,
                          const ShapeIndex& view_root);
  MutableBorrowingLiteral(const char* src_buf_ptr, const Shape& shape);
  MutableBorrowingLiteral(absl::Span<char*> src_buf_ptrs, const Shape& shape);
  explicit MutableBorrowingLiteral(const ShapeTree<char*>& src_buf_ptrs);

  MutableBorrowingLiteral(const MutableBorrowingLiteral& literal);
  MutableBorrowingLiteral& operator=(const MutableBorrowingLiteral& literal);
};

}  // namespace xla

#include "xla/literal/literal_inl.h"  // IWYU pragma: export

#endif  // XLA_LITERAL_H_
