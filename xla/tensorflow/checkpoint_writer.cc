#include "xla/tensorflow/checkpoint_writer.h"

#include <unistd.h>

#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "re2/re2.h"
#include "xla/base/file_lock.h"
#include "xla/base/file_path.h"
#include "xla/base/message.h"
#include "xla/base/output_file.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_view.h"
#include "xla/slice/tensor_slice_boxes.h"
#include "xla/tensorflow/internal/bundle.pb.h"
#include "xla/tensorflow/internal/bundle_names.h"
#include "xla/tensorflow/internal/crc32c.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/sorted_table.h"
#include "xla/tensorflow/internal/stored_variable.h"

namespace xla::tf {
namespace {

namespace fs = std::filesystem;
using internal::BundleEntryProto;
using internal::OutputFile;

constexpr int kMostShards = 99999;  // Their names have five digits.
constexpr int64_t kGreatestAlignment = int64_t{1} << 20;

struct DataFile {
  OutputFile file;
  int64_t size = 0;
};

struct SlicedVariable {
  Shape shape;
  std::vector<TensorSlice> slices;
  std::vector<Box> boxes;
};

BundleEntryProto EntryOf(const Shape& shape) {
  BundleEntryProto entry;
  entry.set_dtype(internal::DataTypeOf(shape.element_type()));
  *entry.mutable_shape() = internal::TensorShapeOf(shape.dimensions());
  return entry;
}

// The entry that lists the slices.
absl::StatusOr<BundleEntryProto> EntryOf(const SlicedVariable& variable) {
  if (const auto overlap = internal::FindOverlap(variable.boxes)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the slices ", variable.slices[overlap->first].ToString(), " and ",
        variable.slices[overlap->second].ToString(), " overlap"));
  }
  BundleEntryProto entry = EntryOf(variable.shape);
  for (const TensorSlice& slice : variable.slices) {
    *entry.add_slices() = slice.ToProto();
  }
  return entry;
}

// The data files that lie beside `prefix`, by the shard count in their names.
using DataPaths = std::map<int, std::vector<std::string>>;

absl::StatusOr<DataPaths> FindDataFiles(const std::string& prefix) {
  const fs::path start = prefix + ".data-";
  const fs::path folder = internal::FolderOf(start);
  const std::string start_of_name = start.filename();
  DataPaths paths;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; file != end;
       file.increment(error)) {
    const std::string name = file->path().filename();
    absl::string_view numbers = name;
    if (!absl::ConsumePrefix(&numbers, start_of_name)) continue;
    static const LazyRE2 kNumbers = {R"(\d{5,6}-of-(\d{5,6}))"};
    if (int count; RE2::FullMatch(std::string(numbers), *kNumbers, &count)) {
      paths[count].push_back(file->path());
    }
  }
  if (!error) return paths;
  return internal::FileError(internal::Printable(folder.native()), "list",
                             error.value());
}

}  // namespace

class CheckpointWriter::Files {
 public:
  Files(std::string prefix, OutputFile index, std::vector<DataFile> data,
        int64_t alignment)
      : prefix_(std::move(prefix)),
        index_(std::move(index)),
        data_(std::move(data)),
        alignment_(alignment) {}

  absl::Status Add(const std::string& name, const LiteralBase& values,
                   int shard) {
    TF_RETURN_IF_ERROR(CheckArguments(name, values, shard));
    if (sliced_.count(name) != 0) return Refuse(name, "it has slices already");
    return Store(name, values, shard);
  }

  absl::Status AddSlice(const std::string& name, const Shape& shape,
                        const TensorSlice& slice, const LiteralBase& values,
                        int shard) {
    TF_RETURN_IF_ERROR(CheckArguments(name, values, shard));
    const absl::StatusOr<Box> box =
        internal::PlaceOf(internal::CurrentShape(values), slice, shape);
    if (!box.ok()) return Refuse(name, box.status().message());
    // TensorFlow stores a slice that is everything as a plain variable.
    if (box->Extents() == shape.dimensions()) return Add(name, values, shard);

    const std::string key = internal::SliceKey(name, slice);
    if (rows_.count(key) != 0) return Refuse(name, "it has that slice already");
    SlicedVariable& variable =
        sliced_.try_emplace(name, SlicedVariable{shape}).first->second;
    if (!ShapeUtil::Compatible(variable.shape, shape)) {
      return Refuse(name, absl::StrCat("earlier slices are of ",
                                       variable.shape.ToString(), ", not ",
                                       shape.ToString()));
    }
    variable.slices.push_back(slice);
    variable.boxes.push_back(*box);
    return Store(key, values, shard);
  }

