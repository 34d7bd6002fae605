// A row-major array of any C++ type and any rank, for writing test data:
//
//   Array<int> table = {{1, 2, 3}, {4, 5, 6}};
//   table(1, 2) = 7;
//   Array<float> noise({8, 128});
//   noise.FillRandom(/*stddev=*/1.0F);
//
// Copies are deep. An index always needs the array's rank, and debug builds
// check its bounds. LiteralUtil::CreateFromArray turns one into a Literal.

#ifndef XLA_ARRAY_H_
#define XLA_ARRAY_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/permutation_util.h"
#include "xla/shape/nested_list.h"
#include "xla/shape/shape_array.h"
#include "xla/types.h"
#include "xla/util_index.h"

namespace xla {
namespace internal {

// Lets an array of any floating-point type `T` be written with float literals.
template <typename T, typename Written>
using IfFloatsFor = std::enable_if_t<
    std::is_same_v<Written, float> && is_specialized_floating_point_v<T>, int>;

}  // namespace internal

template <typename T>
class Array {
 public:
  using value_type = T;

  template <typename U>
  using InitializerList1D = std::initializer_list<U>;
  template <typename U>
  using InitializerList2D = std::initializer_list<InitializerList1D<U>>;
  template <typename U>
  using InitializerList3D = std::initializer_list<InitializerList2D<U>>;
  template <typename U>
  using InitializerList4D = std::initializer_list<InitializerList3D<U>>;

  // Every cell is T(), or `value`.
  explicit Array(absl::Span<const int64_t> sizes)
      : sizes_(sizes.begin(), sizes.end()),
        count_(internal::CountCells(sizes)),
        cells_(std::make_unique<Cells>(count_)) {}
  Array(absl::Span<const int64_t> sizes, T value) : Array(sizes) {
    Fill(value);
  }

  // Takes exactly one value for each cell, in row-major order.
  Array(absl::Span<const int64_t> sizes, absl::Span<const T> values)
      : Array(sizes) {
    SetValues(values);
  }

  // From nested braces. Aborts if the lists at one depth differ in length.
  Array(InitializerList2D<T> lists) : Array(FromLists<T, 2>(lists)) {}
  Array(InitializerList3D<T> lists) : Array(FromLists<T, 3>(lists)) {}
  Array(InitializerList4D<T> lists) : Array(FromLists<T, 4>(lists)) {}
  // Spelled out, since clang 14 cannot deduce U through an alias.
  template <typename U, internal::IfFloatsFor<T, U> = 0>
  Array(std::initializer_list<U> list) : Array(FromLists<U, 1>(list)) {}
  template <typename U, internal::IfFloatsFor<T, U> = 0>
  Array(std::initializer_list<std::initializer_list<U>> lists)
      : Array(FromLists<U, 2>(lists)) {}
  template <typename U, internal::IfFloatsFor<T, U> = 0>
  Array(std::initializer_list<std::initializer_list<std::initializer_list<U>>>
            lists)
      : Array(FromLists<U, 3>(lists)) {}
  template <typename U, internal::IfFloatsFor<T, U> = 0>
  Array(std::initializer_list<
        std::initializer_list<std::initializer_list<std::initializer_list<U>>>>
            lists)
      : Array(FromLists<U, 4>(lists)) {}

  Array(const Array& other) : Array(other.dimensions()) {
    std::copy(other.begin(), other.end(), begin());
  }
  Array(Array&& other) noexcept { *this = std::move(other); }
  Array& operator=(const Array& other) {
    if (this != &other) *this = Array(other);
    return *this;
  }
  Array& operator=(Array&& other) noexcept {
    sizes_ = std::exchange(other.sizes_, {});
    count_ = std::exchange(other.count_, 0);
    cells_ = std::move(other.cells_);
    return *this;
  }
  ~Array() = default;

  absl::Span<const int64_t> dimensions() const { return sizes_; }
  int64_t dim(int64_t dimension) const { return sizes_[dimension]; }
  int64_t num_dimensions() const { return static_cast<int64_t>(sizes_.size()); }
  int64_t num_elements() const { return count_; }

  // The cells in row-major order. As in XLA, data() is never const.
  T* data() const { return cells_.get(); }
  T* begin() { return data(); }
  T* end() { return data() + count_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + count_; }

  // The cell at an index, given as a list or as separate integers.
  T& operator()(absl::Span<const int64_t> index) { return At(index); }
  const T& operator()(absl::Span<const int64_t> index) const {
    return At(index);
  }
  template <typename... Ints,
            std::enable_if_t<(std::is_integral_v<Ints> && ...), int> = 0>
  T& operator()(Ints... index) {
    return At({static_cast<int64_t>(index)...});
  }
  template <typename... Ints,
            std::enable_if_t<(std::is_integral_v<Ints> && ...), int> = 0>
  const T& operator()(Ints... index) const {
    return At({static_cast<int64_t>(index)...});
  }

