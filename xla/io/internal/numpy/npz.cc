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
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/numpy/compressed_array.h"
#include "xla/io/internal/numpy/dtype.h"
#include "xla/io/internal/numpy/npy.h"
#include "xla/io/internal/numpy/npy_header.h"
#include "xla/io/internal/numpy/zip_reader.h"
#include "xla/io/internal/numpy/zip_writer.h"
#include "xla/io/internal/stored_array.h"

namespace xla::internal {
namespace {

constexpr absl::string_view kMemberSuffix = ".npy";

bool IsZip(absl::string_view bytes) {
  // An archive without members starts with its end record.
  return absl::StartsWith(bytes, "PK\3\4") || absl::StartsWith(bytes, "PK\5\6");
}

// Beside each "x.npy", macOS packs a "._x.npy" with the file's attributes.
bool IsAppleDouble(absl::string_view bytes) {
  return absl::StartsWith(bytes, absl::string_view("\0\5\26\7", 4));
}

// Makes entries of the members of one archive.
class MemberOpener {
 public:
  MemberOpener(std::shared_ptr<ZipReader> zip, int64_t gzip_ratio,
               const io::ReadOptions& options)
      : zip_(std::move(zip)),
        options_(options),
        ordinary_ratio_(
            DivideRoundingUp(kOrdinaryCompressionRatio, gzip_ratio)),
        budget_(
            std::max<int64_t>(options.max_expansion_bytes,
                              ordinary_ratio_ * zip_->file().bytes().size())) {}

  absl::StatusOr<io::Entry> Open(const std::string& name,
                                 const ZipMember& member) {
    const std::string context = EntryContext(zip_->file().name(), name);
    std::string front(std::min(member.size, kMaxNpyHeader), '\0');
    TF_RETURN_IF_ERROR(WithContext(
        context,
        ZipReader::Stream(*zip_, member).Read(front.data(), front.size())));
    if (IsAppleDouble(front) ||
        (!HasNpyMagic(front) && !absl::EndsWith(member.name, kMemberSuffix))) {
      return absl::UnimplementedError(context + ": the member is no .npy file");
    }
    TF_ASSIGN_OR_RETURN(NpyHeader header,
                        ReadNpyHeader(front, member.size, context, options_));
    if (!member.is_stored) {
      return CompressedEntry(
          name, {zip_, member, std::move(header), Allow(member)}, options_);
    }
    const absl::StatusOr<absl::string_view> bytes = zip_->Locate(member);
    TF_RETURN_IF_ERROR(WithContext(context, bytes.status()));
    return StoredEntry(name,
                       {zip_->file(),
                        bytes->substr(header.data_offset, header.data_bytes),
                        std::move(header.shape),
                        {.big_endian = header.big_endian},
                        [zip = zip_, &member, bytes = *bytes] {
                          return zip->Verify(member, bytes);
                        }},
                       options_.on_warning);
  }

 private:
  // How much a compressed member may unpack to. Those that shrank beyond the
  // ordinary share one budget, so that many cannot do what one may not.
  int64_t Allow(const ZipMember& member) {
    if (member.size / ordinary_ratio_ <= member.compressed_size) {
      return member.size;
    }
    if (member.size > budget_) return budget_;
    budget_ -= member.size;
    return member.size;
  }

  const std::shared_ptr<ZipReader> zip_;
  const io::ReadOptions& options_;
  // What gzip around the archive has left of it, so that the two never
  // multiply.
  const int64_t ordinary_ratio_;
  int64_t budget_;
};

absl::StatusOr<io::Archive> Open(const Source& source,
                                 const io::ReadOptions& options) {
  const std::string& file_name = source.file.name();
  const auto zip = ZipReader::Open(source.file);
  TF_RETURN_IF_ERROR(WithContext(file_name, zip.status()));
  MemberOpener opener(*zip, source.gzip_ratio, options);
  io::Archive archive;
  std::map<std::string, size_t> places;
  for (const ZipMember& member : (*zip)->members()) {
    if (absl::EndsWith(member.name, "/")) continue;  // A folder.
    if (absl::EndsWith(member.name, "/data.pkl")) {
      return absl::InvalidArgumentError(
          file_name +
          ": a PyTorch checkpoint is a pickle, which is never run; "
          "save it as safetensors");
    }
    archive.compressed |= !member.is_stored;
    const std::string name(absl::StripSuffix(member.name, kMemberSuffix));
    io::Entry entry = EntryOrUnreadable(name, opener.Open(name, member));
    if (const auto [place, is_new] = places.emplace(name, places.size());
        is_new) {
      archive.entries.push_back(std::move(entry));
    } else {
      Warn(options.on_warning,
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
    TF_ASSIGN_OR_RETURN(const auto values, entry.View());
    const NpyBytes npy(*values);
    TF_RETURN_IF_ERROR(
        zip.Add(absl::StrCat(entry.name(), kMemberSuffix), npy.size(),
                [&](ByteSink sink) { return npy.WriteTo(sink); }));
  }
  return zip.Finish();
}

}  // namespace

const Format kNpzFormat = {
    .name = "npz",
    .patterns = "*.npz",
    .holds = kManyEntries | kColumnMajor,
    .has_type = HasDtype,
    .sniff = IsZip,
    .open = Open,
    .write = Write,
};

}  // namespace xla::internal
