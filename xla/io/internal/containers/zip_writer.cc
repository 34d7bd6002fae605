#include "xla/io/internal/containers/zip_writer.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "xla/base/gzip.h"
#include "xla/base/status_macros.h"
#include "xla/kernels/crc.h"
#include "zip.h"

namespace xla::internal {
namespace {

constexpr int kVersion = 20;
constexpr int kZip64Version = 45;
constexpr int kMadeOnUnix = 3 << 8;
constexpr int kSizesFollowFlag = 1 << 3;
constexpr int kUtf8Flag = 1 << 11;
constexpr int kFirstDay = 1 << 5 | 1;  // Month and day of the year 1980.
constexpr uint32_t kFileMode = 0100644U << 16;
constexpr int kZip64ExtraId = 1;

// A field of all ones says that its value is in a zip64 record.
constexpr uint32_t kSeeZip64 = 0xffffffff;
constexpr int64_t kMostPlainMembers = 0xffff;

// Little-endian fields.
std::string Field(uint64_t value, size_t bytes) {
  return {reinterpret_cast<const char*>(&value), bytes};
}
std::string U16(uint64_t value) { return Field(value, 2); }
std::string U32(uint64_t value) { return Field(value, 4); }
std::string U64(uint64_t value) { return Field(value, 8); }

}  // namespace

struct ZipWriter::Member {
  absl::string_view name;
  int64_t offset;
  int64_t size;
  bool deflated;
  bool zip64;
  int64_t compressed_size = 0;
  uint32_t crc = 0;

  // The fields that the local header and the directory have in common.
  std::string SharedFields(size_t extra_bytes) const {
    return absl::StrCat(
        U16(zip64 ? kZip64Version : kVersion),
        U16(kUtf8Flag | (deflated ? kSizesFollowFlag : 0)),
        U16(deflated ? ZIP_CM_DEFLATE : ZIP_CM_STORE), U16(0), U16(kFirstDay),
        U32(crc), U32(zip64 ? kSeeZip64 : compressed_size),
        U32(zip64 ? kSeeZip64 : size), U16(name.size()), U16(extra_bytes));
  }

  std::string Extra(absl::string_view more_fields) const {
    if (!zip64) return "";
    const std::string fields =
        absl::StrCat(U64(size), U64(compressed_size), more_fields);
    return U16(kZip64ExtraId) + U16(fields.size()) + fields;
  }

  std::string LocalHeader() const {
    const std::string extra = Extra("");
    return absl::StrCat("PK\3\4", SharedFields(extra.size()), name, extra);
  }

  std::string DataDescriptor() const {
    const size_t width = zip64 ? 8 : 4;
    return absl::StrCat("PK\7\10", U32(crc), Field(compressed_size, width),
                        Field(size, width));
  }

  std::string DirectoryEntry() const {
    const std::string extra = Extra(U64(offset));
    return absl::StrCat("PK\1\2", U16(kMadeOnUnix | kZip64Version),
                        SharedFields(extra.size()), /*comment length*/ U16(0),
                        /*disk*/ U16(0), /*text flag*/ U16(0), U32(kFileMode),
                        U32(zip64 ? kSeeZip64 : offset), name, extra);
  }
};

absl::Status ZipWriter::Write(absl::string_view bytes) {
  position_ += static_cast<int64_t>(bytes.size());
  return file_.Write(bytes);
}

absl::Status ZipWriter::Add(absl::string_view name, int64_t size,
                            Contents contents) {
  // Deflate never doubles a large size, so 32 bits hold whatever it gives.
  Member member = {name, position_, size, compress_,
                   std::max(size, position_) >= zip64_from_};
  TF_RETURN_IF_ERROR(compress_ ? WriteDeflated(member, contents)
                               : WriteStored(member, contents));
  directory_ += member.DirectoryEntry();
  ++members_;
  return absl::OkStatus();
}

// A first pass finds the CRC, since readers that stream cannot find the end of
// a stored member unless its header is complete.
absl::Status ZipWriter::WriteStored(Member& member, Contents contents) {
  member.compressed_size = member.size;
  TF_RETURN_IF_ERROR(contents([&](absl::string_view part) {
    member.crc = Crc32(part, member.crc);
    return absl::OkStatus();
  }));
  TF_RETURN_IF_ERROR(Write(member.LocalHeader()));
  return contents([this](absl::string_view part) { return Write(part); });
}

absl::Status ZipWriter::WriteDeflated(Member& member, Contents contents) {
  Member unmeasured = member;
  unmeasured.size = 0;
  TF_RETURN_IF_ERROR(Write(unmeasured.LocalHeader()));
  const int64_t start = position_;
  const auto write = [this](absl::string_view part) { return Write(part); };
  Deflater compressor(Framing::kBare);
  TF_RETURN_IF_ERROR(contents([&](absl::string_view part) {
    member.crc = Crc32(part, member.crc);
    return compressor.Compress(part, /*last=*/false, write);
  }));
  TF_RETURN_IF_ERROR(compressor.Compress("", /*last=*/true, write));
  member.compressed_size = position_ - start;
  return Write(member.DataDescriptor());
}

absl::Status ZipWriter::Finish() {
  const int64_t start = position_;
  TF_RETURN_IF_ERROR(Write(directory_));
  const bool zip64 = position_ >= zip64_from_ || members_ >= kMostPlainMembers;
  if (zip64) {
    const std::string fields =
        absl::StrCat(U16(kMadeOnUnix | kZip64Version), U16(kZip64Version),
                     /*disks*/ U32(0), U32(0), U64(members_), U64(members_),
                     U64(directory_.size()), U64(start));
    const std::string locator = absl::StrCat("PK\6\7", /*disk*/ U32(0),
                                             U64(position_), /*disks*/ U32(1));
    TF_RETURN_IF_ERROR(
        Write(absl::StrCat("PK\6\6", U64(fields.size()), fields, locator)));
  }
  const std::string count = U16(std::min(members_, kMostPlainMembers));
  return Write(absl::StrCat("PK\5\6", /*disks*/ U16(0), U16(0), count, count,
                            U32(zip64 ? kSeeZip64 : directory_.size()),
                            U32(zip64 ? kSeeZip64 : start),
                            /*comment length*/ U16(0)));
}

}  // namespace xla::internal
