#include "xla/ops/internal/fold.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "absl/numeric/bits.h"
#include "xla/base/parallel.h"
#include "xla/kernels/convert.h"
#include "xla/ops/internal/arrays.h"

namespace xla::ops::internal {
namespace {

using ::xla::internal::ConvertElements;

// The order of FoldInLanes: the elements are cut into chunks, whose results are
// combined in turn. Within a chunk, element i goes to lane i % LanesFor(size).
// Each lane is folded in turn, and then the upper half of the lanes is combined
// with the lower until one is left.
constexpr int64_t kChunk = 1 << 16;
constexpr int kMostHalvings = 8;
constexpr int64_t kShortestWithLanes = 64;

int64_t LanesFor(int64_t count) {
  if (count < kShortestWithLanes) return 1;
  return std::min<int64_t>(absl::bit_floor<uint64_t>(count),
                           1 << kMostHalvings);
}

// Folds chunks in that order, for one thread.
class ChunkFolder {
 public:
  // `kernel` is for the type to accumulate in.
  ChunkFolder(const Kernel& kernel, const ArrayView& array, int64_t kept_rank)
      : kernel_(kernel),
        array_(array),
        kept_(array, 0, kept_rank),
        folded_(array, kept_rank),
        width_(ElementTypeOf(kernel.operand).bytes),
        room_(std::min(kBlock, array.count()) * width_),
        memory_(new char[(kMostHalvings + 2) * room_]) {}

  // One result, with the lanes in vectors.
  void FoldAlong(int64_t result, int64_t begin, int64_t count, char* out) {
    const int64_t lanes = LanesFor(count);
    char* const sums = buffer(2);
    for (int64_t done = 0; done < count; done += kBlock) {
      const int64_t length = std::min(kBlock, count - done);
      const char* run =
          Read(folded_, kept_.Offset(result), begin + done, length);
      if (done == 0) std::memcpy(sums, run, lanes * width_);
      for (int64_t i = done == 0 ? lanes : 0; i < length; i += lanes) {
        Combine(sums, run + i * width_, std::min(lanes, length - i));
      }
    }
    for (int64_t half = lanes / 2; half > 0; half /= 2) {
      Combine(sums, sums + half * width_, half);
    }
    std::memcpy(out, sums, width_);
  }

  // Adjacent results in vectors. It folds the lanes that are `lane` modulo
  // 2^`halvings`.
  void FoldAcross(int64_t first, int64_t results, int64_t begin, int64_t count,
                  char* out, int64_t lane = 0, int halvings = 0) {
    const int64_t step = int64_t{1} << halvings;
    if (step < LanesFor(count)) {
      char* const upper = buffer(2 + halvings);
      FoldAcross(first, results, begin, count, out, lane, halvings + 1);
      FoldAcross(first, results, begin, count, upper, lane + step,
                 halvings + 1);
      return Combine(out, upper, results);
    }
    for (int64_t i = lane; i < count; i += step) {
      const char* run = Read(kept_, folded_.Offset(begin + i), first, results);
      if (i == lane) {
        std::memcpy(out, run, results * width_);
      } else {
        Combine(out, run, results);
      }
    }
  }

 private:
  char* buffer(int number) const { return memory_.get() + number * room_; }

  const char* Read(const Walk& walk, int64_t offset, int64_t begin,
                   int64_t count) {
    const char* run = walk.Read(array_.data + offset * array_.element_bytes,
                                begin, count, buffer(0));
    if (array_.type == kernel_.operand) return run;
    ConvertElements(array_.type, kernel_.operand, run, buffer(1), count);
    return buffer(1);
  }

  void Combine(char* sums, const char* run, int64_t count) const {
    kernel_.Run({{sums, run}, sums, count});
  }

