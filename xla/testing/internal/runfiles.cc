#include "xla/testing/internal/runfiles.h"

#include <filesystem>
#include <iterator>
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

bool Exists(absl::string_view location) {
  return FindFile(ParseLocation(location).path).has_value();
}

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace

absl::StatusOr<std::string> FindRunfile(absl::string_view location) {
  if (absl::StartsWith(location, "/")) {
    if (Exists(location)) return std::string(location);
    return absl::NotFoundError(Printable(location) + ": no such file");
  }
  std::vector<std::string> folders = RunfilesRoots();
  for (const std::string& name : RunfilesNamesOf(location)) {
    std::vector<std::string> places = folders;
    for (std::string& root : places) absl::StrAppend(&root, "/", name);
    absl::c_move(PlacesInManifest(name), std::back_inserter(places));
    const auto place = absl::c_find_if(places, Exists);
    if (place != places.end()) return *place;
  }
  std::error_code ignored;
  folders.push_back(fs::current_path(ignored));
  std::string here = absl::StrCat(folders.back(), "/", location);
  if (Exists(here)) return here;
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
  if (!OwnRepository().empty()) {
    return absl::FailedPreconditionError(
        "XLIT_UPDATE_GOLDENS cannot change the files of another repository; "
        "run the test in its own");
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
