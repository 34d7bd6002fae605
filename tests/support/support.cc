#include "tests/support/support.h"

#include <filesystem>
#include <fstream>
#include <iterator>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace xla::test {

std::string DataPath(absl::string_view name) {
  return absl::StrCat("tests/data/", name);
}

std::string ScratchPath(absl::string_view name) {
  const testing::TestInfo& test =
      *testing::UnitTest::GetInstance()->current_test_info();
  const std::string folder = absl::StrCat(
      testing::TempDir(), test.test_suite_name(), ".", test.name(), "/");
  std::filesystem::create_directories(folder);
  return absl::StrCat(folder, name);
}

std::string WriteScratch(absl::string_view name, absl::string_view contents) {
  std::string path = ScratchPath(name);
  std::ofstream file(path, std::ios::binary);
  CHECK(file << contents << std::flush) << path;
  return path;
}

std::string ReadFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  CHECK(file) << path;
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string ToHex(absl::string_view bytes) {
  return absl::BytesToHexString(bytes);
}

std::string FromHex(absl::string_view hex) {
  std::string bytes;
  for (size_t i = 0; i < hex.size(); i += 2) {
    bytes += static_cast<char>(
        std::stoi(std::string(hex.substr(i, 2)), nullptr, 16));
  }
  return bytes;
}

}  // namespace xla::test
