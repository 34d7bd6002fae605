#include <string>
#include <utility>
#include <vector>

#include "xla/base/message.h"
#include "xla/io/internal/location.h"
#include "xla/io/io.h"
#include "xla/tensor_slice_util.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

class AssembleCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"OUT", &out_, "The file to write; OUT:NAME keeps its other entries"},
        {"FILE@SLICE", &shards_,
         "Each shard and its place: START,LENGTH or - for each dimension, "
         "joined by :"},
        {"--shape SHAPE", &shape_, "The shape of the whole, such as f32[8,6]"},
    };
    input_.Declare(arguments, /*with_shape=*/false);
    output_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    TF_ASSIGN_OR_RETURN(const Shape shape, ParseShapeFlag("--shape", shape_));
    std::vector<LazyShard> shards;
    for (const std::string& argument : shards_) {
      TF_ASSIGN_OR_RETURN(shards.emplace_back(), OpenShard(argument, shape));
    }
    TF_RETURN_IF_ERROR(shared_.Check());
    const Progress progress(out_ == "-" ? "" : "assembling " + out_);
    TF_ASSIGN_OR_RETURN(const Literal whole, AssembleLazyShards(shape, shards));
    const std::string name =
        saved_.entries.empty() ? "" : saved_.entries[0].name();
    saved_.entries = {io::Entry::Borrow(name, whole)};
    TF_RETURN_IF_ERROR(io::Save(saved_, out_, output_.Options()));
    return kExitSuccess;
  }

 private:
  absl::StatusOr<LazyShard> OpenShard(const std::string& argument,
                                      const Shape& whole) {
    const std::string name = Abbreviated(argument, 200);
    // The last one, since the entries of a log have one of their own.
    const size_t at = argument.rfind('@');
    if (at == std::string::npos) {
      return absl::InvalidArgumentError(
          name + ": a shard is FILE@SLICE, as in top.npy@0,4:-");
    }
    const auto slice = TensorSlice::Parse(argument.substr(at + 1));
    TF_RETURN_IF_ERROR(WithContext(name, slice.status()));
    const absl::StatusOr<Shape> part = slice->SliceShape(whole);
    TF_RETURN_IF_ERROR(WithContext(name, part.status()));
    const std::string location = argument.substr(0, at);
    TF_ASSIGN_OR_RETURN(
        io::Archive archive,
        input_.WithRawShape(location, *part).Open(location, &shared_));
    TF_RETURN_IF_ERROR(NoteIfOverwritten(archive));
    TF_ASSIGN_OR_RETURN(io::Entry entry, std::move(archive).OnlyEntry());
    TF_ASSIGN_OR_RETURN(Shape shape, entry.shape());
    return LazyShard{name, *slice, std::move(shape),
                     [entry = std::move(entry)]() mutable {
                       return std::move(entry).Read();
                     }};
  }

  // If the output replaces `shard`, the whole is saved in its place, so that
  // io::Save keeps the rest of the file or refuses.
  absl::Status NoteIfOverwritten(const io::Archive& shard) {
    const Location out = ParseLocation(out_);
    absl::Status is_input =
        CheckIsNoInput(FindFile(out.path).value_or(out.path), shard);
    if (is_input.ok() || shard.entries.size() != 1) return absl::OkStatus();
    const io::Entry& entry = shard.entries[0];
    if (out.entry && *out.entry != entry.name()) return absl::OkStatus();
    if (input_.has_slice() || entry.kind() != io::EntryKind::kArray)
      return is_input;
    if (!out.entry) saved_ = shard;
    return absl::OkStatus();
  }

  io::Archive saved_;
  std::string out_;
  std::vector<std::string> shards_;
  std::string shape_;
  InputFlags input_;
  SharedFlagUse shared_;
  OutputFlags output_;
};

}  // namespace

const CommandSpec kAssembleCommand = {
    "assemble", "Put shards together, and name any gap or overlap",
    R"(  xlit assemble all.npy --shape 'f32[8,6]' top.npy@0,4:- bottom.npy@4,4:-
  xlit assemble - --shape 'f32[2,6]' run.npz:left@-:0,3 run.npz:right@-:3,3)",
    MakeCommand<AssembleCommand>};

}  // namespace xla::internal
