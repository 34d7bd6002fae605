// The fastest way through indexed text, for processors with vector
// instructions. It takes, up to 256 at a time, lines as programs write them:
// `(0, 1): 2.5`, with or without the spaces. It reports no errors. At any other
// line it stops, and CellScanner reads that one.

#ifndef XLA_TEXT_TEXT_BATCH_H_
#define XLA_TEXT_TEXT_BATCH_H_

#include <array>
#include <cstdint>

#include "xla/kernels/inner_loops.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {

struct CellBatch {
  static constexpr int kCapacity = ScannedLines::kCapacity;

  int count = 0;
  // The place of each cell in memory, in elements.
  std::array<int64_t, kCapacity> offsets;
  // The elements, side by side.
  std::array<char, kCapacity * sizeof(double)> values;
};

// The longest value that a fast path takes. A c128 needs 52 characters.
inline constexpr int kMaxValueBytes = 64;

// Reads lines from the start of `input`, perhaps none, and returns where it
// stopped.
const char* ReadCellBatch(const ElementType& type, const IndexedLines& input,
                          CellBatch& batch);

}  // namespace xla::internal

#endif  // XLA_TEXT_TEXT_BATCH_H_
