// TensorFlow's checkpoint V2: an index that says where in the data files each
// variable, or each slice of one, lies.

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/slice/tensor_slice_boxes.h"
#include "xla/tensorflow/checkpoint_writer.h"
#include "xla/tensorflow/internal/bundle.pb.h"
#include "xla/tensorflow/internal/bundle_names.h"
#include "xla/tensorflow/internal/checkpoint_list.h"
#include "xla/tensorflow/internal/checkpoint_variable.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/formats.h"
#include "xla/tensorflow/internal/losses.h"
#include "xla/tensorflow/internal/sorted_table.h"
#include "xla/tensorflow/internal/stored_variable.h"

namespace xla::internal {
namespace {

namespace fs = std::filesystem;

// The StoredForm::encoding of a variable whose dtype no literal has. The header
// is its BundleEntryProto.
constexpr absl::string_view kEncoding = "checkpoint";

// How often a checkpoint is opened while a writer keeps replacing it.
constexpr int kMostAttempts = 100;

absl::StatusOr<int> ReadShardCount(const SortedTable& rows) {
  BundleHeaderProto header;
  const auto row = rows.find("");
  // There the first row is a message that lists the variables.
  if (row != rows.end() && absl::StartsWith(row->second, "\x0a")) {
    return absl::UnimplementedError(
        "this is a V1 checkpoint, which xlit does not read; restore it in "
        "TensorFlow and save it again");
  }
  if (row == rows.end() || !header.ParseFromString(row->second) ||
      header.num_shards() < (rows.size() > 1 ? 1 : 0)) {
    return absl::InvalidArgumentError(
        "the table has no header of a V2 checkpoint; V1 is not supported");
  }
  if (header.big_endian()) {
    return absl::UnimplementedError("the checkpoint is big-endian");
  }
  if (header.version().min_consumer() > kBundleVersion ||
      absl::c_linear_search(header.version().bad_consumers(), kBundleVersion)) {
    return absl::UnimplementedError(absl::StrCat(
        "the checkpoint needs a reader newer than version ", kBundleVersion));
  }
  return header.num_shards();
}

absl::StatusOr<BundleEntryProto> ParseEntry(const std::string& bytes) {
  BundleEntryProto entry;
  if (entry.ParseFromString(bytes)) return entry;
  return absl::DataLossError("its entry in the index is damaged");
}

// Turns the rows of an index into variables, opening data files as it goes.
class IndexReader {
 public:
  IndexReader(const SortedTable& rows, std::string prefix, int shard_count,
              const Reading& reading)
      : rows_(rows),
        prefix_(std::move(prefix)),
        shard_count_(shard_count),
        reading_(reading) {}

  // Its own errors lack the context, which those within the entry have.
  absl::StatusOr<io::Entry> ReadEntry(const std::string& name,
                                      const std::string& context) {
    TF_ASSIGN_OR_RETURN(const auto entry, ParseEntry(rows_.at(name)));
    absl::StatusOr<Variable> variable = ReadVariable(name, entry, context);
    if (absl::IsUnimplemented(variable.status()) && entry.slices().empty()) {
      TF_ASSIGN_OR_RETURN(StoredForm stored, StoredFormOf(entry));
      return OpaqueEntry(name, WithContext(context, variable.status()),
                         std::move(stored));
    }
    if (!variable.ok()) {
      // Whatever is wrong with its data, the index has its shape.
      TF_ASSIGN_OR_RETURN(const Shape shape,
                          ShapeOfTensor(entry.dtype(), entry.shape()));
      return LostEntry(name, shape, WithContext(context, variable.status()));
    }
    io::Entry array =
        VariableEntry(name, *std::move(variable), reading_.options.on_warning);
    if (!IsQuantized(entry.dtype()) || !entry.slices().empty()) return array;
    TF_ASSIGN_OR_RETURN(StoredForm stored, StoredFormOf(entry));
    return EncodedEntry(array, std::move(stored));
  }

