// How far an actual value may lie from the expected one:
//
//   diff::Tolerance exact;
//   diff::Tolerance like_xla = diff::Tolerance().Abs(1e-6).Rel(1e-3);
//   diff::Tolerance like_numpy = diff::Tolerance().Atol(1e-8).Rtol(1e-5);
//   diff::Tolerance of_a_port = diff::Tolerance().AllowNoise();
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
#include "xla/xla_data.pb.h"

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

  // Takes `atol` and `rtol` from the coarser of the two element types. They are
  // those of PyTorch's assert_close, and one ULP for floats of 8 bits or fewer.
  bool by_type = false;

  // An array also passes if its difference is rounding noise: small for the
  // coarser type, with no outlier, no NaN and no cause. docs/diff.md has the
  // limits.
  bool allow_noise = false;

  // The float type that the work was done in, if the arrays are stored in a
  // finer one. It decides what counts as noise.
  PrimitiveType computed_in = PRIMITIVE_TYPE_INVALID;

  // Each returns a copy with one field changed.
  Tolerance Abs(double bound) const;
  Tolerance Rel(double bound) const;
  Tolerance Atol(double bound) const;
  Tolerance Rtol(double bound) const;
  Tolerance Ulps(int64_t count) const;
  Tolerance Outliers(double share) const;
  Tolerance Bitwise() const;
  Tolerance ByType() const;
  Tolerance AllowNoise() const;
  Tolerance ComputedIn(PrimitiveType type) const;

  // With `by_type` turned into numbers for these types.
  Tolerance For(PrimitiveType expected, PrimitiveType actual) const;

  // Whether no two different numbers pass.
  bool is_exact() const {
    return abs == 0 && rel == 0 && atol == 0 && rtol == 0 && !ulps &&
           !by_type && !allow_noise;
  }

  // An error if a field is negative, NaN or at odds with another.
  absl::Status Validate() const;

  // "exact", "bitwise", "abs 1e-06 or rel 0.001".
  std::string ToString() const;
};

}  // namespace xla::diff

#endif  // XLA_DIFF_TOLERANCE_H_
