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
  // A mask that is added to other values gives magnitudes this close together.
  constexpr double kClusterWidth = 1.0 / 128;
  // A cluster with more than this part of the sample counts as one value.
  constexpr size_t kLargestCluster = 16;
  // Where most values are tiny, as after a GELU, the noise follows the others.
  constexpr double kShareOfUpperDecile = 0.25;
  const size_t most = 2 + magnitudes.size() / kLargestCluster;
  magnitudes.erase(
      std::remove_if(magnitudes.begin(), magnitudes.end(),
                     [](double x) { return x == 0 || !IsFinite(x); }),
      magnitudes.end());
  absl::c_sort(magnitudes);
  size_t kept = 0;
  int clusters = 0;
  for (size_t begin = 0, end = 0; begin < magnitudes.size(); begin = end) {
    const double limit = magnitudes[begin] * (1 + kClusterWidth);
    while (end < magnitudes.size() && magnitudes[end] <= limit) ++end;
    ++clusters;
    const size_t count = end - begin > most ? 1 : end - begin;
    for (size_t i = 0; i < count; ++i)
      magnitudes[kept++] = magnitudes[begin + i];
  }
  if (clusters < least_distinct) return 0;
  return std::max(magnitudes[(kept - 1) / 2],
                  kShareOfUpperDecile * magnitudes[(kept - 1) * 9 / 10]);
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