  const Kernel& kernel_;
  const ArrayView& array_;
  const Walk kept_;
  const Walk folded_;
  const int64_t width_;
  const int64_t room_;
  const std::unique_ptr<char[]> memory_;
};

// Writes a row of results for each chunk.
void FoldChunks(const Kernel& kernel, const ArrayView& array, int64_t kept_rank,
                char* out) {
  const Walk kept(array, 0, kept_rank);
  const Walk folded(array, kept_rank);
  const bool along = folded.count() >= kShortestWithLanes &&
                     (kept.count() < 16 || std::abs(folded.axes()[0].stride) <
                                               std::abs(kept.axes()[0].stride));
  const int64_t block = along ? 1 : std::min(kBlock, kept.count());
  const int64_t blocks = DivideRoundingUp(kept.count(), block);
  const int64_t width = ElementTypeOf(kernel.operand).bytes;
  xla::internal::ParallelFor(
      blocks * DivideRoundingUp(folded.count(), kChunk),
      2 * kChunk / (block * std::min(kChunk, folded.count())),
      [&](int64_t task, int64_t end) {
        ChunkFolder folder(kernel, array, kept_rank);
        for (; task < end; ++task) {
          const int64_t chunk = task / blocks;
          const int64_t first = task % blocks * block;
          const int64_t begin = chunk * kChunk;
          const int64_t count = std::min(kChunk, folded.count() - begin);
          char* const to = out + (chunk * kept.count() + first) * width;
          if (along) {
            folder.FoldAlong(first, begin, count, to);
          } else {
            folder.FoldAcross(first, std::min(block, kept.count() - first),
                              begin, count, to);
          }
        }
      });
}

PrimitiveType AccumulatorFor(Opcode opcode, const ElementType& type) {
  if (type.is_complex()) return C128;
  if (type.is_float())
    return opcode == Opcode::kAdd || type.bits > 32 ? F64 : F32;
  if (type.is_pred() || type.bits >= 32) return type.type;
  return type.is_signed() ? S32 : U32;
}

}  // namespace

absl::StatusOr<Computation::Compiled> BindReducer(
    const Computation& computation, Operands& operands, Operands& initial) {
  TF_RETURN_IF_ERROR(CheckSameSizes(operands));
  if (initial.size() != operands.size()) {
    return Invalid("there are ", Counted(operands.size(), "operand"), " and ",
                   Counted(initial.size(), "initial value"));
  }
  for (size_t i = 0; i < operands.size(); ++i) {
    const PrimitiveType own = operands[i].element_type();
    const PrimitiveType given = initial[i].element_type();
    if (given != own && !OperandAccess::IsNumber(initial[i]) &&
        primitive_util::CastPreservesValues(own, given)) {
      operands[i] = ConvertElementType(std::move(operands[i]), given);
      TF_RETURN_IF_ERROR(operands[i].status());
    }
    initial[i] = ScalarOf("the initial value", std::move(initial[i]),
                          operands[i].element_type());
    TF_RETURN_IF_ERROR(initial[i].status());
  }
  const Types types = TypesOf(operands);
  Types twice = types;
  twice.insert(twice.end(), types.begin(), types.end());
  return computation.Bind(twice, types);
}

std::optional<Opcode> CommutativeOperation(const Function& reducer) {
  const ElementType& type = ElementTypeOf(reducer.type(0));
  const std::optional<Opcode> opcode = reducer.OnlyOperation();
  // Another order of a float product could overflow where XLA's does not, and
  // complex numbers with a NaN have no order.
  const bool commutes =
      opcode == Opcode::kAdd || opcode == Opcode::kAnd ||
      opcode == Opcode::kOr || opcode == Opcode::kXor ||
      ((opcode == Opcode::kMax || opcode == Opcode::kMin) &&
       !type.is_complex()) ||
      (opcode == Opcode::kMul && !type.is_float() && !type.is_complex());
  return commutes ? opcode : std::nullopt;
}

absl::StatusOr<Operands> FoldInOrder(const Function& reducer,
                                     const Operands& arrays,
                                     const Operands& initial, int64_t kept_rank,
                                     Keep keep) {
  std::vector<Walk> kept;
  std::vector<Walk> folded;
  for (const Operand& array : arrays) {
    kept.emplace_back(ViewOf(array), 0, kept_rank);
    folded.emplace_back(ViewOf(array), kept_rank);
  }
  const int64_t total = kept[0].count();
  const int64_t steps = folded[0].count();
  DimensionVector sizes = Joined(arrays[0].dimensions().first(kept_rank), {});
  if (keep == Keep::kEveryStep) sizes.insert(sizes.begin(), steps);
  const bool with_values = HaveValues(arrays) && HaveValues(initial);
  Operands results;
  for (const Operand& value : initial) {
    results.push_back(Allocate(value.element_type(), sizes, with_values));
    TF_RETURN_IF_ERROR(results.back().status());
  }
  if (!with_values || results[0].element_count() == 0) return results;

  const size_t outputs = results.size();
  const auto fold_block = [&](Runner& runner, int64_t begin,
                              int64_t count) -> absl::Status {
    absl::InlinedVector<char*, 4> out;
    for (size_t i = 0; i < outputs; ++i) {
      const ArrayView& value = ViewOf(initial[i]);
      out.push_back(MutableData(results[i]) + begin * value.element_bytes);
      FillElements(value.element_bytes, value.data, count, out[i]);
      runner.Set(i, out[i]);
    }
    for (int64_t step = 0; step < steps; ++step) {
      for (size_t i = 0; i < arrays.size(); ++i) {
        const ArrayView& view = ViewOf(arrays[i]);
        runner.Read(outputs + i, kept[i],
                    view.data + folded[i].Offset(step) * view.element_bytes,
                    begin, count);
      }
      for (size_t i = 0; keep == Keep::kEveryStep && step > 0 && i < outputs;
           ++i) {
        runner.Set(i, out[i]);
        out[i] += total * ViewOf(results[i]).element_bytes;
      }
      TF_RETURN_IF_ERROR(runner.Run(out, count));
    }
    return absl::OkStatus();
  };
  // A strided block takes a cache line for each result.
  const int64_t block = std::abs(kept[0].axes()[0].stride) > 1 ? 128 : kBlock;
  TF_RETURN_IF_ERROR(ForEachBlock(reducer, total, block, steps, fold_block));
  return results;
}

Operand FoldInLanes(Opcode opcode, const Operand& array, const Operand& initial,
                    int64_t kept_rank) {
  const ElementType& type = ElementTypeOf(array.element_type());
  const ElementType& wide = ElementTypeOf(AccumulatorFor(opcode, type));
  TF_ASSIGN_OR_RETURN(const Kernel kernel, KernelFor({opcode}, wide.type));
  Operand result = Allocate(type.type, array.dimensions().first(kept_rank),
                            array.has_values() && initial.has_values());
  if (!result.has_values() || result.element_count() == 0) return result;
  const int64_t total = result.element_count();
  const int64_t chunks =
      DivideRoundingUp(array.element_count() / total, kChunk);
  const Operand partial = Allocate(wide.type, {chunks, total});
  TF_RETURN_IF_ERROR(partial.status());
  if (chunks > 0) {
    FoldChunks(kernel, ViewOf(array), kept_rank, MutableData(partial));
  }

  alignas(16) char start[16];
  alignas(64) char sums[kBlock * sizeof(start)];
  ConvertElements(type.type, wide.type, ViewOf(initial).data, start, 1);
  for (int64_t begin = 0; begin < total; begin += kBlock) {
    const int64_t count = std::min(kBlock, total - begin);
    FillElements(wide.bytes, start, count, sums);
    for (int64_t chunk = 0; chunk < chunks; ++chunk) {
      kernel.Run({{sums, ViewOf(partial).At({chunk, begin})}, sums, count});
    }
    ConvertElements(wide.type, type.type, sums,
                    MutableData(result) + begin * type.bytes, count);
  }
  return result;
}

}  // namespace xla::ops::internal
