#include "xla/tensorflow/internal/sorted_table.h"

#include <memory>
#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "google/protobuf/io/coded_stream.h"
#include "leveldb/env.h"
#include "leveldb/options.h"
#include "leveldb/table.h"
#include "leveldb/table_builder.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"

namespace xla::internal {
namespace {

constexpr absl::string_view kMagic = "\x57\xfb\x80\x8b\x24\x75\x47\xdb";
constexpr size_t kFooterBytes = 48;
constexpr size_t kBlockTrailerBytes = 5;

// TensorFlow's, so that the same variables give the same index.
constexpr size_t kBlockBytes = size_t{256} << 10;

// LevelDB trusts the places that a table names, so they are checked here.
class TableInput final : public leveldb::RandomAccessFile {
 public:
  explicit TableInput(absl::string_view bytes)
      : bytes_(bytes), unread_(bytes.size()) {}

  leveldb::Status Read(uint64_t offset, size_t size, leveldb::Slice* result,
                       char*) const override {
    // A size below the trailer's has wrapped around.
    if (size < kBlockTrailerBytes || offset > bytes_.size() ||
        size > bytes_.size() - offset) {
      return leveldb::Status::Corruption("a block lies outside the file");
    }
    if (size > unread_) return leveldb::Status::Corruption("blocks overlap");
    unread_ -= size;
    *result = leveldb::Slice(bytes_.data() + offset, size);
    return leveldb::Status::OK();
  }

 private:
  absl::string_view bytes_;
  mutable size_t unread_;
};

class TableOutput final : public leveldb::WritableFile {
 public:
  explicit TableOutput(OutputFile& file) : file_(file) {}

  // Keeps a failure to itself, to hand it on in our own words.
  leveldb::Status Append(const leveldb::Slice& bytes) override {
    if (status_.ok()) status_ = file_.Write({bytes.data(), bytes.size()});
    return {};
  }
  leveldb::Status Close() override { return {}; }
  leveldb::Status Flush() override { return {}; }
  leveldb::Status Sync() override { return {}; }

  const absl::Status& status() const { return status_; }

 private:
  OutputFile& file_;
  absl::Status status_;
};

absl::Status Damaged(absl::string_view cause) {
  return absl::DataLossError(absl::StrCat(
      "the index is damaged: ", absl::StripPrefix(cause, "Corruption: ")));
}

// The footer has no checksum, and LevelDB allocates the sizes that it names.
absl::Status CheckFooter(absl::string_view bytes) {
  google::protobuf::io::CodedInputStream footer(
      reinterpret_cast<const uint8_t*>(bytes.end() - kFooterBytes),
      kFooterBytes);
  constexpr int kOffsetsAndSizes = 4;
  for (int i = 0; i < kOffsetsAndSizes; ++i) {
    uint64_t number = 0;
    if (!footer.ReadVarint64(&number) || number > bytes.size()) {
      return Damaged("its footer points outside the file");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<SortedTable> ReadRows(absl::string_view bytes,
                                     int64_t max_expansion_bytes) {
  TF_RETURN_IF_ERROR(CheckFooter(bytes));
  TableInput input(bytes);
  leveldb::Options options;
  options.paranoid_checks = true;
  leveldb::Table* opened = nullptr;
  const leveldb::Status status =
      leveldb::Table::Open(options, &input, bytes.size(), &opened);
  if (!status.ok()) return Damaged(status.ToString());
  const std::unique_ptr<leveldb::Table> table(opened);

  leveldb::ReadOptions verify;
  verify.verify_checksums = true;
  const std::unique_ptr<leveldb::Iterator> row(table->NewIterator(verify));
  SortedTable rows;
  int64_t expansion = -static_cast<int64_t>(bytes.size());
  for (row->SeekToFirst(); row->Valid(); row->Next()) {
    expansion += row->key().size() + row->value().size();
    if (expansion > max_expansion_bytes) {
      return ExpansionError("the index", max_expansion_bytes);
    }
    std::string key = row->key().ToString();
    if (!rows.empty() && key <= rows.rbegin()->first) {
      return Damaged(Quoted(key) + " is repeated or out of order");
    }
    rows.emplace_hint(rows.end(), std::move(key), row->value().ToString());
  }
  if (!row->status().ok()) return Damaged(row->status().ToString());
  return rows;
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
  absl::StatusOr<SortedTable> rows;
  try {
    rows = ReadRows(whole.bytes, max_expansion_bytes);
  } catch (const std::bad_alloc&) {
    // LevelDB reserves room for a block before TableInput can refuse it.
    rows = Damaged("a block claims more memory than there is");
  }
  TF_RETURN_IF_ERROR(WithContext(file.name(), rows.status()));
  return rows;
}

absl::Status WriteSortedTable(const SortedTable& table, OutputFile& file) {
  leveldb::Options options;
  options.block_size = kBlockBytes;
  options.compression = leveldb::kNoCompression;
  TableOutput output(file);
  leveldb::TableBuilder builder(options, &output);
  for (const auto& [key, value] : table) builder.Add(key, value);
  TF_RET_CHECK(builder.Finish().ok());
  return output.status();
}

}  // namespace xla::internal
