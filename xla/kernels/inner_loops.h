// The innermost loops of the kernels, once in plain C++ and once for each
// vector instruction set. All sets give the same results. The loops run on the
// calling thread and need no alignment.

#ifndef XLA_KERNELS_INNER_LOOPS_H_
#define XLA_KERNELS_INNER_LOOPS_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/base/optimization.h"
#include "absl/types/span.h"
#include "xla/kernels/compare.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/float_format.h"
#include "xla/numeric/number_text.h"

namespace xla::internal {

// `from` has `rows` rows of `columns` adjacent elements, and `to` the reverse.
struct Transposition {
  const char* from;
  int64_t from_row_bytes;
  char* to;
  int64_t to_row_bytes;
  int64_t rows;
  int64_t columns;
};

// An f32 as text.
struct F32Text {
  std::array<char, 15> characters;
  uint8_t size;
};
inline constexpr int kF32TextBatch = 64;

// The lines of indexed text that start in [text, limit), of an array of rank 1
// or more. 20 bytes for each dimension and 84 more can be read beyond `limit`.
struct IndexedLines {
  absl::Span<const int64_t> sizes;
  absl::Span<const int64_t> strides;
  const char* text;
  const char* limit;
};

struct ScannedLines {
  static constexpr int kCapacity = 256;
  static constexpr int kBlock = 64;  // Bytes searched for LF at once.

  // Where each line starts, and the one after the last.
  std::array<const char*, kCapacity + kBlock> starts;
  // Converting these to the element type gives what parsing would, except at
  // the rising positions in `doubtful`. The rest of such a line is unchecked.
  std::array<double, kCapacity> numbers;
  std::array<uint8_t, kCapacity> doubtful;
  int doubts;
};

inline bool IsLineEnd(const char* text) {
  return ABSL_PREDICT_TRUE(text[0] == '\n') ||
         (text[0] == '\r' && text[1] == '\n');
}

inline constexpr int kCrcBlock = 64;

struct InnerLoops {
  const char* name;

  void (*copy)(const char* from, char* to, int64_t size);

  // Copies `rows` runs of `size` bytes to memory, past the caches.
  void (*stream_rows)(const char* from, int64_t from_row_bytes, char* to,
                      int64_t to_row_bytes, int64_t rows, int64_t size);

  // For elements of 1, 2, 4, 8 or 16 bytes.
  void (*transpose)(int64_t element_bytes, const Transposition& block);

  // Between f32 and a `format` of at most 16 bits.
  void (*narrow_f32)(const FloatFormat& format, const char* in, char* out,
                     int64_t count);
  void (*widen_to_f32)(const FloatFormat& format, const char* in, char* out,
                       int64_t count);

  // The first pair that differs in bits and whose distance is not strictly
  // under one of the `bounds`, or `count`. The arithmetic is that of f64 for
  // f64 and of f32 otherwise; `bounds` are finite in it, and not negative.
  int64_t (*find_distant)(const FloatFormat& format, const char* expected,
                          const char* actual, int64_t count,
                          const NearBounds& bounds);

  // Prints up to kF32TextBatch values as FormatterFor(F32) does.
  void (*format_f32)(const char* floats, int count, F32Text* texts);

  // Takes lines such as `(0, 1): 2.5` up to the first of another form, gives
  // the place of each in memory, and returns their count. `type` is an integer
  // or a float with a sign. The plain set takes no lines: its counterpart is
  // CellScanner, which reads whatever is left.
  int (*scan_lines)(const ElementType& type, const IndexedLines& input,
                    int64_t* offsets, ScannedLines& lines);

  // A parser with the results of ParserFor, which is faster on short floats.
  ElementParser (*parser_for)(PrimitiveType type);

  // Changes the kCrcBlock bytes of `block` so that they have the CRC that they
  // had with some of `bytes` after them, and returns how many those are. The
  // plain set takes none, and leaves them to the tables of crc.cc.
  int64_t (*fold_crc)(const uint64_t* factors, char* block, const char* bytes,
                      int64_t size);
};

// The scalar fallbacks, which run anywhere.
extern const InnerLoops kPlainLoops;

// The sets that this machine can run, from kPlainLoops to the fastest.
std::vector<const InnerLoops*> SupportedLoops();

// The set that the kernels use: the fastest, unless a test or a benchmark has
// chosen another.
const InnerLoops& ActiveLoops();
void SetActiveLoopsForTest(const InnerLoops& loops);

}  // namespace xla::internal

#endif  // XLA_KERNELS_INNER_LOOPS_H_
