#include "xla/internal/text_batch.h"

#include <algorithm>
#include <cstring>

#include "absl/base/optimization.h"
#include "xla/kernels/convert.h"
#include "xla/kernels/inner_loops.h"
#include "xla/numeric/decimal_batch.h"
#include "xla/numeric/digits.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {

#ifdef __x86_64__

namespace {

static_assert(CellBatch::kCapacity == DecimalBatch::kCapacity);

XLIT_AVX2_INLINE __m256i Load32Bytes(const char* bytes) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
}

// Where lines start, as distances from the first. Finding them beforehand lets
// the processor work on several lines at once.
class LineStarts {
 public:
  // Takes lines that start in [text, limit) and end in LF, as many as a batch
  // holds.
  XLIT_AVX2_FUNCTION LineStarts(const char* text, const char* limit) {
    const auto size =
        static_cast<uint32_t>(std::min<int64_t>(limit - text, kMostBytes));
    starts_[0] = 0;
    int count = 0;
    for (uint32_t block = 0; block < size && count < CellBatch::kCapacity;
         block += kBlock) {
      uint64_t ends = LineEnds(text + block) |
                      LineEnds(text + block + kBlock / 2) << (kBlock / 2);
      uint32_t* out = &starts_[count + 1];
      count += __builtin_popcountll(ends);
      // Writing a few too many is cheaper than a branch on their number.
      do {
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i, ends = _blsr_u64(ends)) {
          *out++ = block + 1 + _tzcnt_u64(ends);
        }
      } while (ends != 0);
    }
    count_ = std::min(count, CellBatch::kCapacity);
    while (count_ > 0 && starts_[count_ - 1] >= size) --count_;
  }

  int count() const { return count_; }
  // Up to and including count().
  uint32_t operator[](int line) const { return starts_[line]; }

 private:
  static constexpr int kBlock = 64;
  static constexpr int kMostBytes = CellBatch::kCapacity * kBlock;

  XLIT_AVX2_INLINE static uint64_t LineEnds(const char* bytes) {
    return static_cast<uint32_t>(_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(Load32Bytes(bytes), _mm256_set1_epi8('\n'))));
  }

  int count_;
  std::array<uint32_t, CellBatch::kCapacity + kBlock> starts_;
};

// Reads up to eight digits with no branch on their count, which cannot be
// predicted in a shuffled file. Null if there is none.
XLIT_AVX2_INLINE const char* ReadCoordinate(const char* text,
                                            int64_t& coordinate) {
  const uint64_t digits = LoadUnaligned<uint64_t>(text) ^ kEightZeros;
  const int length = CountLeadingDigits(digits);
  if (ABSL_PREDICT_FALSE(length == 0)) return nullptr;
  coordinate = JoinDigits(digits << (64 - 8 * length));
  return text + length;
}

// Steps over `mark`, and a blank after it if there is one, or else gives null.
inline const char* ReadMark(const char* text, char mark) {
  if (ABSL_PREDICT_TRUE(LoadUnaligned<uint16_t>(text) == (' ' << 8 | mark))) {
    return text + 2;
  }
  return *text == mark ? text + 1 : nullptr;
}

// Reads what lines have before their values, as in `(0, 17): `.
class IndexReader {
 public:
  XLIT_AVX2_INLINE IndexReader(absl::Span<const int64_t> sizes,
                               absl::Span<const int64_t> strides)
      : sizes_(sizes), strides_(strides.data()), last_stride_(strides.back()) {}

  // In an ordered file, up to nine lines in a row repeat the index before them
  // but for a last digit that counts up. Comparing replaces parsing those.
  XLIT_AVX2_INLINE bool Read(const char* line) {
    expected_ = _mm256_add_epi8(expected_, step_);
    const __m256i differences = _mm256_xor_si256(Load32Bytes(line), expected_);
    if (ABSL_PREDICT_TRUE(_mm256_testz_si256(differences, mask_) != 0 &&
                          --repeats_left_ >= 0)) {
      offset_ += last_stride_;
      return true;
    }
    return Parse(line);
  }

  int64_t bytes() const { return bytes_; }
  int64_t offset() const { return offset_; }

