#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "absl/base/casts.h"
#include "xla/kernels/inner_loops.h"
#include "xla/numeric/float_format.h"
#include "xla/numeric/number_text.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {
namespace {

void Copy(const char* from, char* to, int64_t size) {
  std::memcpy(to, from, size);
}

void CopyRows(const char* from, int64_t from_row_bytes, char* to,
              int64_t to_row_bytes, int64_t rows, int64_t size) {
  for (int64_t row = 0; row < rows; ++row) {
    std::memcpy(to + row * to_row_bytes, from + row * from_row_bytes, size);
  }
}

void Transpose(int64_t element_bytes, const Transposition& block) {
  const auto transpose = [block](auto word) {
    for (int64_t column = 0; column < block.columns; ++column) {
      for (int64_t row = 0; row < block.rows; ++row) {
        StoreUnaligned(LoadUnaligned<decltype(word)>(
                           block.from + row * block.from_row_bytes, column),
                       block.to + column * block.to_row_bytes, row);
      }
    }
  };
  if (element_bytes == 16) return transpose(std::array<uint64_t, 2>{});
  VisitUnsignedOfSize(element_bytes, transpose);
}

void NarrowF32(const FloatFormat& format, const char* in, char* out,
               int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    const uint64_t pattern = EncodeFloat(format, LoadUnaligned<float>(in, i));
    if (format.bits() > 8) {
      StoreUnaligned(static_cast<uint16_t>(pattern), out, i);
    } else {
      StoreUnaligned(static_cast<uint8_t>(pattern), out, i);
    }
  }
}

// The pattern of an element of a format of at most 32 bits.
uint32_t PatternAt(const FloatFormat& format, const char* data, int64_t i) {
  if (format.bits() > 16) return LoadUnaligned<uint32_t>(data, i);
  if (format.bits() > 8) return LoadUnaligned<uint16_t>(data, i);
  return LoadUnaligned<uint8_t>(data, i);
}

float ValueOf(const FloatFormat& format, uint32_t pattern) {
  return format.bits() > 16 ? absl::bit_cast<float>(pattern)
                            : DecodeNarrowFloat(format, pattern);
}

void WidenToF32(const FloatFormat& format, const char* in, char* out,
                int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    StoreUnaligned(ValueOf(format, PatternAt(format, in, i)), out, i);
  }
}

template <typename Float>
bool IsUnderBounds(Float expected, Float actual, const NearBounds& bounds) {
  const Float distance = std::abs(actual - expected);
  const Float size = std::abs(expected);
  return distance < static_cast<Float>(bounds.abs) ||
         distance < static_cast<Float>(bounds.rel) * size ||
         distance < static_cast<Float>(bounds.atol) +
                        static_cast<Float>(bounds.rtol) * size;
}

int64_t FindDistant(const FloatFormat& format, const char* expected,
                    const char* actual, int64_t count,
                    const NearBounds& bounds) {
  const auto passes = [&](int64_t i) {
    if (format.bits() == 64) {
      return LoadUnaligned<uint64_t>(expected, i) ==
                 LoadUnaligned<uint64_t>(actual, i) ||
             IsUnderBounds(LoadUnaligned<double>(expected, i),
                           LoadUnaligned<double>(actual, i), bounds);
    }
    const uint32_t e = PatternAt(format, expected, i);
    const uint32_t a = PatternAt(format, actual, i);
    return e == a ||
           IsUnderBounds(ValueOf(format, e), ValueOf(format, a), bounds);
  };
  int64_t i = 0;
  while (i < count && passes(i)) ++i;
  return i;
}

void FormatF32(const char* floats, int count, F32Text* texts) {
  static const ElementFormatter kFormat = FormatterFor(F32);
  std::array<char, kFormatRoom> text;
  for (int i = 0; i < count; ++i) {
    const char* end = kFormat(floats + i * sizeof(float), text.data());
    std::memcpy(&texts[i], text.data(), sizeof(F32Text));
    texts[i].size = end - text.data();
  }
}

int ScanNoLines(const ElementType&, const IndexedLines&, int64_t*,
                ScannedLines&) {
  return 0;
}

int64_t FoldNoBytes(const uint64_t*, char*, const char*, int64_t) { return 0; }

}  // namespace

const InnerLoops kPlainLoops = {"plain",     Copy,       CopyRows,    Transpose,
                                NarrowF32,   WidenToF32, FindDistant, FormatF32,
                                ScanNoLines, ParserFor,  FoldNoBytes};

}  // namespace xla::internal
