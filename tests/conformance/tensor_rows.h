// Recorded rows that describe a tensor by `type`, `dims` and `hex`.

#ifndef TESTS_CONFORMANCE_TENSOR_ROWS_H_
#define TESTS_CONFORMANCE_TENSOR_ROWS_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "nlohmann/json.hpp"
#include "xla/literal.h"

namespace xla::test {

using Row = nlohmann::json;

// Calls `check` on each row of this `kind`, and fails if there is none.
void ForEachRow(absl::string_view file, const std::string& kind,
                absl::FunctionRef<void(const Row&)> check);

inline std::string TextOf(const Row& row, const char* key) {
  return row.at(key);
}

Literal TensorOf(const Row& row);

// Expects the row's tensor; or, for a row of strings or with an `error`, a
// message that starts with `error_start`.
void ExpectTensor(const absl::StatusOr<Literal>& actual, const Row& row,
                  const std::string& error_start);

}  // namespace xla::test

#endif  // TESTS_CONFORMANCE_TENSOR_ROWS_H_
