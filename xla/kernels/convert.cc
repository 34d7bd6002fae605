#include "xla/kernels/convert.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "absl/base/casts.h"
#include "xla/base/logging.h"
#include "xla/base/parallel.h"
#include "xla/kernels/copy.h"
#include "xla/kernels/inner_loops.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/unaligned.h"

// A block of elements is first widened, exactly, to one of five C++ types, and
// then narrowed to the target. The loops are simple enough for the compiler to
// vectorise; the narrow floats have loops of their own.

namespace xla::internal {
namespace {

constexpr int64_t kBlock = 1024;
constexpr int64_t kElementsPerThread = 1 << 18;

// Room for a block of any real type.
struct alignas(64) Scratch : std::array<char, kBlock * sizeof(double)> {};

template <typename From, typename Function>
[[gnu::always_inline]] inline void MapInline(const char* __restrict in,
                                             char* __restrict out,
                                             int64_t count, Function function) {
  for (int64_t i = 0; i < count; ++i) {
    StoreUnaligned(function(LoadUnaligned<From>(in, i)), out, i);
  }
}

#ifdef __x86_64__
template <typename From, typename Function>
[[gnu::target("avx2")]] void MapOnAvx2(const char* __restrict in,
                                       char* __restrict out, int64_t count,
                                       Function function) {
  MapInline<From>(in, out, count, function);
}
#endif

template <typename From, typename Function>
void Map(const char* in, char* out, int64_t count, Function function) {
#ifdef __x86_64__
  // Every set but the plain one implies AVX2.
  if (&ActiveLoops() != &kPlainLoops) {
    return MapOnAvx2<From>(in, out, count, function);
  }
#endif
  MapInline<From>(in, out, count, function);
}

// Rounding "to odd" clears the low `kBits` and sets the next if any was set.
// The result still tells on which side of a coarser type's tie the value lay,
// so rounding it to nearest afterwards amounts to rounding once.
template <int kBits, typename Integer>
Integer RoundToOdd(Integer value) {
  using Unsigned = std::make_unsigned_t<Integer>;
  constexpr Unsigned kCut = (Unsigned{1} << kBits) - 1;
  const auto bits = static_cast<Unsigned>(value);
  return static_cast<Integer>((bits | ((bits & kCut) + kCut)) & ~kCut);
}

// A float that rounds to every narrower format as `value` does.
float ToFloatForNarrowing(double value) {
  // Twelve bits of mantissa are two more than f16 has, and fit an f32 down to
  // 2^-137. Below that all formats underflow; it matters only that zero stays
  // apart.
  constexpr double kTiny = 0x1p-137;
  const double odd =
      absl::bit_cast<double>(RoundToOdd<40>(absl::bit_cast<uint64_t>(value)));
  const double floor = value != 0 ? kTiny : 0;
  return static_cast<float>(std::copysign(std::max(std::abs(odd), floor), odd));
}

float ToFloatForNarrowing(int32_t value) {
  const bool is_exact = value > -(1 << 24) && value < (1 << 24);
  return static_cast<float>(is_exact ? value : RoundToOdd<8>(value));
}

template <typename Integer64>
float ToFloatForNarrowing(Integer64 value) {
  const bool is_exact = std::abs(static_cast<double>(value)) < 0x1p53;
  return ToFloatForNarrowing(
      static_cast<double>(is_exact ? value : RoundToOdd<11>(value)));
}

// `Integer` is a type that holds every value of `to`.
template <typename Float, typename Integer, typename Word>
void Saturate(const ElementType& to, const char* in, char* out, int64_t count) {
  const auto min = static_cast<Float>(to.min_integer());
  const auto max = static_cast<Word>(to.max_integer());
  const auto mask = static_cast<Word>(to.value_mask());
  // A power of two, also if `Float` has to round the maximum.
  const Float limit = static_cast<Float>(to.max_integer()) + 1;
  Map<Float>(in, out, count, [=](Float value) {
    // NaN fails the first test, and so becomes zero.
    const Float in_range = value < limit ? std::max(value, min) : 0;
    const auto word = static_cast<Word>(static_cast<Integer>(in_range) & mask);
    return value >= limit ? max : word;
  });
}

template <typename Wide, typename Word>
void NarrowToInteger(const ElementType& to, const char* in, char* out,
                     int64_t count) {
  if constexpr (std::is_integral_v<Wide>) {
    Map<Wide>(in, out, count, [mask = to.value_mask()](Wide value) {
      return static_cast<Word>(static_cast<Word>(value) & mask);
    });
  } else if constexpr (sizeof(Word) < 4) {
    Saturate<Wide, int32_t, Word>(to, in, out, count);
  } else if (to.is_signed()) {
    Saturate<Wide, std::make_signed_t<Word>, Word>(to, in, out, count);
  } else {
    Saturate<Wide, Word, Word>(to, in, out, count);
  }
}

template <typename Wide>
void Narrow(const ElementType& to, const char* in, char* out, int64_t count) {
  if (to.is_pred()) {
    Map<Wide>(in, out, count, [](Wide x) -> uint8_t { return x != 0; });
  } else if (to.is_integer()) {
    VisitUnsignedOfSize(to.bytes, [&](auto word) {
      NarrowToInteger<Wide, decltype(word)>(to, in, out, count);
    });
  } else if (to.type == F64) {
    Map<Wide>(in, out, count, [](Wide x) { return static_cast<double>(x); });
  } else if (to.type == F32) {
    Map<Wide>(in, out, count, [](Wide x) { return static_cast<float>(x); });
  } else if constexpr (std::is_same_v<Wide, float>) {
    ActiveLoops().narrow_f32(to.format, in, out, count);
  } else {
    Scratch floats;
    Map<Wide>(in, floats.data(), count,
              [](Wide x) { return ToFloatForNarrowing(x); });
    ActiveLoops().narrow_f32(to.format, floats.data(), out, count);
  }
}

// From pred or an integer of at most 16 bits, all of which a float holds too.
template <typename Wide>
void WidenSmallInteger(const ElementType& from, const char* in, char* out,
                       int64_t count) {
  if (from.is_pred()) {
    return Map<uint8_t>(in, out, count,
                        [](uint8_t x) { return static_cast<Wide>(x != 0); });
  }
  const auto mask = static_cast<int32_t>(from.value_mask());
  const auto sign = static_cast<int32_t>(-from.min_integer());
  const auto widen = [=](int32_t word) {
    return static_cast<Wide>(((word & mask) ^ sign) - sign);
  };
  if (from.bytes == 1) return Map<uint8_t>(in, out, count, widen);
  Map<uint16_t>(in, out, count, widen);
}

// The one pair of narrow floats between which XLA keeps a NaN's payload.
void KeepF16PayloadsInF8E5M2(const char* in, char* out, int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    const auto pattern = LoadUnaligned<uint16_t>(in, i);
    const bool is_nan = (pattern & 0x7fff) > kF16Format.infinity();
    out[i] = static_cast<char>(out[i] | (is_nan ? pattern >> 8 : 0));
  }
}

// Converts at most kBlock elements between two real types.
void ConvertBlock(const ElementType& from, const ElementType& to,
                  const char* in, char* out, int64_t count) {
  if (from.type == F32) return Narrow<float>(to, in, out, count);
  if (from.type == F64) return Narrow<double>(to, in, out, count);
  if (from.type == S32) return Narrow<int32_t>(to, in, out, count);
  if (from.type == S64) return Narrow<int64_t>(to, in, out, count);
  if (from.type == U64) return Narrow<uint64_t>(to, in, out, count);
  Scratch wide;
  if (from.is_float()) {
    ActiveLoops().widen_to_f32(from.format, in, wide.data(), count);
    Narrow<float>(to, wide.data(), out, count);
    if (from.type == F16 && to.type == F8E5M2) {
      KeepF16PayloadsInF8E5M2(in, out, count);
    }
  } else if (from.type == U32) {
    Map<uint32_t>(in, wide.data(), count,
                  [](uint32_t x) { return int64_t{x}; });
    Narrow<int64_t>(to, wide.data(), out, count);
  } else if (to.type == F32) {
    WidenSmallInteger<float>(from, in, out, count);
  } else if (to.is_float()) {
    WidenSmallInteger<float>(from, in, wide.data(), count);
    Narrow<float>(to, wide.data(), out, count);
  } else {
    WidenSmallInteger<int32_t>(from, in, wide.data(), count);
    Narrow<int32_t>(to, wide.data(), out, count);
  }
}

void ConvertBlockToComplex(const ElementType& from, const ElementType& to,
                           const char* in, char* out, int64_t count) {
  const ElementType& part = ElementTypeOf(to.part_type());
  Scratch reals;
  ConvertBlock(from, part, in, reals.data(), count);
  VisitUnsignedOfSize(part.bytes, [&](auto zero) {
    for (int64_t i = 0; i < count; ++i) {
      StoreUnaligned(LoadUnaligned<decltype(zero)>(reals.data(), i), out,
                     2 * i);
      StoreUnaligned(zero, out, 2 * i + 1);
    }
  });
}

// `from` is a real type.
void ConvertRun(const ElementType& from, const ElementType& to, const char* in,
                char* out, int64_t count) {
  if (from.is_float() && from.bytes < 4 && to.type == F32) {
    return ActiveLoops().widen_to_f32(from.format, in, out, count);
  }
  if (from.type == F32 && to.is_float() && to.bytes < 4) {
    return ActiveLoops().narrow_f32(to.format, in, out, count);
  }
  const auto convert = to.is_complex() ? ConvertBlockToComplex : ConvertBlock;
  for (int64_t i = 0; i < count; i += kBlock) {
    convert(from, to, in + i * from.bytes, out + i * to.bytes,
            std::min(kBlock, count - i));
  }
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
  ParallelFor(count, kElementsPerThread, [&](int64_t begin, int64_t end) {
    ConvertRun(source, target,
               static_cast<const char*>(in) + begin * source.bytes,
               static_cast<char*>(out) + begin * target.bytes, end - begin);
  });
}

}  // namespace xla::internal
