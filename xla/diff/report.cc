#include "xla/diff/report.h"

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/explain/noise.h"

namespace xla::diff {
namespace {

// An entry diverges if its relative error is this many times the largest before
// it, or if its largest error is that many times theirs.
constexpr double kJumpOfRelativeError = 3;
constexpr double kJumpOfLargestError = 8;

// Whether the causes show a fault, however small. Noise from earlier layers can
// be alike along a row, so a scale or an offset must exceed `noise`.
bool HasFault(const EntryReport& entry, double noise) {
  const bool is_faint =
      entry.similarity && entry.similarity->relative_l2 <= noise;
  return entry.non_finite_mismatches > 0 ||
         (entry.outcome == Outcome::kShapesDiffer && entry.elements == 0) ||
         absl::c_any_of(entry.causes, [&](const Cause& cause) {
           const CauseKind kind = cause.kind;
           const bool is_affine = kind == CauseKind::kScaled ||
                                  kind == CauseKind::kOffset ||
                                  kind == CauseKind::kPerChannel;
           return kind != CauseKind::kNoise && kind != CauseKind::kRounded &&
                  !(is_affine && is_faint);
         });
}

}  // namespace

absl::string_view CauseKindName(CauseKind kind) {
  constexpr const char* kNames[] = {
      "transposed",  "reversed", "shifted",      "scaled",     "offset",
      "rounded",     "region",   "byte_swapped", "non_finite", "noise",
      "per_channel", "permuted", "repeated",     "pitch",      "clamped",
      "wrapped",     "flushed",  "unrelated"};
  return kNames[static_cast<size_t>(kind)];
}

double Similarity::snr_db() const {
  return -20 * std::log10(relative_l2) + 0.0;
}

const EntryReport* Report::FirstDifference() const {
  const auto first = absl::c_find_if_not(
      entries, [](const EntryReport& entry) { return entry.equal(); });
  return first == entries.end() ? nullptr : &*first;
}

const EntryReport* Report::FirstDivergence() const {
  double relative_before = 0;
  double largest_before = 0;
  for (const EntryReport& entry : entries) {
    if (!entry.equal() && HasFault(entry, relative_before)) return &entry;
    if (!entry.similarity) continue;
    const double relative = entry.similarity->relative_l2;
    // As a share of the value plus a typical one.
    const double largest =
        entry.passing_tolerance ? entry.passing_tolerance->rtol : 0;
    if (!entry.equal() && !entry.is_noise()) {
      // Errors that start at zero must leave room for some rounding.
      const internal::diffing::NoiseLimits limits(entry.noise_type);
      const double least = std::max(limits.epsilon / 2, limits.rms / 6);
      if (relative > kJumpOfRelativeError * std::max(relative_before, least) ||
          largest > kJumpOfLargestError * std::max(largest_before, 2 * least)) {
        return &entry;
      }
    }
    // Against zeros, any error is infinite, and says nothing of the noise.
    if (std::isinf(relative)) continue;
    relative_before = std::max(relative_before, relative);
    largest_before = std::max(largest_before, largest);
  }
  return nullptr;
}

}  // namespace xla::diff
