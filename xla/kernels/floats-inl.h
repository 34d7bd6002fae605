// The vector loops that convert and compare floats. vector_loops.cc includes
// this file after copy-inl.h, once for each instruction set, so it has no
// guard.
//
// A "codec" moves between the patterns of one format, each in a lane of its
// own, and f32. It follows EncodeFloat and DecodeNarrowFloat bit for bit.

#include <cstdint>

#include "hwy/highway.h"
#include "xla/kernels/inner_loops.h"
#include "xla/numeric/float_format.h"

HWY_BEFORE_NAMESPACE();
namespace xla::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<int32_t> kInts;
constexpr hn::ScalableTag<float> kFloats;
using Ints = hn::Vec<hn::ScalableTag<int32_t>>;
using Floats = hn::Vec<hn::ScalableTag<float>>;

constexpr int kF32Shift = kF32Format.mantissa_bits;

constexpr int BytesOf(const FloatFormat& format) {
  return (format.bits() + 7) / 8;
}

HWY_INLINE Ints Splat(uint64_t bits) {
  return hn::Set(kInts, static_cast<int32_t>(bits));
}
HWY_INLINE Ints AsInts(Floats x) { return hn::BitCast(kInts, x); }
HWY_INLINE Floats AsFloats(Ints x) { return hn::BitCast(kFloats, x); }
HWY_INLINE Ints F32Magnitude(Ints bits) {
  return hn::And(bits, Splat(kF32Format.magnitude_mask()));
}
HWY_INLINE auto IsF32Nan(Ints magnitude) {
  return hn::Gt(magnitude, Splat(kF32Format.infinity()));
}

// f32 or f64 as it is.
template <typename Float>
struct WideCodec {
  using Rep = hwy::MakeSigned<Float>;
  using Tag = hn::ScalableTag<Rep>;

  HWY_INLINE auto Decode(hn::Vec<Tag> pattern) const {
    return hn::BitCast(hn::ScalableTag<Float>(), pattern);
  }
};

// bf16 is the top half of f32.
struct Bf16Codec {
  using Rep = uint16_t;
  using Tag = hn::ScalableTag<int32_t>;

  static HWY_INLINE Floats Decode(Ints pattern) {
    return AsFloats(hn::ShiftLeft<16>(pattern));
  }

  static HWY_INLINE Ints Encode(Ints bits) {
    const Ints magnitude = F32Magnitude(bits);
    const Ints odd = hn::And(hn::ShiftRight<16>(bits), Splat(1));
    const Ints nan = hn::Or(hn::Xor(bits, magnitude), Splat(0x7fc00000));
    const Ints rounded = hn::IfThenElse(
        IsF32Nan(magnitude), nan, hn::Add(hn::Add(bits, Splat(0x7fff)), odd));
    const hn::ScalableTag<uint32_t> words;
    return hn::BitCast(kInts, hn::ShiftRight<16>(hn::BitCast(words, rounded)));
  }
};

// The processor's own conversion, which treats NaNs as XLA does.
struct F16Codec {
  using Rep = uint16_t;
  using Tag = hn::ScalableTag<int32_t>;
  using Patterns = hn::Rebind<uint16_t, Tag>;
  using Halves = hn::Rebind<hwy::float16_t, Tag>;

  static HWY_INLINE Floats Decode(Ints pattern) {
    return hn::PromoteTo(
        kFloats, hn::BitCast(Halves(), hn::DemoteTo(Patterns(), pattern)));
  }

  static HWY_INLINE Ints Encode(Ints bits) {
    return hn::PromoteTo(
        kInts, hn::BitCast(Patterns(), hn::DemoteTo(Halves(), AsFloats(bits))));
  }
};

// f8e8m0fnu is the exponent of f32, except that 0 stands for 2^-127.
struct ExponentCodec {
  using Rep = uint8_t;
  using Tag = hn::ScalableTag<int32_t>;
  static constexpr uint32_t kHalf = 1 << (kF32Shift - 1);

  static HWY_INLINE Floats Decode(Ints pattern) {
    const auto is_end =
        hn::Or(hn::Eq(pattern, Splat(0)), hn::Eq(pattern, Splat(0xff)));
    return AsFloats(hn::Or(hn::ShiftLeft<kF32Shift>(pattern),
                           hn::IfThenElseZero(is_end, Splat(kHalf))));
  }

  static HWY_INLINE Ints Encode(Ints bits) {
    const Ints finite = hn::Min(bits, Splat(kF32Format.infinity()));
    const Ints rounded = hn::IfThenZeroElse(
        hn::Lt(finite, Splat(kHalf + kHalf / 2)),
        hn::ShiftRight<kF32Shift>(hn::Add(finite, Splat(kHalf))));
    return hn::IfThenElse(hn::Gt(bits, Splat(0)), rounded, Splat(0xff));
  }
};

