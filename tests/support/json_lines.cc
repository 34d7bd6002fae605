#include "tests/support/json_lines.h"

#include <fstream>
#include <string>

#include "tests/support/support.h"

namespace xla::test {

std::vector<nlohmann::json> ReadJsonLines(absl::string_view name) {
  std::vector<nlohmann::json> rows;
  std::ifstream file(DataPath(name));
  for (std::string line; std::getline(file, line);) {
    rows.push_back(nlohmann::json::parse(line));
  }
  CHECK(!rows.empty()) << "no rows in " << name;
  return rows;
}

}  // namespace xla::test
