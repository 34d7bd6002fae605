#include "xla/shape/shape_array.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/message.h"
#include "xla/util_index.h"

namespace xla::internal {
namespace {

// As in XLA, an empty dimension is shown as one blank entry.
void AppendLevel(absl::Span<const int64_t> sizes, size_t depth,
                 absl::FunctionRef<void()> append_cell, std::string* out) {
  if (depth == sizes.size()) return append_cell();
  const std::string separator =
      depth + 1 == sizes.size() ? ", " : ",\n" + std::string(depth + 1, ' ');
  *out += '[';
  for (int64_t i = 0; i < std::max<int64_t>(sizes[depth], 1); ++i) {
    if (i > 0) *out += separator;
    AppendLevel(sizes, depth + 1, append_cell, out);
  }
  *out += ']';
}

}  // namespace

int64_t CountCells(absl::Span<const int64_t> sizes) {
  CHECK(absl::c_all_of(sizes, [](int64_t size) { return size >= 0; }))
      << "Array: a size is negative in [" << absl::StrJoin(sizes, ",") << "]";
  return Product(sizes);
}

bool IsInside(absl::Span<const int64_t> sizes,
              absl::Span<const int64_t> index) {
  return absl::c_equal(
      index, sizes, [](int64_t i, int64_t size) { return i >= 0 && i < size; });
}

void DieOnIndex(absl::Span<const int64_t> sizes,
                absl::Span<const int64_t> index) {
  LOG(FATAL) << "Array: index " << IndexText(index) << " is outside ["
             << absl::StrJoin(sizes, ",") << "]";
}

DimensionVector RowMajorIndex(absl::Span<const int64_t> sizes,
                              int64_t position) {
  DimensionVector index(sizes.size());
  for (size_t d = sizes.size(); d-- > 0; position /= sizes[d]) {
    index[d] = position % sizes[d];
  }
  return index;
}

bool NextIndex(absl::Span<const int64_t> sizes, absl::Span<int64_t> index) {
  for (size_t d = index.size(); d-- > 0;) {
    if (++index[d] < sizes[d]) return true;
    index[d] = 0;
  }
  return false;
}

void ForEachSharedCell(absl::Span<const int64_t> sizes,
                       absl::Span<const int64_t> corner,
                       absl::Span<const int64_t> block_sizes,
                       absl::FunctionRef<void(int64_t, int64_t)> visit) {
  DimensionVector index(sizes.size());
  const int64_t count = Product(block_sizes);
  for (int64_t in_block = 0; in_block < count; ++in_block) {
    int64_t in_array = 0;
    size_t d = 0;
    for (; d < sizes.size(); ++d) {
      const int64_t i = corner[d] + index[d];
      if (i < 0 || i >= sizes[d]) break;
      in_array = in_array * sizes[d] + i;
    }
    if (d == sizes.size()) visit(in_array, in_block);
    NextIndex(block_sizes, absl::MakeSpan(index));
  }
}

std::string BracketCells(
    absl::Span<const int64_t> sizes,
    absl::FunctionRef<void(int64_t, std::string*)> append) {
  std::string text;
  if (sizes.empty()) return text;
  const int64_t count = Product(sizes);
  int64_t position = 0;
  const auto append_cell = [&] {
    if (position < count) append(position++, &text);
  };
  AppendLevel(sizes, 0, append_cell, &text);
  return text;
}

void DrawNormal(int64_t count, double mean, double stddev, int seed,
                absl::FunctionRef<void(double)> take) {
  std::mt19937 engine(seed);
  // Scaled here, since the distribution itself forbids a deviation of 0.
  std::normal_distribution<double> standard;
  for (int64_t i = 0; i < count; ++i) take(standard(engine) * stddev + mean);
}

void DrawUniform(int64_t count, uint64_t max, int seed,
                 absl::FunctionRef<void(uint64_t)> take) {
  std::mt19937 engine(seed);
  std::uniform_int_distribution<uint64_t> uniform(0, max);
  for (int64_t i = 0; i < count; ++i) take(uniform(engine));
}

}  // namespace xla::internal
