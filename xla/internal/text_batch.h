// The fastest way through indexed text, for processors with AVX2. It takes, up
// to 256 at a time, lines as programs write them: `(0, 1): 2.5`, with or
// without the blanks. It judges nothing. At any other line it stops, and
// CellScanner reads that one.

#ifndef XLA_INTERNAL_TEXT_BATCH_H_
#define XLA_INTERNAL_TEXT_BATCH_H_

#include <array>
#include <cstdint>

#include "absl/types/span.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {

struct CellBatch {
  static constexpr int kCapacity = 256;

  int count = 0;
  // The place of each cell in memory, in elements.
  std::array<int64_t, kCapacity> offsets;
  // The elements, side by side.
  std::array<char, kCapacity * sizeof(double)> values;
};

// Whether this machine has the instructions, and `type` suits them.
bool CanReadCellBatches(const ElementType& type);

// Reads lines that start in [text, limit) and returns where it stopped. The
// array has rank 1 or more, and 20 bytes for each dimension and 64 more can be
// read beyond `limit`.
const char* ReadCellBatch(const ElementType& type,
                          absl::Span<const int64_t> sizes,
                          absl::Span<const int64_t> strides, const char* text,
                          const char* limit, CellBatch& batch);

}  // namespace xla::internal

#endif  // XLA_INTERNAL_TEXT_BATCH_H_
