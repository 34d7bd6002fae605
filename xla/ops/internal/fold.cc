#include "xla/ops/internal/fold.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

#include "xla/base/parallel.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/view.h"

namespace xla::ops::internal {
namespace {

// Fewer results than this are not worth a vector.
constexpr int64_t kFewResults = 16;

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
  const std::optional<Opcode> opcode = reducer.OnlyOperation();
  if (!opcode) return std::nullopt;
  const ElementType& type = ElementTypeOf(reducer.type(0));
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
  const int64_t block = std::abs(kept[0].axes()[0].stride) > 8 ? 128 : kBlock;
  TF_RETURN_IF_ERROR(ForEachBlock(reducer, total, block, steps, fold_block));
  return results;
}

bool IsFasterAlong(const ArrayView& array, int64_t kept_rank) {
  const Walk kept(array, 0, kept_rank);
  return kept.count() < kFewResults ||
         std::abs(Walk(array, kept_rank).axes()[0].stride) <
             std::abs(kept.axes()[0].stride);
}

const Kernel* ScanKernel(const Function& reducer, const Operand& array,
                         int64_t kept_rank) {
  if (!reducer.OnlyOperation() || !array.has_values()) return nullptr;
  const Kernel& kernel = reducer.steps()[0].kernel;
  const bool pays = Walk(ViewOf(array), kept_rank).count() >= 32 &&
                    IsFasterAlong(ViewOf(array), kept_rank);
  return pays && kernel.scan != nullptr ? &kernel : nullptr;
}

Operand FoldByScan(const Kernel& kernel, const Operand& array,
                   const Operand& initial, int64_t kept_rank, Keep keep) {
  const ArrayView& view = ViewOf(array);
  const Walk kept(view, 0, kept_rank);
  const Walk folded(view, kept_rank);
  DimensionVector sizes = Joined(array.dimensions().first(kept_rank), {});
  if (keep == Keep::kEveryStep) sizes.push_back(folded.count());
  Operand result = Allocate(view.type, sizes, initial.has_values());
  if (!result.has_values()) return result;
  const int64_t width = view.element_bytes;
  const auto scan_rows = [&](int64_t row, int64_t end) {
    alignas(64) std::array<char, kBlock * sizeof(double)> buffer;
    std::array<char, sizeof(double)> total;
    for (; row < end; ++row) {
      std::memcpy(total.data(), ViewOf(initial).data, width);
      for (int64_t done = 0; done < folded.count(); done += kBlock) {
        const int64_t count = std::min(kBlock, folded.count() - done);
        const char* run = folded.Read(view.data + kept.Offset(row) * width,
                                      done, count, buffer.data());
        char* const out =
            keep == Keep::kLast
                ? buffer.data()
                : MutableData(result) + (row * folded.count() + done) * width;
        kernel.Scan({{total.data(), run}, out, count});
        std::memcpy(total.data(), out + (count - 1) * width, width);
      }
      if (keep == Keep::kLast)
        std::memcpy(MutableData(result) + row * width, total.data(), width);
    }
  };
  xla::internal::ParallelFor(kept.count(), (1 << 16) / folded.count(),
                             scan_rows);
  return result;
}

int64_t MoveLast(Dimensions dimensions, Operands& arrays) {
  const int64_t rank = arrays[0].rank();
  const DimensionVector kept = Others(rank, dimensions);
  const DimensionVector order = Joined(kept, Others(rank, kept));
  for (Operand& array : arrays)
    array = view::Transpose(std::move(array), order);
  return kept.size();
}

}  // namespace xla::ops::internal
