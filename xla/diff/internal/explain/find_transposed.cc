// Movements that are some other view of the expected elements: transposed,
// reversed, regrouped and byte-swapped.

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/message.h"
#include "xla/diff/internal/explain/finders.h"
#include "xla/diff/internal/explain/movement_search.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

using diff::CauseKind;

// With more dimensions than these, only the common cases are tried.
constexpr size_t kAllPermutationsUpTo = 7;
constexpr size_t kAllReversalsUpTo = 10;

class Rearrangement final : public Movement {
 public:
  // The row-major order of `view`, a view of expected, is that of actual. It is
  // the `rank`th that is tried: the simple ones pay less for the search.
  Rearrangement(const Sample& sample, ArrayView view, int64_t rank,
                CauseKind kind, std::function<std::string()> describe)
      : view_(std::move(view)),
        start_((view_.data - sample.expected().data) / view_.element_bytes),
        kind_(kind),
        describe_(std::move(describe)) {
    search_bits = std::log2(rank);
    if (kind == CauseKind::kPermuted || kind == CauseKind::kRepeated)
      cost = kRegroupingCost;
  }

  Source Locate(int64_t position) const override {
    int64_t source = start_;
    for (size_t d = view_.extents.size(); d-- > 0;) {
      source += position % view_.extents[d] * view_.strides[d];
      position /= view_.extents[d];
    }
    return {source};
  }

  diff::Cause Describe(const Sample&, double) const override {
    return {kind_, describe_()};
  }

  const ArrayView* view() const override { return &view_; }

 private:
  ArrayView view_;
  int64_t start_;
  CauseKind kind_;
  std::function<std::string()> describe_;
};

class SwappedBytes final : public Movement {
 public:
  SwappedBytes(ArrayView expected, int width)
      : expected_(std::move(expected)), width_(width) {}

  Source Locate(int64_t position) const override { return {position}; }
  const ArrayView* view() const override { return &expected_; }
  int swapped_width() const override { return width_; }

  diff::Cause Describe(const Sample&, double) const override {
    return {CauseKind::kByteSwapped,
            absl::StrCat("actual is expected with the ", width_,
                         " bytes of each number in reverse order (big-endian "
                         "against little-endian)")};
  }

 private:
  ArrayView expected_;
  int width_;
};

// Permutations of the long dimensions of `view`, but for the identity.
std::vector<DimensionVector> Permutations(const ArrayView& view) {
  const DimensionVector places = LongDimensions(view);
  std::vector<DimensionVector> permutations;
  const auto add = [&](const DimensionVector& order) {
    DimensionVector& permutation =
        permutations.emplace_back(view.extents.size());
    absl::c_iota(permutation, 0);
    for (size_t i = 0; i < places.size(); ++i) {
      permutation[places[i]] = order[i];
    }
  };
  DimensionVector order = places;
  if (places.size() <= kAllPermutationsUpTo) {
    while (absl::c_next_permutation(order)) add(order);
    return permutations;
  }
  add({places.rbegin(), places.rend()});
  for (size_t i = 1; i < places.size(); ++i) {
    absl::c_rotate_copy(places, places.begin() + i, order.begin());
    add(order);
    for (size_t j = 0; j < i; ++j) {
      order = places;
      std::swap(order[i], order[j]);
      add(order);
    }
  }
  return permutations;
}

// The permutation that moves the long dimensions of `from` as `permutation`
// does and gives the extents of `to`, if there is one.
std::optional<DimensionVector> FitToExtents(const DimensionVector& permutation,
                                            const ArrayView& from,
                                            const ArrayView& to) {
  if (from.extents.size() != to.extents.size()) return std::nullopt;
  DimensionVector sources[2];  // The long dimensions, then the others.
  for (const int64_t d : permutation) {
    sources[from.extents[d] == 1].push_back(d);
  }
  size_t taken[2] = {};
  DimensionVector fitted;
  for (const int64_t extent : to.extents) {
    const bool is_unit = extent == 1;
    if (taken[is_unit] == sources[is_unit].size()) return std::nullopt;
    fitted.push_back(sources[is_unit][taken[is_unit]++]);
    if (from.extents[fitted.back()] != extent) return std::nullopt;
  }
  return fitted;
}

std::string DescribePermutation(const DimensionVector& permutation) {
  DimensionVector moved;
  for (size_t d = 0; d < permutation.size(); ++d) {
    if (permutation[d] != static_cast<int64_t>(d)) moved.push_back(d);
  }
  return moved.size() == 2
             ? absl::StrCat("actual is expected with dimensions ", moved[0],
                            " and ", moved[1], " swapped")
             : "actual is expected transposed by " + IndexText(permutation);
}

// The layout whose slowest dimension is the first of `permutation`.
std::string DescribeLayout(const DimensionVector& permutation) {
  const DimensionVector minor_to_major(permutation.rbegin(),
                                       permutation.rend());
  return absl::StrCat(
      "the layout {", absl::StrJoin(minor_to_major, ","), "}",
      absl::c_is_sorted(minor_to_major) ? " (column-major)" : "");
}

std::string DescribeStored(const DimensionVector& permutation) {
  return absl::StrCat("actual is expected stored in ",
                      DescribeLayout(permutation), " but read as row-major");
}

std::string DescribeRead(const DimensionVector& permutation) {
  return "actual is expected stored row-major but read in " +
         DescribeLayout(permutation);
}

void Reverse(ArrayView& view, int64_t d) {
  view.data += (view.extents[d] - 1) * view.strides[d] * view.element_bytes;
  view.strides[d] = -view.strides[d];
}

