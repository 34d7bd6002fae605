#include "xla/testing/internal/outputs.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "xla/base/output_file.h"
#include "xla/io/internal/location.h"
#include "xla/io/io.h"
#include "xla/testing/internal/runfiles.h"

namespace xla::internal {
namespace {

constexpr size_t kLongestStem = 150;

std::string Folder() { return Environment("TEST_UNDECLARED_OUTPUTS_DIR"); }

// "Suite.Test", or "Suite.Test.2" for its second failure.
std::string FreeStem() {
  const ::testing::TestInfo* test =
      ::testing::UnitTest::GetInstance()->current_test_info();
  std::string name = test == nullptr ? "setup"
                                     : absl::StrCat(test->test_suite_name(),
                                                    ".", test->name());
  name = name.substr(0, kLongestStem);
  for (char& c : name) {
    if (!absl::ascii_isalnum(c) && c != '.') c = '_';
  }
  std::string stem = name;
  for (int number = 2; FindFile(absl::StrCat(Folder(), "/", stem, ".html"));
       ++number) {
    stem = absl::StrCat(name, ".", number);
  }
  return stem;
}

// In the first format that can hold it. Returns the file's name.
absl::StatusOr<std::string> SaveActual(const io::Archive& actual,
                                       const std::string& stem) {
  std::vector<const char*> extensions = {".safetensors", ".npz"};
  if (actual.entries.size() == 1 && actual.entries[0].name().empty()) {
    extensions.insert(extensions.begin(), ".pb");
  }
  absl::Status first_error;
  for (const char* extension : extensions) {
    std::string name = absl::StrCat(stem, ".actual", extension);
    const absl::Status status = io::Save(
        actual, absl::StrCat(Folder(), "/", name),
        {.on_warning = [](const std::string&) {}, .skip_opaque = true});
    if (status.ok()) return name;
    first_error.Update(status);
  }
  return first_error;
}

}  // namespace

bool CollectsOutputs() { return !Folder().empty(); }

std::string SaveOutputs(const io::Archive& actual, const diff::Report& report) {
  const std::string stem = FreeStem();
  const std::string page = stem + ".html";
  const absl::Status page_status =
      WriteWholeFile(absl::StrCat(Folder(), "/", page), report.ToHtml());
  const absl::StatusOr<std::string> values = SaveActual(actual, stem);
  std::string text = "\nSaved among the undeclared outputs:\n";
  absl::StrAppend(&text, "  ",
                  page_status.ok()
                      ? page
                      : absl::StrCat("no report: ", page_status.message()),
                  "\n");
  absl::StrAppend(&text, "  ",
                  values.ok() ? *values
                              : absl::StrCat("no actual value: ",
                                             values.status().message()),
                  "\n");
  return text;
}

}  // namespace xla::internal
