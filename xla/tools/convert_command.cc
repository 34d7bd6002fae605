#include <optional>
#include <string>
#include <utility>

#include "xla/io/io.h"
#include "xla/io/transform.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

class ConvertCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"IN", &in_, "The file to read"},
        {"OUT", &out_, "The file to write; OUT:NAME keeps its other entries"},
        {"--type TYPE", &type_,
         "Convert the elements, rounding each once; to a float, an archive's "
         "integers stay"},
        {"--lossy", &steps_.lossy, "Let --type overflow, wrap and saturate"},
        {"--layout ORDER", &layout_,
         "The dimensions from fastest to slowest, such as 0,1"},
    };
    input_.Declare(arguments);
    output_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    if (type_) {
      TF_ASSIGN_OR_RETURN(steps_.type, ParseTypeFlag("--type", *type_));
    }
    io::WriteOptions options = output_.Options();
    if (layout_) {
      TF_ASSIGN_OR_RETURN(const auto order,
                          ParseListFlag("--layout", *layout_));
      steps_.layout = Layout(order);
      options.expect_layouts = true;
    }
    TF_ASSIGN_OR_RETURN(io::Archive archive, input_.Open(in_));
    TF_ASSIGN_OR_RETURN(archive, io::Transform(std::move(archive), steps_));
    const Progress progress(out_ == "-" ? "" : "writing " + out_);
    TF_RETURN_IF_ERROR(io::Save(archive, out_, options));
    return kExitSuccess;
  }

 private:
  std::string in_;
  std::string out_;
  std::optional<std::string> type_;
  std::optional<std::string> layout_;
  io::Transformation steps_;
  InputFlags input_;
  OutputFlags output_;
};

}  // namespace

const CommandSpec kConvertCommand = {
    "convert", "Write a file's values in another format, type or layout",
    R"(  xlit convert weights.txt weights.pb
  xlit convert model.npz model.safetensors --type bf16
  xlit convert dump.raw - --shape 'f32[100,300]{1,0:T(8,128)}'
  xlit convert bias.npy model.npz:bias)",
    MakeCommand<ConvertCommand>};

}  // namespace xla::internal
