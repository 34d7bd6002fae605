#include "xla/io/internal/numpy/npz.h"

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/base/checked_math.h"
#include "xla/base/gzip.h"
#include "xla/base/message.h"
#include "xla/base/utf8.h"
#include "xla/io/internal/containers/zip_reader.h"
#include "xla/io/internal/containers/zip_writer.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/numpy/compressed_array.h"
#include "xla/io/internal/numpy/dtype.h"
#include "xla/io/internal/numpy/npy.h"
#include "xla/io/internal/numpy/npy_header.h"
#include "xla/io/internal/stored_array.h"

namespace xla::internal {
namespace {

constexpr absl::string_view kMemberSuffix = ".npy";

// The StoredForm::encoding of a member that is no .npy file. The header is the
// ending that its entry's name lacks.
constexpr absl::string_view kMemberEncoding = "zip_member";

bool IsZip(const InputFile& file) {
  const std::string bytes = file.Peek(4).value_or("");
  // An archive without members starts with its end record.
  return absl::StartsWith(bytes, "PK\3\4") || absl::StartsWith(bytes, "PK\5\6");
}

// Beside each "x.npy", macOS packs a "._x.npy" with the file's attributes.
bool IsAppleDouble(absl::string_view bytes) {
  return absl::StartsWith(bytes, absl::string_view("\0\5\26\7", 4));
}

// `ordinary_ratio` is how much a member may shrink without counting toward the
// limit on expansion.
absl::StatusOr<io::Entry> OpenMember(const std::shared_ptr<ZipReader>& zip,
                                     const ZipMember& member,
                                     const std::string& name,
                                     int64_t ordinary_ratio, Reading& reading) {
  const io::ReadOptions& options = reading.options;
  const int64_t limit = options.max_expansion_bytes;
  const bool is_ordinary =
      member.size / ordinary_ratio <= member.compressed_size;
  const int64_t allowed = is_ordinary ? member.size : limit;
  NpyInput input = {name, EntryContext(zip->file().name(), name),
                    std::string(std::min(member.size, kMaxNpyHeader), '\0'),
                    member.size};
  const std::string& context = input.context;
  input.open = [=, &member]() -> absl::StatusOr<InputFile> {
    absl::StatusOr<InputFile> contents =
        member.size > allowed ? ExpansionError("the compressed data", limit)
                              : zip->Extract(member);
    TF_RETURN_IF_ERROR(WithContext(context, contents.status()));
    return contents;
  };
  TF_RETURN_IF_ERROR(
      WithContext(context, ZipReader::Stream(*zip, member)
                               .Read(input.front.data(), input.front.size())));
  if (IsAppleDouble(input.front) ||
      (!HasNpyMagic(input.front) && member.name == name)) {
    return OpaqueEntry(
        name,
        absl::UnimplementedError(context + ": the member is no .npy file"),
        {kMemberEncoding, input.open, "", member.name.substr(name.size())});
  }
  return NpyEntry(
      input, reading,
      [&](const NpyHeader& header) -> absl::StatusOr<io::Entry> {
        const bool big_endian = header.dtype.big_endian;
        const int64_t offset = header.data_offset;
        const int64_t count = header.data_bytes;
        if (!member.is_stored) {
          return CompressedEntry(
              name, {zip, member, *header.shape, big_endian, offset, allowed},
              options);
        }
        const absl::StatusOr<InputFile> bytes = zip->Locate(member);
        TF_RETURN_IF_ERROR(WithContext(context, bytes.status()));
        // `zip` keeps `member` alive.
        const auto verify = [zip, &member, bytes = *bytes, offset,
                             count](char* copy) {
          return zip->Verify(member, bytes, offset, count, copy);
        };
        return StoredEntry(
            name,
            {bytes->Part(offset, count), *header.shape, {big_endian}, verify},
            options.on_warning);
      });
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  const std::string& file_name = source.file.name();
  const auto zip = ZipReader::Open(source.file);
  TF_RETURN_IF_ERROR(WithContext(file_name, zip.status()));
  TF_ASSIGN_OR_RETURN(const bool fills_the_file, (*zip)->FillsTheFile());
  if (!fills_the_file) {
    Warn(reading.options.on_warning,
         file_name + ": the bytes outside the zip archive are ignored");
  }
  // What gzip around the archive has left, so that the two never multiply.
  const int64_t ordinary_ratio =
      DivideRoundingUp(kOrdinaryCompressionRatio, source.gzip_ratio);
  io::Archive archive;
  std::map<std::string, size_t> places;
  for (const ZipMember& member : (*zip)->members()) {
    // A folder.
    if (absl::EndsWith(member.name, "/") && member.size == 0) continue;
    if (absl::EndsWith(member.name, "/data.pkl")) {
      return absl::InvalidArgumentError(
          file_name + ": this is a PyTorch checkpoint; use the format torch");
    }
    archive.compressed |= !member.is_stored;
    const std::string name(absl::StripSuffix(member.name, kMemberSuffix));
    io::Entry entry = EntryOrUnreadable(
        name, OpenMember(*zip, member, name, ordinary_ratio, reading));
    if (const auto [place, is_new] = places.emplace(name, places.size());
        is_new) {
      archive.entries.push_back(std::move(entry));
    } else {
      Warn(reading.options.on_warning,
           absl::StrCat(file_name, ": two members are named ", Quoted(name),
                        "; the last counts"));
      archive.entries[place->second] = std::move(entry);
    }
  }
  return archive;
}

// libzip refuses a whole archive over one of these in a UTF-8 name.
bool IsBarredFromNames(unsigned char byte) {
  return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions& options) {
  for (const io::Entry& entry : archive.entries) {
    const std::string& name = entry.name();
    if (name.size() + kMemberSuffix.size() > ZipWriter::kMaxNameBytes ||
        absl::c_any_of(name, IsBarredFromNames) || !IsUtf8(name)) {
      return absl::InvalidArgumentError(absl::StrCat(
          file.name(), ": cannot name a member ", Quoted(name),
          ": a name is UTF-8, under 64 KiB and without control characters"));
    }
  }
  ZipWriter zip(file, options.compress);
  for (const io::Entry& entry : archive.entries) {
    TF_ASSIGN_OR_RETURN(const NpyBytes npy, NpyBytes::Of(entry));
    const StoredForm* stored = entry.stored();
    const bool is_other = stored && stored->encoding == kMemberEncoding;
    TF_RETURN_IF_ERROR(zip.Add(
        absl::StrCat(entry.name(), is_other ? stored->header : kMemberSuffix),
        npy.size(), [&](ByteSink sink) { return npy.WriteTo(sink); }));
  }
  return zip.Finish();
}

absl::StatusOr<std::string> TitleOf(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(const auto zip, ZipReader::Open(file));
  if (zip->HasComments()) return WouldLose("the comments of the zip archive");
  return "";
}

}  // namespace

const Format kNpzFormat = {
    .name = "npz",
    .patterns = "*.npz",
    .holds = kManyEntries | kColumnMajor | kCompression,
    .has_type = HasDtype,
    .carries = "npy zip_member",
    .sniff = IsZip,
    .open = Open,
    .write = Write,
    .title_to_keep = TitleOf,
};

}  // namespace xla::internal
