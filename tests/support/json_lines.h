#ifndef TESTS_SUPPORT_JSON_LINES_H_
#define TESTS_SUPPORT_JSON_LINES_H_

#include <vector>

#include "absl/strings/string_view.h"
#include "nlohmann/json.hpp"

namespace xla::test {

// The rows of tests/data/`name`, which has one JSON object a line. Aborts if
// there are none, so a loop over the rows cannot pass by doing nothing.
std::vector<nlohmann::json> ReadJsonLines(absl::string_view name);

}  // namespace xla::test

#endif  // TESTS_SUPPORT_JSON_LINES_H_
