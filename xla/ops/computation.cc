#include "xla/ops/computation.h"

#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/function.h"
#include "xla/ops/internal/map.h"

namespace xla::ops {
namespace internal {
namespace {

std::string Listed(absl::Span<const PrimitiveType> types) {
  const auto append = [](std::string* out, PrimitiveType type) {
    absl::StrAppend(out, ElementTypeOf(type).name);
  };
  return absl::StrCat("(", absl::StrJoin(types, ", ", append), ")");
}

absl::StatusOr<Operands> CallOnVectors(const Computation::OnVectors& function,
                                       const Types& types,
                                       absl::Span<const char* const> runs,
                                       int64_t count) {
  Operands arguments(types.size());
  for (size_t i = 0; i < types.size(); ++i) {
    OperandAccess::View(arguments[i]) = xla::internal::RowMajorView(
        types[i], {count}, count == 0 ? "" : runs[i]);
  }
  TF_ASSIGN_OR_RETURN(Operands results, Untuple(function(arguments)));
  for (const Operand& result : results) {
    if (result.has_values() && result.dimensions() == Dimensions{count})
      continue;
    return Invalid("the computation returned ", Describe(result),
                   " for vectors of ", Counted(count, "element"));
  }
  return results;
}

absl::StatusOr<Registers> AddCallback(const Computation::OnVectors& body,
                                      const Registers& arguments,
                                      Function& function) {
  const Types in_types = function.parameter_types();
  TF_ASSIGN_OR_RETURN(const Operands empty,
                      CallOnVectors(body, in_types, {}, 0));
  const Types out_types = TypesOf(empty);
  const auto callback = [=](absl::Span<const char* const> in,
                            absl::Span<char* const> out,
                            int64_t count) -> absl::Status {
    TF_ASSIGN_OR_RETURN(const Operands results,
                        CallOnVectors(body, in_types, in, count));
    if (TypesOf(results) != out_types) {
      return Invalid("the computation returned first ", Listed(out_types),
                     " and then ", Listed(TypesOf(results)));
    }
    for (size_t i = 0; i < out.size(); ++i) {
      const ArrayView& view = ViewOf(results[i]);
      xla::internal::CopyBytes(view.data, out[i], count * view.element_bytes);
    }
    return absl::OkStatus();
  };
  return function.Call(callback, arguments, out_types);
}

Operand Map(Operands& operands, const Computation& computation) {
  TF_RETURN_IF_ERROR(CheckSameSizes(operands));
  TF_ASSIGN_OR_RETURN(const auto function,
                      computation.Bind(TypesOf(operands), {}));
  if (function->result_types().size() != 1) {
    return Invalid("the computation must return one value, not ",
                   Listed(function->result_types()));
  }
  return MapFunction(*function, absl::MakeSpan(operands));
}

}  // namespace
}  // namespace internal

absl::StatusOr<Computation::Compiled> Computation::Bind(
    absl::Span<const PrimitiveType> parameters,
    absl::Span<const PrimitiveType> results) const {
  using internal::Listed;
  Compiled bound;
  if (const Compiled* compiled = std::get_if<Compiled>(&body_)) {
    bound = *compiled;
  } else {
    auto function = std::make_shared<internal::Function>();
    internal::Registers values;
    for (const PrimitiveType type : parameters) {
      values.push_back(function->Parameter(type));
    }
    absl::string_view name = "the computation";
    if (const Binary* binary = std::get_if<Binary>(&body_)) {
      name = internal::NameOf(binary->opcode);
      values = {function->Apply({binary->opcode, binary->total_order},
                                absl::MakeConstSpan(values).subspan(0, 2))};
    } else {
      TF_ASSIGN_OR_RETURN(
          values,
          internal::AddCallback(std::get<OnVectors>(body_), values, *function));
    }
    TF_RETURN_IF_ERROR(internal::WithContext(name, function->Return(values)));
    bound = std::move(function);
  }
  const internal::Types takes = bound->parameter_types();
  const internal::Types gives = bound->result_types();
  if (parameters != absl::MakeConstSpan(takes)) {
    return internal::Invalid("the computation must take ", Listed(parameters),
                             ", not ", Listed(takes));
  }
  if (!results.empty() && results != absl::MakeConstSpan(gives)) {
    return internal::Invalid("the computation must return ", Listed(results),
                             ", not ", Listed(gives));
  }
  return bound;
}

absl::StatusOr<Literal> Map(Operands operands, const Computation& computation) {
  TF_RETURN_IF_ERROR(internal::FirstError(operands));
  return internal::Finish("Map", internal::Map(operands, computation));
}

}  // namespace xla::ops
