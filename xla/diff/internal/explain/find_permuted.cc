// Movements by a table: the slices along some dimensions are in another order,
// or some are copies of others.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/diff/internal/explain/movement_search.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

constexpr int64_t kMostSlices = 1 << 17;
constexpr int64_t kSmallestSlice = 3;

// Slices are matched by a signature of some of their elements. With few slices
// it can be longer.
constexpr int64_t kShortestSignature = 16;
constexpr int64_t kLongestSignature = 256;
constexpr int64_t kSignatureBudget = 1 << 19;

// So many witnesses must be found in other slices before a table is made.
constexpr size_t kWitnessesLookedUp = 3;

constexpr size_t kIndicesListed = 10;

// An array cut into a slice for each index of some dimensions.
class Slicing {
 public:
  Slicing(const ArrayView& array, const DimensionVector& dimensions)
      : text_(DimensionsText(dimensions) +
              (dimensions.size() > 1 ? " (counted together)" : "")) {
    for (const int64_t d : dimensions) {
      extents_.push_back(array.extents[d]);
      strides_.push_back(array.strides[d]);
      count_ *= array.extents[d];
    }
  }

  // Along a part of a dimension, as if that were reshaped into two.
  Slicing(std::string text, int64_t count, int64_t stride)
      : text_(std::move(text)),
        extents_{count},
        strides_{stride},
        count_(count) {}

  // What the indices are those of.
  const std::string& text() const { return text_; }
  int64_t count() const { return count_; }

  // So many elements in a row belong to one slice.
  int64_t run() const { return strides_.back(); }

  int64_t SliceOf(int64_t position) const {
    int64_t slice = 0;
    for (size_t i = 0; i < extents_.size(); ++i) {
      slice = slice * extents_[i] + position / strides_[i] % extents_[i];
    }
    return slice;
  }

  // The position of the first element of each slice.
  std::vector<int64_t> Starts() const {
    std::vector<int64_t> starts = {0};
    for (size_t i = 0; i < extents_.size(); ++i) {
      for (const int64_t start : std::exchange(starts, {})) {
        for (int64_t k = 0; k < extents_[i]; ++k) {
          starts.push_back(start + k * strides_[i]);
        }
      }
    }
    return starts;
  }

  // How far the `n`th element of a slice lies from its first.
  int64_t Offset(int64_t n) const {
    for (size_t i = extents_.size(); i-- > 0;) {
      n = n / strides_[i] * strides_[i] * extents_[i] + n % strides_[i];
    }
    return n;
  }

 private:
  std::string text_;
  DimensionVector extents_;
  DimensionVector strides_;
  int64_t count_ = 1;
};

// Slice i of actual is slice `sources[i]` of expected.
class Table final : public Movement {
 public:
  Table(const Sample& sample, Slicing slicing, std::vector<int64_t> sources,
        bool has_copies)
      : slicing_(std::move(slicing)),
        starts_(slicing_.Starts()),
        sources_(std::move(sources)),
        has_copies_(has_copies) {
    for (int64_t i = 0; i < slicing_.count(); ++i) {
      if (sources_[i] != i) moved_.push_back(i);
    }
    // The probes pay for their part of the table. The rest of the array is
    // verified later.
    search_bits = 2 + moved_.size() * std::log2(slicing_.count()) *
                          sample.probes().size() / sample.count();
    cost = kTableCost;
  }

  Source Locate(int64_t position) const override {
    const int64_t slice = slicing_.SliceOf(position);
    const int64_t run = slicing_.run();
    return {position - starts_[slice] + starts_[sources_[slice]],
            run == 1 ? 1 : run - position % run};
  }

  diff::Cause Describe(const Sample&, double) const override {
    const std::string of = " of " + slicing_.text();
    const int64_t first = moved_[0];
    const auto is_copy_of_first = [&](int64_t i) {
      return sources_[i] == sources_[first];
    };
    if (has_copies_ && absl::c_all_of(moved_, is_copy_of_first)) {
      return {
          diff::CauseKind::kRepeated,
          absl::StrCat("actual has a copy of index ", sources_[first], of,
                       moved_.size() + 1 == sources_.size() && moved_.size() > 1
                           ? " at every index"
                           : " at " + Listed(moved_))};
    }
    if (!has_copies_ && moved_.size() == 2) {
      return {diff::CauseKind::kPermuted,
              absl::StrCat("actual is expected with indices ", first, " and ",
                           moved_[1], of, " exchanged")};
    }
    const size_t start =
        first < static_cast<int64_t>(kIndicesListed) / 2 ? 0 : first;
    return {
        has_copies_ ? diff::CauseKind::kRepeated : diff::CauseKind::kPermuted,
        absl::StrCat(has_copies_ ? "actual repeats some indices"
                                 : "actual has the indices",
                     of, has_copies_ ? "" : " in another order", ": ",
                     start == 0 ? "" : absl::StrCat("from ", start, " on, "),
                     "it holds expected's ",
                     Listed(absl::MakeSpan(sources_).subspan(start)))};
  }

