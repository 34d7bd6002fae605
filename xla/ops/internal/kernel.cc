#include "xla/ops/internal/kernel.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "absl/base/casts.h"
#include "xla/base/message.h"
#include "xla/kernels/convert.h"
#include "xla/ops/internal/loops.h"
#include "xla/ops/internal/precise_math.h"
#include "xla/ops/internal/walk.h"

namespace xla::ops::internal {
namespace {

using ::xla::internal::ConvertElements;
using ::xla::internal::ElementType;
using ::xla::internal::ElementTypeOf;
using ::xla::internal::Invalid;
using ::xla::internal::StoreUnaligned;
using ::xla::internal::Vectorized;

using Scratch = std::array<char, kBlock * sizeof(Complex128)>;

const Row& RowOf(Opcode opcode) {
  static const auto kRows = [] {
    std::array<Row, static_cast<int>(Opcode::kOrderKey) + 1> rows = {};
    const std::vector<Row> others = {
        {Opcode::kSelect, "Select", "select"},
        {Opcode::kClamp, "Clamp", "clamp"},
        {Opcode::kConvert, "ConvertElementType", "convert"},
        {Opcode::kBitcastConvert, "BitcastConvertType", "bitcast-convert"},
        {Opcode::kReducePrecision, "ReducePrecision", "reduce-precision"},
        {Opcode::kOrderKey, "OrderKey", ""}};
    for (const auto& part : {ArithmeticRows(), FunctionRows(), others}) {
      for (const Row& row : part) rows[static_cast<int>(row.opcode)] = row;
    }
    return rows;
  }();
  return kRows[static_cast<int>(opcode)];
}

void SelectLoop(const Kernel& kernel, const Runs& runs) {
  VisitWord(ElementTypeOf(kernel.result).bytes, [&](auto word) {
    Vectorized([runs] {
      const auto [in, out, count] = runs;
      const auto [pred, on_true, on_false] = in;
      XLIT_INDEPENDENT_ITERATIONS
      for (int64_t i = 0; i < count; ++i) {
        const auto a = Load<decltype(word)>(on_true, i);
        const auto b = Load<decltype(word)>(on_false, i);
        StoreUnaligned(pred[i] != 0 ? a : b, out, i);
      }
    });
  });
}

void CopyLoop(const Kernel& kernel, const Runs& runs) {
  std::memmove(runs.out, runs.in[0],
               runs.count * ElementTypeOf(kernel.result).bytes);
}

void ConvertLoop(const Kernel& kernel, const Runs& runs) {
  alignas(64) Scratch copy;
  const char* in = runs.in[0];
  if (in == runs.out) {
    CopyLoop(kernel, {runs.in, copy.data(), runs.count});
    in = copy.data();
  }
  ConvertElements(kernel.operand, kernel.result, in, runs.out, runs.count);
}

void OrderKeyLoop(const Kernel& kernel, const Runs& runs) {
  const ElementType& type = ElementTypeOf(kernel.operand);
  const uint64_t magnitude_mask = type.format.magnitude_mask();
  const uint64_t sign_mask = type.format.sign_mask();
  // Without a negative zero, its pattern is a NaN with the sign bit set.
  const uint64_t lone_sign =
      type.format.has_negative_zero() ? 0 : magnitude_mask + 1;
  xla::internal::VisitUnsignedOfSize(type.bytes, [&](auto word) {
    Vectorized([=] {
      for (int64_t i = 0; i < runs.count; ++i) {
        const uint64_t bits = Load<decltype(word)>(runs.in[0], i);
        const uint64_t size = bits & magnitude_mask;
        const uint64_t negative = ~(size == 0 ? lone_sign : size);
        StoreUnaligned((bits & sign_mask) != 0 ? negative : size, runs.out, i);
      }
    });
  });
}

template <typename Float>
void ReducePrecisionLoop(const Kernel& kernel, const Runs& runs) {
  using Word = xla::internal::UnsignedOfSize<sizeof(Float)>;
  constexpr int kMantissaBits = std::numeric_limits<Float>::digits - 1;
  const Elementwise& fields = kernel.operation;
  const int cut =
      kMantissaBits - std::min<int64_t>(fields.mantissa_bits, kMantissaBits);
  const Word cut_mask = (Word{1} << cut) - 1;
  // Fewer exponent bits than the type has flush to zero and overflow.
  Float smallest = 0;
  Float limit = std::numeric_limits<Float>::infinity();
  if (fields.exponent_bits <
      ElementTypeOf(kernel.operand).format.exponent_bits) {
    const int bias = (1 << (fields.exponent_bits - 1)) - 1;
    smallest = std::ldexp(Float{1}, 1 - bias);
    limit = std::ldexp(Float{1}, bias + 1);
  }
  const auto reduce = [=](Float value) {
    const auto bits = absl::bit_cast<Word>(std::abs(value));
    const Word half = cut_mask / 2 + (bits >> cut & cut_mask & 1);
    Float size = absl::bit_cast<Float>(Word{(bits + half) & ~cut_mask});
    size = size < smallest ? 0 : size;
    size = size >= limit ? std::numeric_limits<Float>::infinity() : size;
    return Verbatim(std::isnan(value) ? value : std::copysign(size, value));
  };
  RunFunctor<Float>(reduce, kernel, runs);
}

// In a type without zero, a power that underflows is the smallest value.
void PositivePowerLoop(const Kernel& kernel, const Runs& runs) {
  const auto power = [](double x, double y) {
    return std::max(precise::Pow(x, y), std::numeric_limits<double>::min());
  };
  RunFunctor<double>(power, kernel, runs);
}

// The products of f8e8m0fnu would underflow in f32.
bool FitsF32Lane(const ElementType& type) {
  return type.bits <= 32 && type.type != F8E8M0FNU;
}

Row::Lane LaneOf(const Row& row, const ElementType& type) {
  const auto has = [&](Row::Lane lane) { return row.entries[lane].loop; };
  if (type.is_pred()) return Row::kPred;
  if (type.is_complex()) return Row::kC128;
  if (type.is_float()) {
    if (!FitsF32Lane(type)) return Row::kF64;
    return has(Row::kF32)    ? Row::kF32
           : has(Row::kFast) ? Row::kFast
                             : Row::kF64;
  }
  if (type.is_signed() && has(Row::kS32)) {
    return type.bits <= 32 ? Row::kS32 : Row::kS64;
  }
  return type.bits <= 32 ? Row::kU32 : Row::kU64;
}

// The loop is null if the operation does not take the type.
Kernel FromTable(const Elementwise& operation, const ElementType& type) {
  constexpr PrimitiveType kLaneTypes[] = {PRED, U32, U64, S32, S64,
                                          F32,  F64, F64, C128};
  const Row& row = RowOf(operation.opcode);
  const Row::Lane lane = LaneOf(row, type);
  const Row::Entry& entry = row.entries[lane];
  Kernel kernel = {operation, entry.loop,       row.arity,        entry.cost,
                   type.type, kLaneTypes[lane], kLaneTypes[lane], type.type};
  if (type.type != F8E8M0FNU) kernel.scan = entry.scan;
  if (operation.opcode == Opcode::kPow && type.type == F8E8M0FNU) {
    kernel.loop = PositivePowerLoop;
  } else if (entry.yields == Row::kTruth) {
    kernel.lane_result = kernel.result = PRED;
  } else if (entry.yields == Row::kPart) {
    kernel.lane_result = F64;
    kernel.result = type.part_type();
  } else if (entry.yields == Row::kPair) {
    kernel.lane_result = kernel.result = type.type == F32 ? C64 : C128;
    if (type.bits < 32) kernel.loop = nullptr;
  }
  return kernel;
}

bool HaveOneWidth(PrimitiveType a, PrimitiveType b) {
  return a == b || ElementTypeOf(a).bits == ElementTypeOf(b).bits;
}

[[gnu::noinline]] void RunWidened(const Kernel& kernel, const Runs& runs) {
  alignas(64) std::array<Scratch, 3> scratch;
  Runs wide = runs;
  for (int i = 0; i < kernel.arity; ++i) {
    ConvertElements(kernel.operand, kernel.lane, runs.in[i], scratch[i].data(),
                    runs.count);
    wide.in[i] = scratch[i].data();
  }
  if (kernel.lane_result == kernel.result) return kernel.loop(kernel, wide);
  wide.out = scratch[2].data();
  kernel.loop(kernel, wide);
  ConvertElements(kernel.lane_result, kernel.result, wide.out, runs.out,
                  runs.count);
}

}  // namespace

void Kernel::Run(const Runs& runs) const {
  HaveOneWidth(operand, lane) ? loop(*this, runs) : RunWidened(*this, runs);
}

void Kernel::Scan(const Runs& runs) const {
  if (HaveOneWidth(operand, lane)) return scan(*this, runs);
  alignas(64) Scratch wide;
  std::array<char, sizeof(double)> start;
  ConvertElements(operand, lane, runs.in[0], start.data(), 1);
  ConvertElements(operand, lane, runs.in[1], wide.data(), runs.count);
  scan(*this, {{start.data(), wide.data()}, wide.data(), runs.count});
  ConvertElements(lane, result, wide.data(), runs.out, runs.count);
}

absl::StatusOr<Kernel> KernelFor(const Elementwise& operation,
                                 PrimitiveType type) {
  const ElementType& element = ElementTypeOf(type);
  const auto direct = [&](Loop loop, int arity, PrimitiveType result) {
    return Kernel{operation, loop, arity, 1, type, type, result, result};
  };
  const PrimitiveType to = operation.to;
  Kernel kernel = {};
  switch (operation.opcode) {
    case Opcode::kSelect:
      kernel = direct(SelectLoop, 3, type);
      break;
    case Opcode::kConvert:
      if (xla::internal::CanConvert(type, to)) {
        return direct(type == to ? CopyLoop : ConvertLoop, 1, to);
      }
      return Invalid(element.name, " cannot become ", ElementTypeOf(to).name);
    case Opcode::kBitcastConvert:
      if (HaveOneWidth(type, to)) return direct(CopyLoop, 1, to);
      return Invalid(element.name, " and ", ElementTypeOf(to).name,
                     " differ in width");
    case Opcode::kOrderKey:
      if (element.is_float()) kernel = direct(OrderKeyLoop, 1, S64);
      break;
    case Opcode::kReducePrecision:
      if (operation.exponent_bits < 1 || operation.mantissa_bits < 0) {
        return Invalid("no format has ", operation.exponent_bits,
                       " exponent bits and ", operation.mantissa_bits,
                       " mantissa bits");
      }
      if (!element.is_float()) break;
      kernel = direct(FitsF32Lane(element) ? ReducePrecisionLoop<float>
                                           : ReducePrecisionLoop<double>,
                      1, type);
      kernel.lane = kernel.lane_result = FitsF32Lane(element) ? F32 : F64;
      break;
    default:
      kernel = FromTable(operation, element);
  }
  if (kernel.loop != nullptr && element.is_array()) return kernel;
  return Invalid("it is not defined on ", element.name);
}

absl::string_view NameOf(Opcode opcode) { return RowOf(opcode).name; }

std::optional<Opcode> OpcodeInHlo(absl::string_view name) {
  for (int i = 0; i <= static_cast<int>(Opcode::kOrderKey); ++i) {
    if (RowOf(static_cast<Opcode>(i)).hlo == name)
      return static_cast<Opcode>(i);
  }
  return std::nullopt;
}

}  // namespace xla::ops::internal