  // Takes exactly one value for each cell.
  template <typename Container = std::initializer_list<T>>
  void SetValues(const Container& values) {
    CHECK_EQ(std::distance(std::begin(values), std::end(values)), count_)
        << "Array::SetValues needs one value for each cell";
    std::copy_n(std::begin(values), count_, begin());
  }

  void Fill(const T& value) { std::fill_n(begin(), count_, value); }

  // first, first + 1, ...; the second form starts again every `period` cells.
  void FillIota(const T& first) { FillRepeatedIota(first, count_ + 1); }
  void FillRepeatedIota(const T& first, int64_t period) {
    CHECK_GT(period, 0) << "Array::FillRepeatedIota";
    T value = first;
    for (int64_t i = 0; i < count_; ++i) {
      if (i % period == 0) {
        value = first;
      } else {
        ++value;
      }
      cells_[i] = value;
    }
  }

  // 0, step, 2 * step, ...
  void FillWithMultiples(const T& step) {
    for (int64_t i = 0; i < count_; ++i) cells_[i] = step * static_cast<T>(i);
  }

  // Normally distributed values. A bool is whether the draw is positive. Both
  // parts of a complex number are drawn, with the real part of `stddev`.
  void FillRandom(const T& stddev, double mean = 0.0, int seed = kSeed) {
    if constexpr (is_complex_v<T>) {
      using Part = typename T::value_type;
      Part* parts = reinterpret_cast<Part*>(data());
      int64_t drawn = 0;  // XLA draws the imaginary part first.
      internal::DrawNormal(
          2 * count_, mean, stddev.real(), seed,
          [&](double x) { parts[drawn++ ^ 1] = static_cast<Part>(x); });
    } else {
      FillRandomDouble(static_cast<double>(stddev), mean, seed);
    }
  }
  void FillRandomDouble(double stddev, double mean = 0.0, int seed = kSeed) {
    T* cell = begin();
    internal::DrawNormal(count_, mean, stddev, seed, [&](double x) {
      *cell++ = static_cast<T>(std::is_same_v<T, bool> && x < 0 ? 0 : x);
    });
  }

  // Integers from `min` to `max`, both included.
  void FillRandomUniform(const T& min, const T& max, int seed = kSeed) {
    CHECK(min <= max) << "Array::FillRandomUniform: the bounds are reversed";
    // Unsigned arithmetic wraps, so it serves negative bounds too.
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign must extend.
    const auto low = static_cast<uint64_t>(min);
    T* cell = begin();
    internal::DrawUniform(
        count_, static_cast<uint64_t>(max) - low, seed,
        [&](uint64_t offset) { *cell++ = static_cast<T>(low + offset); });
  }
  void FillRandomBool(int seed = kSeed) {
    FillRandomUniform(static_cast<T>(0), static_cast<T>(1), seed);
  }

  // Visits each cell with its index, in row-major order. An error ends it.
  void Each(absl::FunctionRef<void(absl::Span<const int64_t>, T*)> visit) {
    EachUntilError([&](absl::Span<const int64_t> index, T* cell) {
      visit(index, cell);
      return absl::OkStatus();
    }).IgnoreError();
  }
  void Each(absl::FunctionRef<void(absl::Span<const int64_t>, T)> visit) const {
    EachUntilError([&](absl::Span<const int64_t> index, T* cell) {
      visit(index, *cell);
      return absl::OkStatus();
    }).IgnoreError();
  }
  template <typename Visit>
  void TemplatedEach(const Visit& visit) {
    Each(absl::FunctionRef<void(absl::Span<const int64_t>, T*)>(visit));
  }
  template <typename Visit>
  void TemplatedEach(const Visit& visit) const {
    Each(visit);
  }
  absl::Status EachStatus(
      absl::FunctionRef<absl::Status(absl::Span<const int64_t>, T*)> visit) {
    return EachUntilError(visit);
  }
  absl::Status EachStatus(
      absl::FunctionRef<absl::Status(absl::Span<const int64_t>, T)> visit)
      const {
    return EachUntilError([&](absl::Span<const int64_t> index, T* cell) {
      return visit(index, *cell);
    });
  }

