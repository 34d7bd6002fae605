#include "xla/base/gzip.h"

#include <sys/resource.h>

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"

#define ZLIB_CONST
#include "absl/strings/match.h"
#include "zlib.h"

namespace xla::internal {
namespace {

constexpr int kMemoryLevel = 8;
constexpr size_t kBlockBytes = size_t{128} << 10;

int WindowBits(Framing framing) {
  return framing == Framing::kGzip ? MAX_WBITS + 16 : -MAX_WBITS;
}

absl::Status Damaged(Framing framing, int64_t at, absl::string_view cause) {
  return absl::DataLossError(absl::StrCat(
      "at byte ", at, " of the ",
      framing == Framing::kGzip ? "gzip" : "deflated", " data: ", cause));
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
  const int64_t allowed = WithinMemoryCap(max_expansion_bytes);
  const int64_t limit =
      std::max(allowed, kOrdinaryCompressionRatio * file.size());
  Spool spool(file.name());
  std::string block(kBlockBytes, '\0');
  int64_t end = 0;
  // `cat` joins members.
  do {
    Inflater member(file, Framing::kGzip, end);
    for (size_t size = kBlockBytes; size == kBlockBytes;) {
      const absl::StatusOr<int64_t> got = member.Read(block.data(), size);
      TF_RETURN_IF_ERROR(WithContext(file.name(), got.status()));
      size = *got;
      TF_RETURN_IF_ERROR(spool.Append({block.data(), size}));
      if (spool.size() <= limit) continue;
      if (allowed == max_expansion_bytes) {
        return WithContext(file.name(), ExpansionError("the gzip data", limit));
      }
      return absl::ResourceExhaustedError(absl::StrCat(
          file.name(), ": the gzip data would expand to more than ",
          HumanBytes(limit),
          ", too much for the cap on this process's memory"));
    }
    end = member.position();
  } while (IsGzip(file.Part(end)));
  // Tape archivers pad with zeros.
  TF_ASSIGN_OR_RETURN(const bool is_padding, IsAllZero(file.Part(end)));
  if (is_padding) return std::move(spool).Finish();
  return WithContext(
      file.name(), Damaged(Framing::kGzip, end, "other bytes follow its end"));
}

absl::StatusOr<OutputFile> CreateCompressedByName(const std::string& path) {
  if (!absl::EndsWithIgnoreCase(path, ".gz")) return OutputFile::Create(path);
  return OutputFile::Create(
      path, [deflater = std::make_shared<Deflater>(Framing::kGzip)](
                absl::string_view bytes, bool last, ByteSink sink) {
        return deflater->Compress(bytes, last, sink);
      });
}

Inflater::Inflater(InputFile deflated, Framing framing, int64_t start)
    : input_(std::move(deflated)),
      framing_(framing),
      offered_(start),
      stream_(std::make_unique<z_stream>()) {
  // If this fails, so does the first inflate().
  inflateInit2(stream_.get(), WindowBits(framing));
}

Inflater::~Inflater() { inflateEnd(stream_.get()); }

int64_t Inflater::position() const { return offered_ - stream_->avail_in; }

absl::StatusOr<int64_t> Inflater::Read(char* out, uint32_t count) {
  z_stream& stream = *stream_;
  stream.next_out = reinterpret_cast<Bytef*>(out);
  stream.avail_out = count;
  for (int code = Z_OK; stream.avail_out > 0 && code != Z_STREAM_END;) {
    if (stream.avail_in == 0) {
      // Growing pieces keep a file of many small members linear.
      const size_t size = std::min<size_t>(stream.total_in + 512, kBlockBytes);
      TF_ASSIGN_OR_RETURN(const absl::string_view piece,
                          input_.Part(offered_, size).Read(scratch_));
      stream.next_in = reinterpret_cast<const Bytef*>(piece.data());
      stream.avail_in = piece.size();
      offered_ += stream.avail_in;
    }
    code = inflate(&stream, Z_NO_FLUSH);
    if (code == Z_MEM_ERROR || code == Z_STREAM_ERROR) {
      return absl::ResourceExhaustedError("not enough memory to unpack it");
    }
    if (code == Z_BUF_ERROR) {
      return Damaged(framing_, position(), "the file is cut short");
    }
    if (code != Z_OK && code != Z_STREAM_END) {
      return Damaged(framing_, position(),
                     stream.msg != nullptr ? stream.msg : zError(code));
    }
  }
  return count - stream.avail_out;
}

Deflater::Deflater(Framing framing) : stream_(std::make_unique<z_stream>()) {
  // If this fails, so does the first deflate().
  deflateInit2(stream_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED,
               WindowBits(framing), kMemoryLevel, Z_DEFAULT_STRATEGY);
}

Deflater::~Deflater() { deflateEnd(stream_.get()); }

absl::Status Deflater::Compress(absl::string_view bytes, bool last,
                                ByteSink sink) {
  z_stream& stream = *stream_;
  std::string block(kBlockBytes, '\0');
  int code = Z_OK;
  while (!bytes.empty() || (last && code != Z_STREAM_END)) {
    const size_t offered = std::min(bytes.size(), kBlockBytes);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    code = deflate(&stream, bytes.empty() ? Z_FINISH : Z_NO_FLUSH);
    if (code == Z_STREAM_ERROR) {
      return absl::ResourceExhaustedError("not enough memory to compress");
    }
    bytes.remove_prefix(offered - stream.avail_in);
    TF_RETURN_IF_ERROR(sink({block.data(), block.size() - stream.avail_out}));
  }
  return absl::OkStatus();
}

}  // namespace xla::internal