 private:
  static std::string Listed(absl::Span<const int64_t> indices) {
    return absl::StrCat(absl::StrJoin(indices.subspan(0, kIndicesListed), ", "),
                        indices.size() > kIndicesListed ? " and so on" : "");
  }

  Slicing slicing_;
  std::vector<int64_t> starts_;
  std::vector<int64_t> sources_;
  std::vector<int64_t> moved_;
  bool has_copies_;
};

// Finds, for each slice of actual, the slice of expected that it equals.
class SliceMatcher {
 public:
  SliceMatcher(const Sample& sample, const Slicing& slicing)
      : sample_(sample), slicing_(slicing), starts_(slicing.Starts()) {
    const int64_t length = std::clamp(kSignatureBudget / slicing.count() / 2,
                                      kShortestSignature, kLongestSignature);
    for (const int64_t n :
         SpreadPositions(sample.count() / slicing.count(), length)) {
      offsets_.push_back(slicing.Offset(n));
    }
  }

  // Whether the slice of `probe` is close to another slice of expected.
  bool HasMatchElsewhere(const Probe& probe) const {
    const int64_t start = starts_[slicing_.SliceOf(probe.position)];
    return absl::c_any_of(starts_, [&](int64_t other) {
      const complex128 source =
          sample_.ExpectedAt(probe.position - start + other);
      const double distance = Distance(source, probe.actual);
      return kWitnessFactor * distance < probe.gap &&
             sample_.IsClose(distance, source) &&
             absl::c_all_of(offsets_, [&](int64_t offset) {
               const complex128 value = sample_.ExpectedAt(other + offset);
               return sample_.IsClose(
                   Distance(value, sample_.ActualAt(start + offset)), value);
             });
    });
  }

  std::optional<Table> MakeTable() {
    IndexExpected();
    const int64_t count = slicing_.count();
    std::vector<Group*> matches(count);
    std::vector<int64_t> sources(count, -1);
    bool is_any_moved = false;
    for (int64_t i = 0; i < count; ++i) {
      matches[i] = Nearest(SignatureOf(sample_.actual(), i));
      if (matches[i] == nullptr) return std::nullopt;
      if (absl::c_binary_search(matches[i]->slices, i)) sources[i] = i;
      is_any_moved |= sources[i] != i;
    }
    if (!is_any_moved) return std::nullopt;
    // Equal slices of expected are handed out in turn, to make a permutation.
    bool has_copies = false;
    for (int64_t i = 0; i < count; ++i) {
      if (sources[i] == i) continue;
      Group& group = *matches[i];
      const auto is_in_place = [&](int64_t j) { return sources[j] == j; };
      while (group.taken < group.slices.size() &&
             is_in_place(group.slices[group.taken])) {
        ++group.taken;
      }
      const bool is_copy = group.taken == group.slices.size();
      // A slice of zeros is no copy of another that happens to hold zeros.
      if (is_copy && group.is_constant) return std::nullopt;
      has_copies |= is_copy;
      sources[i] = group.slices[is_copy ? 0 : group.taken++];
    }
    if (has_copies && !AreCopiesRegular(sources)) return std::nullopt;
    return Table(sample_, slicing_, std::move(sources), has_copies);
  }

 private:
  struct Signature {
    std::vector<double> values;
    double sum = 0;
  };

  // Slices of expected with one signature.
  struct Group {
    Signature signature;
    bool is_constant;
    std::vector<int64_t> slices;  // Rising.
    size_t taken = 0;
  };

  // Each source is in its own place too, or each is repeated equally often. A
  // shift that repeats its edge is neither.
  static bool AreCopiesRegular(const std::vector<int64_t>& sources) {
    const int64_t repeats = std::max<int64_t>(absl::c_count(sources, 0), 1);
    bool are_in_place = true;
    bool are_stretched = true;
    for (size_t i = 0; i < sources.size(); ++i) {
      are_in_place &= sources[sources[i]] == sources[i];
      are_stretched &= sources[i] == static_cast<int64_t>(i) / repeats;
    }
    return are_in_place || are_stretched;
  }

  Signature SignatureOf(const ArrayView& array, int64_t slice) const {
    // The values of a mask must not swallow the others in the sum.
    const double far = std::min(1e6 * sample_.floor().typical(), 1e300);
    Signature signature;
    signature.values.reserve(offsets_.size());
    for (const int64_t offset : offsets_) {
      const int64_t position = starts_[slice] + offset;
      const double key = SortKey(
          ValueOf(array.type, array.data + position * array.element_bytes));
      signature.sum +=
          signature.values.emplace_back(std::clamp(key, -far, far));
    }
    return signature;
  }

