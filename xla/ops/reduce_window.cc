// The functions of reduce.h that take a window.

#include <cstring>
#include <optional>
#include <utility>

#include "xla/ops/indexing.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/fold.h"
#include "xla/ops/internal/window.h"
#include "xla/ops/reduce.h"
#include "xla/ops/view.h"
#include "xla/permutation_util.h"
#include "xla/window_util.h"

namespace xla::ops {
namespace internal {
namespace {

// A cumulative reduction: each result covers one element more than its
// neighbour along `dimension`.
struct Scan {
  int64_t dimension;
  bool backwards;
};

std::optional<Scan> AsScan(Dimensions sizes, const Window& window,
                           const Function& reducer) {
  std::optional<Scan> scan;
  for (int d = 0; d < window.dimensions_size(); ++d) {
    const WindowDimension& dimension = window.dimensions(d);
    if (window_util::IsTrivialWindowDimension(dimension)) continue;
    const bool backwards = dimension.padding_low() == 0;
    if (scan || dimension.size() != sizes[d] || dimension.stride() != 1 ||
        dimension.base_dilation() != 1 || dimension.window_dilation() != 1 ||
        dimension.padding_low() != (backwards ? 0 : sizes[d] - 1) ||
        dimension.padding_high() != (backwards ? sizes[d] - 1 : 0)) {
      return std::nullopt;
    }
    scan = {d, backwards};
  }
  // Going backwards changes the order of the elements. A short dimension keeps
  // the usual one, at a small cost.
  constexpr int64_t kShort = 64;
  if (scan && scan->backwards &&
      (sizes[scan->dimension] < kShort || !CommutativeOperation(reducer))) {
    return std::nullopt;
  }
  return scan;
}

absl::StatusOr<Operands> Accumulate(const Function& reducer, Operands& arrays,
                                    const Operands& initial, const Scan& scan) {
  const DimensionVector others = Others(arrays[0].rank(), {scan.dimension});
  for (Operand& array : arrays) {
    if (scan.backwards) array = view::Rev(std::move(array), {scan.dimension});
    array = view::Transpose(std::move(array), Joined(others, {scan.dimension}));
  }
  const int64_t kept_rank = others.size();
  const Kernel* kernel = ScanKernel(reducer, arrays[0], kept_rank);
  Operands results;
  if (kernel != nullptr) {
    results = Only(FoldByScan(*kernel, arrays[0], initial[0], kept_rank,
                              Keep::kEveryStep));
  } else {
    TF_ASSIGN_OR_RETURN(results, FoldInOrder(reducer, arrays, initial,
                                             kept_rank, Keep::kEveryStep));
  }
  const auto back =
      InversePermutation(kernel != nullptr ? Joined(others, {scan.dimension})
                                           : Joined({scan.dimension}, others));
  for (Operand& result : results) {
    result = view::Transpose(std::move(result), back);
    if (scan.backwards) result = view::Rev(std::move(result), {scan.dimension});
  }
  return results;
}

// Whether taking in the initial value again changes no result.
bool IsHarmlessPadding(const Function& reducer, const Operand& initial) {
  const std::optional<Opcode> opcode = CommutativeOperation(reducer);
  if (!opcode || !initial.has_values()) return false;
  const Operand twice = Binary{*opcode}(initial, initial);
  return twice.has_values() &&
         std::memcmp(ViewOf(twice).data, ViewOf(initial).data,
                     ViewOf(initial).element_bytes) == 0;
}

// `reducer` with a last parameter that says whether the elements count.
absl::StatusOr<Function> WithMask(const Function& reducer) {
  Function masked;
  Registers arguments;
  for (const PrimitiveType type : reducer.parameter_types()) {
    arguments.push_back(masked.Parameter(type));
  }
  const int counts = masked.Parameter(PRED);
  Registers results = masked.Call(reducer, arguments);
  for (size_t i = 0; i < results.size(); ++i) {
    results[i] =
        masked.Apply({Opcode::kSelect}, {counts, results[i], arguments[i]});
  }
  TF_RETURN_IF_ERROR(masked.Return(results));
  return masked;
}

absl::StatusOr<Operands> FoldWindows(const Function& reducer, Operands arrays,
                                     const Operands& initial,
                                     const Window& window) {
  const DimensionVector sizes = ViewOf(arrays[0]).extents;
  TF_ASSIGN_OR_RETURN(const DimensionVector places,
                      WindowPlaces(arrays[0], window));
  if (window_util::HasWindowReversal(window)) {
    return Invalid("only the window of a convolution can be reversed");
  }
  if (!HaveValues(arrays) || !HaveValues(initial)) {
    for (Operand& array : arrays) {
      array = Allocate(array.element_type(), places, false);
      TF_RETURN_IF_ERROR(array.status());
    }
    return arrays;
  }
  if (const std::optional<Scan> scan = AsScan(sizes, window, reducer)) {
    return Accumulate(reducer, arrays, initial, *scan);
  }
  for (size_t i = 0; i < arrays.size(); ++i) {
    arrays[i] = SlidingWindows(std::move(arrays[i]), initial[i], window);
  }
  const bool needs_mask =
      ReachesPadding(window) && !IsHarmlessPadding(reducer, initial[0]);
  if (needs_mask) {
    arrays.push_back(
        SlidingWindows(view::Broadcast(true, sizes), false, window));
  }
  TF_RETURN_IF_ERROR(FirstError(arrays));
  if (!needs_mask) return FoldInOrder(reducer, arrays, initial, sizes.size());
  TF_ASSIGN_OR_RETURN(const Function masked, WithMask(reducer));
  return FoldInOrder(masked, arrays, initial, sizes.size());
}

absl::StatusOr<Operands> ReduceWindow(Operands& arrays, Operands& initial,
                                      const Computation& computation,
                                      const Window& window) {
  TF_ASSIGN_OR_RETURN(const auto reducer,
                      BindReducer(computation, arrays, initial));
  return FoldWindows(*reducer, std::move(arrays), initial, window);
}

// The position of the winner at each place, or -1 if there is only padding.
Operand Winners(const Operand& array, const Computation& select,
                const Window& window) {
  const PrimitiveType type = array.element_type();
  TF_ASSIGN_OR_RETURN(const auto stays_ahead,
                      select.Bind({type, type}, {PRED}));
  Function pick;
  const Registers in = {pick.Parameter(type), pick.Parameter(S64),
                        pick.Parameter(type), pick.Parameter(S64)};
  const Operand none = int64_t{-1};
  const int has_one = pick.Apply({Opcode::kNe}, {in[1], pick.Constant(none)});
  const int stays = pick.Apply(
      {Opcode::kAnd}, {has_one, pick.Call(*stays_ahead, {in[0], in[2]})[0]});
  TF_RETURN_IF_ERROR(
      pick.Return({pick.Apply({Opcode::kSelect}, {stays, in[0], in[2]}),
                   pick.Apply({Opcode::kSelect}, {stays, in[1], in[3]})}));

  Operand positions = Allocate(S64, array.dimensions(), false);
  TF_RETURN_IF_ERROR(positions.status());
  if (array.has_values()) {
    positions = view::Reshape(
        view::Iota(ShapeUtil::MakeShape(S64, {array.element_count()}), 0),
        array.dimensions());
    TF_RETURN_IF_ERROR(positions.status());
  }
  TF_ASSIGN_OR_RETURN(
      const Operands best,
      FoldWindows(
          pick, {array, std::move(positions)},
          {Literal::CreateFromShape(ShapeUtil::MakeShape(type, {})), none},
          window));
  return best[1];
}

Operand SelectAndScatter(const Operand& array, const Computation& select,
                         const Window& window, Operand source, Operand initial,
                         const Computation& scatter) {
  initial =
      ScalarOf("the initial value", std::move(initial), source.element_type());
  TF_RETURN_IF_ERROR(initial.status());
  const Operand winners = Winners(array, select, window);
  TF_RETURN_IF_ERROR(winners.status());
  if (winners.dimensions() != source.dimensions()) {
    return Invalid(
        "the source must have the sizes ", Braced(winners.dimensions()),
        " of the window's places, not ", Braced(source.dimensions()));
  }
  ScatterDimensionNumbers numbers;
  numbers.add_inserted_window_dims(0);
  numbers.add_scatter_dims_to_operand_dims(0);
  numbers.set_index_vector_dim(winners.rank());
  return view::Reshape(
      Scatter(view::Broadcast(std::move(initial), {array.element_count()}),
              winners, std::move(source), scatter, numbers),
      array.dimensions());
}

}  // namespace
}  // namespace internal

absl::StatusOr<Literal> ReduceWindow(Operand operand, Operand initial_value,
                                     const Computation& computation,
                                     const Window& window) {
  return ReduceWindow(Operands{std::move(operand)},
                      Operands{std::move(initial_value)}, computation, window);
}

absl::StatusOr<Literal> ReduceWindow(Operands operands, Operands initial_values,
                                     const Computation& computation,
                                     const Window& window) {
  TF_RETURN_IF_ERROR(internal::FirstError(operands));
  TF_RETURN_IF_ERROR(internal::FirstError(initial_values));
  return internal::FinishAll(
      "ReduceWindow",
      internal::ReduceWindow(operands, initial_values, computation, window));
}

absl::StatusOr<Literal> SelectAndScatter(const Operand& operand,
                                         const Computation& select,
                                         const Window& window, Operand source,
                                         Operand initial_value,
                                         const Computation& scatter) {
  TF_RETURN_IF_ERROR(internal::FirstError({operand, source, initial_value}));
  Operand result =
      internal::SelectAndScatter(operand, select, window, std::move(source),
                                 std::move(initial_value), scatter);
  return internal::Finish("SelectAndScatter", std::move(result));
}

}  // namespace xla::ops
