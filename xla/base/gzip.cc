#include "xla/base/gzip.h"

#include <sys/resource.h>

#include <algorithm>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"

#define ZLIB_CONST
#include "zlib.h"

namespace xla::internal {
namespace {

constexpr int kGzipWindowBits = MAX_WBITS + 16;
constexpr int kMemoryLevel = 8;
constexpr size_t kBlockBytes = size_t{128} << 10;

// Runs `step` on the front of `input`, which it advances, and returns what was
// written to `block`.
template <typename Step>
absl::string_view Pump(z_stream& stream, absl::string_view& input,
                       std::string& block, Step step) {
  const size_t offered = std::min(input.size(), kBlockBytes);
  stream.next_in = reinterpret_cast<const Bytef*>(input.data());
  stream.avail_in = offered;
  stream.next_out = reinterpret_cast<Bytef*>(block.data());
  stream.avail_out = block.size();
  step();
  input.remove_prefix(offered - stream.avail_in);
  return {block.data(), block.size() - stream.avail_out};
}

absl::StatusOr<bool> IsAllZero(const InputFile& file) {
  std::string scratch;
  for (int64_t done = 0; done < file.size(); done += kBlockBytes) {
    TF_ASSIGN_OR_RETURN(const absl::string_view block,
                        file.Part(done, kBlockBytes).Read(scratch));
    if (block.find_first_not_of('\0') != absl::string_view::npos) return false;
  }
  return true;
}

// Unpacking gigabytes takes seconds, which are wasted on a process that could
// not hold them.
int64_t WithinMemoryCap(int64_t bytes) {
  rlimit cap = {};
  if (getrlimit(RLIMIT_AS, &cap) != 0) return bytes;
  return static_cast<int64_t>(std::min<uint64_t>(bytes, cap.rlim_cur / 2));
}

}  // namespace

bool IsGzip(const InputFile& file) {
  return file.Peek(3).value_or("") == "\x1f\x8b\x08";
}

absl::StatusOr<InputFile> Gunzip(const InputFile& file,
                                 int64_t max_expansion_bytes) {
  z_stream stream = {};
  if (inflateInit2(&stream, kGzipWindowBits) != Z_OK) {
    return FileError(file.name(), "unzip", ENOMEM);
  }
  const absl::Cleanup end_stream = [&] { inflateEnd(&stream); };
  const int64_t allowed = WithinMemoryCap(max_expansion_bytes);
  const int64_t limit =
      std::max(allowed, kOrdinaryCompressionRatio * file.size());
  std::string scratch;
  absl::string_view input;
  int64_t offered = 0;  // Where in the file `input` ends.
  const auto damaged = [&](absl::string_view cause) {
    return absl::DataLossError(absl::StrCat(file.name(), ": at byte ",
                                            offered - input.size(),
                                            " of the gzip data: ", cause));
  };

  Spool spool(file.name());
  std::string block(kBlockBytes, '\0');
  while (true) {
    if (input.empty()) {
      TF_ASSIGN_OR_RETURN(input, file.Part(offered, kBlockBytes).Read(scratch));
      offered += static_cast<int64_t>(input.size());
    }
    int code = Z_OK;
    TF_RETURN_IF_ERROR(spool.Append(Pump(
        stream, input, block, [&] { code = inflate(&stream, Z_NO_FLUSH); })));
    if (spool.size() > limit && allowed < max_expansion_bytes) {
      return absl::ResourceExhaustedError(absl::StrCat(
          file.name(), ": the gzip data would expand to more than ",
          HumanBytes(limit),
          ", too much for the cap on this process's memory"));
    }
    if (spool.size() > limit) {
      return WithContext(file.name(), ExpansionError("the gzip data", limit));
    }
    if (code == Z_STREAM_END) {
      // Tape archivers pad with zeros, and `cat` joins members.
      const InputFile rest = file.Part(offered - input.size());
      if (!IsGzip(rest)) {
        TF_ASSIGN_OR_RETURN(const bool is_padding, IsAllZero(rest));
        if (!is_padding) return damaged("other bytes follow its end");
        return std::move(spool).Finish();
      }
      inflateReset(&stream);
    } else if (code == Z_BUF_ERROR) {
      return damaged("the file is cut short");
    } else if (code != Z_OK) {
      return damaged(stream.msg != nullptr ? stream.msg : zError(code));
    }
  }
}

GzipCompressor::GzipCompressor(Framing framing)
    : stream_(std::make_unique<z_stream>()) {
  // If this fails, so does the first deflate().
  deflateInit2(stream_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED,
               framing == kGzip ? kGzipWindowBits : -MAX_WBITS, kMemoryLevel,
               Z_DEFAULT_STRATEGY);
}

GzipCompressor::~GzipCompressor() { deflateEnd(stream_.get()); }

absl::Status GzipCompressor::Compress(absl::string_view bytes, bool last,
                                      ByteSink sink) {
  std::string block(kBlockBytes, '\0');
  int code = Z_OK;
  while (!bytes.empty() || (last && code != Z_STREAM_END)) {
    const int flush = bytes.empty() ? Z_FINISH : Z_NO_FLUSH;
    TF_RETURN_IF_ERROR(sink(Pump(*stream_, bytes, block, [&] {
      code = deflate(stream_.get(), flush);
    })));
    if (code == Z_STREAM_ERROR) {
      return absl::ResourceExhaustedError("not enough memory to compress");
    }
  }
  return absl::OkStatus();
}

}  // namespace xla::internal