  absl::Status AddStored(const std::string& name,
                         const internal::StoredVariable& variable) {
    TF_RETURN_IF_ERROR(CheckName(name));
    BundleEntryProto entry;
    TF_RET_CHECK(entry.ParseFromString(variable.entry));
    status_ = variable.bytes.ForEachBlock(
        [&](absl::string_view block) { return data_[0].file.Write(block); });
    return AddRow(name, std::move(entry), /*shard=*/0);
  }

  absl::Status Commit() {
    TF_RETURN_IF_ERROR(status_);
    status_ = absl::FailedPreconditionError(index_.name() +
                                            ": Commit() was called already");
    TF_RETURN_IF_ERROR(ListSlices());
    TF_RETURN_IF_ERROR(WriteIndex(shard_count(), index_));
    for (DataFile& data : data_) TF_RETURN_IF_ERROR(data.file.Finish());

    const std::string index_path = internal::IndexPath(prefix_);
    const auto lock = internal::FileLock::ForFolderOf(index_path);
    std::error_code ignored;
    return fs::is_regular_file(index_path, ignored) ? ReplaceCheckpoint()
                                                    : CommitFiles();
  }

 private:
  int shard_count() const { return static_cast<int>(data_.size()); }

  absl::Status CommitFiles() {
    for (DataFile& data : data_) TF_RETURN_IF_ERROR(data.file.Commit());
    return index_.Commit();
  }

  // Only one file at a time can be replaced, and the old index may need the
  // very names that the new data files get. But those names include the shard
  // count. So the new values first become a checkpoint with an unused count,
  // which takes over with one rename of the index, and frees the names.
  absl::Status ReplaceCheckpoint() {
    TF_ASSIGN_OR_RETURN(DataPaths unused, FindDataFiles(prefix_));
    int interim_count = shard_count() + 1;
    while (unused.count(interim_count) != 0) ++interim_count;
    std::vector<std::string>& interim = unused[interim_count];
    for (int shard = 0; shard < interim_count; ++shard) {
      interim.push_back(internal::ShardPath(prefix_, shard, interim_count));
    }
    if (absl::Status status = CommitInterim(interim); !status.ok()) {
      for (const std::string& path : interim) unlink(path.c_str());
      return status;
    }
    TF_RETURN_IF_ERROR(CommitFiles());
    unused.erase(shard_count());
    for (const auto& [count, paths] : unused) {
      for (const std::string& path : paths) unlink(path.c_str());
    }
    return absl::OkStatus();
  }

  // The surplus shards are empty files, for readers that expect every shard.
  absl::Status CommitInterim(const std::vector<std::string>& paths) {
    for (size_t shard = 0; shard < paths.size(); ++shard) {
      TF_RETURN_IF_ERROR(shard < data_.size()
                             ? data_[shard].file.LinkAs(paths[shard])
                             : internal::WriteWholeFile(paths[shard], ""));
    }
    TF_ASSIGN_OR_RETURN(OutputFile index,
                        OutputFile::Create(internal::IndexPath(prefix_)));
    TF_RETURN_IF_ERROR(WriteIndex(static_cast<int>(paths.size()), index));
    return index.Commit();
  }

  absl::Status Refuse(absl::string_view name, absl::string_view cause) const {
    return absl::InvalidArgumentError(absl::StrCat(
        index_.name(), ": cannot write ", internal::Quoted(name), ": ", cause));
  }

  absl::Status CheckName(const std::string& name) const {
    TF_RETURN_IF_ERROR(status_);
    if (name.empty() || internal::IsSliceKey(name)) {
      return Refuse(name, "a name cannot be empty or start with a zero byte");
    }
    if (rows_.count(name) != 0) return Refuse(name, "the name is taken");
    return absl::OkStatus();
  }

  absl::Status CheckArguments(const std::string& name,
                              const LiteralBase& values, int shard) const {
    TF_RETURN_IF_ERROR(CheckName(name));
    if (shard < 0 || shard >= shard_count()) {
      return Refuse(name, absl::StrCat("there is no shard ", shard, " among ",
                                       data_.size()));
    }
    const absl::Status fits = internal::CheckIsTensor(values.shape());
    return fits.ok() ? fits : Refuse(name, fits.message());
  }

