// Ways to make literals:
//
//   LiteralUtil::CreateR0<int32_t>(7);
//   LiteralUtil::CreateR2<float>({{1, 2}, {3, 4}});
//   LiteralUtil::MakeTupleOwned(LiteralUtil::One(F16), LiteralUtil::One(S8));
//   MakeFakeLiteral(ShapeUtil::MakeShape(BF16, {8, 128}));
//
// Values are always given in index order, and are copied. A result has the
// default layout unless the function takes one. A function that returns no
// Status aborts on bad arguments.

#ifndef XLA_LITERAL_UTIL_H_
#define XLA_LITERAL_UTIL_H_

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/literal.h"            // IWYU pragma: export
#include "xla/literal_util_fake.h"  // IWYU pragma: export

namespace xla {

class LiteralUtil {
  template <typename T>
  using List = std::initializer_list<T>;

 public:
  LiteralUtil() = delete;

  // ---- Scalars, which allocate nothing ----

  template <typename NativeT>
  static Literal CreateR0(NativeT value) {
    Literal scalar(kTypeOf<NativeT>);
    scalar.Set<NativeT>({}, value);
    return scalar;
  }
  // Converts `value` as Literal::Convert does.
  template <typename T>
  static Literal CreateR0(PrimitiveType primitive_type, T value) {
    return ScalarOf(primitive_type, internal::Number(value));
  }
  static Literal Zero(PrimitiveType primitive_type);
  static Literal One(PrimitiveType primitive_type);
  // The first two are the infinities, in a type that has them. None is for
  // complex types.
  static Literal MinValue(PrimitiveType primitive_type);
  static Literal MaxValue(PrimitiveType primitive_type);
  static Literal MaxFiniteValue(PrimitiveType primitive_type);
  // An error for a type without NaN. Both parts of a complex number are NaN.
  static absl::StatusOr<Literal> NanValue(PrimitiveType primitive_type);

  static Literal CreateToken();

  // ---- Arrays from lists, which must not be ragged ----

  template <typename NativeT>
  static Literal CreateR1(absl::Span<const NativeT> values) {
    return FromRowMajor(kTypeOf<NativeT>, {static_cast<int64_t>(values.size())},
                        values.data());
  }
  static Literal CreateR1(const tsl::core::Bitmap& values);
  static Literal CreateR1U8(absl::string_view value);
  template <typename NativeT>
  static Literal CreateR2(List<List<NativeT>> values) {
    return FromLists<NativeT, 2>(values);
  }
  template <typename NativeT>
  static Literal CreateR3(List<List<List<NativeT>>> values) {
    return FromLists<NativeT, 3>(values);
  }
  template <typename NativeT>
  static Literal CreateR4(List<List<List<List<NativeT>>>> values) {
    return FromLists<NativeT, 4>(values);
  }
  template <typename NativeT>
  static Literal CreateR2WithLayout(List<List<NativeT>> values,
                                    const Layout& layout) {
    return CreateR2(values).Relayout(layout);
  }
  template <typename NativeT>
  static Literal CreateR3WithLayout(List<List<List<NativeT>>> values,
                                    const Layout& layout) {
    return CreateR3(values).Relayout(layout);
  }
  template <typename NativeT>
  static Literal CreateR4WithLayout(List<List<List<List<NativeT>>>> values,
                                    const Layout& layout) {
    return CreateR4(values).Relayout(layout);
  }

  // A matrix, repeated along one or two new leading dimensions.
  template <typename NativeT>
  static Literal CreateR3Projected(List<List<NativeT>> values,
                                   int64_t projection) {
    return CreateR2(values).template Replicate<NativeT>(projection);
  }
  template <typename NativeT>
  static Literal CreateR4Projected(List<List<NativeT>> values,
                                   int64_t projection_p, int64_t projection_z) {
    return CreateR3Projected(values, projection_z)
        .template Replicate<NativeT>(projection_p);
  }

  // ---- Arrays from an Array ----

  template <typename NativeT>
  static Literal CreateFromArray(const Array<NativeT>& values) {
    return FromRowMajor(kTypeOf<NativeT>, values.dimensions(), values.data());
  }
  template <typename NativeT>
  static Literal CreateFromArrayWithLayout(const Array<NativeT>& values,
                                           const Layout& layout) {
    return FromRowMajor(kTypeOf<NativeT>, values.dimensions(), values.data(),
                        &layout);
  }
  template <typename NativeT>
  static Literal CreateR2FromArray2D(const Array2D<NativeT>& values) {
    return CreateFromArray(values);
  }
  template <typename NativeT>
  static Literal CreateR3FromArray3D(const Array3D<NativeT>& values) {
    return CreateFromArray(values);
  }
  template <typename NativeT>
  static Literal CreateR4FromArray4D(const Array4D<NativeT>& values) {
    return CreateFromArray(values);
  }
  template <typename NativeT>
  static Literal CreateR2FromArray2DWithLayout(const Array2D<NativeT>& values,
                                               const Layout& layout) {
    return CreateFromArrayWithLayout(values, layout);
  }
  template <typename NativeT>
  static Literal CreateR3FromArray3DWithLayout(const Array3D<NativeT>& values,
                                               const Layout& layout) {
    return CreateFromArrayWithLayout(values, layout);
  }
  template <typename NativeT>
  static Literal CreateR4FromArray4DWithLayout(const Array4D<NativeT>& values,
                                               const Layout& layout) {
    return CreateFromArrayWithLayout(values, layout);
  }

