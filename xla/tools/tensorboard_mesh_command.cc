#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "xla/tensorboard/event_file.h"
#include "xla/tensorboard/mesh.h"
#include "xla/tensorflow/internal/message_file.h"
#include "xla/tools/command.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

class MeshCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"OUT", &out_,
         "A log folder; or a .pb or .pbtxt file, or -, for the bare Summary"},
        {"--tag T", &tag_, "The name of the mesh"},
        {"--vertices FILE", &vertices_, "The points, as [N,3] or [B,N,3]"},
        {"--faces FILE", &faces_, "Three indices of points for each triangle"},
        {"--colors FILE", &colors_,
         "Red, green and blue of each point, 0 to 255"},
        {"--step N", &step_, "The step to log at (default 0)"},
        {"--config JSON", &config_, "The camera, lights and material"},
        {"--integer-form", &integer_form_,
         "Store faces and colours as integers, not as PyTorch's floats"},
    };
    input_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    const bool is_bare = out_ == "-" || IsTextProtoName(out_) ||
                         absl::EndsWithIgnoreCase(out_, ".pb") ||
                         absl::EndsWithIgnoreCase(out_, ".pb.gz");
    if (is_bare && step_) {
      return absl::InvalidArgumentError(
          "--step: applies only to a log folder, not to a bare Summary");
    }
    TF_ASSIGN_OR_RETURN(const auto vertices, Load(vertices_));
    TF_ASSIGN_OR_RETURN(const auto faces, Load(faces_));
    TF_ASSIGN_OR_RETURN(const auto colors, Load(colors_));
    TF_RETURN_IF_ERROR(shared_.Check());
    TF_ASSIGN_OR_RETURN(
        const tensorboard::Summary summary,
        tensorboard::MeshSummary(
            tag_, *vertices,
            {faces, colors, config_.value_or("{}"), integer_form_}));
    TF_RETURN_IF_ERROR(is_bare ? tensorboard::SaveSummary(summary, out_)
                               : tensorboard::WriteLog(out_, {&summary, 1},
                                                       step_.value_or(0)));
    return kExitSuccess;
  }

 private:
  absl::StatusOr<std::optional<Literal>> Load(
      const std::optional<std::string>& location) {
    if (!location) return std::nullopt;
    TF_ASSIGN_OR_RETURN(io::Archive archive, input_.Open(*location, &shared_));
    TF_RETURN_IF_ERROR(CheckIsNoInput(out_, archive));
    TF_ASSIGN_OR_RETURN(io::Entry entry, std::move(archive).OnlyEntry());
    TF_ASSIGN_OR_RETURN(Literal values, std::move(entry).Read());
    return std::optional(std::move(values));
  }

  std::string out_;
  std::string tag_;
  std::string vertices_;
  std::optional<std::string> faces_;
  std::optional<std::string> colors_;
  std::optional<int64_t> step_;
  std::optional<std::string> config_;
  bool integer_form_ = false;
  InputFlags input_;
  SharedFlagUse shared_;
};

}  // namespace

const CommandSpec kTensorBoardMeshCommand = {
    "tensorboard mesh", "Log a triangle mesh or a point cloud",
    R"(  xlit tensorboard mesh logs/run1 --tag bunny --vertices v.npy --faces f.npy
  xlit tensorboard mesh cloud.pbtxt --tag cloud --vertices scan.npz:xyz --colors scan.npz:rgb)",
    MakeCommand<MeshCommand>};

}  // namespace xla::internal