// Any signed format of at most 8 bits. Its values are normal numbers of f32.
class ByteCodec {
 public:
  using Rep = uint8_t;
  using Tag = hn::ScalableTag<int32_t>;

  explicit HWY_INLINE ByteCodec(const FloatFormat& format)
      : format_(format),
        dropped_(kF32Shift - format.mantissa_bits),
        rebias_(PowerOfTwo(-format.bias)),
        least_normal_(PowerOfTwo(format.min_exponent())),
        step_(PowerOfTwo(format.min_exponent() - format.mantissa_bits)),
        anchor_(PowerOfTwo(format.min_exponent() + dropped_)),
        under_half_(Splat((1 << (dropped_ - 1)) - 1)),
        largest_(Splat(format.largest())),
        overflow_(Splat(format.overflow())),
        quiet_nan_(Splat(format.quiet_nan())),
        sign_(Splat(format.sign_mask())),
        least_signed_(Splat(format.has_negative_zero() ? 0 : 1)),
        infinity_(Splat(format.has_infinity() ? format.infinity() : ~0U)),
        lone_nan_(
            Splat(format.has_negative_zero() ? ~0U : format.quiet_nan())) {}

  HWY_INLINE Floats Decode(Ints pattern) const {
    const Ints magnitude = hn::And(pattern, Splat(format_.magnitude_mask()));
    const Ints normal =
        hn::Add(hn::ShiftLeftSame(magnitude, dropped_), rebias_);
    const Ints subnormal =
        AsInts(hn::Mul(hn::ConvertTo(kFloats, magnitude), AsFloats(step_)));
    Ints bits =
        hn::IfThenElse(hn::Lt(normal, least_normal_), subnormal, normal);
    const auto is_special =
        hn::Or(hn::Gt(magnitude, largest_), hn::Eq(pattern, lone_nan_));
    if (HWY_UNLIKELY(!hn::AllFalse(kInts, is_special))) {
      bits = hn::IfThenElse(is_special, Splat(kF32Format.quiet_nan()), bits);
      bits = hn::IfThenElse(hn::Eq(magnitude, infinity_),
                            Splat(kF32Format.infinity()), bits);
    }
    return AsFloats(hn::Or(
        bits, hn::ShiftLeftSame(hn::And(pattern, sign_), 32 - format_.bits())));
  }

  HWY_INLINE Ints Encode(Ints bits) const {
    const Ints input = F32Magnitude(bits);
    const Ints kept = hn::ShiftRightSame(input, dropped_);
    const Ints normal = hn::ShiftRightSame(
        hn::Add(hn::Add(hn::Sub(input, rebias_), under_half_),
                hn::And(kept, Splat(1))),
        dropped_);
    // Next to the anchor, f32 has the step of the format's subnormals, so the
    // addition rounds to that step.
    const Ints subnormal =
        hn::Sub(AsInts(hn::Add(AsFloats(input), AsFloats(anchor_))), anchor_);
    const Ints magnitude =
        hn::Min(hn::IfThenElse(hn::Lt(input, least_normal_), subnormal, normal),
                overflow_);
    const Ints result = hn::IfThenElse(IsF32Nan(input), quiet_nan_, magnitude);
    const Ints sign = hn::And(hn::BroadcastSignBit(bits), sign_);
    return hn::Or(result,
                  hn::IfThenZeroElse(hn::Lt(result, least_signed_), sign));
  }

 private:
  static HWY_INLINE Ints PowerOfTwo(int exponent) {
    return Splat(static_cast<uint64_t>(kF32Format.bias + exponent)
                 << kF32Shift);
  }

  FloatFormat format_;
  int dropped_;  // Mantissa bits that f32 has and the format has not.
  // Patterns of f32.
  Ints rebias_, least_normal_, step_, anchor_, under_half_;
  // Patterns of the format. The last two match nothing if it has no such value.
  Ints largest_, overflow_, quiet_nan_, sign_, least_signed_;
  Ints infinity_, lone_nan_;
};

// Runs `loop` with the codec of a format of at most 16 bits. Loops are structs
// because a lambda would not be compiled for the instruction set.
template <typename Loop>
HWY_INLINE int64_t WithCodec(const FloatFormat& format, Loop loop) {
  if (!format.has_sign()) return loop(ExponentCodec());
  if (format.bias == kF32Format.bias) return loop(Bf16Codec());
  if (format.bits() > 8) return loop(F16Codec());
  return loop(ByteCodec(format));
}

