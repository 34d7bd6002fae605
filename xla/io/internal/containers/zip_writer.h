// Writes a zip archive from front to back, so that it can go into a pipe or
// through gzip. libzip cannot: it seeks back to each member's header.
//
// The bytes depend on the members alone: every date is 1980-01-01, as in NumPy.

#ifndef XLA_IO_INTERNAL_CONTAINERS_ZIP_WRITER_H_
#define XLA_IO_INTERNAL_CONTAINERS_ZIP_WRITER_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "xla/base/ordered_output.h"
#include "xla/base/output_file.h"

namespace xla::internal {

class ZipWriter {
 public:
  // Passes the bytes of a member to a sink, and the same on every call.
  using Contents = absl::FunctionRef<absl::Status(ByteSink)>;

  static constexpr size_t kMaxNameBytes = 0xffff;

  // `file` must outlive the writer. Sizes and offsets from `zip64_from` on get
  // 64-bit records; some readers take the 32-bit fields as signed.
  ZipWriter(OutputFile& file, bool compress, int64_t zip64_from = 0x7fffffff)
      : file_(file), compress_(compress), zip64_from_(zip64_from) {}

  // `name` is UTF-8, and `contents` gives `size` bytes.
  absl::Status Add(absl::string_view name, int64_t size, Contents contents);

  // Writes the directory.
  absl::Status Finish();

 private:
  struct Member;

  absl::Status Write(absl::string_view bytes);
  absl::Status WriteStored(Member& member, Contents contents);
  absl::Status WriteDeflated(Member& member, Contents contents);

  OutputFile& file_;
  const bool compress_;
  const int64_t zip64_from_;
  int64_t position_ = 0;
  int64_t members_ = 0;
  std::string directory_;
};

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_CONTAINERS_ZIP_WRITER_H_
