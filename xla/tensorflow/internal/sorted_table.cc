// A table is its data blocks, an empty block, an index block that leads to each
// data block, and a footer that leads to the last two. A block is its rows,
// each with its key cut by what it shares with the one before, and then the
// offsets and the count of the rows that share nothing. A type byte and a
// checksum follow it.

#include "xla/tensorflow/internal/sorted_table.h"

#include <algorithm>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/io/coded_stream.h"
#include "snappy.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/numeric/unaligned.h"
#include "xla/tensorflow/internal/crc32c.h"

namespace xla::internal {
namespace {

using ::google::protobuf::io::CodedInputStream;
using ::google::protobuf::io::CodedOutputStream;

constexpr absl::string_view kMagic = "\x57\xfb\x80\x8b\x24\x75\x47\xdb";
constexpr size_t kFooterBytes = 48;
constexpr size_t kTrailerBytes = 5;
enum BlockType : char { kPlain, kSnappy };

absl::Status Damaged(absl::string_view cause) {
  return absl::DataLossError(absl::StrCat("the index is damaged: ", cause));
}

// Takes a varint from the front of `bytes`. Without one, gives a number that no
// check of a size passes.
uint64_t TakeNumber(absl::string_view& bytes) {
  constexpr size_t kLongest = 10;
  CodedInputStream input(reinterpret_cast<const uint8_t*>(bytes.data()),
                         static_cast<int>(std::min(bytes.size(), kLongest)));
  uint64_t number = 0;
  if (!input.ReadVarint64(&number)) return UINT64_MAX;
  bytes.remove_prefix(input.CurrentPosition());
  return number;
}

class TableReader {
 public:
  using Visitor = absl::FunctionRef<absl::Status(const std::string& key,
                                                 absl::string_view value)>;

  TableReader(absl::string_view file, int64_t max_expansion_bytes)
      : file_(file), unread_(file.size()), limit_(max_expansion_bytes) {}

