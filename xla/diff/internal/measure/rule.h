// A Tolerance, applied to a pair of element types.

#ifndef XLA_DIFF_INTERNAL_MEASURE_RULE_H_
#define XLA_DIFF_INTERNAL_MEASURE_RULE_H_

#include <cmath>
#include <cstdint>
#include <string>
#include <utility>

#include "xla/diff/internal/measure/batches.h"
#include "xla/diff/internal/measure/grid.h"
#include "xla/diff/internal/measure/values.h"
#include "xla/diff/tolerance.h"
#include "xla/kernels/compare.h"
#include "xla/numeric/element_type.h"
#include "xla/types.h"

namespace xla::internal::diffing {

// How one pair fared.
struct Verdict {
  // Zero unless `is_finite`.
  double abs = 0;
  double rel = 0;
  uint64_t ulps = 0;
  bool is_finite = true;  // Both values are.
  bool matches = false;
};

// Those of a batch, field by field, as vector loops need them.
struct Verdicts {
  double abs[kBatchSize];
  double rel[kBatchSize];
  uint64_t ulps[kBatchSize];
  uint8_t is_finite[kBatchSize];
  uint8_t matches[kBatchSize];
  double magnitude[kBatchSize];  // Of the expected value.

  Verdict operator[](int64_t i) const {
    return {abs[i], rel[i], ulps[i], is_finite[i] != 0, matches[i] != 0};
  }

  void Set(int64_t i, const Verdict& verdict) {
    abs[i] = verdict.abs;
    rel[i] = verdict.rel;
    ulps[i] = verdict.ulps;
    is_finite[i] = verdict.is_finite;
    matches[i] = verdict.matches;
  }
};

inline bool IsWhole(const ElementType& type) {
  return type.is_integer() || type.is_pred();
}

// Of two types, the float with the fewer mantissa bits; f64 if neither is one.
const ElementType& CoarserFloat(PrimitiveType a, PrimitiveType b);

class Rule {
 public:
  // A bitwise tolerance needs equal types. One by type must be turned into
  // numbers first.
  Rule(PrimitiveType expected, PrimitiveType actual,
       const diff::Tolerance& tolerance);

  const diff::Tolerance& tolerance() const { return tolerance_; }

  bool has_long_integer() const { return has_long_integer_; }

  // Gives a verdict on each of at most kBatchSize pairs.
  void Judge(const Batch& batch, Verdicts& verdicts) const;

  // Whether Judge would find no mismatch. It is asked only about the pairs that
  // the compare kernel is in doubt of.
  bool AllMatch(const ArrayPair& arrays) const;

  // Two elements as text, which differs if their values do.
  std::pair<std::string, std::string> Format(const char* expected,
                                             const char* actual) const;

 private:
  void JudgeReals(const Batch& batch, Verdicts& verdicts) const;
  void JudgeComplex(const Batch& batch, Verdicts& verdicts) const;
  Verdict JudgeReal(double expected, double actual) const;
  Verdict MeasureReal(double expected, double actual) const;
  Verdict JudgeExactly(const Batch& batch, int64_t i) const;
  Verdict JudgeParts(const Verdict& real, const Verdict& imaginary,
                     complex128 expected, complex128 actual) const;
  bool MeetsAnyBound(const Verdict& verdict, double magnitude) const;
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
  // Exclusive and inclusive; nothing meets them if the tolerance has none.
  const uint64_t ulps_limit_;
  const double rel_limit_;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_MEASURE_RULE_H_