  // ---- Arrays from a rule ----

  // All zeros.
  static Literal CreateFromDimensions(PrimitiveType primitive_type,
                                      absl::Span<const int64_t> dimensions);
  template <typename NativeT>
  static Literal CreateFull(absl::Span<const int64_t> dimensions,
                            NativeT value) {
    Literal literal(ShapeUtil::MakeShape(kTypeOf<NativeT>, dimensions));
    literal.PopulateWithValue(value);
    return literal;
  }
  template <typename NativeT>
  static Literal CreateFullWithDescendingLayout(
      absl::Span<const int64_t> dimensions, NativeT value) {
    return CreateFull(dimensions, value);
  }

  // Square, with `scalar` or 1 on the diagonal and zeros elsewhere.
  template <typename NativeT>
  static Literal MakeScalarMatrixR2(int64_t size, NativeT scalar) {
    Literal matrix = CreateFull({size, size}, NativeT(0));
    for (int64_t i = 0; i < size; ++i) matrix.Set<NativeT>({i, i}, scalar);
    return matrix;
  }
  template <typename NativeT>
  static Literal MakeIdentityR2(int64_t size) {
    return MakeScalarMatrixR2(size, NativeT(1));
  }

  // Even steps from `from` to `to`, row by row.
  static Literal CreateR2F32Linspace(float from, float to, int64_t rows,
                                     int64_t cols);

  // Element (i, j) is scale * ((log10(m) + 1) * i + (log10(n) + 1) * j), with
  // both factors in NativeT. The name is spelled as XLA spells it.
  template <typename NativeT>
  static Literal CreateFingerprintMatixR2(int64_t m, int64_t n,
                                          NativeT scale = 1);

  // Populate, on a new literal. An error unless `shape` has the given `type`.
  template <PrimitiveType type, typename T = primitive_util::NativeTypeOf<type>>
  static absl::StatusOr<Literal> CreateLiteralWithGenerator(
      const Shape& shape,
      absl::FunctionRef<T(absl::Span<const int64_t>)> generator);

  // Normally distributed values. Without an engine they are the same each time.
  template <PrimitiveType type, typename E,
            typename T = primitive_util::NativeTypeOf<type>>
  static absl::StatusOr<Literal> CreateRandomLiteral(const Shape& shape,
                                                     E* engine, double mean,
                                                     double stddev);
  template <PrimitiveType type, typename E,
            typename T = primitive_util::NativeTypeOf<type>>
  static absl::StatusOr<Literal> CreateRandomLiteral(const Shape& shape,
                                                     E* engine, T mean,
                                                     T stddev) {
    return CreateRandomLiteral<type>(shape, engine, static_cast<double>(mean),
                                     static_cast<double>(stddev));
  }
  template <PrimitiveType type, typename T = primitive_util::NativeTypeOf<type>>
  static absl::StatusOr<Literal> CreateRandomLiteral(const Shape& shape, T mean,
                                                     T stddev) {
    std::minstd_rand0 fixed_seed;
    return CreateRandomLiteral<type>(shape, &fixed_seed, mean, stddev);
  }

  // ---- Tuples ----
  //
  // The Owned forms move their members, and the others copy them.

  static Literal MakeTuple(absl::Span<const Literal* const> elements);
  static Literal MakeTupleFromSlices(absl::Span<const LiteralSlice> elements);
  static Literal MakeTupleOwned(std::vector<Literal> elements);
  template <typename... Ts>
  static Literal MakeTupleOwned(Ts... elements) {
    std::vector<Literal> members;
    members.reserve(sizeof...(elements));
    (members.push_back(std::move(elements)), ...);
    return MakeTupleOwned(std::move(members));
  }

  // ---- Literals from other literals ----