  // Visits the rows of the block whose offset and size start `handle`.
  absl::Status ForEachRow(absl::string_view handle, Visitor visit) {
    std::string unpacked;
    TF_ASSIGN_OR_RETURN(absl::string_view rows, ReadBlock(handle, unpacked));
    const uint64_t words =
        rows.size() < 4 ? 1
                        : uint64_t{1} + LoadUnaligned<uint32_t>(rows.end() - 4);
    if (4 * words > rows.size()) return Damaged("a block is too short");
    rows.remove_suffix(4 * words);
    for (std::string key; !rows.empty();) {
      const uint64_t shared = TakeNumber(rows);
      const uint64_t own = TakeNumber(rows);
      const uint64_t value = TakeNumber(rows);
      if (shared > key.size() || own > rows.size() ||
          value > rows.size() - own) {
        return Damaged("a row does not fit in its block");
      }
      TF_RETURN_IF_ERROR(Expand(shared));
      key.resize(shared);
      key.append(rows.data(), own);
      TF_RETURN_IF_ERROR(visit(key, rows.substr(own, value)));
      rows.remove_prefix(own + value);
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<absl::string_view> ReadBlock(absl::string_view handle,
                                              std::string& unpacked) {
    const uint64_t offset = TakeNumber(handle);
    const uint64_t size = TakeNumber(handle);
    if (offset > file_.size() || size > file_.size() ||
        offset + size + kTrailerBytes > file_.size()) {
      return Damaged("a block lies outside the file");
    }
    if (size > unread_) return Damaged("blocks overlap");
    unread_ -= size;
    const char* block = file_.data() + offset;
    if (MaskCrc(Crc32c({block, size + 1})) !=
        LoadUnaligned<uint32_t>(block + size + 1)) {
      return Damaged(
          absl::StrCat("the block at byte ", offset, " fails its checksum"));
    }
    if (block[size] == kPlain) return absl::string_view(block, size);
    size_t length = 0;
    if (block[size] != kSnappy ||
        !snappy::IsValidCompressedBuffer(block, size) ||
        !snappy::GetUncompressedLength(block, size, &length)) {
      return Damaged("a block is neither plain nor compressed by Snappy");
    }
    TF_RETURN_IF_ERROR(Expand(length));
    TF_RET_CHECK(snappy::Uncompress(block, size, &unpacked));
    return absl::string_view(unpacked);
  }

  absl::Status Expand(uint64_t bytes) {
    expansion_ += static_cast<int64_t>(bytes);
    return expansion_ - static_cast<int64_t>(file_.size()) > limit_
               ? ExpansionError("the index", limit_)
               : absl::OkStatus();
  }

  const absl::string_view file_;
  uint64_t unread_;
  const int64_t limit_;
  int64_t expansion_ = 0;
};

std::string Varint(uint64_t number) {
  uint8_t bytes[10];
  return {bytes, CodedOutputStream::WriteVarint64ToArray(number, bytes)};
}

std::string Fixed(uint32_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

class BlockWriter {
 public:
  // Every `period`th row has its whole key.
  explicit BlockWriter(int period) : period_(period) {}

  void Add(const std::string& key, absl::string_view value) {
    if (count_ > 0 && count_ % period_ == 0) {
      restarts_ += Fixed(rows_.size());
      last_.clear();
    }
    const size_t shared =
        std::mismatch(key.begin(), key.end(), last_.begin(), last_.end())
            .first -
        key.begin();
    absl::StrAppend(&rows_, Varint(shared), Varint(key.size() - shared),
                    Varint(value.size()), key.substr(shared), value);
    last_ = key;
    ++count_;
  }

  size_t size() const { return rows_.size() + restarts_.size() + 4; }

  // Appends the block to `file`, and returns its handle.
  std::string AppendTo(std::string& file) const {
    std::string block = rows_ + restarts_ + Fixed(restarts_.size() / 4);
    std::string handle = Varint(file.size()) + Varint(block.size());
    block.push_back(kPlain);
    absl::StrAppend(&file, block, Fixed(MaskCrc(Crc32c(block))));
    return handle;
  }

 private:
  int period_;
  int64_t count_ = 0;
  std::string rows_;
  std::string restarts_ = Fixed(0);
  std::string last_;
};

// A short key that is not below `key`.
std::string ShortSuccessor(std::string key) {
  if (const size_t at = key.find_first_not_of('\xff'); at < key.size()) {
    key.resize(at + 1);
    ++key[at];
  }
  return key;
}

}  // namespace

bool HasTableMagic(const InputFile& file) {
  return file.size() >= static_cast<int64_t>(kFooterBytes) &&
         file.Part(file.size() - kMagic.size())
                 .Peek(kMagic.size())
                 .value_or("") == kMagic;
}

absl::StatusOr<SortedTable> ReadSortedTable(const InputFile& file,
                                            int64_t max_expansion_bytes) {
  if (!HasTableMagic(file)) {
    return absl::DataLossError(
        file.name() +
        ": not the index of a checkpoint, or cut short: it does not end in the "
        "magic number of a table");
  }
  TF_ASSIGN_OR_RETURN(const FileBytes whole, file.Read());
  SortedTable rows;
  const auto add = [&](const std::string& key, absl::string_view value) {
    if (!rows.empty() && key <= rows.rbegin()->first) {
      return Damaged(Quoted(key) + " is repeated or out of order");
    }
    rows.emplace_hint(rows.end(), key, value);
    return absl::OkStatus();
  };
  absl::string_view footer = whole.bytes.substr(file.size() - kFooterBytes);
  // The first two numbers lead to the empty block.
  TakeNumber(footer);
  TakeNumber(footer);
  TableReader reader(whole.bytes, max_expansion_bytes);
  TF_RETURN_IF_ERROR(WithContext(
      file.name(), reader.ForEachRow(footer, [&](const std::string&,
                                                 absl::string_view handle) {
        return reader.ForEachRow(handle, add);
      })));
  return rows;
}

absl::Status WriteSortedTable(const SortedTable& table, OutputFile& file) {
  // These two are TensorFlow's.
  constexpr size_t kBlockBytes = size_t{256} << 10;
  constexpr int kRestartPeriod = 16;
  std::string bytes;
  BlockWriter index(1);
  BlockWriter block(kRestartPeriod);
  for (const auto& [key, value] : table) {
    block.Add(key, value);
    const bool is_last = &key == &table.rbegin()->first;
    if (is_last || block.size() >= kBlockBytes) {
      index.Add(is_last ? ShortSuccessor(key) : key, block.AppendTo(bytes));
      block = BlockWriter(kRestartPeriod);
    }
  }
  std::string footer = block.AppendTo(bytes);
  footer += index.AppendTo(bytes);
  footer.resize(kFooterBytes - kMagic.size());
  return file.Write(absl::StrCat(bytes, footer, kMagic));
}

}  // namespace xla::internal