 private:
  // Read at an offset, these give any mask and any step.
  static constexpr int kComparedBytes = 32;
  using Window = std::array<char, 2 * kComparedBytes>;
  static constexpr Window kOnesThenZeros = [] {
    Window bytes = {};
    for (int i = 0; i < kComparedBytes; ++i) bytes[i] = -1;
    return bytes;
  }();
  static constexpr Window kLoneOne = [] {
    Window bytes = {};
    bytes[kComparedBytes] = 1;
    return bytes;
  }();

  XLIT_AVX2_INLINE bool Parse(const char* line) {
    if (*line != '(') return false;
    const char* text = line + 1;
    int64_t coordinate = 0;
    offset_ = 0;
    for (size_t i = 0;;) {
      text = ReadCoordinate(text, coordinate);
      if (text == nullptr || coordinate >= sizes_[i]) return false;
      offset_ += coordinate * strides_[i];
      if (++i == sizes_.size()) break;
      text = ReadMark(text, ',');
      if (text == nullptr) return false;
    }
    const char* end = *text == ')' ? ReadMark(text + 1, ':') : nullptr;
    if (end == nullptr) return false;
    bytes_ = end - line;
    repeats_left_ = 0;
    if (bytes_ > kComparedBytes) return true;

    const char* last_digit = text - 1;
    repeats_left_ = std::min<int64_t>(
        '9' - *last_digit, sizes_.data()[sizes_.size() - 1] - 1 - coordinate);
    expected_ = Load32Bytes(line);
    mask_ = Load32Bytes(&kOnesThenZeros[kComparedBytes - bytes_]);
    step_ = Load32Bytes(&kLoneOne[kComparedBytes - (last_digit - line)]);
    return true;
  }

  const absl::Span<const int64_t> sizes_;
  const int64_t* const strides_;
  const int64_t last_stride_;

  int64_t bytes_ = 0;
  int64_t offset_ = 0;
  int64_t repeats_left_ = 0;
  __m256i expected_ = {};
  __m256i mask_ = {};
  __m256i step_ = {};
};

// Returns how many of the `lines` have the usual form.
XLIT_AVX2_FUNCTION int ScanLines(absl::Span<const int64_t> sizes,
                                 absl::Span<const int64_t> strides,
                                 const char* text, const LineStarts& lines,
                                 DecimalBatch& decimals, int64_t* offsets) {
  IndexReader index(sizes, strides);
  const int count = lines.count();
  const int64_t batch_bytes = lines[count];
  for (int i = 0; i < count; ++i) {
    const char* line = text + lines[i];
    __builtin_prefetch(line + batch_bytes);  // For the next batch.
    if (ABSL_PREDICT_FALSE(!index.Read(line))) return i;
    offsets[i] = index.offset();
    const char* end = decimals.Scan(i, line + index.bytes());
    if (ABSL_PREDICT_FALSE(end == nullptr)) return i;
    if (ABSL_PREDICT_FALSE(*end != '\n') && std::memcmp(end, "\r\n", 2) != 0) {
      return i;
    }
  }
  return count;
}

}  // namespace

bool CanReadCellBatches(const ElementType& type) {
  return UsesAvx2() && DecimalBatch::Suits(type);
}

const char* ReadCellBatch(const ElementType& type,
                          absl::Span<const int64_t> sizes,
                          absl::Span<const int64_t> strides, const char* text,
                          const char* limit, CellBatch& batch) {
  const LineStarts lines(text, limit);
  DecimalBatch decimals;
  const int scanned =
      ScanLines(sizes, strides, text, lines, decimals, batch.offsets.data());
  batch.count = decimals.Evaluate(type, scanned);
  ConvertElements(F64, type.type, decimals.values(), batch.values.data(),
                  batch.count);
  return text + lines[batch.count];
}

#else

bool CanReadCellBatches(const ElementType& /*type*/) { return false; }

const char* ReadCellBatch(const ElementType& /*type*/,
                          absl::Span<const int64_t> /*sizes*/,
                          absl::Span<const int64_t> /*strides*/,
                          const char* text, const char* /*limit*/,
                          CellBatch& batch) {
  batch.count = 0;
  return text;
}

#endif  // __x86_64__

}  // namespace xla::internal