template <typename Codec>
constexpr int64_t kLanes = hn::MaxLanes(typename Codec::Tag());

template <typename Codec>
HWY_INLINE auto LoadPatterns(const char* data, int64_t index) {
  using Rep = typename Codec::Rep;
  const typename Codec::Tag d;
  const auto packed = LoadBytes(hn::Rebind<Rep, typename Codec::Tag>(),
                                data + index * sizeof(Rep));
  if constexpr (sizeof(Rep) >= 4) {
    return packed;
  } else {
    return hn::PromoteTo(d, packed);
  }
}

// Each loop takes whole vectors and returns where it stopped. Its scalar
// fallback carries on from there.

struct NarrowLoop {
  const char* in;
  char* out;
  int64_t count;

  template <typename Codec>
  HWY_INLINE int64_t operator()(const Codec codec) const {
    using Rep = typename Codec::Rep;
    const hn::Rebind<Rep, typename Codec::Tag> packed;
    int64_t i = 0;
    for (; i + kLanes<Codec> <= count; i += kLanes<Codec>) {
      const Ints patterns = codec.Encode(LoadBytes(kInts, in + i * 4));
      StoreBytes(hn::DemoteTo(packed, patterns), packed, out + i * sizeof(Rep));
    }
    return i;
  }
};

struct WidenLoop {
  const char* in;
  char* out;
  int64_t count;

  template <typename Codec>
  HWY_INLINE int64_t operator()(const Codec codec) const {
    int64_t i = 0;
    for (; i + kLanes<Codec> <= count; i += kLanes<Codec>) {
      StoreBytes(codec.Decode(LoadPatterns<Codec>(in, i)), kFloats,
                 out + i * 4);
    }
    return i;
  }
};

struct FindDistantLoop {
  const char* expected;
  const char* actual;
  int64_t count;
  NearBounds bounds;

  template <typename Codec>
  HWY_INLINE int64_t operator()(const Codec codec) const {
    const hn::RebindToFloat<typename Codec::Tag> d;
    using Float = hn::TFromD<decltype(d)>;
    const auto abs = hn::Set(d, static_cast<Float>(bounds.abs));
    const auto rel = hn::Set(d, static_cast<Float>(bounds.rel));
    const auto atol = hn::Set(d, static_cast<Float>(bounds.atol));
    const auto rtol = hn::Set(d, static_cast<Float>(bounds.rtol));
    int64_t i = 0;
    for (; i + kLanes<Codec> <= count; i += kLanes<Codec>) {
      const auto e = LoadPatterns<Codec>(expected, i);
      const auto a = LoadPatterns<Codec>(actual, i);
      const auto value = codec.Decode(e);
      const auto size = hn::Abs(value);
      const auto distance = hn::Abs(hn::Sub(codec.Decode(a), value));
      // If `limit` is NaN, `distance` is not finite either.
      const auto limit = hn::Max(hn::Max(abs, hn::Mul(rel, size)),
                                 hn::Add(atol, hn::Mul(rtol, size)));
      const auto passes =
          hn::Or(hn::RebindMask(d, hn::Eq(e, a)), hn::Lt(distance, limit));
      if (!hn::AllTrue(d, passes)) {
        return i + hn::FindFirstTrue(d, hn::Not(passes));
      }
    }
    return i;
  }
};

inline void NarrowF32(const FloatFormat& format, const char* in, char* out,
                      int64_t count) {
  const int64_t done = WithCodec(format, NarrowLoop{in, out, count});
  kPlainLoops.narrow_f32(format, in + done * 4, out + done * BytesOf(format),
                         count - done);
}

inline void WidenToF32(const FloatFormat& format, const char* in, char* out,
                       int64_t count) {
  const int64_t done = WithCodec(format, WidenLoop{in, out, count});
  kPlainLoops.widen_to_f32(format, in + done * BytesOf(format), out + done * 4,
                           count - done);
}

inline int64_t FindDistant(const FloatFormat& format, const char* expected,
                           const char* actual, int64_t count,
                           const NearBounds& bounds) {
  const FindDistantLoop loop = {expected, actual, count, bounds};
  const int64_t done = format.bits() == 64   ? loop(WideCodec<double>())
                       : format.bits() == 32 ? loop(WideCodec<float>())
                                             : WithCodec(format, loop);
  const int64_t offset = done * BytesOf(format);
  return done + kPlainLoops.find_distant(format, expected + offset,
                                         actual + offset, count - done, bounds);
}

}  // namespace
}  // namespace xla::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
