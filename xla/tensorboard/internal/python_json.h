// JSON as Python writes it, which is how a mesh summary stores its config.

#ifndef XLA_TENSORBOARD_INTERNAL_PYTHON_JSON_H_
#define XLA_TENSORBOARD_INTERNAL_PYTHON_JSON_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace xla::internal {

// The JSON object `text` as Python's json.dumps(sort_keys=True) spells it.
absl::StatusOr<std::string> PythonJson(absl::string_view text);

}  // namespace xla::internal

#endif  // XLA_TENSORBOARD_INTERNAL_PYTHON_JSON_H_
