#include "xla/io/internal/containers/zip_reader.h"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/base/utf8.h"
#include "xla/kernels/crc.h"

namespace xla::internal {
namespace {

// The most that is unpacked in one call, while other threads wait.
constexpr int64_t kPieceBytes = int64_t{256} << 10;

// A little-endian field.
int64_t Field(const std::string& record, size_t offset, size_t bytes) {
  int64_t value = 0;
  record.copy(reinterpret_cast<char*>(&value), bytes, offset);
  return value;
}

absl::Status WrongCrc() {
  return absl::DataLossError("the data is damaged: it fails its CRC-32");
}

}  // namespace

ZipReader::ZipReader(InputFile file) : file_(std::move(file)) {
  zip_error_init(&source_error_);
}

ZipReader::~ZipReader() {
  if (archive_ != nullptr) zip_discard(archive_);
  zip_error_fini(&source_error_);
}

absl::StatusOr<std::shared_ptr<ZipReader>> ZipReader::Open(InputFile file) {
  // libzip would take that for an archive without members.
  if (file.size() == 0) return absl::DataLossError("the file is empty");
  std::shared_ptr<ZipReader> reader(new ZipReader(std::move(file)));
  zip_error_t error;
  zip_error_init(&error);
  const absl::Cleanup free_error = [&] { zip_error_fini(&error); };
  zip_source_t* source = zip_source_function_create(Serve, &*reader, &error);
  reader->archive_ = zip_open_from_source(source, ZIP_RDONLY, &error);
  if (reader->archive_ == nullptr) {
    zip_source_free(source);
    TF_RETURN_IF_ERROR(reader->read_error_);
    if (zip_error_code_zip(&error) == ZIP_ER_MEMORY) {
      return absl::ResourceExhaustedError(
          "not enough memory for the zip directory");
    }
    return absl::DataLossError(
        zip_error_code_zip(&error) == ZIP_ER_NOZIP
            ? "the file is cut short or no zip archive: it does not end in a "
              "zip directory"
            : absl::StrCat("the zip directory is damaged: ",
                           zip_error_strerror(&error)));
  }
  TF_RETURN_IF_ERROR(reader->ListMembers());
  return reader;
}

// Never Unimplemented, which marks an opaque entry.
absl::Status ZipReader::MemberError(zip_error_t* error) const {
  TF_RETURN_IF_ERROR(read_error_);
  switch (zip_error_code_zip(error)) {
    case ZIP_ER_CRC:
      return WrongCrc();
    case ZIP_ER_MEMORY:
      return absl::ResourceExhaustedError("not enough memory to unpack it");
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP:
      return absl::FailedPreconditionError("the member is encrypted");
    case ZIP_ER_COMPNOTSUPP:
      return absl::FailedPreconditionError(
          "the member's compression method is not supported; deflate is");
    default:
      return absl::DataLossError(
          absl::StrCat("the member is damaged: ", zip_error_strerror(error)));
  }
}

absl::Status ZipReader::ListMembers() {
  // Counting down also refuses members that share their bytes to multiply them.
  uint64_t room = file_.size();
  const uint64_t count = zip_get_num_entries(archive_, 0);
  for (uint64_t index = 0; index < count; ++index) {
    // libzip takes a name with a control character for code page 437.
    zip_stat_t facts;
    if (zip_stat_index(archive_, index, ZIP_FL_ENC_RAW, &facts) != 0 ||
        (!IsUtf8(facts.name) &&
         zip_stat_index(archive_, index, ZIP_FL_ENC_GUESS, &facts) != 0)) {
      return MemberError(zip_get_error(archive_));
    }
    const bool is_plain = facts.encryption_method == ZIP_EM_NONE;
    const bool is_stored = is_plain && facts.comp_method == ZIP_CM_STORE;
    if (facts.comp_size > room ||
        (is_stored && facts.size != facts.comp_size) ||
        facts.size > std::numeric_limits<int64_t>::max()) {
      return absl::DataLossError(
          absl::StrCat("the zip directory is damaged: ", Quoted(facts.name),
                       " is said to hold ", facts.size, " bytes in ",
                       facts.comp_size, ", and the file has room for ", room));
    }
    room -= facts.comp_size;
    members_.push_back({index, facts.name, static_cast<int64_t>(facts.size),
                        static_cast<int64_t>(facts.comp_size), facts.crc,
                        is_stored,
                        is_plain && facts.comp_method == ZIP_CM_DEFLATE});
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> ZipReader::FillsTheFile() {
  // The end record follows the directory, or the two records of zip64 do.
  constexpr int64_t kEndBytes = 22;
  constexpr int64_t kLocatorBytes = 20;
  constexpr int64_t kZip64EndBytes = 56;
  int comment = 0;
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    zip_get_archive_comment(archive_, &comment, ZIP_FL_ENC_RAW);
  }
  const int64_t end = file_.size() - comment - kEndBytes;
  if (end < 0) return false;
  TF_ASSIGN_OR_RETURN(const std::string record,
                      file_.Part(end).Peek(kEndBytes));
  if (!absl::StartsWith(record, "PK\5\6")) return false;
  const int64_t size = Field(record, 12, 4);
  if (Field(record, 16, 4) + size == end) return true;
  if (end < kLocatorBytes) return false;
  TF_ASSIGN_OR_RETURN(const std::string locator,
                      file_.Part(end - kLocatorBytes).Peek(kLocatorBytes));
  return absl::StartsWith(locator, "PK\6\7") &&
         Field(locator, 8, 8) == end - kLocatorBytes - kZip64EndBytes;
}

bool ZipReader::HasComments() {
  const std::lock_guard<std::mutex> lock(mutex_);
  int length = 0;
  zip_get_archive_comment(archive_, &length, ZIP_FL_ENC_RAW);
  return length > 0 || absl::c_any_of(members_, [&](const ZipMember& member) {
           zip_uint32_t size = 0;
           zip_file_get_comment(archive_, member.index, &size, ZIP_FL_ENC_RAW);
           return size > 0;
         });
}

absl::StatusOr<InputFile> ZipReader::Locate(const ZipMember& member) {
  if (member.compressed_size == 0) return file_.Part(0, 0);
  // libzip has no call for this, but reading one byte leaves it just behind.
  const std::lock_guard<std::mutex> lock(mutex_);
  zip_file_t* opened =
      zip_fopen_index(archive_, member.index, ZIP_FL_COMPRESSED);
  if (opened == nullptr) return MemberError(zip_get_error(archive_));
  const absl::Cleanup close = [opened] { zip_fclose(opened); };
  if (char first = 0; zip_fread(opened, &first, 1) != 1) {
    return MemberError(zip_file_get_error(opened));
  }
  InputFile bytes = file_.Part(position_ - 1, member.compressed_size);
  if (bytes.size() == member.compressed_size) return bytes;
  return absl::DataLossError("the member runs past the end of the file");
}

absl::Status ZipReader::Verify(const ZipMember& member, const InputFile& bytes,
                               int64_t offset, int64_t count, char* copy) {
  uint32_t crc = 0;
  const auto add = [&](absl::string_view block) {
    crc = Crc32(block, crc);
    return absl::OkStatus();
  };
  TF_RETURN_IF_ERROR(bytes.Part(0, offset).ForEachBlock(add));
  TF_RETURN_IF_ERROR(bytes.Part(offset, count).ForEachBlock(add, copy));
  TF_RETURN_IF_ERROR(bytes.Part(offset + count).ForEachBlock(add));
  return crc == member.crc ? absl::OkStatus() : WrongCrc();
}

absl::StatusOr<InputFile> ZipReader::Extract(const ZipMember& member) {
  if (member.is_stored) {
    TF_ASSIGN_OR_RETURN(InputFile bytes, Locate(member));
    TF_RETURN_IF_ERROR(Verify(member, bytes));
    return bytes;
  }
  Spool spool(file_.name());
  Stream stream(*this, member);
  for (std::string piece; stream.remaining() > 0;) {
    piece.resize(std::min(stream.remaining(), kPieceBytes));
    TF_RETURN_IF_ERROR(stream.Read(piece.data(), piece.size()));
    TF_RETURN_IF_ERROR(spool.Append(piece));
  }
  TF_RETURN_IF_ERROR(stream.Finish());
  return std::move(spool).Finish();
}

zip_int64_t ZipReader::Serve(void* reader, void* data, zip_uint64_t length,
                             zip_source_cmd_t command) {
  auto& self = *static_cast<ZipReader*>(reader);
  switch (command) {
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_READ:
      return self.CopyOut(static_cast<char*>(data), length);
    case ZIP_SOURCE_TELL:
      return static_cast<zip_int64_t>(self.position_);
    case ZIP_SOURCE_SEEK: {
      const zip_int64_t target = zip_source_seek_compute_offset(
          self.position_, self.file_.size(), data, length, &self.source_error_);
      if (target < 0) return -1;
      self.position_ = target;
      return 0;
    }
    case ZIP_SOURCE_STAT: {
      auto& facts = *static_cast<zip_stat_t*>(data);
      facts.size = self.file_.size();
      facts.valid |= ZIP_STAT_SIZE;
      return sizeof(facts);
    }
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data(&self.source_error_, data, length);
    default:  // Opening, closing and freeing take no work.
      return 0;
  }
}

int64_t ZipReader::CopyOut(char* out, uint64_t count) {
  const InputFile part =
      file_.Part(position_, std::min<uint64_t>(count, file_.size()));
  read_error_.Update(part.CopyTo(out));
  if (!read_error_.ok()) {
    zip_error_set(&source_error_, ZIP_ER_READ, EIO);
    return -1;
  }
  position_ += part.size();
  return part.size();
}

ZipReader::Stream::Stream(ZipReader& reader, const ZipMember& member)
    : reader_(reader), expected_crc_(member.crc), remaining_(member.size) {
  if (member.is_deflated) {
    const absl::StatusOr<InputFile> bytes = reader_.Locate(member);
    opened_ = bytes.status();
    if (bytes.ok()) inflater_.emplace(*bytes, Framing::kBare);
    return;
  }
  const std::lock_guard<std::mutex> lock(reader_.mutex_);
  file_ = zip_fopen_index(reader_.archive_, member.index, 0);
  if (file_ == nullptr)
    opened_ = reader_.MemberError(zip_get_error(reader_.archive_));
}

ZipReader::Stream::~Stream() {
  const std::lock_guard<std::mutex> lock(reader_.mutex_);
  if (file_ != nullptr) zip_fclose(file_);
}

absl::StatusOr<int64_t> ZipReader::Stream::ReadSome(char* out, int64_t count) {
  TF_RETURN_IF_ERROR(opened_);
  if (inflater_) return inflater_->Read(out, count);
  const std::lock_guard<std::mutex> lock(reader_.mutex_);
  const zip_int64_t got = zip_fread(file_, out, count);
  if (got < 0) return reader_.MemberError(zip_file_get_error(file_));
  return got;
}

absl::Status ZipReader::Stream::Read(char* out, int64_t count) {
  for (int64_t done = 0; done < count;) {
    TF_ASSIGN_OR_RETURN(
        const int64_t got,
        ReadSome(out + done, std::min(count - done, kPieceBytes)));
    if (got == 0) {
      return absl::DataLossError(
          absl::StrCat("the member ends ", Counted(remaining_, "byte"),
                       " short of the size in the zip directory"));
    }
    crc_ = Crc32(absl::string_view(out + done, got), crc_);
    done += got;
    remaining_ -= got;
  }
  return absl::OkStatus();
}

absl::Status ZipReader::Stream::Skip(int64_t count) {
  std::string scratch(std::min(count, kPieceBytes), '\0');
  for (; count > 0; count -= kPieceBytes) {
    TF_RETURN_IF_ERROR(Read(scratch.data(), std::min(count, kPieceBytes)));
  }
  return absl::OkStatus();
}

absl::Status ZipReader::Stream::Finish() {
  TF_RETURN_IF_ERROR(Skip(remaining_));
  char surplus = 0;
  TF_ASSIGN_OR_RETURN(const int64_t got, ReadSome(&surplus, 1));
  if (got == 0) return crc_ == expected_crc_ ? absl::OkStatus() : WrongCrc();
  return absl::DataLossError(
      "the member is longer than the size in the zip directory");
}

}  // namespace xla::internal