// `view` with dimension `d` cut into groups of `size` indices: dimension `d`
// counts the groups, and the next one the indices in a group.
ArrayView InGroups(ArrayView view, int64_t d, int64_t size) {
  view.extents.insert(view.extents.begin() + d + 1, size);
  view.strides.insert(view.strides.begin() + d + 1, view.strides[d]);
  view.extents[d] /= size;
  view.strides[d] *= size;
  return view;
}

// Orders that packing and splitting give. Unlike a table, they need no other
// dimension to confirm them.
void OfferRegroupings(MovementSearch& search, int64_t d) {
  const Sample& sample = search.sample();
  const int64_t size = sample.extents()[d];
  const auto offer = [&](const ArrayView& view, std::string how,
                         CauseKind kind = CauseKind::kPermuted) {
    constexpr int64_t kRank = 16;
    search.Offer(
        Rearrangement(sample, view, kRank, kind, [how = std::move(how), d] {
          return absl::StrCat("actual is expected with ", how,
                              " along dimension ", d);
        }));
  };
  for (const int64_t group : {2, 4, 8}) {
    if (size % group != 0 || size == group) continue;
    ArrayView view = InGroups(sample.expected(), d, group);
    Reverse(view, d + 1);
    offer(view, group == 2 ? "the neighbours 2i and 2i + 1 exchanged"
                           : absl::StrCat("each ", group, " indices reversed"));
    view = InGroups(sample.expected(), d, group);
    view.strides[d] = std::exchange(view.strides[d + 1], 0);
    offer(view, absl::StrCat("each index repeated ", group, " times"),
          CauseKind::kRepeated);
  }
  if (size % 2 != 0 || size < 4) return;
  for (const int64_t group : {size / 2, int64_t{2}}) {
    ArrayView view = InGroups(sample.expected(), d, group);
    std::swap(view.extents[d], view.extents[d + 1]);
    std::swap(view.strides[d], view.strides[d + 1]);
    offer(view, group == 2 ? "the even indices before the odd ones"
                           : "its two halves interleaved");
  }
}

}  // namespace

void OfferTranspositions(MovementSearch& search) {
  const Sample& sample = search.sample();
  const ArrayView& expected = sample.original();
  const ArrayView& actual = sample.actual();
  int64_t rank = 0;
  const auto offer = [&](const ArrayView& view, auto describe,
                         const DimensionVector& permutation) {
    search.Offer(Rearrangement(sample, view, ++rank, CauseKind::kTransposed,
                               [=] { return describe(permutation); }));
  };
  std::vector<DimensionVector> misread;
  for (const DimensionVector& permutation : Permutations(expected)) {
    if (const auto fitted = FitToExtents(permutation, expected, actual)) {
      offer(expected.Transpose(permutation), DescribePermutation, *fitted);
    } else {
      misread.push_back(permutation);
    }
  }
  for (const DimensionVector& permutation : misread) {
    offer(expected.Transpose(permutation), DescribeStored, permutation);
  }
  for (const DimensionVector& permutation : Permutations(actual)) {
    ArrayView view = sample.expected();
    view.strides =
        DenseStrides(actual.extents,
                     DimensionVector(permutation.rbegin(), permutation.rend()));
    offer(view, DescribeRead, permutation);
  }
}

void OfferReversals(MovementSearch& search) {
  const Sample& sample = search.sample();
  const DimensionVector places = LongDimensions(sample.expected());
  std::vector<uint64_t> subsets;
  const uint64_t all = (uint64_t{1} << places.size()) - 1;
  if (places.size() <= kAllReversalsUpTo) {
    for (uint64_t subset = 1; subset <= all; ++subset) {
      subsets.push_back(subset);
    }
  } else {
    for (size_t i = 0; i < places.size(); ++i) {
      subsets.push_back(uint64_t{1} << i);
    }
    subsets.push_back(all);
  }
  absl::c_stable_sort(subsets, [](uint64_t a, uint64_t b) {
    return absl::popcount(a) < absl::popcount(b);
  });

  int64_t rank = 0;
  for (const uint64_t subset : subsets) {
    ArrayView view = sample.expected();
    DimensionVector reversed;
    for (size_t i = 0; i < places.size(); ++i) {
      if ((subset >> i & 1) == 0) continue;
      Reverse(view, places[i]);
      reversed.push_back(places[i]);
    }
    search.Offer(
        Rearrangement(sample, view, ++rank, CauseKind::kReversed, [reversed] {
          return "actual is expected reversed along " +
                 DimensionsText(reversed);
        }));
  }
  for (const int64_t d : places) OfferRegroupings(search, d);
}

std::shared_ptr<const Movement> ByteSwap(const Sample& sample) {
  const int width =
      ElementTypeOf(ElementTypeOf(sample.actual().type).part_type()).bytes;
  if (width == 1) return nullptr;
  return std::make_shared<SwappedBytes>(sample.expected(), width);
}

std::optional<diff::Cause> FindMovedUnitDimensions(const ArrayPair& arrays) {
  DimensionVector identity(arrays.expected.extents.size());
  absl::c_iota(identity, 0);
  const std::optional<DimensionVector> permutation =
      FitToExtents(identity, arrays.expected, arrays.actual);
  if (!permutation || *permutation == identity) return std::nullopt;
  return diff::Cause{CauseKind::kTransposed, DescribePermutation(*permutation)};
}

}  // namespace xla::internal::diffing
