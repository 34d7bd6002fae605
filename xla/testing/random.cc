// Only operations that IEEE 754 defines exactly are used here, and the build
// forbids fusing them. The distributions of <random> and the logarithm of libm
// differ between systems.

#include "xla/testing/random.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/base/casts.h"
#include "absl/functional/function_ref.h"
#include "xla/base/parallel.h"
#include "xla/kernels/convert.h"
#include "xla/literal/literal_view.h"

namespace xla::fixture {
namespace {

using internal::ElementType;
using internal::ElementTypeOf;

constexpr int64_t kBatch = 512;
constexpr int64_t kValuesPerThread = 1 << 15;

// SplitMix64, whose n-th output needs none of those before it.
uint64_t NthOutput(uint64_t seed, uint64_t n) {
  uint64_t bits = seed + (n + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// At least 0 and below 1.
double Unit(uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53; }

// The natural logarithm of a positive normal number, by the series of atanh.
double Logarithm(double x) {
  constexpr double kLogOfTwo = 0.6931471805599453;
  constexpr uint64_t kOne = uint64_t{1023} << 52;
  const auto bits = absl::bit_cast<uint64_t>(x);
  const double exponent = static_cast<int>(bits >> 52) - 1023;
  const double mantissa = absl::bit_cast<double>(kOne | (bits << 12 >> 12));
  const bool halve = mantissa > 1.5;
  const double reduced = halve ? mantissa / 2 : mantissa;
  const double z = (reduced - 1) / (reduced + 1);
  double sum = 0;
  for (int k = 23; k > 0; k -= 2) sum = sum * (z * z) + 1.0 / k;
  return 2 * z * sum + (exponent + halve) * kLogOfTwo;
}

// Marsaglia's polar method, on the stream that `bits` seeds.
double StandardNormal(uint64_t bits) {
  for (uint64_t n = 0;; n += 2) {
    const double x = 2 * Unit(NthOutput(bits, n)) - 1;
    const double y = 2 * Unit(NthOutput(bits, n + 1)) - 1;
    const double square = x * x + y * y;
    if (square > 0 && square < 1) {
      return x * std::sqrt(-2 * Logarithm(square) / square);
    }
  }
}

// Turns `count` random words into as many values of `type`, which is real.
using Shaper = absl::FunctionRef<void(
    const ElementType& type, const uint64_t* words, int64_t count, char* out)>;

void StoreDrawn(const ElementType& type, const uint64_t* words, int64_t count,
                char* out, absl::FunctionRef<double(uint64_t)> draw) {
  double values[kBatch];
  for (int64_t i = 0; i < count; ++i) {
    values[i] = draw(words[i]);
    if (!type.is_float()) values[i] = std::floor(values[i]);
  }
  internal::ConvertElements(F64, type.type, values, out, count);
}

void FillRowMajor(const internal::MutableArrayView& array, uint64_t seed,
                  Shaper shaper) {
  const ElementType& part =
      ElementTypeOf(ElementTypeOf(array.type).part_type());
  const int64_t total = array.count() * (array.element_bytes / part.bytes);
  internal::ParallelFor(
      total, kValuesPerThread, [&](int64_t begin, int64_t end) {
        for (; begin < end; begin += kBatch) {
          const int64_t count = std::min(kBatch, end - begin);
          uint64_t words[kBatch];
          for (int64_t i = 0; i < count; ++i) {
            words[i] = NthOutput(seed, begin + i);
          }
          shaper(part, words, count, array.data + begin * part.bytes);
        }
      });
}

Literal Generate(const Shape& shape, uint64_t seed, Shaper shaper) {
  Literal literal(shape);
  uint64_t arrays = 0;
  ShapeUtil::ForEachSubshape(
      shape, [&](const Shape& member, const ShapeIndex& index) {
        if (!member.IsArray()) return;
        const uint64_t array_seed = NthOutput(seed, arrays++);
        const internal::MutableArrayView array =
            internal::MutableViewOf(literal, index);
        if (array.IsRowMajor()) return FillRowMajor(array, array_seed, shaper);
        Literal ordered(ShapeUtil::MakeShape(array.type, array.extents));
        FillRowMajor(internal::MutableViewOf(ordered), array_seed, shaper);
        internal::CopyArray(internal::ViewOf(ordered), array);
      });
  return literal;
}

}  // namespace

Literal Random(const Shape& shape, uint64_t seed) {
  return Generate(
      shape, seed,
      [](const ElementType& type, const uint64_t* words, int64_t count,
         char* out) {
        if (type.is_float()) {
          return StoreDrawn(type, words, count, out, [&](uint64_t bits) {
            return type.format.has_sign() ? 2 * Unit(bits) - 1 : 1 - Unit(bits);
          });
        }
        for (int64_t i = 0; i < count; ++i) {
          const uint64_t value = words[i] & type.value_mask();
          std::memcpy(out + i * type.bytes, &value, type.bytes);
        }
      });
}

Literal RandomUniform(const Shape& shape, uint64_t seed, double low,
                      double high) {
  CHECK(low < high && std::isfinite(high - low))
      << "RandomUniform: " << low << " to " << high << " is not a finite range";
  return Generate(shape, seed,
                  [=](const ElementType& type, const uint64_t* words,
                      int64_t count, char* out) {
                    StoreDrawn(type, words, count, out, [=](uint64_t bits) {
                      const double value = low + (high - low) * Unit(bits);
                      return value < high ? value
                                          : low;  // The sum can round up.
                    });
                  });
}

Literal RandomNormal(const Shape& shape, uint64_t seed, double mean,
                     double stddev) {
  return Generate(shape, seed,
                  [=](const ElementType& type, const uint64_t* words,
                      int64_t count, char* out) {
                    const double centre = type.is_float() ? mean : mean + 0.5;
                    StoreDrawn(type, words, count, out, [=](uint64_t bits) {
                      return centre + stddev * StandardNormal(bits);
                    });
                  });
}

}  // namespace xla::fixture
