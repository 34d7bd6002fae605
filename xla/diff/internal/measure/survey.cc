#include "xla/diff/internal/measure/survey.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <mutex>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/kernels/vectorized.h"

namespace xla::internal::diffing {
namespace {

constexpr size_t kWorstListed = 5;
constexpr size_t kNonFiniteListed = 2;  // If there are finite ones to list too.
constexpr int kHistogramRows = 6;

// Sorts errors by their power of ten. The first decade starts at zero, and the
// last has no end.
class Decades {
 public:
  static constexpr int kCount = 602;

  static const Decades& Get() {
    static const Decades decades;
    return decades;
  }

  double Start(int decade) const {
    return decade == kCount ? HUGE_VAL : starts_[decade];
  }

  int Of(double error) const {
    // A binade reaches into two decades at most.
    const int lower = of_binade_[absl::bit_cast<uint64_t>(error) >> 52];
    return lower + (error >= starts_[lower + 1]);
  }

 private:
  Decades() {
    for (int i = 1; i < kCount; ++i) {
      CHECK(absl::SimpleAtod(absl::StrCat("1e", i - kCount / 2), &starts_[i]));
    }
    starts_[kCount] =
        std::numeric_limits<double>::quiet_NaN();  // No error reaches it.
    for (uint64_t binade = 0; binade < of_binade_.size(); ++binade) {
      const double start = absl::bit_cast<double>(binade << 52);
      of_binade_[binade] =
          std::upper_bound(starts_.begin(), starts_.end() - 1, start) -
          starts_.begin() - 1;
    }
  }

  std::array<double, kCount + 1> starts_ = {};
  std::array<int16_t, 2048> of_binade_ = {};
};

struct Finding {
  int64_t position;
  Verdict verdict;
};

// Keeps the largest errors and, among equals, the earliest.
void KeepWorst(const Finding& finding, std::vector<Finding>& worst) {
  const auto is_worse = [](const Finding& a, const Finding& b) {
    return std::tie(b.verdict.abs, a.position) <
           std::tie(a.verdict.abs, b.position);
  };
  worst.insert(absl::c_upper_bound(worst, finding, is_worse), finding);
  if (worst.size() > kWorstListed) worst.pop_back();
}

void Raise(diff::Errors& largest, const diff::Errors& errors) {
  largest.abs = std::max(largest.abs, errors.abs);
  largest.rel = std::max(largest.rel, errors.rel);
  largest.ulps = std::max(largest.ulps, errors.ulps);
}

struct Tally {
  diff::Errors largest;
  double largest_share = 0;  // As LargestShare gives it.
  int64_t non_finite = 0;
  // Neighbours count in different places, so that neither waits for the other.
  std::array<std::array<int64_t, 4>, Decades::kCount> by_decade = {};
  std::vector<Finding> worst_finite;
  std::vector<Finding> first_non_finite;

  // Batches must come in rising order.
  void Add(const Batch& batch, const Verdicts& verdicts) {
    const int64_t count = batch.count;
    const diff::Errors errors = {Greatest(verdicts.abs, count),
                                 Greatest(verdicts.rel, count),
                                 Greatest(verdicts.ulps, count)};
    Raise(largest, errors);
    if (std::memchr(verdicts.matches, 0, count) == nullptr) return;
    const Decades& decades = Decades::Get();
    for (int64_t i = 0; i < count; ++i) {
      by_decade[decades.Of(verdicts.abs[i])][i & 3] +=
          verdicts.is_finite[i] & ~verdicts.matches[i];
    }
    if (errors.abs > Bar() ||
        std::memchr(verdicts.is_finite, 0, count) != nullptr) {
      AddFindings(batch, verdicts);
    }
  }

  void AddFindings(const Batch& batch, const Verdicts& verdicts) {
    for (int64_t i = 0; i < batch.count; ++i) {
      if (verdicts.is_finite[i] && verdicts.abs[i] <= Bar()) continue;
      if (verdicts.matches[i]) continue;
      if (verdicts.is_finite[i]) {
        KeepWorst({batch.position + i, verdicts[i]}, worst_finite);
      } else if (non_finite++ < int64_t{kWorstListed}) {
        first_non_finite.push_back({batch.position + i, verdicts[i]});
      }
    }
  }

  void Merge(const Tally& other) {
    Raise(largest, other.largest);
    largest_share = std::max(largest_share, other.largest_share);
    non_finite += other.non_finite;
    for (int i = 0; i < Decades::kCount; ++i) {
      by_decade[i][0] += other.InDecade(i);
    }
    for (const Finding& finding : other.worst_finite) {
      KeepWorst(finding, worst_finite);
    }
    for (const Finding& finding : other.first_non_finite) {
      KeepWorst(finding, first_non_finite);
    }
  }

  int64_t InDecade(int decade) const {
    return absl::c_accumulate(by_decade[decade], int64_t{0});
  }

