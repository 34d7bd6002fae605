#include "xla/ops/products.h"

#include <utility>

#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/matmul.h"
#include "xla/ops/internal/window.h"
#include "xla/ops/view.h"
#include "xla/permutation_util.h"
#include "xla/window_util.h"

namespace xla::ops {
namespace internal {
namespace {

// An operand of a product, and which of its dimensions have which part.
struct Factor {
  DimensionVector free() const {
    return Others(array.rank(), Joined(batch, contracted));
  }
  DimensionVector SizesOf(Dimensions dimensions) const {
    return Picked(array.dimensions(), dimensions);
  }
  Matrices AsMatrices() const {
    const ArrayView& view = ViewOf(array);
    const auto walk = [&](Dimensions dimensions) {
      return Walk(SizesOf(dimensions), Picked(view.strides, dimensions),
                  view.element_bytes);
    };
    return {view.type, view.data, walk(batch), walk(free()), walk(contracted)};
  }

  const Operand& array;
  Dimensions batch;
  Dimensions contracted;
};

absl::StatusOr<PrimitiveType> SumTypeFor(PrimitiveType lhs, PrimitiveType rhs,
                                         PrimitiveType result) {
  const ElementType& out = ElementTypeOf(result);
  bool has_f64 = out.part_type() == F64;
  for (const PrimitiveType type : {lhs, rhs}) {
    const ElementType& in = ElementTypeOf(type);
    has_f64 |= in.part_type() == F64;
    if (!in.is_array() || (in.is_complex() && !out.is_complex()) ||
        (in.is_float() && (out.is_integer() || out.is_pred())) ||
        (out.is_pred() && !in.is_pred())) {
      return Invalid("products of ", in.name, " cannot be ", out.name);
    }
  }
  if (out.is_complex()) return has_f64 ? C128 : C64;
  if (out.is_float()) return has_f64 ? F64 : F32;
  return out.bits > 32 ? U64 : U32;
}

Operand Contract(const Factor& lhs, const Factor& rhs,
                 std::optional<PrimitiveType> result_type) {
  const auto describe_both = [&] {
    return absl::StrCat(Describe(lhs.array), " and ", Describe(rhs.array));
  };
  for (const Factor* side : {&lhs, &rhs}) {
    TF_RETURN_IF_ERROR(CheckDimensions("the batch and contracting dimensions",
                                       Joined(side->batch, side->contracted),
                                       side->array.rank()));
  }
  if (lhs.SizesOf(lhs.batch) != rhs.SizesOf(rhs.batch)) {
    return Invalid("the batch dimensions ", Braced(lhs.batch), " and ",
                   Braced(rhs.batch), " of ", describe_both(),
                   " differ in size");
  }
  if (lhs.SizesOf(lhs.contracted) != rhs.SizesOf(rhs.contracted)) {
    return Invalid("the contracting dimensions ", Braced(lhs.contracted),
                   " and ", Braced(rhs.contracted), " of ", describe_both(),
                   " differ in size");
  }
  const PrimitiveType type = result_type.value_or(lhs.array.element_type());
  if (!result_type && type != rhs.array.element_type()) {
    return Invalid(describe_both(), " differ in type, so name the result's");
  }
  TF_ASSIGN_OR_RETURN(
      const PrimitiveType sum_type,
      SumTypeFor(lhs.array.element_type(), rhs.array.element_type(), type));
  const DimensionVector batch = lhs.SizesOf(lhs.batch);
  const DimensionVector rows = lhs.SizesOf(lhs.free());
  const DimensionVector columns = rhs.SizesOf(rhs.free());
  Operand result = Allocate(type, Joined(batch, rows, columns),
                            lhs.array.has_values() && rhs.array.has_values());
  if (!result.has_values() || result.element_count() == 0) return result;

  // The vectors run along the columns. With only one, the sides can swap and
  // the result keeps its order.
  Matrices a = lhs.AsMatrices();
  Matrices b = rhs.AsMatrices();
  if (b.rows.count() == 1) std::swap(a, b);
  if (MultiplyMatrices(a, b, sum_type, type, MutableData(result)))
    return result;
  return absl::ResourceExhaustedError("not enough memory");
}

// Puts two dimensions first and the spatial ones after them.
absl::StatusOr<DimensionVector> OrderOf(const char* what, int64_t first,
                                        int64_t second, Dimensions spatial,
                                        int64_t rank) {
  DimensionVector order = Joined({first, second}, spatial);
  TF_RETURN_IF_ERROR(CheckDimensions(what, order, rank));
  if (static_cast<int64_t>(order.size()) == rank) return order;
  return Invalid(what, " ", Braced(order), " must name ", rank, " dimensions");
}

// `input` is [batch, feature, spatial...] and `kernel` [output feature, input
// feature, spatial...]. The result is [batch, spatial..., feature].
Operand Convolve(const Operand& input, Operand kernel, const Window& window,
                 int64_t feature_groups, int64_t batch_groups,
                 std::optional<PrimitiveType> result_type) {
  const int64_t batch = input.dimensions()[0];
  const int64_t features = input.dimensions()[1];
  const int64_t outputs = kernel.dimensions()[0];
  const int64_t groups = std::max(feature_groups, batch_groups);
  if (std::min(feature_groups, batch_groups) != 1 ||
      batch % batch_groups != 0 || features % feature_groups != 0 ||
      outputs % groups != 0 ||
      features / feature_groups != kernel.dimensions()[1]) {
    return Invalid("a batch of ", batch, " with ", Counted(features, "feature"),
                   " does not fit a kernel from ", kernel.dimensions()[1],
                   " to ", outputs, " features, with feature_group_count ",
                   feature_groups, " and batch_group_count ", batch_groups);
  }
  const DimensionVector spatial = Joined(kernel.dimensions().subspan(2), {});
  const int64_t rank = spatial.size();
  Window whole = window_util::MakeWindow({1, 1});
  DimensionVector window_sizes;
  DimensionVector reversed;
  for (const WindowDimension& dimension : window.dimensions()) {
    if (dimension.window_reversal())
      reversed.push_back(whole.dimensions_size());
    window_sizes.push_back(dimension.size());
    *whole.add_dimensions() = dimension;
  }
  if (window_sizes != spatial) {
    return Invalid("the window has the sizes ", Braced(window_sizes),
                   ", but the kernel ", Braced(spatial));
  }
  const bool with_values = input.has_values() && kernel.has_values();
  Operand windows = SlidingWindows(
      with_values ? input : input.shape(),
      Literal::CreateFromShape(ShapeUtil::MakeShape(input.element_type(), {})),
      whole);
  TF_RETURN_IF_ERROR(windows.status());
  const DimensionVector places =
      Joined(windows.dimensions().subspan(2, rank), {});
  windows = view::Reshape(std::move(windows),
                          Joined({batch_groups, batch / batch_groups,
                                  feature_groups, features / feature_groups},
                                 places, spatial));
  kernel = view::Reshape(
      view::Rev(std::move(kernel), reversed),
      Joined({groups, outputs / groups, features / feature_groups}, spatial));
  TF_RETURN_IF_ERROR(FirstError({windows, kernel}));

  DimensionVector in_window(rank);
  DimensionVector in_kernel(rank);
  absl::c_iota(in_window, 4 + rank);
  absl::c_iota(in_kernel, 3);
  Operand result =
      Contract({windows, {batch_groups > 1 ? 0 : 2}, Joined(in_window, {3})},
               {kernel, {0}, Joined(in_kernel, {2})}, result_type);
  TF_RETURN_IF_ERROR(result.status());
  // The groups belong in front of the features.
  const int64_t last = result.rank() - 1;
  result =
      view::Transpose(std::move(result), Joined(Others(last, {0}), {0, last}));
  return view::Reshape(std::move(result),
                       Joined({batch / batch_groups}, places, {outputs}));
}

Operand Convolution(const Operand& input, const Operand& kernel,
                    const Window& window,
                    const ConvolutionDimensionNumbers& numbers,
                    int64_t feature_groups, int64_t batch_groups,
                    std::optional<PrimitiveType> result_type) {
  const int64_t rank = input.rank();
  TF_ASSIGN_OR_RETURN(
      const DimensionVector input_order,
      OrderOf("the input's dimensions", numbers.input_batch_dimension(),
              numbers.input_feature_dimension(),
              numbers.input_spatial_dimensions(), rank));
  TF_ASSIGN_OR_RETURN(const DimensionVector kernel_order,
                      OrderOf("the kernel's dimensions",
                              numbers.kernel_output_feature_dimension(),
                              numbers.kernel_input_feature_dimension(),
                              numbers.kernel_spatial_dimensions(), rank));
  TF_ASSIGN_OR_RETURN(
      DimensionVector output_order,
      OrderOf("the output's dimensions", numbers.output_batch_dimension(),
              numbers.output_feature_dimension(),
              numbers.output_spatial_dimensions(), rank));
  if (kernel.rank() != rank) {
    return Invalid(Describe(input), " and ", Describe(kernel),
                   " differ in rank");
  }
  std::rotate(output_order.begin() + 1, output_order.begin() + 2,
              output_order.end());
  return view::Transpose(Convolve(view::Transpose(input, input_order),
                                  view::Transpose(kernel, kernel_order), window,
                                  feature_groups, batch_groups, result_type),
                         InversePermutation(output_order));
}

}  // namespace
}  // namespace internal

absl::StatusOr<Literal> Dot(const Operand& lhs, const Operand& rhs,
                            std::optional<PrimitiveType> result_type) {
  TF_RETURN_IF_ERROR(internal::FirstError({lhs, rhs}));
  if (lhs.rank() == 0 || rhs.rank() == 0 || rhs.rank() > 2) {
    return internal::Invalid("Dot: ", internal::Describe(lhs), " and ",
                             internal::Describe(rhs), " need DotGeneral");
  }
  return internal::Finish(
      "Dot", internal::Contract({lhs, {}, {lhs.rank() - 1}}, {rhs, {}, {0}},
                                result_type));
}

absl::StatusOr<Literal> DotGeneral(const Operand& lhs, const Operand& rhs,
                                   const DotDimensionNumbers& numbers,
                                   std::optional<PrimitiveType> result_type) {
  TF_RETURN_IF_ERROR(internal::FirstError({lhs, rhs}));
  return internal::Finish(
      "DotGeneral", internal::Contract({lhs, numbers.lhs_batch_dimensions(),
                                        numbers.lhs_contracting_dimensions()},
                                       {rhs, numbers.rhs_batch_dimensions(),
                                        numbers.rhs_contracting_dimensions()},
                                       result_type));
}

absl::StatusOr<Literal> Convolution(const Operand& input, const Operand& kernel,
                                    const Window& window,
                                    const ConvolutionDimensionNumbers& numbers,
                                    int64_t feature_group_count,
                                    int64_t batch_group_count,
                                    std::optional<PrimitiveType> result_type) {
  TF_RETURN_IF_ERROR(internal::FirstError({input, kernel}));
  Operand result =
      internal::Convolution(input, kernel, window, numbers, feature_group_count,
                            batch_group_count, result_type);
  return internal::Finish("Convolution", std::move(result));
}

}  // namespace xla::ops
