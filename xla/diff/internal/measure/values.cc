#include "xla/diff/internal/measure/values.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal::diffing {

complex128 ValueOf(PrimitiveType type, const char* element) {
  // A search reads millions of single elements, so common types skip the
  // kernel.
  if (type == F32) return LoadUnaligned<float>(element);
  if (type == F64) return LoadUnaligned<double>(element);
  if (type == BF16) return static_cast<float>(LoadUnaligned<bfloat16>(element));
  if (type == F16) return static_cast<float>(LoadUnaligned<half>(element));
  if (type == S32) return LoadUnaligned<int32_t>(element);
  complex128 value;
  ConvertElements(type, C128, element, &value, 1);
  return value;
}

complex128 ValueAt(const ArrayView& view, int64_t position) {
  int64_t offset = 0;
  for (size_t d = view.extents.size(); d-- > 0;) {
    offset += position % view.extents[d] * view.strides[d];
    position /= view.extents[d];
  }
  return ValueOf(view.type, view.data + offset * view.element_bytes);
}

std::vector<int64_t> SpreadPositions(int64_t count, int64_t wanted) {
  const int64_t parts = count < 2 * wanted ? count : wanted;
  const auto start = [&](int64_t part) {
    return count / parts * part + count % parts * part / parts;
  };
  std::vector<int64_t> positions(parts);
  for (int64_t i = 0; i < parts; ++i) {
    const uint64_t scattered = (i * i * uint64_t{0x9e3779b97f4a7c15}) >> 20;
    positions[i] = start(i) + scattered % (start(i + 1) - start(i));
  }
  return positions;
}

double TypicalMagnitude(std::vector<double> magnitudes, int least_distinct) {
  // No one value counts for more than this part of the sample.
  constexpr size_t kLargestShare = 64;
  // If a quarter of the values are far smaller than the median, they decide.
  constexpr double kQuartileFactor = 8;
  const size_t most_repeats = 1 + magnitudes.size() / kLargestShare;
  magnitudes.erase(
      std::remove_if(magnitudes.begin(), magnitudes.end(),
                     [](double x) { return x == 0 || !IsFinite(x); }),
      magnitudes.end());
  absl::c_sort(magnitudes);
  size_t kept = 0;
  int distinct = 0;
  for (const double magnitude : magnitudes) {
    distinct += kept == 0 || magnitudes[kept - 1] != magnitude;
    if (kept < most_repeats || magnitudes[kept - most_repeats] != magnitude) {
      magnitudes[kept++] = magnitude;
    }
  }
  if (distinct < least_distinct) return 0;
  return std::min(magnitudes[(kept - 1) / 2],
                  kQuartileFactor * magnitudes[kept / 4]);
}

double TypicalMagnitude(const ArrayView& view) {
  constexpr int64_t kSampleSize = 1024;
  std::vector<double> magnitudes;
  for (const int64_t position : SpreadPositions(view.count(), kSampleSize)) {
    magnitudes.push_back(Modulus(ValueAt(view, position)));
  }
  return TypicalMagnitude(std::move(magnitudes));
}

}  // namespace xla::internal::diffing