  // The cells from `starts` up to but not including `limits`. With `padding`
  // the limits may lie beyond the array, and the cells there get that value.
  Array Slice(absl::Span<const int64_t> starts,
              absl::Span<const int64_t> limits,
              std::optional<T> padding = std::nullopt) const {
    CHECK(starts.size() == sizes_.size() && limits.size() == sizes_.size())
        << "Array::Slice: the bounds need rank " << sizes_.size();
    DimensionVector sizes;
    for (size_t d = 0; d < sizes_.size(); ++d) {
      CHECK(starts[d] >= 0 && (padding || limits[d] <= sizes_[d]))
          << "Array::Slice: " << starts[d] << " to " << limits[d]
          << " in dimension " << d << " of size " << sizes_[d];
      sizes.push_back(limits[d] - starts[d]);
    }
    Array slice(sizes, padding.value_or(T()));
    internal::ForEachSharedCell(sizes_, starts, sizes,
                                [&](int64_t mine, int64_t theirs) {
                                  slice.cells_[theirs] = cells_[mine];
                                });
    return slice;
  }

  // Writes `block` with its corner at `starts`. What sticks out is dropped.
  void UpdateSlice(const Array& block, absl::Span<const int64_t> starts) {
    CHECK(starts.size() == sizes_.size() &&
          block.sizes_.size() == sizes_.size())
        << "Array::UpdateSlice: block and corner need rank " << sizes_.size();
    internal::ForEachSharedCell(sizes_, starts, block.sizes_,
                                [&](int64_t mine, int64_t theirs) {
                                  cells_[mine] = block.cells_[theirs];
                                });
  }

  // Keeps the cells and their order.
  void Reshape(absl::Span<const int64_t> sizes) {
    CHECK_EQ(internal::CountCells(sizes), count_)
        << "Array::Reshape must keep the number of cells";
    sizes_ = DimensionVector(sizes.begin(), sizes.end());
  }

  // Dimension i becomes what dimension permutation[i] was.
  void TransposeDimensions(absl::Span<const int64_t> permutation) {
    Array transposed(Permute(sizes_, permutation));
    DimensionVector target(sizes_.size());
    Each([&](absl::Span<const int64_t> index, T* cell) {
      for (size_t d = 0; d < target.size(); ++d) {
        target[d] = index[permutation[d]];
      }
      transposed(target) = std::move(*cell);
    });
    *this = std::move(transposed);
  }
  void TransposeDimensions(absl::Span<const int> permutation) {
    TransposeDimensions(
        DimensionVector(permutation.begin(), permutation.end()));
  }
  void TransposeDimensions(std::initializer_list<int> permutation) {
    TransposeDimensions(absl::Span<const int>(permutation));
  }

  // "[[1, 2],\n [3, 4]]".
  std::string ToString() const {
    return internal::BracketCells(sizes_, [&](int64_t i, std::string* out) {
      if constexpr (is_intN_v<T>) {
        absl::StrAppend(out, static_cast<int>(cells_[i]));
      } else if constexpr (is_specialized_floating_point_v<T>) {
        absl::StrAppend(out, static_cast<double>(cells_[i]));
      } else {
        absl::StrAppend(out, cells_[i]);
      }
    });
  }

  bool operator==(const Array& other) const {
    return sizes_ == other.sizes_ && std::equal(begin(), end(), other.begin());
  }
  bool operator!=(const Array& other) const { return !(*this == other); }

  template <typename H>
  friend H AbslHashValue(H state, const Array& array) {
    return H::combine(std::move(state), array.sizes_,
                      absl::MakeConstSpan(array.begin(), array.end()));
  }

 private:
  // Not a std::vector, which would pack bools.
  using Cells = T[];  // NOLINT(modernize-avoid-c-arrays)

  static constexpr int kSeed = 12345;

  template <typename U, int kRank>
  static Array FromLists(typename internal::NestedList<U, kRank>::Type lists) {
    using Lists = internal::NestedList<U, kRank>;
    Array array(Lists::Dimensions(lists));
    T* cell = array.begin();
    Lists::Flatten(lists, array.sizes_.data(), cell);
    return array;
  }

  T& At(absl::Span<const int64_t> index) const {
#ifdef NDEBUG
    if (index.size() != sizes_.size()) internal::DieOnIndex(sizes_, index);
#else
    if (!internal::IsInside(sizes_, index)) internal::DieOnIndex(sizes_, index);
#endif
    return cells_[internal::RowMajorPosition(sizes_, index)];
  }

  template <typename Visit>
  absl::Status EachUntilError(const Visit& visit) const {
    DimensionVector index(sizes_.size());
    for (int64_t i = 0; i < count_; ++i) {
      if (absl::Status status = visit(index, &cells_[i]); !status.ok()) {
        return status;
      }
      internal::NextIndex(sizes_, absl::MakeSpan(index));
    }
    return absl::OkStatus();
  }

  DimensionVector sizes_;
  int64_t count_ = 0;
  std::unique_ptr<Cells> cells_;
};

}  // namespace xla

#endif  // XLA_ARRAY_H_
