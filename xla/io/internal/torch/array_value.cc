#include "xla/io/internal/torch/array_value.h"

#include <string>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "xla/io/internal/torch/dtype.h"

namespace xla::internal::torch {
namespace {

// A parameter around a subclass around a tensor is three. More is a cycle.
constexpr int kMostWrappers = 8;

// Names the items of `tuple` from the `first` on.
std::vector<Member> Parts(const Value& tuple, size_t first,
                          absl::string_view names) {
  std::vector<Member> parts;
  for (const absl::string_view name : absl::StrSplit(names, ' ')) {
    parts.push_back({std::string(name), &ItemOf(tuple, first++)});
  }
  return parts;
}

// Empty for an unknown layout.
std::vector<Member> SparseParts(const Value& arguments) {
  const absl::string_view layout =
      ItemOf(ArgumentsOf(ItemOf(arguments, 0)), 0).text;
  const Value& data = ItemOf(arguments, 1);
  if (layout == "torch.sparse_coo") {
    return Parts(data, 0, "indices values size");
  }
  if (layout == "torch.sparse_csr" || layout == "torch.sparse_bsr") {
    return Parts(data, 0, "crow_indices col_indices values size");
  }
  if (layout == "torch.sparse_csc" || layout == "torch.sparse_bsc") {
    return Parts(data, 0, "ccol_indices row_indices values size");
  }
  return {};
}

// False if `function` of torch._utils makes no tensor from a storage.
bool ReadTensor(absl::string_view function, const Value& arguments,
                ArrayValue& array) {
  const auto at = [&](size_t index) { return &ItemOf(arguments, index); };
  TensorFields fields = {at(0), at(1), at(2), at(3)};
  if (function == "_rebuild_tensor_v2") {
    fields.flags = at(6);
  } else if (function == "_rebuild_tensor_v3") {
    fields.dtype = at(6);
    fields.flags = at(7);
  } else if (function == "_rebuild_qtensor") {
    array.parts = Parts(
        *at(4), 1,
        at(4)->items.size() > 3 ? "scale zero_point axis" : "scale zero_point");
  } else if (function != "_rebuild_tensor") {
    return false;
  }
  array.tensor = fields;
  return true;
}

void NoteAttributes(const Value* state, ArrayValue& array) {
  if (state != nullptr && !state->items.empty()) array.attributes = state;
}

}  // namespace

std::optional<ArrayValue> ArrayValueOf(const Value& value) {
  if (IsStorage(value)) return ArrayValue{TensorFields{&value}};
  if (value.kind != Value::kObject) return std::nullopt;
  ArrayValue array;
  array.numpy = NumpyArrayOf(value);
  if (array.numpy) return array;

  NoteAttributes(value.items[Value::kState], array);
  absl::string_view callable = CallableOf(value);
  const Value* arguments = &ArgumentsOf(value);
  for (int wrappers = 0; wrappers < kMostWrappers; ++wrappers) {
    const Value& first = ItemOf(*arguments, 0);
    if (absl::StartsWith(callable, "torch._tensor._rebuild_from_type") ||
        callable == "torch.tensor._rebuild_from_type") {
      // The function, the class, the function's arguments and a state.
      NoteAttributes(&ItemOf(*arguments, 3), array);
      callable = first.text;
      arguments = &ItemOf(*arguments, 2);
      continue;
    }
    if (!absl::ConsumePrefix(&callable, "torch._utils.")) break;
    if (ReadTensor(callable, *arguments, array)) return array;
    if (callable == "_rebuild_sparse_tensor") {
      array.parts = SparseParts(*arguments);
      if (array.parts.empty()) break;
      return array;
    }
    if (callable == "_rebuild_device_tensor_from_numpy" ||
        callable == "_rebuild_xla_tensor") {
      array.numpy = NumpyArrayOf(first);
      array.converted_to = TypeNamed(ItemOf(*arguments, 1).text);
      if (!array.numpy || array.converted_to == PRIMITIVE_TYPE_INVALID) break;
      return array;
    }
    if (callable == "_rebuild_parameter_with_state") {
      NoteAttributes(&ItemOf(*arguments, 3), array);
    } else if (callable != "_rebuild_parameter" &&
               callable != "_rebuild_device_tensor_from_cpu_tensor") {
      break;
    }
    callable = CallableOf(first);
    arguments = &ArgumentsOf(first);
  }
  return std::nullopt;
}

}  // namespace xla::internal::torch
