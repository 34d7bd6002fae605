// Transposed and reversed: actual is some other view of the expected elements.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/message.h"
#include "xla/diff/internal/best_hypothesis.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

// With more dimensions than these, only the common cases are tried.
constexpr size_t kAllPermutationsUpTo = 7;
constexpr size_t kAllReversalsUpTo = 10;

struct Rearrangement {
  ArrayView view;  // Of expected. Its row-major order is that of actual.
  // What to say of it, given the dimensions.
  std::string (*describe)(const DimensionVector&);
  DimensionVector dimensions;
};

// The dimensions whose size is not 1; no other has an order to change.
DimensionVector LongDimensions(const ArrayView& view) {
  DimensionVector dimensions;
  for (size_t d = 0; d < view.extents.size(); ++d) {
    if (view.extents[d] > 1) dimensions.push_back(d);
  }
  return dimensions;
}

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

std::string DescribeReversal(const DimensionVector& dimensions) {
  std::vector<std::string> numbers;
  for (const int64_t d : dimensions) numbers.push_back(absl::StrCat(d));
  return absl::StrCat("actual is expected reversed along ",
                      numbers.size() == 1 ? "dimension " : "dimensions ",
                      ListText(numbers));
}

std::optional<Explanation> Choose(
    const Case& subject, diff::CauseKind kind,
    const std::vector<Rearrangement>& candidates) {
  BestHypothesis<const Rearrangement*> search(subject);
  for (const Rearrangement& candidate : candidates) {
    // The simple hypotheses come first, and pay less for the search.
    const Hypothesis hypothesis = {
        std::log2(&candidate - candidates.data() + 1.0)};
    search.Offer(&candidate, hypothesis, [&](const Probe& probe) {
      return Reading{ValueAt(candidate.view, probe.position), probe.actual};
    });
  }
  return search.Decide(
      [&](const Rearrangement* hypothesis) {
        return std::vector<ArrayPair>{{hypothesis->view, subject.actual()}};
      },
      [&](const Rearrangement* hypothesis, const HypothesisTest& test) {
        return Explanation{{kind, hypothesis->describe(hypothesis->dimensions) +
                                      test.fit().Qualifier()},
                           test.misfit()};
      });
}

// [1,5] against [5,1]: no element moves, so the shapes are all the evidence.
std::optional<Explanation> FindMovedUnitDimensions(const Case& subject) {
  DimensionVector identity(subject.expected().extents.size());
  absl::c_iota(identity, 0);
  const std::optional<DimensionVector> permutation =
      FitToExtents(identity, subject.expected(), subject.actual());
  if (!permutation || *permutation == identity ||
      !subject.rule().AllMatch(subject.arrays())) {
    return std::nullopt;
  }
  return Explanation{
      {diff::CauseKind::kTransposed, DescribePermutation(*permutation)}};
}

}  // namespace

std::optional<Explanation> FindTransposed(const Case& subject) {
  if (auto moved = FindMovedUnitDimensions(subject)) return moved;
  const ArrayView& expected = subject.expected();
  const ArrayView& actual = subject.actual();
  std::vector<Rearrangement> candidates;
  std::vector<Rearrangement> misread;
  for (const DimensionVector& permutation : Permutations(expected)) {
    if (const auto fitted = FitToExtents(permutation, expected, actual)) {
      candidates.push_back(
          {expected.Transpose(permutation), DescribePermutation, *fitted});
    } else {
      misread.push_back(
          {expected.Transpose(permutation), DescribeStored, permutation});
    }
  }
  candidates.insert(candidates.end(), misread.begin(), misread.end());
  for (const DimensionVector& permutation : Permutations(actual)) {
    ArrayView view = RowMajorView(expected.type, actual.extents, expected.data);
    view.strides =
        DenseStrides(actual.extents,
                     DimensionVector(permutation.rbegin(), permutation.rend()));
    candidates.push_back({view, DescribeRead, permutation});
  }
  return Choose(subject, diff::CauseKind::kTransposed, candidates);
}

std::optional<Explanation> FindReversed(const Case& subject) {
  const DimensionVector places = LongDimensions(subject.expected());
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

  std::vector<Rearrangement> candidates;
  for (const uint64_t subset : subsets) {
    Rearrangement reversal = {subject.expected(), DescribeReversal};
    ArrayView& view = reversal.view;
    for (size_t i = 0; i < places.size(); ++i) {
      if ((subset >> i & 1) == 0) continue;
      const int64_t d = places[i];
      view.data += (view.extents[d] - 1) * view.strides[d] * view.element_bytes;
      view.strides[d] = -view.strides[d];
      reversal.dimensions.push_back(d);
    }
    candidates.push_back(std::move(reversal));
  }
  return Choose(subject, diff::CauseKind::kReversed, candidates);
}

}  // namespace xla::internal::diffing
