#include "xla/diff/internal/explain/remainder.h"

#include <algorithm>
#include <cfloat>
#include <cstring>
#include <utility>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/measure/norms.h"
#include "xla/diff/internal/wording.h"
#include "xla/kernels/bit_packing.h"
#include "xla/kernels/vectorized.h"

namespace xla::internal::diffing {
namespace {

// From here on, doubles skip integers.
constexpr double kLargestExactInteger = 0x1p53;

using Visit = absl::FunctionRef<void(const Batch&)>;

// Visits the elements in [begin, end) that have a source, with that in place of
// the expected value. Returns whether all have.
bool ForEachMovedBatch(const Sample& sample, const Movement* movement,
                       int64_t begin, int64_t end, Visit visit) {
  const ArrayView& actual = sample.actual();
  if (movement == nullptr || movement->view() != nullptr) {
    const ArrayPair arrays = {movement ? *movement->view() : sample.expected(),
                              actual};
    const int swapped = movement ? movement->swapped_width() : 0;
    return arrays.ForEachBatch(begin, end, [&](Batch batch) {
      char restored[kBatchSize * sizeof(complex128)];
      if (swapped != 0) {
        SwapBytes(swapped, batch.actual, restored,
                  batch.count * actual.element_bytes / swapped);
        batch.actual = restored;
      }
      visit(batch);
      return true;
    });
  }
  const int64_t width = sample.expected().element_bytes;
  char gathered[kBatchSize * sizeof(complex128)];
  int64_t held = 0;
  const auto flush = [&] {
    const int64_t first = begin - held;
    if (held == 0) return;
    visit({first, held, gathered, actual.data + first * actual.element_bytes});
    held = 0;
  };
  bool has_all = true;
  while (begin < end) {
    const Source source = movement->Locate(begin);
    if (source.position == Source::kNone) {
      flush();
      has_all = false;
      begin += source.length;
      continue;
    }
    const int64_t length =
        std::min({source.length, end - begin, kBatchSize - held});
    std::memcpy(gathered + held * width,
                sample.expected().data + source.position * width,
                length * width);
    begin += length;
    held += length;
    if (held == kBatchSize) flush();
  }
  flush();
  return has_all;
}

// ResidualsOf for a batch, field by field, as vector loops need them.
class BatchResiduals {
 public:
  BatchResiduals(const Sample& sample, const Hypothesis& hypothesis,
                 const Batch& batch)
      : count_(batch.count), is_complex_(HasComplex(sample.arrays())) {
    Widen(sample.expected().type, batch.expected, predicted);
    Widen(sample.actual().type, batch.actual, actual);
    if (hypothesis.movement) {
      std::fill_n(sizes, count_, sample.floor().typical());
    } else {
      sample.floor().Fill(batch.position, count_, sizes);
    }
    TakeMagnitudes();
    Vectorized([this, count = count_] {
      for (int64_t i = 0; i < count; ++i) sizes[i] += magnitudes[i];
    });
    if (hypothesis.map) {
      hypothesis.map->apply({batch.position, count_, predicted[0],
                             is_complex_ ? predicted[1] : nullptr, sizes,
                             actual[0]});
      TakeMagnitudes();
    }
    TakeDistances();
  }

  complex128 PredictedAt(int64_t i) const { return At(predicted, i); }
  complex128 ActualAt(int64_t i) const { return At(actual, i); }

  // The real and the imaginary parts.
  using Parts = double[2][kBatchSize];
  Parts predicted;
  Parts actual;
  double magnitudes[kBatchSize];  // Of the predictions; zero if not finite.
  double sizes[kBatchSize];
  // Zero for the pairs that `is_non_finite` marks.
  double distances[kBatchSize];
  double shares[kBatchSize];
  uint8_t is_non_finite[kBatchSize] = {};
  int64_t non_finite = 0;

 private:
  complex128 At(const Parts& parts, int64_t i) const {
    return {parts[0][i], is_complex_ ? parts[1][i] : 0};
  }

  void Widen(PrimitiveType type, const char* run, Parts& parts) const {
    if (!is_complex_) return ConvertElements(type, F64, run, parts[0], count_);
    for (int64_t i = 0; i < count_; ++i) {
      const complex128 value =
          ValueOf(type, run + i * ElementTypeOf(type).bytes);
      parts[0][i] = value.real();
      parts[1][i] = value.imag();
    }
  }

