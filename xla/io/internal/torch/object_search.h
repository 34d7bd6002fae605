// Finds the arrays within an object of a class that is not known, such as a
// whole model.

#ifndef XLA_IO_INTERNAL_TORCH_OBJECT_SEARCH_H_
#define XLA_IO_INTERNAL_TORCH_OBJECT_SEARCH_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/io/internal/torch/budget.h"
#include "xla/io/internal/torch/python_value.h"

namespace xla::internal::torch {

// "NAME/KEY", or the key alone below the nameless root.
std::string Join(const std::string& name, const std::string& key,
                 char separator = '/');

// Each is named after the keys and attributes that lead to it from `name`, and
// within a torch.nn.Module as in its state_dict. A container that is reached in
// several ways is searched once.
absl::StatusOr<std::vector<Member>> FindArrays(const std::string& name,
                                               const Value& object,
                                               Budget& budget);

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_OBJECT_SEARCH_H_
