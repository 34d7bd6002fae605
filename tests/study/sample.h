// Seeded arrays of doubles on which the study plants its faults, with plain
// loops that share nothing with the code under study.

#ifndef TESTS_STUDY_SAMPLE_H_
#define TESTS_STUDY_SAMPLE_H_

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

#include "absl/functional/function_ref.h"
#include "xla/literal.h"

namespace xla::study {

using Index = std::vector<int64_t>;

class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  uint64_t Seed() { return engine_(); }
  // Both ends included.
  int64_t Between(int64_t low, int64_t high) {
    return low + engine_() % (high - low + 1);
  }
  double Unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
  bool Flip() { return Between(0, 1) == 1; }

  template <typename T>
  T OneOf(std::initializer_list<T> choices) {
    return choices.begin()[Between(0, choices.size() - 1)];
  }

 private:
  std::mt19937_64 engine_;
};

struct Sample {
  Index extents;
  std::vector<double> values;  // Row-major.

  double At(const Index& index) const;

  // An array of `extents` with the values that `value_at` gives.
  static Sample Of(const Index& extents,
                   absl::FunctionRef<double(Index)> value_at);

  // Rounded to `type`. A complex type gets half of each value as its imaginary
  // part.
  Literal As(PrimitiveType type) const;
  Sample RoundedTo(PrimitiveType type) const;
};

enum class Data : uint8_t {
  kNormal,
  kUniform,
  kRectified,  // Half zeros.
  kHeavyTailed,
  kIntegers,  // Below 1000.
  kDigits,
  kBinary,
  kSparse,  // 1 in 16 to 1 in 1024 is not zero.
  kConstant,
  kSmooth,  // A random walk.
  kNearOneThousand,
};

// Extents of at least 2, a third of the time all equal, with about 2^bits
// elements.
Index DrawExtents(Dice& dice, int rank, int bits);

Sample Draw(Dice& dice, const Index& extents, Data data);

// Each value moves by up to `relative` of itself, and as much of a typical
// value.
Sample WithNoise(Dice& dice, Sample sample, double relative);

}  // namespace xla::study

#endif  // TESTS_STUDY_SAMPLE_H_
