// Finds the format of one file and opens it, or says what else the file is.

#ifndef XLA_IO_INTERNAL_IDENTIFY_H_
#define XLA_IO_INTERNAL_IDENTIFY_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "xla/io/internal/format.h"

namespace xla::internal {

// What tells the format.
enum class Evidence : uint8_t {
  // Nothing, or an ending such as ".txt" or ".pb" that many files have.
  kNone,
  // Its name, or the options.
  kName,
  kContents,
};

struct Identified {
  Source source;
  const Format* format;
  Evidence evidence;
};

// Whether files of any other kind are named as those of `format` are.
bool HasCommonEnding(const Format& format);

// The first bytes decide, then the name, then the fields of a protobuf message.
absl::StatusOr<Identified> Identify(const std::string& path,
                                    const Reading& reading);

// The result has its name and format.
absl::StatusOr<io::Archive> OpenIdentified(const Identified& file,
                                           Reading& reading);

// `error` of OpenIdentified, or a better one if the file is of another kind.
absl::Status ExplainRefusal(const Identified& file, const absl::Status& error);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_IDENTIFY_H_
