// TensorFlow's checkpoint V2: an index that says where in the data files each
// variable, or each slice of one, lies.

#include <filesystem>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "xla/base/message.h"
#include "xla/internal/tensor_slice_boxes.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/proto_file.h"
#include "xla/io/internal/tensorflow/checkpoint_variable.h"
#include "xla/io/internal/tensorflow/formats.h"
#include "xla/io/internal/tensorflow/losses.h"
#include "xla/tensorflow/checkpoint_writer.h"
#include "xla/tensorflow/internal/bundle.pb.h"
#include "xla/tensorflow/internal/bundle_names.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/sorted_table.h"

namespace xla::internal {
namespace {

namespace fs = std::filesystem;

// Where TensorFlow lists the checkpoints of a folder.
constexpr char kStateFile[] = "checkpoint";

absl::StatusOr<int> ReadShardCount(const SortedTable& rows) {
  BundleHeaderProto header;
  const auto row = rows.find("");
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
              const io::ReadOptions& options)
      : rows_(rows),
        prefix_(std::move(prefix)),
        shard_count_(shard_count),
        options_(options) {}

  // Its own errors lack the context, which those within the variable have.
  absl::StatusOr<Variable> ReadVariable(const std::string& name,
                                        const std::string& context) {
    TF_ASSIGN_OR_RETURN(const auto entry, ParseEntry(rows_.at(name)));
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

 private:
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
    if (claimed - opened_bytes_ > options_.max_expansion_bytes) {
      return ExpansionError("its slices", options_.max_expansion_bytes);
    }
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
    TF_ASSIGN_OR_RETURN(const InputFile file, Shard(entry.shard_id()));
    const auto present = static_cast<int64_t>(file.bytes().size());
    if (entry.offset() < 0 || entry.offset() > present - size) {
      return absl::DataLossError(absl::StrCat(
          "it has ", Counted(size, "byte"), " at offset ", entry.offset(),
          ", but ", file.name(), " has only ", present));
    }
    return StoredTensor{file, file.bytes().substr(entry.offset(), size),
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
      file = InputFile::Open(ShardPath(prefix_, shard, shard_count_),
                             options_.map_file);
      if (file.ok()) opened_bytes_ += file->bytes().size();
    }
    return file;
  }

  const SortedTable& rows_;
  const std::string prefix_;
  const int shard_count_;
  const io::ReadOptions& options_;
  std::map<int, absl::StatusOr<InputFile>> shards_;
  int64_t opened_bytes_ = 0;
};

bool IsStateFile(const fs::path& path) {
  std::error_code ignored;
  return path.filename() == kStateFile && fs::is_regular_file(path, ignored);
}

// Whether the first line that is no comment has the field that TensorFlow
// writes first. Keeping only ASCII undoes any encoding.
bool StartsAsStateFile(absl::string_view bytes) {
  constexpr size_t kBytesSearched = 1024;
  std::string ascii;
  absl::c_copy_if(
      bytes.substr(0, kBytesSearched), std::back_inserter(ascii),
      [](char c) { return absl::ascii_isgraph(c) || c == '\n' || c == '\r'; });
  for (const absl::string_view line :
       absl::StrSplit(ascii, absl::ByAnyChar("\r\n"), absl::SkipEmpty())) {
    if (line[0] == '#') continue;
    return absl::StartsWithIgnoreCase(line, "model_checkpoint_path:");
  }
  return false;
}

std::vector<std::string> StateFileIn(const std::string& folder) {
  const fs::path path = fs::path(folder) / kStateFile;
  if (!IsStateFile(path)) return {};
  return {path};
}

// The prefix that a state file names. TensorFlow often records the whole path
// on the machine that trained, but always keeps the file beside its
// checkpoints, so only the last part counts.
absl::StatusOr<std::string> LatestPrefix(const Source& source) {
  CheckpointState state;
  TF_RETURN_IF_ERROR(ReadTextProto(source.file, state));
  const std::string& recorded = state.model_checkpoint_path();
  const std::string name = recorded.substr(recorded.find_last_of("/\\") + 1);
  if (name.empty() || absl::StrContains(name, '\0')) {
    return absl::InvalidArgumentError(
        source.file.name() + ": model_checkpoint_path names no checkpoint");
  }
  return fs::path(source.path).replace_filename(name).native();
}

absl::StatusOr<io::Archive> Open(const Source& source,
                                 const io::ReadOptions& options) {
  std::string prefix = CheckpointPrefix(source.path);
  if (!HasTableMagic(source.file.bytes()) &&
      (IsStateFile(source.path) || StartsAsStateFile(source.file.bytes()))) {
    TF_ASSIGN_OR_RETURN(prefix, LatestPrefix(source));
  }
  InputFile index = source.file;
  if (prefix != source.path && IndexPath(prefix) != source.path) {
    // A data file or a state file stands for its checkpoint.
    TF_ASSIGN_OR_RETURN(index,
                        InputFile::Open(IndexPath(prefix), options.map_file));
  }
  TF_ASSIGN_OR_RETURN(const SortedTable rows,
                      ReadSortedTable(index, options.max_expansion_bytes));
  const absl::StatusOr<int> shard_count = ReadShardCount(rows);
  TF_RETURN_IF_ERROR(WithContext(index.name(), shard_count.status()));

  IndexReader reader(rows, prefix, *shard_count, options);
  io::Archive archive;
  for (const auto& [name, row] : rows) {
    if (name.empty() || IsSliceKey(name)) continue;
    const std::string context = EntryContext(index.name(), name);
    absl::StatusOr<Variable> variable = reader.ReadVariable(name, context);
    archive.entries.push_back(
        variable.ok()
            ? VariableEntry(name, *std::move(variable), options.on_warning)
            : io::Entry::Unreadable(name,
                                    WithContext(context, variable.status())));
  }
  return archive;
}

absl::Status WriteFiles(const io::Archive& archive, const std::string& path,
                        const io::WriteOptions& options) {
  if (path == "-") {
    return absl::InvalidArgumentError(
        "<stdout>: a checkpoint is several files, so it needs a path");
  }
  if (IsStateFile(path)) {
    return absl::InvalidArgumentError(
        Printable(path) +
        ": a list of checkpoints is only read; name a prefix");
  }
  TF_ASSIGN_OR_RETURN(auto writer,
                      tf::CheckpointWriter::Create(CheckpointPrefix(path)));
  WarnOfLosses(archive, Printable(path), options);
  for (const io::Entry& entry : archive.entries) {
    TF_ASSIGN_OR_RETURN(const auto values, entry.View());
    TF_RETURN_IF_ERROR(writer.Add(entry.name(), *values));
  }
  return writer.Commit();
}

}  // namespace

const Format kCheckpointFormat = {
    .name = "checkpoint",
    .patterns = "*.index *.ckpt *.ckpt-*[0-9] *.data-*-of-*[0-9]",
    .holds = kManyEntries,
    .has_type = TensorFlowHas,
    .sniff =
        [](absl::string_view bytes) {
          return HasTableMagic(bytes) || StartsAsStateFile(bytes);
        },
    .open = Open,
    .main_file = [](const std::string& path) { return IndexPath(path); },
    .write_files = WriteFiles,
    .files_in = StateFileIn,
};

}  // namespace xla::internal