  void TakeMagnitudes() {
    for (int64_t i = 0; is_complex_ && i < count_; ++i) {
      const double modulus = Modulus(PredictedAt(i));
      magnitudes[i] = modulus <= DBL_MAX ? modulus : 0;
    }
    if (is_complex_) return;
    Vectorized([this, count = count_] {
      for (int64_t i = 0; i < count; ++i) {
        const double magnitude = std::abs(predicted[0][i]);
        magnitudes[i] = magnitude <= DBL_MAX ? magnitude : 0;
      }
    });
  }

  void TakeDistances() {
    const int64_t finite = Vectorized([this, count = count_] {
      int64_t found = 0;
      for (int64_t i = 0; i < count; ++i) {
        distances[i] = std::abs(predicted[0][i] - actual[0][i]);
        shares[i] = distances[i] / sizes[i];
        found += shares[i] <= DBL_MAX;
      }
      return found;
    });
    if (finite == count_ && !is_complex_) return;
    for (int64_t i = 0; i < count_; ++i) {
      if (!is_complex_ && IsFinite(shares[i])) continue;
      const double distance = Distance(PredictedAt(i), ActualAt(i));
      is_non_finite[i] = std::isinf(distance);
      non_finite += is_non_finite[i];
      distances[i] = is_non_finite[i] ? 0 : distance;
      shares[i] = std::min(
          distances[i] / std::clamp(sizes[i], DBL_MIN, DBL_MAX), DBL_MAX);
    }
  }

  const int64_t count_;
  const bool is_complex_;
};

void CountNonFinite(complex128 predicted, complex128 actual,
                    RemainderTotals& totals) {
  const auto add = [](double value, NonFiniteCount& count) {
    count.nans += std::isnan(value);
    count.infinities += std::isinf(value);
  };
  for (const auto& [left, right] : {std::pair(predicted.real(), actual.real()),
                                    {predicted.imag(), actual.imag()}}) {
    if (IsSame(left, right)) continue;
    add(left, totals.in_expected);
    add(right, totals.in_actual);
    if (IsFinite(right) || !IsFinite(left)) continue;
    totals.least_lost = std::min(totals.least_lost, std::abs(left));
    totals.greatest_lost = std::max(totals.greatest_lost, std::abs(left));
  }
}

// Adds the finite pairs to `totals`, and returns whether some are outliers.
bool AddFinite(BatchResiduals& batch, int64_t count, double threshold,
               double absolute, double relative, uint8_t* is_outlier,
               RemainderTotals& totals) {
  RemainderTotals part = {Greatest(batch.shares, count)};
  part.largest = Greatest(batch.distances, count);
  part.counted = Vectorized([&batch, count] {
    int64_t counted = 0;
    for (int64_t i = 0; i < count; ++i) {
      counted += batch.magnitudes[i] + batch.distances[i] > 0;
    }
    return counted;
  });
  part.sum_of_squares = Dot(batch.shares, batch.shares, count);
  part.peak_of_inliers = part.peak;
  part.largest_inlier = part.largest;
  if (part.peak > threshold) {
    part.outliers = Vectorized([=, &batch] {
      int64_t flags[kBatchSize];  // A loop of one width vectorises better.
      int64_t outliers = 0;
      for (int64_t i = 0; i < count; ++i) {
        const double share = batch.shares[i];
        const double distance = batch.distances[i];
        const double tolerated = absolute + relative * batch.magnitudes[i];
        const bool is_out = (share > threshold ? distance : 0) > tolerated;
        batch.sizes[i] = is_out ? share : 0;
        batch.shares[i] = is_out ? 0 : share;
        batch.distances[i] = is_out ? 0 : distance;
        flags[i] = is_out;
        outliers += is_out;
      }
      std::copy_n(flags, count, is_outlier);
      return outliers;
    });
    part.peak_of_outliers = Greatest(batch.sizes, count);
    part.peak_of_inliers = Greatest(batch.shares, count);
    part.largest_inlier = Greatest(batch.distances, count);
  }
  totals.Merge(part);
  return part.outliers > 0;
}

// Keeps the positions of the largest shares and, among equals, the earliest.
struct Ranking {
  static constexpr size_t kKept = 128;

  void Trim() {
    if (entries.size() <= kKept) return;
    absl::c_nth_element(entries, entries.begin() + kKept - 1);
    entries.resize(kKept);
    bar = -entries.back().first;
  }

  void Add(double share, int64_t position) {
    if (share <= bar) return;
    entries.emplace_back(-share, position);
    if (entries.size() >= 2 * kKept) Trim();
  }

  void Merge(const Ranking& other) {
    entries.insert(entries.end(), other.entries.begin(), other.entries.end());
    Trim();
    for (const int64_t position : other.non_finite) AddNonFinite(position);
  }

  void AddNonFinite(int64_t position) {
    if (non_finite.size() < kKept / 4) non_finite.push_back(position);
  }

