// The Euclidean lengths of two arrays and of their difference.

#ifndef XLA_DIFF_INTERNAL_MEASURE_NORMS_H_
#define XLA_DIFF_INTERNAL_MEASURE_NORMS_H_

#include "xla/diff/internal/measure/batches.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

// The same on every machine.
double Dot(const double* a, const double* b, int64_t count);

// Over the pairs that are finite.
struct Norms {
  double expected = 0;
  double actual = 0;
  double difference = 0;
  double cosine = 0;  // Zero if either array is.

  // `distances` are those of the pairs, if they are known more exactly than
  // doubles give them, as for long integers.
  static Norms Of(const ArrayPair& arrays, const Batch& batch,
                  const double* distances = nullptr);
  static Norms Of(const ArrayPair& arrays);

  void Merge(const Norms& other);

  diff::Similarity ToSimilarity() const;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_MEASURE_NORMS_H_
