#include "xla/kernels/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include "xla/base/logging.h"
#include "xla/base/parallel.h"
#include "xla/kernels/convert.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace {

// Chunks are summed alone and then in order, whichever threads took them.
constexpr int64_t kChunk = 1 << 17;
constexpr int64_t kBlock = 256;

// A sum with about twice the precision of a double, which does not overflow.
class Sum {
 public:
  void Add(double value) {
    AddExactly(value);
    scaled_ += value * kScale;
  }

  // Each half is exact as a double.
  template <typename Integer>
  void Add(Integer value) {
    const Integer low = value & 0xffffffff;
    AddExactly(static_cast<double>(value - low));
    AddExactly(static_cast<double>(low));
  }

  void Add(const Sum& other) {
    AddExactly(other.rounded_);
    error_ += other.error_;
    scaled_ += other.scaled_;
  }

  double Mean(int64_t count) const {
    const double sum = rounded_ + error_;
    return std::isfinite(sum) ? sum / count : scaled_ / count / kScale;
  }

 private:
  static constexpr double kScale = 0x1p-64;

  // Knuth's two-sum finds what an addition rounds off.
  void AddExactly(double value) {
    const double sum = rounded_ + value;
    const double part = sum - rounded_;
    error_ += (rounded_ - (sum - part)) + (value - part);
    rounded_ = sum;
  }

  double rounded_ = 0;
  double error_ = 0;
  double scaled_ = 0;
};

// `Value` is double, int64_t or uint64_t.
template <typename Value>
struct Tally {
  void AddNumber(Value value, int64_t index) {
    AddExtremes(value, index, value, index);
    sum.Add(value);
    ++result.finite_count;
  }

  void Add(const Tally& later) {
    if (later.result.finite_count > 0) {
      AddExtremes(later.min, later.result.min_index, later.max,
                  later.result.max_index);
    }
    sum.Add(later.sum);
    result.finite_count += later.result.finite_count;
    result.nan_count += later.result.nan_count;
    result.infinity_count += later.result.infinity_count;
  }

  void AddExtremes(Value low, int64_t low_index, Value high,
                   int64_t high_index) {
    if (low < min || result.min_index < 0) {
      min = low;
      result.min_index = low_index;
    }
    if (high > max || result.max_index < 0) {
      max = high;
      result.max_index = high_index;
    }
  }

  Statistics Finish() const {
    Statistics statistics = result;
    const bool any = result.finite_count > 0;
    constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
    statistics.min = any ? static_cast<double>(min) : kNan;
    statistics.max = any ? static_cast<double>(max) : kNan;
    statistics.mean = any ? sum.Mean(result.finite_count) : kNan;
    return statistics;
  }

  Statistics result;
  Value min = 0;
  Value max = 0;
  Sum sum;
};

template <typename Value>
void LoadBlock(const ElementType& type, const char* elements, int64_t count,
               Value* values) {
  if constexpr (std::is_integral_v<Value>) {
    ConvertElements(type.type, U64, elements, values, count);
  } else if (type.is_complex()) {
    std::array<std::complex<double>, kBlock> numbers;
    ConvertElements(type.type, C128, elements, numbers.data(), count);
    for (int64_t i = 0; i < count; ++i) values[i] = std::abs(numbers[i]);
  } else {
    ConvertElements(type.type, F64, elements, values, count);
  }
}

template <typename Value>
Tally<Value> TallyChunk(const ElementType& type, const char* elements,
                        int64_t begin, int64_t end) {
  Tally<Value> tally;
  std::array<Value, kBlock> values;
  for (int64_t start = begin; start < end; start += kBlock) {
    const int64_t count = std::min(kBlock, end - start);
    LoadBlock(type, elements + start * type.bytes, count, values.data());
    for (int64_t i = 0; i < count; ++i) {
      if (std::isfinite(values[i])) {
        tally.AddNumber(values[i], start + i);
      } else if (std::isnan(values[i])) {
        ++tally.result.nan_count;
      } else {
        ++tally.result.infinity_count;
      }
    }
  }
  return tally;
}

template <typename Value>
Statistics Compute(const ElementType& type, const void* elements,
                   int64_t count) {
  std::vector<Tally<Value>> chunks((count + kChunk - 1) / kChunk);
  ParallelFor(
      static_cast<int64_t>(chunks.size()), 1, [&](int64_t begin, int64_t end) {
        for (int64_t i = begin; i < end; ++i) {
          chunks[i] =
              TallyChunk<Value>(type, static_cast<const char*>(elements),
                                i * kChunk, std::min((i + 1) * kChunk, count));
        }
      });
  Tally<Value> total;
  for (const Tally<Value>& chunk : chunks) total.Add(chunk);
  return total.Finish();
}

}  // namespace

Statistics ComputeStatistics(PrimitiveType type, const void* elements,
                             int64_t count) {
  const ElementType& row = ElementTypeOf(type);
  CHECK(row.is_array()) << "ComputeStatistics got the type " << row.name;
  if (type == S64) return Compute<int64_t>(row, elements, count);
  if (type == U64) return Compute<uint64_t>(row, elements, count);
  return Compute<double>(row, elements, count);
}

}  // namespace xla::internal
