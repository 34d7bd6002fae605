// What the values of a pickle mean in plain Python.

#ifndef XLA_IO_INTERNAL_TORCH_PYTHON_VALUE_H_
#define XLA_IO_INTERNAL_TORCH_PYTHON_VALUE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/io/internal/torch/pickle.h"
#include "xla/literal.h"

namespace xla::internal::torch {

// Item `index` of a tuple or list; None if there is no such item.
const Value& ItemOf(const Value& sequence, size_t index);

// The name of what makes an object, and its arguments. For any other value,
// empty and None.
absl::string_view CallableOf(const Value& value);
const Value& ArgumentsOf(const Value& value);

// The value of a text key among the first keys of a dictionary, or null.
const Value* Lookup(const Value& dict, absl::string_view key);

// The items of a short tuple of integers, or of a torch.Size.
std::optional<std::vector<int64_t>> IntegersOf(const Value& value);

// A key of text or an integer, as a part of an entry's name.
std::optional<std::string> KeyName(const Value& key);

struct Member {
  std::string name;
  const Value* value;
};

// What a list, a tuple or a dictionary holds, by position or key. Nothing for
// other values, for a dictionary with a key that has no KeyName, and once the
// budget is spent.
std::optional<std::vector<Member>> MembersOf(const Value& value,
                                             Budget& budget);

// A number as a scalar, or a list of numbers as a vector: pred, s64 or f64.
std::optional<Literal> NumbersOf(const Value& value);

// `the text "adam"`, `an object of argparse.Namespace`.
std::string Describe(const Value& value);

// All that `value` holds, as text in the manner of Python's repr. Values for
// which `is_left_out` holds are only marked.
absl::StatusOr<InputFile> Spell(
    const Pickle& pickle, const Value& value,
    absl::FunctionRef<bool(const Value&)> is_left_out);

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_PYTHON_VALUE_H_
