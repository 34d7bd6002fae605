// The part of TSL's file interface that XLA's literal readers are used with:
//
//   std::unique_ptr<tsl::RandomAccessFile> file;
//   TF_RETURN_IF_ERROR(tsl::Env::Default()->NewRandomAccessFile(path, &file));
//   xla::PackedLiteralReader reader(file.release());
//
// Paths are local; there are no other file systems.

#ifndef XLA_TSL_PLATFORM_ENV_H_
#define XLA_TSL_PLATFORM_ENV_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message_lite.h"

namespace tsl {

class RandomAccessFile {
 public:
  virtual ~RandomAccessFile() = default;

  // Points `result` at up to `n` bytes from `offset`, which it may have put in
  // `scratch`. Fewer than `n` bytes also give OutOfRange.
  virtual absl::Status Read(uint64_t offset, size_t n,
                            absl::string_view* result, char* scratch) const = 0;
};

class Env {
 public:
  static Env* Default();

  absl::Status NewRandomAccessFile(const std::string& path,
                                   std::unique_ptr<RandomAccessFile>* result);
  absl::Status FileExists(const std::string& path);
  absl::Status DeleteFile(const std::string& path);

  // The paths that match a shell pattern, in order.
  absl::Status GetMatchingPaths(const std::string& pattern,
                                std::vector<std::string>* results);

  // Creates an empty file with a new name in the temporary folder.
  bool LocalTempFilename(std::string* path);
};

absl::Status ReadFileToString(Env* env, const std::string& path,
                              std::string* data);
absl::Status WriteStringToFile(Env* env, const std::string& path,
                               absl::string_view data);
absl::Status ReadBinaryProto(Env* env, const std::string& path,
                             google::protobuf::MessageLite* proto);
absl::Status WriteBinaryProto(Env* env, const std::string& path,
                              const google::protobuf::MessageLite& proto);

}  // namespace tsl

#endif  // XLA_TSL_PLATFORM_ENV_H_
