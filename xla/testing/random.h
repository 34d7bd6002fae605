// Random literals that have the same bits on every machine, with every compiler
// and in every version of xlit, so that a golden file can depend on them:
//
//   Literal input = fixture::RandomNormal(ShapeUtil::MakeShape(BF16, {8, 128}),
//                                         /*seed=*/1);
//
// An element depends on the seed, its array's place in a tuple and its position
// in row-major order, but not on the layout or the number of threads. It is
// drawn as a double and then rounded, so one seed gives the same values in f32
// and in bf16, up to that rounding. The parts of a complex number are drawn one
// after the other. Dynamic dimensions are filled to their bounds.

#ifndef XLA_TESTING_RANDOM_H_
#define XLA_TESTING_RANDOM_H_

#include <cstdint>

#include "xla/literal.h"
#include "xla/shape.h"

namespace xla::fixture {

// Floats are uniform from -1 to 1, or from 0 if they have no sign. Integers and
// pred take all their values.
Literal Random(const Shape& shape, uint64_t seed);

// Uniform from `low` up to `high`. Integers are rounded down, and so stay below
// `high`; a narrow float can round up to it. Aborts unless `low` < `high`.
Literal RandomUniform(const Shape& shape, uint64_t seed, double low,
                      double high);

// Integers are rounded to nearest, and saturate.
Literal RandomNormal(const Shape& shape, uint64_t seed, double mean = 0,
                     double stddev = 1);

}  // namespace xla::fixture

#endif  // XLA_TESTING_RANDOM_H_
