#include "xla/testing/internal/bazel_runfiles.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "xla/base/platform.h"

namespace xla::internal {
namespace {

using Strings = std::vector<std::string>;

void AddOnce(std::string text, Strings& list) {
  if (!absl::c_linear_search(list, text)) list.push_back(std::move(text));
}

// None if there is no such file.
Strings LinesOf(const std::string& path) {
  std::ifstream file(path);
  Strings lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

// The folder of the repository that the test's own calls `apparent`, or "". A
// line of the mapping is "OWN,APPARENT,FOLDER", and OWN may end in a `*`.
std::string FolderOfRepository(absl::string_view apparent) {
  constexpr char kMapping[] = "_repo_mapping";
  Strings files = PlacesInManifest(kMapping);
  for (const std::string& root : RunfilesRoots()) {
    files.push_back(absl::StrCat(root, "/", kMapping));
  }
  const std::string own = OwnRepository();
  for (const std::string& file : files) {
    for (const std::string& line : LinesOf(file)) {
      std::vector<absl::string_view> fields = absl::StrSplit(line, ',');
      if (fields.size() != 3 || fields[1] != apparent) continue;
      if (absl::ConsumeSuffix(&fields[0], "*")
              ? absl::StartsWith(own, fields[0])
              : own == fields[0]) {
        return std::string(fields[2]);
      }
    }
  }
  return "";
}

// A line of the manifest is "NAME PATH". After a leading space, both have
// escapes.
std::pair<std::string, std::string> SplitManifestLine(absl::string_view line) {
  const bool is_escaped = absl::ConsumePrefix(&line, " ");
  std::pair<std::string, std::string> parts =
      absl::StrSplit(line, absl::MaxSplits(' ', 1));
  if (is_escaped) {
    for (std::string* part : {&parts.first, &parts.second}) {
      absl::StrReplaceAll({{"\\s", " "}, {"\\n", "\n"}, {"\\b", "\\"}}, part);
    }
  }
  return parts;
}

}  // namespace

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string OwnRepository() {
  const std::string target = Environment("TEST_TARGET");
  const size_t start = target.find_first_not_of('@');
  const size_t end = target.find("//");
  return end == std::string::npos ? "" : target.substr(start, end - start);
}

Strings RunfilesRoots() {
  Strings roots;
  for (const std::string& root :
       {Environment("TEST_SRCDIR"), Environment("RUNFILES_DIR"),
        platform::ProgramPath() + ".runfiles"}) {
    if (std::error_code ignored; std::filesystem::is_directory(root, ignored)) {
      AddOnce(root, roots);
    }
  }
  return roots;
}

Strings RunfilesNamesOf(absl::string_view location) {
  Strings names;
  // The last two are what Bazel calls the main repository by default.
  for (const std::string& repository :
       {OwnRepository(), Environment("TEST_WORKSPACE"), std::string("_main"),
        std::string("__main__")}) {
    if (!repository.empty())
      AddOnce(absl::StrCat(repository, "/", location), names);
  }
  if (const size_t slash = location.find('/');
      slash != absl::string_view::npos) {
    const std::string folder = FolderOfRepository(location.substr(0, slash));
    if (!folder.empty())
      AddOnce(absl::StrCat(folder, location.substr(slash)), names);
  }
  AddOnce(std::string(location), names);
  return names;
}

Strings PlacesInManifest(absl::string_view name) {
  std::string manifest = Environment("RUNFILES_MANIFEST_FILE");
  // A folder of runfiles makes the manifest beside it needless.
  if (manifest.empty() && RunfilesRoots().empty()) {
    manifest = platform::ProgramPath() + ".runfiles_manifest";
  }
  const absl::string_view stem = name.substr(0, name.find(':'));
  Strings places;
  for (const std::string& line : LinesOf(manifest)) {
    const auto [listed, path] = SplitManifestLine(line);
    absl::string_view rest = name;
    absl::string_view longer = listed;
    if (absl::ConsumePrefix(&rest, listed) &&
        (rest.empty() || rest[0] == ':' || rest[0] == '/')) {
      AddOnce(absl::StrCat(path, rest), places);
    } else if (absl::ConsumePrefix(&longer, stem) &&
               longer.find_first_of("./") == 0 &&
               absl::EndsWith(path, longer)) {
      AddOnce(absl::StrCat(absl::StripSuffix(path, longer),
                           name.substr(stem.size())),
              places);
    }
  }
  return places;
}

}  // namespace xla::internal