  // The error that a mismatch must exceed to be listed.
  double Bar() const {
    return worst_finite.size() < kWorstListed ? -1
                                              : worst_finite.back().verdict.abs;
  }
};

// A row for each of the highest decades; the first also takes all below it.
std::vector<diff::HistogramBin> Histogram(const Tally& tally) {
  const Decades& decades = Decades::Get();
  std::vector<diff::HistogramBin> bins;
  for (int i = Decades::kCount - 1; i >= 0; --i) {
    const int64_t count = tally.InDecade(i);
    if (count == 0) continue;
    if (bins.size() < kHistogramRows) {
      bins.push_back({0, decades.Start(i + 1), 0});
    }
    bins.back().from = decades.Start(i);
    bins.back().count += count;
  }
  absl::c_reverse(bins);
  return bins;
}

std::vector<diff::Mismatch> Worst(const Tally& tally, const ArrayPair& arrays,
                                  const Rule& rule) {
  std::vector<Finding> findings = tally.first_non_finite;
  findings.resize(std::min(
      findings.size(),
      std::max(kNonFiniteListed, kWorstListed - tally.worst_finite.size())));
  findings.insert(findings.end(), tally.worst_finite.begin(),
                  tally.worst_finite.end());
  findings.resize(std::min(findings.size(), kWorstListed));
  std::vector<diff::Mismatch> worst;
  for (const Finding& finding : findings) {
    const DimensionVector index = arrays.actual.IndexAt(finding.position);
    diff::Mismatch& mismatch = worst.emplace_back();
    mismatch.index.assign(index.begin(), index.end());
    std::tie(mismatch.expected, mismatch.actual) = rule.Format(
        arrays.expected.At(arrays.expected.IndexAt(finding.position)),
        arrays.actual.At(index));
    const Verdict& verdict = finding.verdict;
    if (verdict.is_finite) {
      mismatch.errors = {verdict.abs, verdict.rel, verdict.ulps};
    }
  }
  return worst;
}

// The largest |actual - expected| / (|expected| + typical).
double LargestShare(const Verdicts& verdicts, int64_t count, double typical) {
  double shares[kBatchSize];
  Vectorized([&verdicts, count, typical, out = shares] {
    for (int64_t i = 0; i < count; ++i) {
      const double error = verdicts.abs[i];
      out[i] = error > 0 ? error / (verdicts.magnitude[i] + typical) : 0;
    }
  });
  return Greatest(shares, count);
}

// The least number of two digits above `value`.
double RoundUp(double value) {
  constexpr double kMargin = 1 + 1e-9;
  if (value == 0 || std::isinf(value)) return value;
  const int exponent = static_cast<int>(std::floor(std::log10(value))) - 1;
  const double digits = std::ceil(value * kMargin / std::pow(10.0, exponent));
  double rounded = HUGE_VAL;
  return absl::SimpleAtod(absl::StrCat(digits, "e", exponent), &rounded)
             ? rounded
             : HUGE_VAL;
}

// atol and rtol that weigh the same at a typical value.
std::optional<diff::Tolerance> PassingTolerance(const Tally& tally,
                                                double typical) {
  if (tally.non_finite > 0 || tally.largest.abs == 0) return std::nullopt;
  diff::Tolerance passing;
  if (typical > 0) passing.rtol = RoundUp(tally.largest_share);
  passing.atol =
      RoundUp(typical > 0 ? tally.largest_share * typical : tally.largest.abs);
  if (!passing.Validate().ok() || passing.atol == 0) return std::nullopt;
  return passing;
}

}  // namespace

Norms Survey(const ArrayPair& arrays, const Rule& rule, Marks* marks,
             diff::EntryReport& entry) {
  const double typical = TypicalMagnitude(arrays.expected);
  const bool same_type = arrays.expected.type == arrays.actual.type;
  const bool has_long_integer = !HasComplex(arrays) && rule.has_long_integer();
  const auto add = [&](const Batch& batch, Tally& tally, Norms& norms) {
    const int64_t count = batch.count;
    if (same_type && std::memcmp(batch.expected, batch.actual,
                                 count * arrays.actual.element_bytes) == 0) {
      return norms.Merge(Norms::Of(arrays, batch));
    }
    Verdicts verdicts;
    rule.Judge(batch, verdicts);
    norms.Merge(
        Norms::Of(arrays, batch, has_long_integer ? verdicts.abs : nullptr));
    tally.Add(batch, verdicts);
    tally.largest_share =
        std::max(tally.largest_share, LargestShare(verdicts, count, typical));
    if (marks == nullptr) return;
    for (int64_t i = 0; i < count; ++i) verdicts.matches[i] ^= 1;
    marks->Set(batch.position, verdicts.matches, count);
  };
  Tally total;
  std::mutex mutex;
  const Norms norms = Reduce<Norms>(
      arrays.count(), [&](int64_t begin, int64_t end, Norms& part) {
        Tally tally;
        arrays.ForEachBatch(begin, end, [&](const Batch& batch) {
          add(batch, tally, part);
          return true;
        });
        const std::lock_guard<std::mutex> lock(mutex);
        total.Merge(tally);
      });
  entry.similarity = norms.ToSimilarity();
  entry.passing_tolerance = PassingTolerance(total, typical);
  entry.non_finite_mismatches = total.non_finite;
  entry.mismatches = total.non_finite;
  for (int i = 0; i < Decades::kCount; ++i) {
    entry.mismatches += total.InDecade(i);
  }
  entry.max_errors = total.largest;
  entry.worst = Worst(total, arrays, rule);
  entry.histogram = Histogram(total);
  return norms;
}

}  // namespace xla::internal::diffing
