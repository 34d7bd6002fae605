#include "xla/ops/rearrange.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "xla/kernels/convert.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/view.h"

namespace xla::ops {
namespace internal {
namespace {

using Int128 = __int128;

absl::StatusOr<Literal> WriteOut(const char* name, Operand view) {
  TF_RETURN_IF_ERROR(view.status());
  return Finish(name, std::move(view));
}

// The box of `sizes` at `start`, or as near to it as fits.
Operand BoxAt(Operand array, const Operands& start, Dimensions sizes) {
  TF_RETURN_IF_ERROR(CheckLength("the start", start.size(), array));
  TF_RETURN_IF_ERROR(CheckLength("the sizes", sizes.size(), array));
  DimensionVector first(sizes.size());
  DimensionVector limit(sizes.size());
  for (size_t d = 0; d < sizes.size(); ++d) {
    if (sizes[d] < 0 || sizes[d] > array.dimensions()[d]) {
      return Invalid("a box of sizes ", Braced(sizes), " does not fit in ",
                     Describe(array));
    }
    const ElementType& type = ElementTypeOf(start[d].element_type());
    if (start[d].rank() != 0 || !type.is_integer()) {
      return Invalid("a start must be an integer scalar, not ",
                     Describe(start[d]));
    }
    if (start[d].has_values()) {
      xla::internal::ConvertElements(type.type, S64, ViewOf(start[d]).data,
                                     &first[d], 1);
    }
    if (first[d] < 0 && type.is_unsigned()) first[d] = INT64_MAX;
    first[d] =
        std::clamp<int64_t>(first[d], 0, array.dimensions()[d] - sizes[d]);
    limit[d] = first[d] + sizes[d];
  }
  if (!HaveValues(start)) return Allocate(array.element_type(), sizes, false);
  return view::Slice(std::move(array), first, limit);
}

Operand Update(Operand array, const Operand& update, const Operands& start) {
  if (array.element_type() != update.element_type()) {
    return Invalid(Describe(update), " cannot update ", Describe(array));
  }
  if (!update.has_values() || !HaveValues(start)) array = array.shape();
  Operand result = Writable(std::move(array));
  TF_RETURN_IF_ERROR(result.status());
  const Operand box = BoxAt(result, start, update.dimensions());
  TF_RETURN_IF_ERROR(box.status());
  if (box.has_values()) Overwrite(box, update);
  return result;
}

// The part of an array whose index in one dimension lies in a range.
Operand Slab(const Operand& array, int64_t dimension, int64_t begin,
             int64_t end) {
  DimensionVector start(array.rank());
  DimensionVector limit = ViewOf(array).extents;
  start[dimension] = begin;
  limit[dimension] = end;
  return view::Slice(array, start, limit);
}

Operand Concatenate(const Operands& parts, int64_t dimension) {
  if (parts.empty()) return Invalid("there is no operand");
  const Operand& first = parts[0];
  TF_RETURN_IF_ERROR(CheckDimensions("dimension", {dimension}, first.rank()));
  DimensionVector sizes = ViewOf(first).extents;
  std::optional<int64_t> total = 0;
  for (const Operand& part : parts) {
    if (part.rank() == first.rank()) {
      sizes[dimension] = part.dimensions()[dimension];
    }
    if (part.element_type() != first.element_type() ||
        part.dimensions() != Dimensions(sizes)) {
      return Invalid(Describe(first), " and ", Describe(part),
                     " may differ only in the size of dimension ", dimension);
    }
    total = xla::internal::CheckedAdd(*total, sizes[dimension]);
    if (!total) return Invalid("the result is too large for 64-bit sizes");
  }
  sizes[dimension] = *total;
  Operand result = Allocate(first.element_type(), sizes, HaveValues(parts));
  if (!result.has_values()) return result;
  int64_t begin = 0;
  for (const Operand& part : parts) {
    const int64_t end = begin + part.dimensions()[dimension];
    Overwrite(Slab(result, dimension, begin, end), part);
    begin = end;
  }
  return result;
}

// Which elements of a dimension are kept, and where they go.
struct PaddedDimension {
  int64_t size;
  int64_t begin;
  int64_t end;
  int64_t step;
  int64_t placed_begin;
  int64_t placed_end;
};

std::optional<PaddedDimension> PadDimension(
    int64_t count, const PaddingConfig::PaddingConfigDimension& padding) {
  const Int128 low = padding.edge_padding_low();
  const Int128 step = Int128{padding.interior_padding()} + 1;
  const Int128 size = low + (count == 0 ? 0 : (count - 1) * step + 1) +
                      padding.edge_padding_high();
  if (step < 1 || step > INT64_MAX || size < 0 || size > INT64_MAX) {
    return std::nullopt;
  }
  const auto first_from = [&](Int128 place) {
    return static_cast<int64_t>(
        std::clamp<Int128>((place - low + step - 1) / step, 0, count));
  };
  PaddedDimension padded = {static_cast<int64_t>(size), first_from(0),
                            first_from(size), static_cast<int64_t>(step)};
  if (padded.begin < padded.end) {
    padded.placed_begin = static_cast<int64_t>(low + padded.begin * step);
    padded.placed_end = static_cast<int64_t>(low + (padded.end - 1) * step + 1);
  }
  return padded;
}

Operand Pad(const Operand& array, Operand value, const PaddingConfig& padding) {
  const PrimitiveType type = array.element_type();
  value = ScalarOf("the padding value", std::move(value), type);
  TF_RETURN_IF_ERROR(value.status());
  TF_RETURN_IF_ERROR(
      CheckLength("the padding", padding.dimensions_size(), array));
  DimensionVector sizes, begin, end, steps, placed_begin, placed_end;
  for (int d = 0; d < array.rank(); ++d) {
    const auto& amounts = padding.dimensions(d);
    const auto padded = PadDimension(array.dimensions()[d], amounts);
    if (!padded) {
      return Invalid("dimension ", d, " of ", Describe(array),
                     " cannot be padded by ", amounts.edge_padding_low(),
                     " and ", amounts.edge_padding_high(), ", with ",
                     amounts.interior_padding(), " between elements");
    }
    sizes.push_back(padded->size);
    begin.push_back(padded->begin);
    end.push_back(padded->end);
    steps.push_back(padded->step);
    placed_begin.push_back(padded->placed_begin);
    placed_end.push_back(padded->placed_end);
  }
  Operand result =
      Allocate(type, sizes, array.has_values() && value.has_values());
  if (!result.has_values()) return result;
  const auto fill = [&](const Operand& part) {
    Overwrite(part, view::Broadcast(value, part.dimensions()));
  };
  if (absl::c_any_of(steps, [](int64_t step) { return step > 1; })) {
    fill(result);
  } else {
    for (int d = 0; d < array.rank(); ++d) {
      fill(Slab(result, d, 0, placed_begin[d]));
      fill(Slab(result, d, placed_end[d], sizes[d]));
    }
  }
  Overwrite(view::Slice(result, placed_begin, placed_end, steps),
            view::Slice(array, begin, end));
  return result;
}

Operand Bitcast(Operand array, PrimitiveType type) {
  TF_RETURN_IF_ERROR(CheckSizes(type, {}));
  const ElementType& from = ElementTypeOf(array.element_type());
  const ElementType& to = ElementTypeOf(type);
  const auto bits = [](const ElementType& element) {
    return element.is_pred() ? 8 : element.bits;
  };
  if (bits(from) == bits(to)) return Retype(std::move(array), type);
  DimensionVector sizes = ViewOf(array).extents;
  if (bits(from) % bits(to) == 0) {
    sizes.push_back(bits(from) / bits(to));
  } else if (bits(to) % bits(from) == 0 && !sizes.empty() &&
             sizes.back() == bits(to) / bits(from)) {
    sizes.pop_back();
  } else {
    return Invalid("the elements of ", Describe(array),
                   " neither split into those of ", to.name,
                   " nor make up one along their last dimension");
  }
  Operand outline = Allocate(type, sizes, false);
  if (!array.has_values() || !outline.status().ok()) return outline;
  TF_ASSIGN_OR_RETURN(const Literal rows, std::move(array).ToLiteral());
  return rows.BitcastConvert(outline.shape());
}

}  // namespace
}  // namespace internal

using internal::Finish;
using internal::FirstError;
using internal::WriteOut;

absl::StatusOr<Literal> Broadcast(Operand operand, Dimensions leading_sizes) {
  return WriteOut("Broadcast",
                  view::Broadcast(std::move(operand), leading_sizes));
}

absl::StatusOr<Literal> BroadcastInDim(Operand operand, Dimensions sizes,
                                       Dimensions dimensions) {
  return WriteOut("BroadcastInDim",
                  view::BroadcastInDim(std::move(operand), sizes, dimensions));
}

absl::StatusOr<Literal> Transpose(Operand operand, Dimensions permutation) {
  return WriteOut("Transpose",
                  view::Transpose(std::move(operand), permutation));
}

absl::StatusOr<Literal> Rev(Operand operand, Dimensions dimensions) {
  return WriteOut("Rev", view::Rev(std::move(operand), dimensions));
}

absl::StatusOr<Literal> Slice(Operand operand, Dimensions start,
                              Dimensions limit, Dimensions strides) {
  return WriteOut("Slice",
                  view::Slice(std::move(operand), start, limit, strides));
}

absl::StatusOr<Literal> Reshape(Operand operand, Dimensions sizes) {
  return WriteOut("Reshape", view::Reshape(std::move(operand), sizes));
}

absl::StatusOr<Literal> Iota(const Shape& shape, int64_t dimension) {
  return WriteOut("Iota", view::Iota(shape, dimension));
}

absl::StatusOr<Literal> DynamicSlice(Operand operand, const Operands& start,
                                     Dimensions sizes) {
  TF_RETURN_IF_ERROR(operand.status());
  TF_RETURN_IF_ERROR(FirstError(start));
  return Finish("DynamicSlice",
                internal::BoxAt(std::move(operand), start, sizes));
}

absl::StatusOr<Literal> DynamicUpdateSlice(Operand operand,
                                           const Operand& update,
                                           const Operands& start) {
  TF_RETURN_IF_ERROR(operand.status());
  TF_RETURN_IF_ERROR(update.status());
  TF_RETURN_IF_ERROR(FirstError(start));
  Operand result = internal::Update(std::move(operand), update, start);
  return Finish("DynamicUpdateSlice", std::move(result));
}

absl::StatusOr<Literal> ConcatInDim(const Operands& operands,
                                    int64_t dimension) {
  TF_RETURN_IF_ERROR(FirstError(operands));
  return Finish("ConcatInDim", internal::Concatenate(operands, dimension));
}

absl::StatusOr<Literal> Pad(const Operand& operand, Operand padding_value,
                            const PaddingConfig& padding) {
  TF_RETURN_IF_ERROR(operand.status());
  TF_RETURN_IF_ERROR(padding_value.status());
  return Finish("Pad",
                internal::Pad(operand, std::move(padding_value), padding));
}

absl::StatusOr<Literal> BitcastConvertType(Operand operand,
                                           PrimitiveType type) {
  TF_RETURN_IF_ERROR(operand.status());
  return Finish("BitcastConvertType",
                internal::Bitcast(std::move(operand), type));
}

}  // namespace xla::ops
