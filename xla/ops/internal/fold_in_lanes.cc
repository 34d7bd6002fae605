// The order of FoldInLanes: the elements are cut into chunks, whose results are
// combined in turn. Within a chunk, element i goes to lane i % LanesFor(size).
// Each lane is folded in turn, and then the upper half of the lanes is combined
// with the lower until one is left.

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "absl/numeric/bits.h"
#include "xla/base/parallel.h"
#include "xla/kernels/convert.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/fold.h"
#include "xla/ops/internal/map.h"

namespace xla::ops::internal {
namespace {

using ::xla::internal::ConvertElements;

constexpr int64_t kChunk = 1 << 16;
constexpr int kMostHalvings = 8;
constexpr int64_t kShortestWithLanes = 64;

int64_t LanesFor(int64_t count) {
  if (count < kShortestWithLanes) return 1;
  return std::min<int64_t>(absl::bit_floor<uint64_t>(count),
                           1 << kMostHalvings);
}

// The elements to fold, in the type to accumulate in.
struct Terms {
  absl::Span<const Operand> arrays;
  std::vector<Walk> kept;  // For each array.
  std::vector<Walk> folded;
  Function function;
  bool needs_function;
};

// Folds chunks in that order, for one thread.
class ChunkFolder {
 public:
  ChunkFolder(const Kernel& kernel, const Terms& terms)
      : kernel_(kernel),
        terms_(terms),
        width_(ElementTypeOf(kernel.operand).bytes),
        capacity_(std::min(kBlock, terms.arrays[0].element_count())),
        runner_(terms.function, capacity_),
        memory_(new char[(kMostHalvings + 1) * capacity_ * width_]) {}

  // One result, with the lanes in vectors.
  void FoldAlong(int64_t result, int64_t begin, int64_t count, char* out) {
    const int64_t lanes = LanesFor(count);
    char* const sums = buffer(1);
    for (int64_t done = 0; done < count; done += kBlock) {
      const int64_t length = std::min(kBlock, count - done);
      const char* run =
          Read(terms_.kept, result, terms_.folded, begin + done, length);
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
      char* const upper = buffer(1 + halvings);
      FoldAcross(first, results, begin, count, out, lane, halvings + 1);
      FoldAcross(first, results, begin, count, upper, lane + step,
                 halvings + 1);
      return Combine(out, upper, results);
    }
    for (int64_t i = lane; i < count; i += step) {
      const char* run =
          Read(terms_.folded, begin + i, terms_.kept, first, results);
      if (i == lane) {
        std::memcpy(out, run, results * width_);
      } else {
        Combine(out, run, results);
      }
    }
  }

 private:
  char* buffer(int number) const {
    return memory_.get() + number * capacity_ * width_;
  }

  // Some terms `along` one group of dimensions, at a `position` in the other.
  const char* Read(const std::vector<Walk>& fixed, int64_t position,
                   const std::vector<Walk>& along, int64_t begin,
                   int64_t count) {
    for (size_t i = 0; i < terms_.arrays.size(); ++i) {
      const ArrayView& view = ViewOf(terms_.arrays[i]);
      const char* base =
          view.data + fixed[i].Offset(position) * view.element_bytes;
      if (!terms_.needs_function)
        return along[i].Read(base, begin, count, buffer(0));
      runner_.Read(i, along[i], base, begin, count);
    }
    runner_.Run({buffer(0)}, count).IgnoreError();  // Kernels cannot fail.
    return buffer(0);
  }

  void Combine(char* sums, const char* run, int64_t count) const {
    kernel_.Run({{sums, run}, sums, count});
  }

  const Kernel& kernel_;
  const Terms& terms_;
  const int64_t width_;
  const int64_t capacity_;
  Runner runner_;
  const std::unique_ptr<char[]> memory_;
};

// Writes a row of results for each chunk.
void FoldChunks(const Kernel& kernel, const Terms& terms, int64_t kept_rank,
                char* out) {
  const Walk& kept = terms.kept[0];
  const Walk& folded = terms.folded[0];
  const Operand& densest = *absl::c_min_element(
      terms.arrays, [](const Operand& a, const Operand& b) {
        return absl::c_count(ViewOf(a).strides, 0) <
               absl::c_count(ViewOf(b).strides, 0);
      });
  const bool along = folded.count() >= kShortestWithLanes &&
                     IsFasterAlong(ViewOf(densest), kept_rank);
  const int64_t block = along ? 1 : std::min(kBlock, kept.count());
  const int64_t blocks = DivideRoundingUp(kept.count(), block);
  const int64_t width = ElementTypeOf(kernel.operand).bytes;
  xla::internal::ParallelFor(
      blocks * DivideRoundingUp(folded.count(), kChunk),
      2 * kChunk / (block * std::min(kChunk, folded.count())),
      [&](int64_t task, int64_t end) {
        ChunkFolder folder(kernel, terms);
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

absl::StatusOr<Terms> TermsOf(absl::Span<const Operand> arrays,
                              const Function* producer, PrimitiveType type,
                              int64_t kept_rank) {
  Terms terms = {arrays};
  Function& function = terms.function;
  Registers values;
  for (const Operand& array : arrays) {
    terms.kept.emplace_back(ViewOf(array), 0, kept_rank);
    terms.folded.emplace_back(ViewOf(array), kept_rank);
    values.push_back(function.Parameter(array.element_type()));
  }
  int term =
      producer == nullptr ? values[0] : function.Call(*producer, values)[0];
  if (function.type(term) != type) {
    term = function.Apply({.opcode = Opcode::kConvert, .to = type}, {term});
  }
  terms.needs_function = term != values[0];
  TF_RETURN_IF_ERROR(function.Return({term}));
  return terms;
}

}  // namespace

Operand FoldInLanes(Opcode opcode, absl::Span<const Operand> arrays,
                    const Function* producer, const Operand& initial,
                    int64_t kept_rank) {
  const Operand& array = arrays[0];
  const ElementType& type = ElementTypeOf(initial.element_type());
  const ElementType& wide = ElementTypeOf(AccumulatorFor(opcode, type));
  TF_ASSIGN_OR_RETURN(const Kernel kernel, KernelFor({opcode}, wide.type));
  Operand result = Allocate(type.type, array.dimensions().first(kept_rank),
                            HaveValues(arrays) && initial.has_values());
  if (!result.has_values() || result.element_count() == 0) return result;
  const int64_t total = result.element_count();
  const int64_t chunks =
      DivideRoundingUp(array.element_count() / total, kChunk);
  const Operand partial = Allocate(wide.type, {chunks, total});
  TF_RETURN_IF_ERROR(partial.status());
  if (chunks > 0) {
    TF_ASSIGN_OR_RETURN(const Terms terms,
                        TermsOf(arrays, producer, wide.type, kept_rank));
    FoldChunks(kernel, terms, kept_rank, MutableData(partial));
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

Operand ReduceMapped(Opcode opcode, const Function& producer, Operands arrays,
                     const Operand& initial, Dimensions dimensions) {
  TF_RETURN_IF_ERROR(BroadcastTogether(absl::MakeSpan(arrays)));
  // Then no one order of reading may suit all of them.
  const bool stores = arrays.size() > 1 && absl::c_any_of(arrays, IsTransposed);
  if (stores) arrays = Only(MapFunction(producer, absl::MakeSpan(arrays)));
  TF_RETURN_IF_ERROR(arrays[0].status());
  const int64_t kept_rank = MoveLast(dimensions, arrays);
  return FoldInLanes(opcode, arrays, stores ? nullptr : &producer, initial,
                     kept_rank);
}

}  // namespace xla::ops::internal
