// Reads a zip archive through libzip. Its own errors do not name the file.
// Several threads may use one reader.

#ifndef XLA_IO_INTERNAL_CONTAINERS_ZIP_READER_H_
#define XLA_IO_INTERNAL_CONTAINERS_ZIP_READER_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/gzip.h"
#include "xla/base/input_file.h"
#include "zip.h"

namespace xla::internal {

struct ZipMember {
  uint64_t index = 0;
  std::string name;
  int64_t size = 0;
  int64_t compressed_size = 0;
  uint32_t crc = 0;
  // Neither holds for another method of compression, or with encryption.
  bool is_stored = false;
  bool is_deflated = false;
};

class ZipReader {
 public:
  // Checks that the file has room for what its directory lists.
  static absl::StatusOr<std::shared_ptr<ZipReader>> Open(InputFile file);

  ZipReader(const ZipReader&) = delete;
  ZipReader& operator=(const ZipReader&) = delete;
  ~ZipReader();

  const InputFile& file() const { return file_; }
  const std::vector<ZipMember>& members() const { return members_; }

  // Whether the file ends with this archive, and not with other bytes or with a
  // second archive.
  absl::StatusOr<bool> FillsTheFile();

  // Whether the archive or a member has a comment.
  bool HasComments();

  // The part of file() that a member takes.
  absl::StatusOr<InputFile> Locate(const ZipMember& member);

  // Checks the CRC of a stored member, which lies at `bytes`. Also puts `count`
  // of them from `offset` into `copy`, unless that is null.
  static absl::Status Verify(const ZipMember& member, const InputFile& bytes,
                             int64_t offset = 0, int64_t count = 0,
                             char* copy = nullptr);

  // The contents of a member, unpacked and checked.
  absl::StatusOr<InputFile> Extract(const ZipMember& member);

  // Unpacks a member from its start. The reader must outlive the stream.
  class Stream {
   public:
    Stream(ZipReader& reader, const ZipMember& member);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    // These two fail if the member has fewer than `count` bytes left.
    absl::Status Read(char* out, int64_t count);
    absl::Status Skip(int64_t count);

    int64_t remaining() const { return remaining_; }

    // Skips the rest, and checks the member's size and CRC.
    absl::Status Finish();

   private:
    // The number of bytes read, which is less than `count` only at the end.
    absl::StatusOr<int64_t> ReadSome(char* out, int64_t count);

    ZipReader& reader_;
    // One of these two unpacks the member.
    std::optional<Inflater> inflater_;
    zip_file_t* file_ = nullptr;
    const uint32_t expected_crc_;
    uint32_t crc_ = 0;
    absl::Status opened_;
    int64_t remaining_;
  };

 private:
  explicit ZipReader(InputFile file);

  absl::Status ListMembers();
  absl::Status MemberError(zip_error_t* error) const;

  // What libzip calls to get at file_.
  static zip_int64_t Serve(void* reader, void* data, zip_uint64_t length,
                           zip_source_cmd_t command);
  int64_t CopyOut(char* out, uint64_t count);

  const InputFile file_;
  std::vector<ZipMember> members_;

  // libzip allows one thread at a time. This guards all that follows.
  std::mutex mutex_;
  zip_t* archive_ = nullptr;
  zip_error_t source_error_ = {};
  uint64_t position_ = 0;
  absl::Status read_error_;
};

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_CONTAINERS_ZIP_READER_H_
