#include "xla/kernels/convert.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "absl/numeric/bits.h"
#include "xla/base/logging.h"
#include "xla/base/parallel.h"
#include "xla/kernels/convert_one.h"
#include "xla/kernels/copy.h"
#include "xla/kernels/inner_loops.h"
#include "xla/kernels/vectorized.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/unaligned.h"

// A conversion joins a source, which gives the exact value of a stored element
// as a C++ number, to a loop for the target. The compiler vectorises the pair.
// The floats of under 32 bits, but for bf16, have loops of their own to and
// from f32, and pass through that a block at a time.

namespace xla::internal {
namespace {

// What pays for a thread: moving bytes, or rounding that takes many steps.
constexpr int64_t kBytesPerThread = 4 << 20;
constexpr int64_t kSlowElementsPerThread = 1 << 18;

struct Run {
  const char* in;
  char* out;
  int64_t count;
};

// A complex number whose imaginary part is zero.
template <typename Float>
struct Real {
  Float value;
};

template <typename Number>
void Put(Number number, char* out, int64_t i) {
  StoreUnaligned(number, out, i);
}

template <typename Float>
void Put(Real<Float> real, char* out, int64_t i) {
  StoreUnaligned(real.value, out, 2 * i);
  StoreUnaligned(Float{0}, out, 2 * i + 1);
}

template <typename From, typename Function>
[[gnu::always_inline]] inline void MapInline(const char* __restrict in,
                                             char* __restrict out,
                                             int64_t count, Function function) {
  for (int64_t i = 0; i < count; ++i) {
    Put(function(LoadUnaligned<From>(in, i)), out, i);
  }
}

template <typename From, typename Function>
void Map(const Run& run, Function function) {
  Vectorized([&] { MapInline<From>(run.in, run.out, run.count, function); });
}

// `Integer` is a type that holds every value of `to`.
template <typename Stored, typename Integer, typename Word, typename Source>
void Saturate(Source source, const ElementType& to, const Run& run) {
  using Float = decltype(source(Stored{}));
  const auto min = static_cast<Float>(to.min_integer());
  const auto mask = static_cast<Word>(to.value_mask());
  if constexpr (std::numeric_limits<Float>::digits >= 8 * sizeof(Word)) {
    const auto max = static_cast<Float>(to.max_integer());
    Map<Stored>(run, [=](Stored stored) {
      const Float value = source(stored);
      const Float number = std::isnan(value) ? 0 : value;
      const Float below = number < max ? number : max;
      return static_cast<Word>(static_cast<Integer>(below > min ? below : min) &
                               mask);
    });
  } else {
    const auto max = static_cast<Word>(to.max_integer());
    // A power of two, since `Float` has to round the maximum.
    const auto limit = static_cast<Float>(to.max_integer());
    Map<Stored>(run, [=](Stored stored) {
      const Float value = source(stored);
      const Float above = value > min ? value : min;
      // NaN fails both tests against the limit, and so becomes zero.
      const auto word =
          static_cast<Word>(static_cast<Integer>(value < limit ? above : 0));
      return static_cast<Word>(word | (value >= limit ? max : 0));
    });
  }
}

template <typename Stored, typename Word, typename Source>
void ToInteger(Source source, const ElementType& to, const Run& run) {
  if constexpr (std::is_integral_v<decltype(source(Stored{}))>) {
    const auto mask = static_cast<Word>(to.value_mask());
    Map<Stored>(run, [=](Stored stored) {
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): s8 is a number.
      const auto word = static_cast<Word>(source(stored));
      return static_cast<Word>(sizeof(Word) == 1 ? word & mask : word);
    });
  } else if constexpr (sizeof(Word) < 4) {
    Saturate<Stored, int32_t, Word>(source, to, run);
  } else if (to.is_signed()) {
    Saturate<Stored, std::make_signed_t<Word>, Word>(source, to, run);
  } else {
    Saturate<Stored, Word, Word>(source, to, run);
  }
}

// A narrow float other than bf16 as `to` yields ToFloatForNarrowing.
template <typename Stored, typename Source>
void ConvertFrom(Source source, const ElementType& to, const Run& run) {
  if (to.is_pred()) {
    Map<Stored>(run, [=](Stored x) -> uint8_t { return source(x) != 0; });
  } else if (to.is_integer()) {
    VisitUnsignedOfSize(to.bytes, [&](auto word) {
      ToInteger<Stored, decltype(word)>(source, to, run);
    });
  } else if (to.type == F64) {
    Map<Stored>(run, [=](Stored x) { return ToDouble(source(x)); });
  } else if (to.type == F32) {
    Map<Stored>(run, [=](Stored x) { return ToFloat(source(x)); });
  } else if (to.type == BF16) {
    Map<Stored>(run, [=](Stored x) { return ToBf16(source(x)); });
  } else if (to.type == C64) {
    Map<Stored>(run, [=](Stored x) { return Real<float>{ToFloat(source(x))}; });
  } else if (to.type == C128) {
    Map<Stored>(run,
                [=](Stored x) { return Real<double>{ToDouble(source(x))}; });
  } else {
    Map<Stored>(run, [=](Stored x) { return ToFloatForNarrowing(source(x)); });
  }
}

template <typename Number>
void ConvertFromNumbers(const ElementType& to, const Run& run) {
  ConvertFrom<Number>([](Number number) { return number; }, to, run);
}

// `from` is real, and no narrow float other than bf16.
void ConvertInOneLoop(const ElementType& from, const ElementType& to,
                      const Run& run) {
  switch (from.type) {
    case S16:
      return ConvertFromNumbers<int16_t>(to, run);
    case U16:
      return ConvertFromNumbers<uint16_t>(to, run);
    case S32:
      return ConvertFromNumbers<int32_t>(to, run);
    case U32:
      return ConvertFromNumbers<uint32_t>(to, run);
    case S64:
      return ConvertFromNumbers<int64_t>(to, run);
    case U64:
      return ConvertFromNumbers<uint64_t>(to, run);
    case F32:
      return ConvertFromNumbers<float>(to, run);
    case F64:
      return ConvertFromNumbers<double>(to, run);
    case BF16:
      return ConvertFrom<uint16_t>([](uint16_t x) { return FromBf16(x); }, to,
                                   run);
    case PRED:
    case U8:
      return ConvertFrom<uint8_t>(
          [max = static_cast<uint8_t>(from.value_mask())](
              uint8_t x) -> uint8_t { return x < max ? x : max; },
          to, run);
    default: {
      const auto mask = static_cast<uint8_t>(from.value_mask());
      const auto sign = static_cast<uint8_t>(-from.min_integer());
      return ConvertFrom<uint8_t>(
          [=](uint8_t x) {
            return static_cast<int8_t>(((x & mask) ^ sign) - sign);
          },
          to, run);
    }
  }
}

bool HasOwnLoops(const ElementType& type) {
  return type.is_float() && type.bytes < 4 && type.type != BF16;
}

void ConvertThroughF32(const ElementType& from, const ElementType& to,
                       const Run& run) {
  constexpr int64_t kBlock = 2048;
  alignas(64) std::array<char, kBlock * sizeof(float)> floats;
  const InnerLoops& loops = ActiveLoops();
  for (int64_t i = 0; i < run.count; i += kBlock) {
    const int64_t count = std::min(kBlock, run.count - i);
    const char* in = run.in + i * from.bytes;
    char* out = run.out + i * to.bytes;
    if (HasOwnLoops(from)) {
      loops.widen_to_f32(from.format, in, floats.data(), count);
    } else {
      ConvertInOneLoop(from, to, {in, floats.data(), count});
    }
    if (HasOwnLoops(to)) {
      loops.narrow_f32(to.format, floats.data(), out, count);
    } else {
      ConvertFromNumbers<float>(to, {floats.data(), out, count});
    }
  }
}

// `from` is a real type.
void ConvertRun(const ElementType& from, const ElementType& to,
                const Run& run) {
  const FloatFormat& format = from.format;
  if (from.type == F32 && to.is_float() && to.bytes < 4) {
    ActiveLoops().narrow_f32(to.format, run.in, run.out, run.count);
  } else if (from.is_float() && from.bytes < 4 && to.type == F32) {
    ActiveLoops().widen_to_f32(format, run.in, run.out, run.count);
  } else if (from.type == F16 && to.type == F8E5M2) {
    Map<uint16_t>(run, [](uint16_t x) { return F16ToF8E5M2(x); });
  } else if (from.is_float() && from.bytes == 1 && format.has_zero() &&
             to.is_pred()) {
    // Without a negative zero, a lone sign bit is NaN.
    const auto mask = static_cast<uint8_t>(
        format.has_negative_zero() ? format.magnitude_mask() : UINT8_MAX);
    Map<uint8_t>(run, [=](uint8_t x) -> uint8_t { return (x & mask) != 0; });
  } else if (HasOwnLoops(from) || HasOwnLoops(to)) {
    ConvertThroughF32(from, to, run);
  } else {
    ConvertInOneLoop(from, to, run);
  }
}

// A power of two, so that threads share no cache line.
int64_t ElementsPerThread(const ElementType& from, const ElementType& to) {
  const bool rounds_integers =
      from.is_integer() && to.is_float() && from.bytes > to.bytes;
  if (rounds_integers || HasOwnLoops(to) ||
      (HasOwnLoops(from) && !to.is_pred())) {
    return kSlowElementsPerThread;
  }
  return kBytesPerThread / absl::bit_ceil<uint32_t>(from.bytes + to.bytes);
}

}  // namespace

bool CanConvert(PrimitiveType from, PrimitiveType to) {
  const ElementType& source = ElementTypeOf(from);
  const ElementType& target = ElementTypeOf(to);
  return source.is_array() && target.is_array() &&
         (target.is_complex() || !source.is_complex());
}

void ConvertElements(PrimitiveType from, PrimitiveType to, const void* in,
                     void* out, int64_t count) {
  const ElementType& source = ElementTypeOf(from);
  const ElementType& target = ElementTypeOf(to);
  CHECK(CanConvert(from, to)) << "ConvertElements cannot turn " << source.name
                              << " into " << target.name;
  if (from == to) return CopyBytes(in, out, count * source.bytes);
  if (source.is_complex()) {
    return ConvertElements(source.part_type(), target.part_type(), in, out,
                           2 * count);
  }
  ParallelFor(count, ElementsPerThread(source, target),
              [&](int64_t begin, int64_t end) {
                ConvertRun(source, target,
                           {static_cast<const char*>(in) + begin * source.bytes,
                            static_cast<char*>(out) + begin * target.bytes,
                            end - begin});
              });
}

}  // namespace xla::internal
