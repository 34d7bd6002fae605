#include <cstdint>
#include <optional>
#include <string>

#include "xla/tensorboard/archive_summaries.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

class LogCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"LOGDIR", &folder_, "The folder of the run, which gets a new file"},
        {"FILE", &file_, "The file to show"},
        {"--tag T", &tag_,
         "The tag of an only entry, or the prefix of several"},
        {"--step N", &step_, "The step to log at (default 0)"},
    };
    input_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    TF_ASSIGN_OR_RETURN(const io::Archive archive, input_.Open(file_));
    const Progress progress("logging " + file_);
    TF_RETURN_IF_ERROR(
        tensorboard::LogArchive(folder_, archive, step_.value_or(0),
                                {tag_.value_or(""), PrintWarning}));
    return kExitSuccess;
  }

 private:
  std::string folder_;
  std::string file_;
  std::optional<std::string> tag_;
  std::optional<int64_t> step_;
  InputFlags input_;
};

}  // namespace

const CommandSpec kTensorBoardLogCommand = {
    "tensorboard log", "Log a file's entries as scalars, histograms and images",
    R"(  xlit tensorboard log logs/model model.safetensors
  xlit tensorboard log logs/run1 loss.txt --tag train/loss --step 100)",
    MakeCommand<LogCommand>};

}  // namespace xla::internal
