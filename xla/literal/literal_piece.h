// The untyped storage under every kind of literal: a tree with one piece for
// each subshape.

#ifndef XLA_LITERAL_LITERAL_PIECE_H_
#define XLA_LITERAL_LITERAL_PIECE_H_

#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/base/optimization.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/base/buffer.h"
#include "xla/numeric/unaligned.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/shape_util.h"
#include "xla/util.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

enum class ArrayValueState : uint8_t { kKnown, kUnknown, kUndetermined };

struct LiteralAccess;

// Any nonzero byte is a true pred, but only 0 and 1 are valid in a bool.
template <typename T>
T LoadElement(const char* elements, int64_t index = 0) {
  if constexpr (std::is_same_v<T, bool>) {
    return elements[index] != 0;
  } else {
    return LoadUnaligned<T>(elements, index);
  }
}

// The root owns the shape, on the heap so that moves keep references to it
// valid, and its members point into that. Scalars, tokens and the empty tuple
// share static shapes, and so allocate nothing.
//
// As with a span, const does not extend to the elements. The classes of
// literal.h decide who may write them.
class LiteralPiece {
 public:
  // The empty tuple, and an uninitialised scalar.
  LiteralPiece() : shape_(&SharedShape(TUPLE)) {}
  explicit LiteralPiece(PrimitiveType scalar_type)
      : shape_(&SharedShape(scalar_type)), data_(inline_bytes_) {}

  // A tree without elements. `shape` has passed CheckLiteralShape.
  explicit LiteralPiece(const Shape& shape) : shape_(nullptr) { Init(shape); }

  // A tuple, which takes over `members`.
  explicit LiteralPiece(std::vector<LiteralPiece> members);

  LiteralPiece(LiteralPiece&& other) noexcept;
  LiteralPiece& operator=(LiteralPiece&& other) noexcept;
  ~LiteralPiece();

  // The same for a piece that is still the empty tuple, to save moving one.
  void Init(const Shape& shape);

  const Shape& shape() const { return *shape_; }
  Shape* mutable_shape();
  // For a static array that is a root. `shape` has as many bytes.
  void ReplaceShape(const Shape& shape);

  absl::Span<const LiteralPiece> members() const { return members_; }
  absl::Span<LiteralPiece> members() { return absl::MakeSpan(members_); }

  // The part at `index`. Find gives null, and At aborts, if there is none.
  const LiteralPiece* Find(ShapeIndexView index) const;
  const LiteralPiece& At(ShapeIndexView index) const {
    return index.empty() ? *this : Descend(index);
  }
  LiteralPiece& At(ShapeIndexView index) {
    return index.empty() ? *this : const_cast<LiteralPiece&>(Descend(index));
  }

  // Visits the arrays of this tree, depth first.
  void ForEachArray(absl::FunctionRef<void(const LiteralPiece&)> visit) const;
  void ForEachArray(absl::FunctionRef<void(LiteralPiece&)> visit);

  // Moves this part out as a root. Its former tree is fit only to be discarded.
  LiteralPiece Detach();
  // Puts the contents of `root`, which has an equal shape, in this place.
  void Replace(LiteralPiece root);
  // A root that shares this part's elements and dynamic sizes.
  LiteralPiece Borrow() const;

  // Gives each array that lacks them uninitialised elements of its own.
  absl::Status Allocate();

  // The rest is about arrays.

  // Null if this is no array, or one without elements.
  char* data() const { return data_; }
  void BorrowData(const char* data);

  ArrayValueState state() const { return state_; }
  // Drops the elements, and records why there are none.
  void Forget(ArrayValueState state);

  // Up to the bounds.
  int64_t element_count() const {
    uint64_t count = 1;  // May wrap on its way to a dimension of size zero.
    for (const int64_t bound : shape_->dimensions()) count *= bound;
    return static_cast<int64_t>(count);
  }
  int64_t size_bytes() const;

  // The current sizes.
  int64_t extent(int64_t dimension) const;
  DimensionVector extents() const;
  // Makes `dimension` dynamic. `size` is within its bound.
  void SetExtent(int64_t dimension, int64_t size);

  // The index of the first element.
  DimensionVector Origin() const {
    return DimensionVector(shape_->dimensions().size(), 0);
  }

  // OK for an array with elements, of `type` if one is given. `call` is the
  // public function to name in an error.
  absl::Status CheckArray(absl::string_view call) const;
  absl::Status CheckArray(absl::string_view call, PrimitiveType type) const;

  // These abort on a wrong type or index, in every build.
  template <typename T>
  ABSL_ATTRIBUTE_ALWAYS_INLINE void CheckType(const char* call) const {
    constexpr PrimitiveType kType = primitive_util::NativeToPrimitiveType<T>();
    if (ABSL_PREDICT_FALSE(shape_->element_type() != kType || !data_)) {
      FailType(call, kType);
    }
  }
  template <typename T>
  absl::Span<T> Elements() const {
    CheckType<T>("data");
    return absl::Span<T>(reinterpret_cast<T*>(data_), element_count());
  }
  template <typename T>
  ABSL_ATTRIBUTE_ALWAYS_INLINE T Load(absl::Span<const int64_t> index) const {
    return LoadElement<T>(data_, TypedPosition<T>("Get", index));
  }
  template <typename T>
  T LoadLinear(int64_t position) const {
    CheckType<T>("GetLinear");
    CHECK(position >= 0 && position < element_count())
        << "GetLinear: " << *shape_ << " has no element " << position;
    return LoadElement<T>(data_, position);
  }

