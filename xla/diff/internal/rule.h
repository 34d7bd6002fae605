// A Tolerance, applied to a pair of element types.

#ifndef XLA_DIFF_INTERNAL_RULE_H_
#define XLA_DIFF_INTERNAL_RULE_H_

#include <cmath>
#include <cstdint>
#include <string>
#include <utility>

#include "xla/diff/internal/batches.h"
#include "xla/diff/internal/grid.h"
#include "xla/diff/report.h"
#include "xla/diff/tolerance.h"
#include "xla/kernels/compare.h"
#include "xla/numeric/element_type.h"
#include "xla/types.h"

namespace xla::internal::diffing {

// How one pair fared. Has no initialisers, so that an array of them is free.
struct Verdict {
  // Zero unless `is_finite`.
  double abs;
  double rel;
  uint64_t ulps;
  bool is_finite;  // Both values are.
  bool matches;

  diff::Errors errors() const { return {abs, rel, ulps}; }
};

// std::abs, without its cost where the squares neither overflow nor vanish.
inline double Modulus(double value) { return std::abs(value); }
inline double Modulus(complex128 value) {
  const double square =
      value.real() * value.real() + value.imag() * value.imag();
  return square > 1e-290 && square < 1e290 ? std::sqrt(square)
                                           : std::abs(value);
}

inline bool IsWhole(const ElementType& type) {
  return type.is_integer() || type.is_pred();
}

// Of two types, the float with the fewer mantissa bits; f64 if neither is one.
const ElementType& CoarserFloat(PrimitiveType a, PrimitiveType b);

class Rule {
 public:
  // A bitwise tolerance needs equal types.
  Rule(PrimitiveType expected, PrimitiveType actual,
       const diff::Tolerance& tolerance);

  const diff::Tolerance& tolerance() const { return tolerance_; }

  // Gives a verdict on each of at most kBatchSize pairs.
  void Judge(const Batch& batch, Verdict* verdicts) const;

  // Whether Judge would find no mismatch. It is asked only about the pairs that
  // the compare kernel is in doubt of.
  bool AllMatch(const ArrayPair& arrays) const;

  // Two elements as text, which differs if their values do.
  std::pair<std::string, std::string> Format(const char* expected,
                                             const char* actual) const;

 private:
  void JudgeReals(const Batch& batch, Verdict* verdicts) const;
  void JudgeComplex(const Batch& batch, Verdict* verdicts) const;
  Verdict JudgeReal(double expected, double actual) const;
  Verdict JudgeExactly(const Batch& batch, int64_t i) const;
  Verdict JudgeParts(const Verdict& real, const Verdict& imaginary,
                     complex128 expected, complex128 actual) const;
  bool MeetsOwnBound(const Verdict& verdict) const;
  bool MeetsSummedBound(double distance, double magnitude) const;

  NearBounds KernelBounds() const;
  int64_t FindFirstInDoubt(const char* expected, const char* actual,
                           int64_t count) const;
  bool RunMatches(const Batch& run) const;

  const ElementType& expected_;
  const ElementType& actual_;
  const diff::Tolerance tolerance_;
  const bool has_integer_;
  const bool has_long_integer_;  // One that a double may not hold.
  // Holds all values of both types, or is invalid if no type does.
  const PrimitiveType common_;
  const Grid grid_;
  const NearBounds bounds_;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_RULE_H_
