#include "tests/fuzz/containers.h"

#include <array>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/io/coded_stream.h"
#include "tests/fuzz/checks.h"
#include "xla/base/gzip.h"
#include "xla/base/input_file.h"
#include "xla/base/logging.h"
#include "xla/base/output_file.h"
#include "xla/base/status_macros.h"
#include "xla/io/internal/containers/zip_writer.h"
#include "xla/numeric/unaligned.h"
#include "xla/tensorflow/internal/bundle.pb.h"
#include "xla/tensorflow/internal/crc32c.h"
#include "xla/tensorflow/internal/sorted_table.h"

namespace xla::fuzz {
namespace {

using internal::OutputFile;
using Writer = absl::FunctionRef<absl::Status(OutputFile&)>;

void WriteScratchWith(absl::string_view name, Writer write) {
  OutputFile file = OutputFile::Create(ScratchPath(name)).value();
  CHECK_OK(write(file));
  CHECK_OK(file.Commit());
}

std::string BytesWrittenBy(Writer write) {
  WriteScratchWith("container", write);
  return internal::InputFile::Open(ScratchPath("container"))
      ->Peek(INT64_MAX)
      .value();
}

template <typename Number>
std::string BytesOf(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

uint32_t Checksum(absl::string_view bytes) {
  return internal::MaskCrc(internal::Crc32c(bytes));
}

std::string WithChecksum(absl::string_view bytes) {
  return absl::StrCat(bytes, BytesOf(Checksum(bytes)));
}

std::string WithDataChecksum(absl::string_view value, absl::string_view data) {
  internal::BundleEntryProto entry;
  if (!entry.ParseFromArray(value.data(), value.size()) ||
      entry.crc32c() == 0) {
    return std::string(value);
  }
  entry.set_crc32c(
      Checksum(absl::ClippedSubstr(data, entry.offset(), entry.size())));
  return entry.SerializeAsString();
}

}  // namespace

Parts SplitParts(absl::string_view input) {
  Parts parts = absl::StrSplit(input, "<part>");
  if (parts.empty()) parts.emplace_back();
  return parts;
}

void WriteScratch(absl::string_view name, absl::string_view bytes) {
  WriteScratchWith(name, [&](OutputFile& file) { return file.Write(bytes); });
}

std::string Gzipped(absl::string_view bytes) {
  std::string packed;
  CHECK_OK(internal::Deflater(internal::Framing::kGzip)
               .Compress(bytes, /*last=*/true, [&](absl::string_view block) {
                 absl::StrAppend(&packed, block);
                 return absl::OkStatus();
               }));
  return packed;
}

std::string ZipArchive(const Parts& parts, bool compress) {
  return BytesWrittenBy([&](OutputFile& file) -> absl::Status {
    internal::ZipWriter zip(file, compress);
    for (size_t i = 1; i < parts.size(); i += 2) {
      TF_RETURN_IF_ERROR(
          zip.Add(parts[i - 1], parts[i].size(),
                  [&](internal::ByteSink sink) { return sink(parts[i]); }));
    }
    return zip.Finish();
  });
}

std::string SafetensorsFile(absl::string_view header, absl::string_view data) {
  return absl::StrCat(BytesOf<uint64_t>(header.size()), header, data);
}

std::string EventFile(const Parts& parts) {
  std::string file;
  for (const absl::string_view event : parts) {
    absl::StrAppend(&file, WithChecksum(BytesOf<uint64_t>(event.size())),
                    WithChecksum(event));
  }
  return file;
}

std::string CheckpointIndex(const Parts& parts) {
  internal::SortedTable rows;
  for (size_t i = 2; i < parts.size(); i += 2) {
    rows.emplace(parts[i - 1], WithDataChecksum(parts[i], parts[0]));
  }
  return BytesWrittenBy(
      [&](OutputFile& file) { return internal::WriteSortedTable(rows, file); });
}

std::string WithBlockChecksums(absl::string_view table) {
  constexpr size_t kFooterBytes = 48;
  constexpr size_t kTrailerBytes = 5;  // The compression, then the checksum.
  std::string mended(table);
  if (table.size() < kFooterBytes) return mended;
  const auto mend = [&](uint64_t offset, uint64_t size) {
    const absl::string_view rest = absl::ClippedSubstr(mended, offset);
    if (rest.size() < kTrailerBytes || size > rest.size() - kTrailerBytes) {
      return;
    }
    internal::StoreUnaligned(Checksum(rest.substr(0, size + 1)),
                             &mended[offset + size + 1]);
  };
  google::protobuf::io::CodedInputStream footer(
      reinterpret_cast<const uint8_t*>(table.end() - kFooterBytes),
      kFooterBytes);
  std::array<uint64_t, 4> numbers = {};
  for (uint64_t& number : numbers) {
    if (!footer.ReadVarint64(&number)) return mended;
  }
  const auto [meta_offset, meta_size, index_offset, index_size] = numbers;
  mend(0, meta_offset - kTrailerBytes);
  mend(meta_offset, meta_size);
  mend(index_offset, index_size);
  return mended;
}

}  // namespace xla::fuzz
