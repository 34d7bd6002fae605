// Gzip, in both directions and a block at a time.

#ifndef XLA_BASE_GZIP_H_
#define XLA_BASE_GZIP_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/base/ordered_output.h"

struct z_stream_s;

namespace xla::internal {

// Ordinary data shrinks less than this; long runs of one byte reach 1,000.
inline constexpr int64_t kOrdinaryCompressionRatio = 100;

bool IsGzip(const InputFile& file);

// Unpacks all members of `file` and verifies their checksums. Refuses to
// produce more than both `max_expansion_bytes` and kOrdinaryCompressionRatio
// times the file's size. A cap on the process's memory lowers the first.
absl::StatusOr<InputFile> Gunzip(const InputFile& file,
                                 int64_t max_expansion_bytes);

class GzipCompressor {
 public:
  // A zip archive frames the compressed data in its own way.
  enum Framing { kGzip, kBareDeflate };

  explicit GzipCompressor(Framing framing = kGzip);
  ~GzipCompressor();

  // Passes the compressed form of `bytes` to `sink`. `last` ends the stream.
  absl::Status Compress(absl::string_view bytes, bool last, ByteSink sink);

 private:
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace xla::internal

#endif  // XLA_BASE_GZIP_H_