  // Each converts the arrays of the first type, through tuples, and copies
  // arrays of any other.
  static Literal ConvertBF16ToF32(const LiteralSlice& literal);
  static Literal ConvertBF16ToF64(const LiteralSlice& literal);
  static Literal ConvertF32ToBF16(const LiteralSlice& literal);
  static Literal ConvertF32ToF64(const LiteralSlice& literal);
  static Literal ConvertF32ToF8E4M3FN(const LiteralSlice& literal);
  static Literal ConvertF32ToF8E4M3FNUZ(const LiteralSlice& literal);
  static Literal ConvertF32ToF8E5M2(const LiteralSlice& literal);
  static Literal ConvertF32ToF8E5M2FNUZ(const LiteralSlice& literal);
  static Literal ConvertF32ToS8(const LiteralSlice& literal);
  static Literal ConvertF64ToBF16(const LiteralSlice& literal);
  static Literal ConvertF64ToF32(const LiteralSlice& literal);
  static Literal ConvertF8E4M3FNToF32(const LiteralSlice& literal);
  static Literal ConvertF8E5M2ToF32(const LiteralSlice& literal);
  static Literal ConvertS32ToF32(const LiteralSlice& literal);
  static Literal ConvertS32ToS1(const LiteralSlice& literal);
  static Literal ConvertS8ToF32(const LiteralSlice& literal);

  // Takes the elements of `literal` in index order as the memory of an array
  // with `new_dimensions` and `minor_to_major`, and returns that array in the
  // default layout.
  static Literal ReshapeSlice(absl::Span<const int64_t> new_dimensions,
                              absl::Span<const int64_t> minor_to_major,
                              const LiteralSlice& literal);

  // The greatest element of a real array that has any. NaN only if all are.
  static Literal MaxElement(const LiteralSlice& literal);

  // One element as a scalar literal, and back.
  static Literal GetFirstScalarLiteral(const LiteralSlice& literal);
  static Literal GetScalarLiteral(const LiteralBase& literal,
                                  absl::Span<const int64_t> multi_index);
  static void SetScalarLiteral(MutableLiteralBase& literal,
                               absl::Span<const int64_t> multi_index,
                               const LiteralBase& scalar);

  // The value of an integer array with one element, if it fits.
  static std::optional<int64_t> LiteralAsScalarInt64(const Literal& l);

  static std::vector<const Literal*> MakePointers(
      absl::Span<const Literal> literals);

  // "{7,8}".
  static std::string MultiIndexAsString(absl::Span<const int64_t> multi_index);

 private:
  template <typename T>
  static constexpr PrimitiveType kTypeOf =
      primitive_util::NativeToPrimitiveType<T>();

  static Literal ScalarOf(PrimitiveType type, const internal::Number& value);
  static Literal FromRowMajor(PrimitiveType type,
                              absl::Span<const int64_t> dimensions,
                              const void* values,
                              const Layout* layout = nullptr);

  template <typename T, int kRank>
  static Literal FromLists(
      typename internal::NestedList<T, kRank>::Type lists) {
    using Lists = internal::NestedList<T, kRank>;
    const DimensionVector dimensions = Lists::Dimensions(lists);
    Literal literal(ShapeUtil::MakeShape(kTypeOf<T>, dimensions));
    T* out = literal.data<T>().data();
    Lists::Flatten(lists, dimensions.data(), out);
    return literal;
  }
};

// The dense form of an array that keeps one element of each block along
// `config.dimension()`. `indices` gives each value's place in its block, and
// the other elements are zero.
absl::StatusOr<Literal> MaterializeSparseOperand(
    const LiteralSlice& values, const LiteralSlice& indices,
    const SparsityConfig::TensorSparsityConfig& config);

template <typename NativeT>
Literal LiteralUtil::CreateFingerprintMatixR2(int64_t m, int64_t n,
                                              NativeT scale) {
  const auto step = [](int64_t size) {
    return static_cast<NativeT>(std::log10(static_cast<double>(size)) + 1);
  };
  Literal matrix(ShapeUtil::MakeShape(kTypeOf<NativeT>, {m, n}));
  matrix.MutableEachCell<NativeT>([&](absl::Span<const int64_t> at, NativeT) {
    return static_cast<NativeT>(scale *
                                (step(m) * static_cast<NativeT>(at[0]) +
                                 step(n) * static_cast<NativeT>(at[1])));
  });
  return matrix;
}

template <PrimitiveType type, typename T>
absl::StatusOr<Literal> LiteralUtil::CreateLiteralWithGenerator(
    const Shape& shape,
    absl::FunctionRef<T(absl::Span<const int64_t>)> generator) {
  using Element = primitive_util::NativeTypeOf<type>;
  TF_ASSIGN_OR_RETURN(Literal literal, Literal::Make(shape));
  TF_RETURN_IF_ERROR(
      literal.Populate<Element>([generator](absl::Span<const int64_t> index) {
        return static_cast<Element>(generator(index));
      }));
  return literal;
}

template <PrimitiveType type, typename E, typename T>
absl::StatusOr<Literal> LiteralUtil::CreateRandomLiteral(const Shape& shape,
                                                         E* engine, double mean,
                                                         double stddev) {
  using Element = primitive_util::NativeTypeOf<type>;
  std::normal_distribution<double> normal(mean, stddev);
  const auto draw = [&](absl::Span<const int64_t>) {
    return static_cast<Element>(normal(*engine));
  };
  return CreateLiteralWithGenerator<type, Element>(shape, draw);
}

}  // namespace xla

#endif  // XLA_LITERAL_UTIL_H_
