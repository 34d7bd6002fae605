#include "xla/testing/internal/runfiles.h"

#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "xla/base/message.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/internal/location.h"

namespace xla::internal {
namespace {

namespace fs = std::filesystem;

// What Bazel calls the main repository if nothing says otherwise.
constexpr const char* kDefaultWorkspaces[] = {"_main", "__main__"};

bool Exists(absl::string_view location) {
  return FindFile(ParseLocation(location).path).has_value();
}

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

std::vector<std::string> SearchPath() {
  std::error_code ignored;
  const std::string beside_program =
      fs::read_symlink("/proc/self/exe", ignored).string() + ".runfiles";
  std::vector<std::string> folders;
  const auto add = [&](const std::string& folder) {
    if (IsFolder(folder) && !absl::c_linear_search(folders, folder)) {
      folders.push_back(folder);
    }
  };
  for (const std::string& root :
       {Environment("TEST_SRCDIR"), Environment("RUNFILES_DIR"),
        beside_program}) {
    if (root.empty()) continue;
    if (const std::string name = Environment("TEST_WORKSPACE"); !name.empty()) {
      add(absl::StrCat(root, "/", name));
    }
    for (const char* name : kDefaultWorkspaces) {
      add(absl::StrCat(root, "/", name));
    }
    add(root);
  }
  add(fs::current_path(ignored).string());
  return folders;
}

}  // namespace

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

absl::StatusOr<std::string> FindRunfile(absl::string_view location) {
  if (absl::StartsWith(location, "/")) {
    if (Exists(location)) return std::string(location);
    return absl::NotFoundError(Printable(location) + ": no such file");
  }
  const std::vector<std::string> folders = SearchPath();
  for (const std::string& folder : folders) {
    std::string candidate = absl::StrCat(folder, "/", location);
    if (Exists(candidate)) return candidate;
  }
  return absl::NotFoundError(
      absl::StrCat(Printable(location), ": no such file in ",
                   Printable(absl::StrJoin(folders, " or ")),
                   Environment("TEST_SRCDIR").empty()
                       ? ""
                       : "; is it listed in the `data` of the test?"));
}

absl::StatusOr<std::string> FindInSourceTree(absl::string_view location) {
  if (absl::StartsWith(location, "/")) return std::string(location);
  const std::string tree = Environment("BUILD_WORKSPACE_DIRECTORY");
  if (tree.empty()) {
    if (Environment("TEST_SRCDIR").empty()) {
      return FindRunfile(location).value_or(std::string(location));
    }
    return absl::FailedPreconditionError(
        "XLIT_UPDATE_GOLDENS needs `bazel run`, since `bazel test` cannot "
        "write to the source tree");
  }
  // The location may start with the workspace's name, or with a folder named
  // alike.
  const std::string workspace = Environment("TEST_WORKSPACE") + "/";
  const auto has_folder = [&](absl::string_view relative) {
    return IsFolder(
        fs::path(ParseLocation(absl::StrCat(tree, "/", relative)).path)
            .parent_path());
  };
  if (!has_folder(location)) absl::ConsumePrefix(&location, workspace);
  return absl::StrCat(tree, "/", location);
}

bool IsRaw(absl::string_view location, const io::ReadOptions& options) {
  const Format* format = options.format.empty()
                             ? FormatOfPath(ParseLocation(location).path)
                             : FormatNamed(options.format).value_or(nullptr);
  return format != nullptr && format->name == "raw";
}

}  // namespace xla::internal