  // After all entries are read: what follows the last one of each data file,
  // unless that is the zeros of an alignment.
  absl::Status AddLeftovers(io::Archive& archive) const {
    constexpr int64_t kMostPadding = int64_t{1} << 20;
    for (const auto& [shard, end] : ends_) {
      const InputFile rest = shards_.at(shard)->Part(end);
      TF_ASSIGN_OR_RETURN(const std::string front, rest.Peek(kMostPadding));
      if (rest.size() >= kMostPadding ||
          front.find_first_not_of('\0') != std::string::npos) {
        archive.extras.push_back(ExtraEntry(
            rest.name(),
            absl::StrCat("bytes after the variables of shard ", shard),
            {"bytes", DataIn(rest)}));
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<StoredForm> StoredFormOf(const BundleEntryProto& entry) {
    TF_ASSIGN_OR_RETURN(const StoredTensor stored, Locate(entry));
    return StoredForm{
        kEncoding, DataIn(stored.bytes),
        absl::StrCat(entry.dtype(), " ", entry.shape().SerializeAsString()),
        entry.SerializeAsString()};
  }

  absl::StatusOr<Variable> ReadVariable(const std::string& name,
                                        const BundleEntryProto& entry,
                                        const std::string& context) {
    Variable variable = {context};
    variable.dtype = entry.dtype();
    TF_ASSIGN_OR_RETURN(variable.shape,
                        ShapeOfTensor(entry.dtype(), entry.shape()));
    if (entry.slices().empty()) {
      TF_ASSIGN_OR_RETURN(StoredTensor stored, Locate(entry, variable.shape));
      variable.pieces.push_back(
          {WholeBox(variable.shape.dimensions()), std::move(stored)});
    } else {
      TF_RETURN_IF_ERROR(AddSlices(name, entry, variable));
    }
    return variable;
  }

  absl::Status AddSlices(const std::string& name, const BundleEntryProto& entry,
                         Variable& variable) {
    std::vector<TensorSlice> slices;
    std::vector<Box> boxes;
    for (const TensorSliceProto& proto : entry.slices()) {
      TF_ASSIGN_OR_RETURN(slices.emplace_back(), TensorSlice::FromProto(proto));
      TF_ASSIGN_OR_RETURN(boxes.emplace_back(),
                          slices.back().ToBox(variable.shape.dimensions()));
    }
    if (const auto overlap = FindOverlap(boxes)) {
      return absl::DataLossError(absl::StrCat(
          "the stored slices ", Quoted(slices[overlap->first].ToString()),
          " and ", Quoted(slices[overlap->second].ToString()), " overlap in ",
          DescribeBox(overlap->common, variable.shape.dimensions())));
    }
    // Slices that share their bytes could make a small file describe any size.
    int64_t claimed = 0;
    for (size_t i = 0; i < slices.size(); ++i) {
      auto stored = LocateSlice(name, slices[i], variable.shape);
      if (stored.ok()) {
        claimed += stored->bytes.size();
      } else {
        stored = WithContext(absl::StrCat(variable.context, ": slice ",
                                          Quoted(slices[i].ToString())),
                             stored.status());
      }
      variable.pieces.push_back({boxes[i], std::move(stored)});
    }
    const int64_t limit = reading_.options.max_expansion_bytes;
    if (claimed - opened_bytes_ > limit)
      return ExpansionError("its slices", limit);
    return absl::OkStatus();
  }

  absl::StatusOr<StoredTensor> LocateSlice(const std::string& name,
                                           const TensorSlice& slice,
                                           const Shape& whole) {
    const auto row = rows_.find(SliceKey(name, slice));
    if (row == rows_.end()) return absl::DataLossError("not in the index");
    TF_ASSIGN_OR_RETURN(const auto entry, ParseEntry(row->second));
    TF_ASSIGN_OR_RETURN(const Shape shape,
                        ShapeOfTensor(entry.dtype(), entry.shape()));
    TF_RETURN_IF_ERROR(PlaceOf(shape, slice, whole).status());
    return Locate(entry, shape);
  }

  absl::StatusOr<StoredTensor> Locate(const BundleEntryProto& entry,
                                      const Shape& shape) {
    const int64_t size = ShapeUtil::ByteSizeOf(shape);
    if (entry.size() != size) {
      return absl::DataLossError(absl::StrCat(
          "the index gives it ", Counted(entry.size(), "byte"), ", but ",
          Abbreviated(shape.ToString()), " needs ", size));
    }
    return Locate(entry);
  }

  absl::StatusOr<StoredTensor> Locate(const BundleEntryProto& entry) {
    TF_ASSIGN_OR_RETURN(const InputFile file, Shard(entry.shard_id()));
    const int64_t size = entry.size();
    const int64_t present = file.size();
    if (size < 0 || entry.offset() < 0 || entry.offset() > present - size) {
      return absl::DataLossError(absl::StrCat(
          "it has ", Counted(size, "byte"), " at offset ", entry.offset(),
          ", but ", file.name(), " has only ", present));
    }
    int64_t& end = ends_[entry.shard_id()];
    end = std::max(end, entry.offset() + size);
    return StoredTensor{file.Part(entry.offset(), size), entry.offset(),
                        entry.crc32c()};
  }

  absl::StatusOr<InputFile> Shard(int shard) {
    if (shard < 0 || shard >= shard_count_) {
      return absl::DataLossError(absl::StrCat("it lies in shard ", shard,
                                              ", but the checkpoint has ",
                                              Counted(shard_count_, "shard")));
    }
    const auto [place, is_new] = shards_.try_emplace(shard);
    absl::StatusOr<InputFile>& file = place->second;
    if (is_new) {
      file = reading_.OpenFile(ShardPath(prefix_, shard, shard_count_));
      if (file.ok()) opened_bytes_ += file->size();
    }
    return file;
  }

  const SortedTable& rows_;
  const std::string prefix_;
  const int shard_count_;
  const Reading& reading_;
  std::map<int, absl::StatusOr<InputFile>> shards_;
  std::map<int, int64_t> ends_;  // Of the last variable in each shard.
  int64_t opened_bytes_ = 0;
};

absl::StatusOr<io::Archive> ReadIndex(const InputFile& index,
                                      const std::string& prefix,
                                      const Reading& reading) {
  TF_ASSIGN_OR_RETURN(const SortedTable rows,
                      ReadSortedTable(index, reading.max_index_expansion()));
  const absl::StatusOr<int> shard_count = ReadShardCount(rows);
  TF_RETURN_IF_ERROR(WithContext(index.name(), shard_count.status()));

  IndexReader reader(rows, prefix, *shard_count, reading);
  io::Archive archive;
  for (const auto& [name, row] : rows) {
    if (name.empty() || IsSliceKey(name)) continue;
    const std::string context = EntryContext(index.name(), name);
    absl::StatusOr<io::Entry> entry = reader.ReadEntry(name, context);
    archive.entries.push_back(
        entry.ok() ? *std::move(entry)
                   : io::Entry::Unreadable(
                         name, WithContext(context, entry.status())));
  }
  TF_RETURN_IF_ERROR(reader.AddLeftovers(archive));
  return archive;
}

absl::StatusOr<io::Archive> OpenFile(const Source& source, Reading& reading) {
  std::string prefix = CheckpointPrefix(source.path);
  if (!HasTableMagic(source.file) &&
      (IsCheckpointList(source.path) || StartsAsCheckpointList(source.file))) {
    TF_ASSIGN_OR_RETURN(prefix, LatestPrefix(source));
    reading.origin->AddOtherFile(source.path);
  }
  // A data file or a list stands for its checkpoint.
  const std::string path = prefix == source.path ? prefix : IndexPath(prefix);
  InputFile index = source.file;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    if (path != source.path || attempt > 0) {
      TF_ASSIGN_OR_RETURN(index, reading.OpenFile(path));
    }
    absl::StatusOr<io::Archive> archive = ReadIndex(index, prefix, reading);
    // If the index is still there, so were the data files that belong to it.
    if (path == "-" || !index.version() ||
        index.version() == FileVersion::Of(path)) {
      return archive;
    }
  }
  return absl::UnavailableError(index.name() +
                                ": the checkpoint keeps changing");
}

absl::Status Add(const io::Entry& entry, tf::CheckpointWriter& writer) {
  if (const StoredForm* stored = entry.stored()) {
    TF_ASSIGN_OR_RETURN(const InputFile bytes, stored->data());
    return StoredVariable{stored->header, bytes}.AddTo(writer, entry.name());
  }
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
  return writer.Add(entry.name(), *values);
}

class CheckpointFiles final : public FileSet {
 public:
  std::vector<std::string> Find(const std::string& path) const override {
    if (FileVersion::Of(IndexPath(path))) return {IndexPath(path)};
    const std::string list = fs::path(path) / kCheckpointListName;
    if (!path.empty() && IsCheckpointList(list)) return {list};
    return {};
  }

  absl::StatusOr<std::optional<io::Archive>> Open(
      const std::string&, absl::Span<const std::string> files,
      Reading& reading) const override {
    TF_ASSIGN_OR_RETURN(const Source source, reading.OpenSource(files.front()));
    TF_ASSIGN_OR_RETURN(io::Archive archive, OpenFile(source, reading));
    archive.name = source.file.name();
    return archive;
  }

  absl::Status Write(
      const io::Archive& archive, const std::string& path,
      const io::WriteOptions& options,
      absl::FunctionRef<absl::Status()> may_commit) const override {
    if (path == "-") {
      return absl::InvalidArgumentError(
          "<stdout>: a checkpoint is several files, so it needs a path");
    }
    if (IsCheckpointList(path)) {
      return absl::InvalidArgumentError(
          Printable(path) +
          ": a list of checkpoints is only read; name a prefix");
    }
    TF_ASSIGN_OR_RETURN(auto writer,
                        tf::CheckpointWriter::Create(CheckpointPrefix(path)));
    WarnOfLosses(archive, Printable(path), options);
    for (const io::Entry& entry : archive.entries) {
      TF_RETURN_IF_ERROR(Add(entry, writer));
    }
    TF_RETURN_IF_ERROR(may_commit());
    return writer.Commit();
  }
};

constexpr CheckpointFiles kCheckpointFiles;

}  // namespace

const Format kCheckpointFormat = {
    .name = "checkpoint",
    .patterns = "*.index *.ckpt *.ckpt-*[0-9] *.data-*-of-*[0-9]",
    .holds = kManyEntries,
    .has_type = TensorFlowHas,
    .carries = kEncoding,
    .sniff =
        [](const InputFile& file) {
          return HasTableMagic(file) || StartsAsCheckpointList(file);
        },
    .open = OpenFile,
    .files = &kCheckpointFiles,
    .names_other_files = true,
};

}  // namespace xla::internal