  template <typename T>
  ABSL_ATTRIBUTE_ALWAYS_INLINE void Store(absl::Span<const int64_t> index,
                                          T value) {
    StoreUnaligned(value, data_, TypedPosition<T>("Set", index));
  }
  char* Address(const char* call, absl::Span<const int64_t> index) const;

 private:
  // XLA keeps as many bytes inline, so code written for it relies on larger
  // arrays staying where they are when a literal moves.
  static constexpr int64_t kInlineBytes = 24;

  explicit LiteralPiece(const Shape* shape) : shape_(shape) {}

  static const Shape& SharedShape(PrimitiveType type);

  const LiteralPiece& Descend(ShapeIndexView index) const;
  void OwnShape(const Shape& shape);
  void Grow();
  // The `shape` of this tree `may_change` if a caller could have its address.
  void Bind(const Shape& shape, bool may_change = false);
  void NoteRowMajor();
  void ShareFrom(const LiteralPiece& owner);
  void CreateSizes();
  void TakeFrom(LiteralPiece& other);

  static constexpr uint64_t RowMajorKey(PrimitiveType type, size_t rank) {
    return rank << 8 | type;
  }

  // CheckType and Position, in fewer steps for a row-major array.
  template <typename T>
  ABSL_ATTRIBUTE_ALWAYS_INLINE int64_t
  TypedPosition(const char* call, absl::Span<const int64_t> index) const {
    constexpr PrimitiveType kType = primitive_util::NativeToPrimitiveType<T>();
    const size_t rank = index.size();
    const int64_t* const bounds = row_major_bounds_;
    if (ABSL_PREDICT_FALSE(row_major_key_ != RowMajorKey(kType, rank) ||
                           !data_)) {
      CheckType<T>(call);
      return Position(call, index);
    }
    const auto checked = [&](size_t d) {
      const auto i = static_cast<uint64_t>(index.data()[d]);
      if (ABSL_PREDICT_FALSE(i >= static_cast<uint64_t>(bounds[d]))) {
        FailIndex(call, d, i);
      }
      return i;
    };
    uint64_t position = rank > 0 ? checked(0) : 0;
    if (rank > 1) position = position * bounds[1] + checked(1);
    if (rank > 2) position = position * bounds[2] + checked(2);
    for (size_t d = 3; d < rank; ++d)
      position = position * bounds[d] + checked(d);
    return static_cast<int64_t>(position);
  }

  // Where `index` lies, in elements. No address of `index` escapes, so a braced
  // index stays in registers.
  ABSL_ATTRIBUTE_ALWAYS_INLINE int64_t
  Position(const char* call, absl::Span<const int64_t> index) const {
    const absl::Span<const int64_t> bounds = shape_->dimensions();
    if (ABSL_PREDICT_FALSE(bounds.size() != index.size())) {
      FailRank(call, index.size());
    }
    const auto checked = [&](int64_t dimension) {
      const int64_t i = index.data()[dimension];
      if (ABSL_PREDICT_FALSE(static_cast<uint64_t>(i) >=
                             static_cast<uint64_t>(bounds.data()[dimension]))) {
        FailIndex(call, dimension, i);
      }
      return i;
    };
    if (index.empty()) return 0;
    if (index.size() == 1) return checked(0);
    const int64_t* order = shape_->layout().minor_to_major().data();
    if (index.size() == 2) {
      const int64_t row = checked(0);
      const int64_t column = checked(1);
      return ABSL_PREDICT_TRUE(order[0] == 1) ? row * bounds.data()[1] + column
                                              : column * bounds.data()[0] + row;
    }
    uint64_t position = 0;
    for (size_t k = index.size(); k-- > 0;) {
      position = position * bounds.data()[order[k]] + checked(order[k]);
    }
    return static_cast<int64_t>(position);
  }

  [[noreturn, gnu::cold]] void FailType(const char* call,
                                        PrimitiveType type) const;
  [[noreturn, gnu::cold]] void FailRank(const char* call, size_t rank) const;
  [[noreturn, gnu::cold]] void FailIndex(const char* call, int64_t dimension,
                                         int64_t index) const;

  const Shape* shape_;
  char* data_ = nullptr;
  // Zero, or the RowMajorKey of a row-major shape that cannot change.
  uint64_t row_major_key_ = 0;
  const int64_t* row_major_bounds_ = nullptr;
  alignas(16) char inline_bytes_[kInlineBytes];
  Buffer buffer_;
  std::unique_ptr<Shape> owned_shape_;
  std::vector<LiteralPiece> members_;
  // One for each dimension of a dynamic array, shared with its borrowers.
  std::shared_ptr<std::vector<int64_t>> sizes_;
  ArrayValueState state_ = ArrayValueState::kKnown;
};

// OK if a literal can have `shape`, given default layouts where it has none.
absl::Status CheckLiteralShape(const Shape& shape);
// The same for a shape that is known to be valid.
absl::Status CheckFitsLiteral(const Shape& shape);

// OK if `dimension` of the array `shape` can be dynamic and have `size`.
absl::Status CheckDynamicSize(const Shape& shape, int64_t dimension,
                              int64_t size);

// Files give a dynamic array a 32-bit size for every dimension. Those of static
// dimensions are ignored on reading, since XLA leaves them uninitialised.
std::vector<int32_t> StoredSizes(const LiteralPiece& array);
absl::Status SetStoredSizes(absl::Span<const int32_t> sizes,
                            LiteralPiece& array);

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_PIECE_H_