  std::vector<std::pair<double, int64_t>> entries;  // With negated shares.
  std::vector<int64_t> non_finite;
  double bar = 0;
};

}  // namespace

void RemainderTotals::Merge(const RemainderTotals& other) {
  using Totals = RemainderTotals;
  for (const auto field : {&Totals::peak, &Totals::largest,
                           &Totals::peak_of_outliers, &Totals::peak_of_inliers,
                           &Totals::largest_inlier, &Totals::greatest_lost}) {
    this->*field = std::max(this->*field, other.*field);
  }
  for (const auto field :
       {&Totals::counted, &Totals::outliers, &Totals::non_finite}) {
    this->*field += other.*field;
  }
  for (const auto side : {&Totals::in_expected, &Totals::in_actual}) {
    (this->*side).nans += (other.*side).nans;
    (this->*side).infinities += (other.*side).infinities;
  }
  sum_of_squares += other.sum_of_squares;
  least_lost = std::min(least_lost, other.least_lost);
  has_gaps |= other.has_gaps;
  is_inexact |= other.is_inexact;
}

Remainder MeasureRemainder(const Sample& sample, const Hypothesis& hypothesis,
                           double threshold) {
  Marks outliers(sample.count());
  Marks non_finite(sample.count());
  const double absolute = std::max(
      sample.ToleranceAt(0),
      RoundingAllowance(sample, hypothesis.map ? &*hypothesis.map : nullptr));
  const double relative = sample.ToleranceAt(1) - sample.ToleranceAt(0);
  const bool has_long_integer = sample.rule().has_long_integer();
  const bool are_bytes_enough = has_long_integer && !hypothesis.map &&
                                sample.expected().type == sample.actual().type;
  const auto add = [&](const Batch& batch, RemainderTotals& totals) {
    const int64_t count = batch.count;
    if (are_bytes_enough && std::memcmp(batch.expected, batch.actual,
                                        count * sizeof(int64_t)) == 0) {
      return;
    }
    BatchResiduals residuals(sample, hypothesis, batch);
    totals.is_inexact |=
        has_long_integer &&
        Greatest(residuals.magnitudes, count) >= kLargestExactInteger;
    if (residuals.non_finite > 0) {
      totals.non_finite += residuals.non_finite;
      non_finite.Set(batch.position, residuals.is_non_finite, count);
      for (int64_t i = 0; i < count; ++i) {
        if (!residuals.is_non_finite[i]) continue;
        CountNonFinite(residuals.PredictedAt(i), residuals.ActualAt(i), totals);
      }
    }
    uint8_t flags[kBatchSize];
    if (AddFinite(residuals, count, threshold, absolute, relative, flags,
                  totals)) {
      outliers.Set(batch.position, flags, count);
    }
  };
  const auto totals = Reduce<RemainderTotals>(
      sample.count(), [&](int64_t begin, int64_t end, RemainderTotals& part) {
        const bool has_all =
            ForEachMovedBatch(sample, hypothesis.movement.get(), begin, end,
                              [&](const Batch& batch) { add(batch, part); });
        part.has_gaps = !has_all;
      });
  return {totals, std::move(outliers), std::move(non_finite)};
}

std::vector<int64_t> FindLargestShares(const Sample& sample) {
  const Hypothesis identity;
  const bool same_type = sample.expected().type == sample.actual().type;
  const auto rank = [&](const Batch& batch, Ranking& ranking) {
    if (same_type &&
        std::memcmp(batch.expected, batch.actual,
                    batch.count * sample.actual().element_bytes) == 0) {
      return;
    }
    const BatchResiduals residuals(sample, identity, batch);
    if (residuals.non_finite == 0 &&
        Greatest(residuals.shares, batch.count) <= ranking.bar) {
      return;
    }
    for (int64_t i = 0; i < batch.count; ++i) {
      ranking.Add(residuals.shares[i], batch.position + i);
      if (residuals.is_non_finite[i]) ranking.AddNonFinite(batch.position + i);
    }
  };
  Ranking total = Reduce<Ranking>(
      sample.count(), [&](int64_t begin, int64_t end, Ranking& part) {
        ForEachMovedBatch(sample, nullptr, begin, end,
                          [&](const Batch& batch) { rank(batch, part); });
      });
  std::vector<int64_t> positions = std::move(total.non_finite);
  for (const auto& entry : total.entries) positions.push_back(entry.second);
  return positions;
}

std::string RemainderText(double largest) {
  return largest == 0 ? "" : ", up to differences of " + NumberText(largest, 2);
}

}  // namespace xla::internal::diffing
