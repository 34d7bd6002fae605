#include "xla/io/internal/onnx/external_data.h"

#include <filesystem>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/base/file_path.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"

namespace xla::internal::onnx {
namespace {

namespace fs = std::filesystem;

// Whether a normal path leads down from where it starts.
bool LeadsDown(const fs::path& path) {
  return !path.empty() && path.is_relative() && *path.begin() != "..";
}

// A download cache or a folder of runfiles links to both the model and its
// data. So a link may also lead to where the model really lies.
bool ResolvesBeside(const fs::path& data, const fs::path& model) {
  std::error_code ignored;
  const fs::path target = fs::canonical(data, ignored);
  const auto is_in = [&](const fs::path& folder) {
    return LeadsDown(target.lexically_relative(folder));
  };
  return is_in(fs::canonical(FolderOf(model), ignored)) ||
         is_in(fs::canonical(model, ignored).parent_path());
}

absl::StatusOr<int64_t> ParseCount(absl::string_view key,
                                   const std::string& text, int64_t absent) {
  int64_t count = absent;
  if (text.empty() || (absl::SimpleAtoi(text, &count) && count >= 0)) {
    return count;
  }
  return Invalid("the ", key, " of its external data is ", Quoted(text),
                 ", not a number of bytes");
}

}  // namespace

absl::StatusOr<InputFile> ExternalData::Open(
    const std::string& location) const {
  const auto refuse = [&](absl::string_view cause) {
    return Invalid("its external data ", Quoted(location, 300), " ", cause);
  };
  if (model_path_ == "-" || !FileToReplace(model_path_)) {
    return refuse("lies beside the model, so that needs a path and no pipe");
  }
  const fs::path relative = fs::path(location).lexically_normal();
  if (absl::StrContains(location, '\0') || !LeadsDown(relative)) {
    return refuse("is no path within the folder of the model");
  }
  const fs::path path = FolderOf(model_path_) / relative;
  // Opening a pipe would wait for ever.
  if (!FileVersion::Of(path)) {
    return absl::NotFoundError(refuse("is missing").message());
  }
  if (!ResolvesBeside(path, model_path_)) {
    return refuse("is a link that leads out of the folder of the model");
  }
  // Other tensors and models may have their bytes in it too.
  reading_.origin->AddOtherFile(path);
  return reading_.OpenFile(path);
}

absl::StatusOr<InputFile> ExternalData::Find(const ExternalPlace& place,
                                             std::optional<int64_t> needed) {
  const auto [known, is_new] = files_.try_emplace(place.location);
  if (is_new) known->second = Open(place.location);
  TF_ASSIGN_OR_RETURN(const InputFile file, known->second);
  TF_ASSIGN_OR_RETURN(const int64_t offset,
                      ParseCount("offset", place.offset, 0));
  TF_ASSIGN_OR_RETURN(int64_t length, ParseCount("length", place.length, 0));
  // ONNX takes a length of 0 for none.
  if (length == 0) length = needed.value_or(file.Part(offset).size());
  if (needed && length != *needed) {
    return absl::DataLossError(absl::StrCat("its external data has the length ",
                                            length, ", but its shape needs ",
                                            *needed));
  }
  if (offset > file.size() - length) {
    return absl::DataLossError(
        absl::StrCat("it has ", Counted(length, "byte"), " at offset ", offset,
                     ", but ", file.name(), " has only ", file.size()));
  }
  return file.Part(offset, length);
}

}  // namespace xla::internal::onnx
