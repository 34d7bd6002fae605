// The tolerance of literal_comparison::Near and LiteralTestUtil::Near:
//
//   ErrorSpec spec(/*aabs=*/1e-4, /*arel=*/1e-3);
//   spec.relaxed_nans = true;

#ifndef XLA_ERROR_SPEC_H_
#define XLA_ERROR_SPEC_H_

#include "xla/xla_data.pb.h"

namespace xla {

// How far an actual float may lie from the expected one. Meeting either bound
// is enough:
//
//   |actual - expected| <= abs   or   |actual - expected| <= rel * |expected|
//
// An infinity matches only itself, and a NaN only a NaN, unless a field below
// says otherwise.
struct ErrorSpec {
  explicit constexpr ErrorSpec(double aabs, double arel = 0,
                               bool relaxed_nans = false)
      : abs(aabs), rel(arel), relaxed_nans(relaxed_nans) {}

  double abs;
  double rel;

  // Where a NaN is expected, anything passes.
  bool relaxed_nans;

  // If false, two NaNs match only when sign and payload agree.
  bool all_nans_are_equivalent = true;

  // Against a finite expectation, an actual infinity stands for the largest
  // finite value of its sign.
  bool fewer_infs_ok = false;

  // Integers may differ by 1, as rounding in place of truncation makes them.
  bool allow_integer_rounding_difference = false;

  // A third way to pass, for results that went through a narrow float: rounded
  // to `type`, the two values are at most `within_n_values` steps apart. The
  // two zeros count as one value. Off by default.
  struct LowPrecisionFPErrorSpec {
    PrimitiveType type = PRIMITIVE_TYPE_INVALID;
    int within_n_values = -1;
  };
  LowPrecisionFPErrorSpec low_precision_fp_error_spec;
};

}  // namespace xla

#endif  // XLA_ERROR_SPEC_H_
