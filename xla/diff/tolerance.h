// How far an actual value may lie from the expected one:
//
//   diff::Tolerance exact;
//   diff::Tolerance like_xla = diff::Tolerance().Abs(1e-6).Rel(1e-3);
//   diff::Tolerance like_numpy = diff::Tolerance().Atol(1e-8).Rtol(1e-5);
//
// With d = |actual - expected|, an element passes if the two values are equal,
// both are NaN, or any one of these holds:
//
//   d <= abs
//   d <= rel * |expected|
//   d <= atol + rtol * |expected|
//   the two are at most `ulps` units in the last place (ULPs) apart
//
// An infinity matches only itself. Of complex numbers, `abs`, `rel` and `ulps`
// judge each part, as XLA does, and `atol` and `rtol` the modulus, as NumPy
// does.

#ifndef XLA_DIFF_TOLERANCE_H_
#define XLA_DIFF_TOLERANCE_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"

namespace xla::diff {

struct Tolerance {
  double abs = 0;
  double rel = 0;
  double atol = 0;
  double rtol = 0;

  // ULPs count in the coarser of the two types, after rounding to it, so zero
  // accepts a correctly rounded result. An integer's ULP is 1.
  std::optional<int64_t> ulps;

  // The share of elements, from 0 to 1, that may mismatch. They are still
  // reported. A mismatch with a NaN or an infinity is never forgiven.
  double outliers = 0;

  // Requires the same type and the same bits: -0 differs from 0, and one NaN
  // from another. It excludes all of the above but `outliers`.
  bool bitwise = false;

  // Each returns a copy with one field changed.
  Tolerance Abs(double bound) const;
  Tolerance Rel(double bound) const;
  Tolerance Atol(double bound) const;
  Tolerance Rtol(double bound) const;
  Tolerance Ulps(int64_t count) const;
  Tolerance Outliers(double share) const;
  Tolerance Bitwise() const;

  // Whether no two different numbers pass.
  bool is_exact() const {
    return abs == 0 && rel == 0 && atol == 0 && rtol == 0 && !ulps;
  }

  // An error if a field is negative, NaN or at odds with another.
  absl::Status Validate() const;

  // "exact", "bitwise", "abs 1e-06 or rel 0.001".
  std::string ToString() const;
};

}  // namespace xla::diff

#endif  // XLA_DIFF_TOLERANCE_H_