  void IndexExpected() {
    std::vector<Group> singles;
    for (int64_t i = 0; i < slicing_.count(); ++i) {
      Signature signature = SignatureOf(sample_.expected(), i);
      const auto [low, high] = absl::c_minmax_element(signature.values);
      const bool is_constant =
          sample_.IsClose((*high - *low) / kVariationFactor, *high);
      singles.push_back({std::move(signature), is_constant, {i}});
    }
    absl::c_stable_sort(singles, [](const Group& a, const Group& b) {
      return std::tie(a.signature.sum, a.signature.values) <
             std::tie(b.signature.sum, b.signature.values);
    });
    for (Group& single : singles) {
      if (!groups_.empty() &&
          groups_.back().signature.values == single.signature.values) {
        groups_.back().slices.push_back(single.slices[0]);
      } else {
        groups_.push_back(std::move(single));
      }
    }
  }

  // By the sum of the distances, which is at least the distance of the sums.
  // So the search goes outwards from the sum until no group can be nearer.
  Group* Nearest(const Signature& wanted) {
    double best = 0;
    for (const double value : wanted.values) {
      best += sample_.largest_remainder() * sample_.Size(value) +
              sample_.ToleranceAt(std::abs(value));
    }
    Group* nearest = nullptr;
    const int64_t size = groups_.size();
    int64_t above =
        absl::c_partition_point(groups_,
                                [&](const Group& group) {
                                  return group.signature.sum < wanted.sum;
                                }) -
        groups_.begin();
    const auto gap_to = [&](int64_t i) {
      return i < 0 || i == size
                 ? HUGE_VAL
                 : std::abs(groups_[i].signature.sum - wanted.sum);
    };
    for (int64_t below = above - 1; below >= 0 || above < size;) {
      const int64_t i = gap_to(below) < gap_to(above) ? below-- : above++;
      if (gap_to(i) > best) break;
      double distance = 0;
      for (size_t k = 0; k < offsets_.size() && distance <= best; ++k) {
        distance += std::abs(groups_[i].signature.values[k] - wanted.values[k]);
      }
      if (distance > best) continue;
      best = distance;
      nearest = &groups_[i];
      if (best == 0) break;
    }
    return nearest;
  }

  const Sample& sample_;
  const Slicing& slicing_;
  const std::vector<int64_t> starts_;
  std::vector<int64_t> offsets_;  // Of a signature's elements in their slice.
  std::vector<Group> groups_;     // By the sum of their signature.
};

bool OfferTable(MovementSearch& search, const Slicing& slicing) {
  const Sample& sample = search.sample();
  if (slicing.count() > kMostSlices ||
      slicing.count() * kSmallestSlice > sample.count()) {
    return false;
  }
  SliceMatcher matcher(sample, slicing);
  for (const Probe& probe :
       absl::MakeSpan(search.witnesses()).subspan(0, kWitnessesLookedUp)) {
    if (!matcher.HasMatchElsewhere(probe)) return false;
  }
  const std::optional<Table> table = matcher.MakeTable();
  if (table) search.Offer(*table);
  return table.has_value();
}

// Heads or gates that lie side by side along dimension `d`, or the same order
// within each of them. The fewest slices are tried first.
bool OfferTableOfParts(MovementSearch& search, int64_t d) {
  constexpr int64_t kMostParts = 512;
  const ArrayView& actual = search.sample().actual();
  const int64_t size = actual.extents[d];
  for (int64_t parts = 2; parts <= std::min(size / 2, kMostParts); ++parts) {
    if (size % parts != 0) continue;
    if (OfferTable(search, {absl::StrCat("the blocks of ", size / parts,
                                         " along dimension ", d),
                            parts, size / parts * actual.strides[d]}) ||
        OfferTable(search, {absl::StrCat("each block of ", parts,
                                         " along dimension ", d),
                            parts, actual.strides[d]})) {
      return true;
    }
  }
  return false;
}

}  // namespace

void OfferTables(MovementSearch& search) {
  constexpr size_t kAllPairsUpTo = 6;
  const ArrayView& actual = search.sample().actual();
  const DimensionVector places = LongDimensions(actual);
  bool is_found = false;
  for (const int64_t d : places) is_found |= OfferTable(search, {actual, {d}});
  for (size_t i = 0; i < places.size() && places.size() <= kAllPairsUpTo; ++i) {
    for (size_t j = i + 1; j < places.size() && !is_found; ++j) {
      is_found = OfferTable(search, {actual, {places[i], places[j]}});
    }
  }
  if (!is_found && places.size() > 3) {  // The rows, wherever they lie.
    is_found = OfferTable(search, {actual, {places.begin(), places.end() - 1}});
  }
  for (size_t i = 0; i < places.size() && !is_found; ++i) {
    is_found = OfferTableOfParts(search, places[i]);
  }
}

}  // namespace xla::internal::diffing