  absl::Status Store(const std::string& key, const LiteralBase& values,
                     int shard) {
    DataFile& data = data_[shard];
    const internal::ArrayView view = internal::ViewOf(values);
    uint32_t crc = 0;
    std::string preds;
    internal::ForEachRun(view, [&](const char* run, int64_t count) {
      absl::string_view bytes(run, count * view.element_bytes);
      if (view.type == PRED) {
        internal::TidyElements(PRED, preds.assign(run, count).data(), count);
        bytes = preds;
      }
      crc = internal::Crc32c(bytes, crc);
      status_ = data.file.Write(bytes);
      return status_.ok();
    });
    BundleEntryProto entry = EntryOf(internal::CurrentShape(values));
    entry.set_size(view.count() * view.element_bytes);
    entry.set_crc32c(internal::MaskCrc(crc));
    return AddRow(key, std::move(entry), shard);
  }

  // For the bytes that were just written to `shard`.
  absl::Status AddRow(const std::string& key, BundleEntryProto entry,
                      int shard) {
    DataFile& data = data_[shard];
    entry.set_shard_id(shard);
    entry.set_offset(data.size);
    rows_[key] = entry.SerializeAsString();

    const int64_t end = data.size + entry.size();
    data.size = RoundUpTo(end, alignment_);
    status_.Update(data.file.Write(std::string(data.size - end, '\0')));
    return status_;
  }

  absl::Status ListSlices() {
    for (const auto& [name, variable] : sliced_) {
      const absl::StatusOr<BundleEntryProto> entry = EntryOf(variable);
      if (!entry.ok()) return Refuse(name, entry.status().message());
      rows_[name] = entry->SerializeAsString();
    }
    return absl::OkStatus();
  }

  absl::Status WriteIndex(int num_shards, OutputFile& index) {
    internal::BundleHeaderProto header;
    header.set_num_shards(num_shards);
    header.mutable_version()->set_producer(internal::kBundleVersion);
    rows_[""] = header.SerializeAsString();
    TF_RETURN_IF_ERROR(internal::WriteSortedTable(rows_, index));
    return index.Finish();
  }

  const std::string prefix_;
  OutputFile index_;
  std::vector<DataFile> data_;
  const int64_t alignment_;
  internal::SortedTable rows_;
  std::map<std::string, SlicedVariable> sliced_;
  absl::Status status_;  // Why nothing more can be written.
};

absl::StatusOr<CheckpointWriter> CheckpointWriter::Create(
    const std::string& prefix, const CheckpointOptions& options) {
  if (options.num_shards < 1 || options.num_shards > kMostShards ||
      options.alignment < 1 || options.alignment > kGreatestAlignment) {
    return absl::InvalidArgumentError(
        absl::StrCat(internal::Printable(prefix), ": num_shards must be 1 to ",
                     kMostShards, " and alignment 1 to ", kGreatestAlignment,
                     ", not ", options.num_shards, " and ", options.alignment));
  }
  TF_ASSIGN_OR_RETURN(OutputFile index,
                      OutputFile::Create(internal::IndexPath(prefix)));
  std::vector<DataFile> data;
  for (int shard = 0; shard < options.num_shards; ++shard) {
    TF_ASSIGN_OR_RETURN(OutputFile file,
                        OutputFile::Create(internal::ShardPath(
                            prefix, shard, options.num_shards)));
    data.push_back({std::move(file)});
  }
  return CheckpointWriter(std::make_unique<Files>(
      prefix, std::move(index), std::move(data), options.alignment));
}

CheckpointWriter::CheckpointWriter(std::unique_ptr<Files> files)
    : files_(std::move(files)) {}
CheckpointWriter::CheckpointWriter(CheckpointWriter&&) noexcept = default;
CheckpointWriter& CheckpointWriter::operator=(CheckpointWriter&&) noexcept =
    default;
CheckpointWriter::~CheckpointWriter() = default;

absl::Status CheckpointWriter::Add(absl::string_view name,
                                   const LiteralBase& values, int shard) {
  return files_->Add(std::string(name), values, shard);
}

absl::Status CheckpointWriter::AddSlice(absl::string_view name,
                                        const Shape& shape,
                                        const TensorSlice& slice,
                                        const LiteralBase& values, int shard) {
  return files_->AddSlice(std::string(name), shape, slice, values, shard);
}

absl::Status CheckpointWriter::Commit() { return files_->Commit(); }

}  // namespace xla::tf

absl::Status xla::internal::StoredVariable::AddTo(
    tf::CheckpointWriter& writer, const std::string& name) const {
  return writer.files_->AddStored(name, *this);
}
