#include "xla/tsl/platform/env.h"

#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/descriptor.h"
#include "xla/base/input_file.h"
#include "xla/base/message.h"
#include "xla/base/output_file.h"
#include "xla/base/status_macros.h"

namespace tsl {
namespace {

using ::xla::internal::FileError;
using ::xla::internal::InputFile;
using ::xla::internal::Printable;

class LocalFile final : public RandomAccessFile {
 public:
  explicit LocalFile(InputFile file) : file_(std::move(file)) {}

  absl::Status Read(uint64_t offset, size_t n, absl::string_view* result,
                    char* scratch) const override {
    const InputFile part = file_.Part(std::min<uint64_t>(offset, INT64_MAX),
                                      std::min<uint64_t>(n, INT64_MAX));
    *result = {};
    TF_RETURN_IF_ERROR(part.CopyTo(scratch));
    *result = absl::string_view(scratch, part.size());
    if (result->size() == n) return absl::OkStatus();
    return absl::OutOfRangeError(
        absl::StrCat(file_.name(), ": wanted ", n, " bytes from byte ", offset,
                     ", but the file has ", file_.size()));
  }

 private:
  InputFile file_;
};

}  // namespace

Env* Env::Default() {
  static Env env;
  return &env;
}

absl::Status Env::NewRandomAccessFile(
    const std::string& path, std::unique_ptr<RandomAccessFile>* result) {
  TF_ASSIGN_OR_RETURN(InputFile file, InputFile::Open(path));
  *result = std::make_unique<LocalFile>(std::move(file));
  return absl::OkStatus();
}

absl::Status Env::FileExists(const std::string& path) {
  return access(path.c_str(), F_OK) == 0 ? absl::OkStatus()
                                         : FileError(path, "find", errno);
}

absl::Status Env::DeleteFile(const std::string& path) {
  return unlink(path.c_str()) == 0 ? absl::OkStatus()
                                   : FileError(path, "delete", errno);
}

absl::Status Env::GetMatchingPaths(const std::string& pattern,
                                   std::vector<std::string>* results) {
  glob_t found = {};
  const int code = glob(pattern.c_str(), 0, nullptr, &found);
  results->assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return code == 0 || code == GLOB_NOMATCH ? absl::OkStatus()
                                           : FileError(pattern, "list", errno);
}

bool Env::LocalTempFilename(std::string* path) {
  *path = xla::internal::TemporaryFolder() + "/xlit-XXXXXX";
  return xla::internal::Descriptor(mkstemp(path->data())).is_open();
}

absl::Status ReadFileToString(Env*, const std::string& path,
                              std::string* data) {
  TF_ASSIGN_OR_RETURN(const InputFile file, InputFile::Open(path));
  data->resize(file.size());
  return file.CopyTo(data->data());
}

absl::Status WriteStringToFile(Env*, const std::string& path,
                               absl::string_view data) {
  return xla::internal::WriteWholeFile(path, data);
}

absl::Status ReadBinaryProto(Env* env, const std::string& path,
                             google::protobuf::MessageLite* proto) {
  std::string bytes;
  TF_RETURN_IF_ERROR(ReadFileToString(env, path, &bytes));
  if (proto->ParseFromString(bytes)) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat(Printable(path), ": not a binary ", proto->GetTypeName()));
}

absl::Status WriteBinaryProto(Env* env, const std::string& path,
                              const google::protobuf::MessageLite& proto) {
  std::string bytes;
  if (!proto.SerializeToString(&bytes)) {
    return absl::InvalidArgumentError(
        absl::StrCat(Printable(path), ": a proto holds at most 2 GiB"));
  }
  return WriteStringToFile(env, path, bytes);
}

}  // namespace tsl
