#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "xla/base/output_file.h"
#include "xla/io/internal/entry_source.h"
#include "xla/print/plot.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

class PlotCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"FILE", &file_, "The array to draw"},
        {"OUT", &out_, "The PNG file to write"},
        {"--histogram", &histogram_, "Draw a histogram, not a heat map"},
        {"--bins N", &bins_, "Draw a histogram of N bins"},
        {"--min V", &options_.min, "The low end of the scale"},
        {"--max V", &options_.max, "The high end of the scale"},
        {"--title TEXT", &title_, "The title, in place of the entry's name"},
    };
    input_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    if (!absl::EndsWithIgnoreCase(out_, ".png") && out_ != "-" &&
        !absl::StartsWith(out_, "/dev/")) {
      return absl::InvalidArgumentError(
          out_ + ": a plot is a PNG image, so its name must end in .png");
    }
    TF_ASSIGN_OR_RETURN(io::Archive archive, input_.Open(file_));
    TF_RETURN_IF_ERROR(CheckIsNoInput(out_, archive));
    TF_ASSIGN_OR_RETURN(const io::Entry entry, std::move(archive).OnlyEntry());
    const Progress progress("drawing " + file_);
    TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
    options_.title = title_.value_or(entry.name().empty()
                                         ? file_.substr(file_.rfind('/') + 1)
                                         : entry.name());
    if (bins_) {
      options_.bins = std::clamp<int64_t>(*bins_, INT32_MIN, INT32_MAX);
    }
    const absl::StatusOr<std::string> png =
        histogram_ || bins_ ? PlotHistogram(*values, options_)
                            : PlotHeatMap(*values, options_);
    TF_RETURN_IF_ERROR(WithContext(file_, png.status()));
    TF_RETURN_IF_ERROR(WriteWholeFile(out_, *png));
    return kExitSuccess;
  }

 private:
  std::string file_;
  std::string out_;
  bool histogram_ = false;
  std::optional<int64_t> bins_;
  std::optional<std::string> title_;
  PlotOptions options_;
  InputFlags input_;
};

}  // namespace

const CommandSpec kPlotCommand = {
    "plot", "Draw a heat map or a histogram as a PNG image",
    R"(  xlit plot attention.npy attention.png --slice=0,1:-:-
  xlit plot model.safetensors:bias bias.png --histogram)",
    MakeCommand<PlotCommand>};

}  // namespace xla::internal
