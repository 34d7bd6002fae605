// Deflate and gzip, in both directions and a block at a time.

#ifndef XLA_BASE_GZIP_H_
#define XLA_BASE_GZIP_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/base/ordered_output.h"
#include "xla/base/output_file.h"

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

// OutputFile::Create, but a path that ends in ".gz" is compressed.
absl::StatusOr<OutputFile> CreateCompressedByName(const std::string& path);

// A zip archive frames deflated data in its own way.
enum class Framing { kGzip, kBare };

class Inflater {
 public:
  // Starts at byte `start`. Messages about damage do not name the file.
  Inflater(InputFile deflated, Framing framing, int64_t start = 0);
  ~Inflater();

  // The number of bytes written, which is less than `count` only at the end of
  // the stream.
  absl::StatusOr<int64_t> Read(char* out, uint32_t count);

  // The first byte of the input that has not been used.
  int64_t position() const;

 private:
  const InputFile input_;
  const Framing framing_;
  int64_t offered_;  // Where the bytes end that zlib has been given.
  std::string scratch_;
  std::unique_ptr<z_stream_s> stream_;
};

class Deflater {
 public:
  explicit Deflater(Framing framing);
  ~Deflater();

  // Passes the compressed form of `bytes` to `sink`. `last` ends the stream.
  absl::Status Compress(absl::string_view bytes, bool last, ByteSink sink);

 private:
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace xla::internal

#endif  // XLA_BASE_GZIP_H_
