// The rule by which literal_comparison::Near judges elements.

#ifndef XLA_LITERAL_LITERAL_NEAR_H_
#define XLA_LITERAL_LITERAL_NEAR_H_

#include <cstdint>

#include "xla/error_spec.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {

// How one pair of elements fared. The errors of a complex pair are those of its
// worse part; against a NaN or an infinity that does not match, both are
// infinite.
struct Verdict {
  bool is_near = true;
  bool is_nan_mismatch = false;
  double abs_error = 0;
  double rel_error = 0;
  double actual_magnitude = 0;
};

// An ErrorSpec, applied to one float or complex type.
class NearRule {
 public:
  static constexpr int64_t kBatch = 256;

  NearRule(PrimitiveType type, const ErrorSpec& spec);

  // Judges `count` pairs, at most kBatch.
  void Judge(const char* expected, const char* actual, int64_t count,
             Verdict* verdicts) const;

  // The position of the first pair that is not near, or `count`. It calls Judge
  // only where the compare kernel is in doubt.
  int64_t FindFirstFar(const char* expected, const char* actual,
                       int64_t count) const;

 private:
  Verdict JudgePart(double expected, double actual) const;
  Verdict JudgeFinite(double expected, double actual) const;
  double RoundToType(double value) const;
  bool WithinLowPrecision(double expected, double actual) const;

  const ElementType& type_;
  const ElementType& part_;
  const ErrorSpec spec_;
  const double largest_;  // The largest finite value of a part.
};

// The position of the first pair of integers that differ by more than 1, or
// `count`.
int64_t FindFirstBeyondOne(PrimitiveType type, const char* expected,
                           const char* actual, int64_t count);

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_NEAR_H_
