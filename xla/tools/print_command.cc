#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/print/preview.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

absl::StatusOr<std::array<int64_t, 4>> ParseFour(absl::string_view flag,
                                                 const std::string& text) {
  TF_ASSIGN_OR_RETURN(const DimensionVector numbers, ParseListFlag(flag, text));
  if (numbers.size() != 4) {
    return absl::InvalidArgumentError(
        absl::StrCat(flag, ": ", Quoted(text), " is not four numbers"));
  }
  return std::array{numbers[0], numbers[1], numbers[2], numbers[3]};
}

// Lets \t and \n be typed; any other backslash stands for itself.
void SetDelimiter(const std::optional<std::string>& text,
                  std::string& delimiter) {
  if (text && !absl::CUnescape(*text, &delimiter)) delimiter = *text;
}

class PrintCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"FILE", &file_, "The file to show"},
        {"--style STYLE", &style_, "numpy (the default), xla, grid or indexed"},
        {"--all", &all_, "Show every element, however many"},
        {"--threshold N", &threshold_,
         "Summarise above this many elements (1000)"},
        {"--precision P", &precision_,
         "numpy: digits after the point (8). grid: significant digits (6), or "
         "full"},
        {"--edge-items N", &edge_items_,
         "numpy: how many to show at each end (3)"},
        {"--line-width N", &line_width_, "numpy: where rows wrap (75)"},
        {"--suppress", &suppress_, "numpy: no exponents for small values"},
        {"--no-align", &no_align_, "grid: do not line up the columns"},
        {"--element-delim TEXT", &element_delim_,
         "grid: what follows each element"},
        {"--row-delim TEXT", &row_delim_, "grid: what follows each row"},
        {"--channels N", &channels_, "grid: the last dimension is N channels"},
        {"--padding T,R,B,L", &padding_, "grid: the border within each plane"},
        {"--valid-region X,Y,W,H", &valid_region_,
         "grid: the valid part within the border"},
        {"--region REGION", &region_,
         "grid: valid (the default), no-padding or full"},
        {"--title TEXT", &title_, "grid: a line to put above it"},
        {"--limit N", &limit_,
         "grid: with --title, print only below N elements"},
    };
    input_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    TF_ASSIGN_OR_RETURN(const PreviewOptions options, Options());
    TF_ASSIGN_OR_RETURN(const io::Archive archive, input_.OpenArrays(file_));
    const bool is_numpy = options.style == PreviewOptions::Style::kNumpy;
    absl::Status first_error;
    for (const io::Entry& entry : archive.entries) {
      // The exact styles are left bare where they can be, for other programs.
      std::string name =
          is_numpy || archive.entries.size() > 1 ? entry.name() : "";
      if (name.empty() && is_numpy) name = archive.name;
      const absl::StatusOr<std::string> text = Show(name, entry, options);
      first_error.Update(text.status());
      if (!text.ok()) continue;
      if (&entry != &archive.entries.front()) {
        TF_RETURN_IF_ERROR(PrintOutput("\n"));
      }
      TF_RETURN_IF_ERROR(PrintOutput(*text));
    }
    TF_RETURN_IF_ERROR(first_error);
    return kExitSuccess;
  }

 private:
  absl::StatusOr<std::string> Show(const std::string& name,
                                   const io::Entry& entry,
                                   const PreviewOptions& options) const {
    const Progress progress("formatting " + file_);
    TF_ASSIGN_OR_RETURN(const Shape shape, entry.shape());
    if (shape.IsArray() && shape.is_static()) {
      const auto read = [&](absl::Span<const TensorSlice> slices) {
        return entry.ReadSlices(slices);
      };
      return Preview(name, shape, read, options);
    }
    TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
    return Preview(name, *values, options);
  }

  absl::Status CheckFlagsApply(PreviewOptions::Style style) const {
    struct Condition {
      bool holds;
      const char* text;
    };
    const Condition numpy = {style == PreviewOptions::Style::kNumpy,
                             "with --style numpy"};
    const Condition grid = {style == PreviewOptions::Style::kGrid,
                            "with --style grid"};
    const struct {
      const char* name;
      bool is_given;
      Condition condition;
    } flags[] = {
        {"--precision",
         precision_.has_value(),
         {numpy.holds || grid.holds, "with --style numpy or grid"}},
        {"--edge-items", edge_items_.has_value(), numpy},
        {"--line-width", line_width_.has_value(), numpy},
        {"--suppress", suppress_, numpy},
        {"--no-align", no_align_, grid},
        {"--element-delim", element_delim_.has_value(), grid},
        {"--row-delim", row_delim_.has_value(), grid},
        {"--channels", channels_.has_value(), grid},
        {"--padding", padding_.has_value(), grid},
        {"--valid-region", valid_region_.has_value(), grid},
        {"--region", region_.has_value(), grid},
        {"--title", title_.has_value(), grid},
        {"--limit",
         limit_.has_value(),
         {title_.has_value(), "with --style grid and --title"}},
        {"--threshold",
         threshold_.has_value(),
         {all_ || !(title_ || padding_ || valid_region_),
          "without --title, --padding and --valid-region"}},
    };
    for (const auto& [name, is_given, condition] : flags) {
      if (!is_given || condition.holds) continue;
      return absl::InvalidArgumentError(
          absl::StrCat(name, ": applies only ", condition.text));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<PreviewOptions> Options() const {
    PreviewOptions options;
    TF_ASSIGN_OR_RETURN(const int style,
                        ParseChoiceFlag("--style", style_,
                                        {"numpy", "xla", "grid", "indexed"}));
    options.style = static_cast<PreviewOptions::Style>(style);
    TF_RETURN_IF_ERROR(CheckFlagsApply(options.style));
    options.corner_hint = "--all shows everything";
    NumpyOptions& numpy = options.numpy;
    numpy.threshold = all_ ? INT64_MAX : threshold_.value_or(numpy.threshold);
    numpy.edge_items = edge_items_.value_or(numpy.edge_items);
    numpy.line_width =
        std::max<int64_t>(line_width_.value_or(numpy.line_width), 0);
    numpy.suppress_small = suppress_;
    if (precision_ == "full") {
      options.grid.precision_type = GridOptions::Precision::kFull;
      numpy.precision = INT32_MAX;
    } else if (precision_ && precision_ != "default") {
      if (!absl::SimpleAtoi(*precision_, &numpy.precision) ||
          numpy.precision < 0) {
        return absl::InvalidArgumentError(
            "--precision: " + Quoted(*precision_) +
            " is not a number of digits or `full`");
      }
      options.grid.precision_type = GridOptions::Precision::kCustom;
      options.grid.precision = numpy.precision;
    }
    TF_RETURN_IF_ERROR(SetGridOptions(options.grid));
    options.grid_title = title_;
    options.grid_limit = limit_.value_or(options.grid_limit);
    return options;
  }

  absl::Status SetGridOptions(GridOptions& grid) const {
    TF_ASSIGN_OR_RETURN(
        const int region,
        ParseChoiceFlag("--region", region_, {"valid", "no-padding", "full"}));
    grid.region = static_cast<GridOptions::Region>(region);
    grid.align_columns = !no_align_;
    grid.channels = channels_.value_or(grid.channels);
    SetDelimiter(element_delim_, grid.element_delim);
    SetDelimiter(row_delim_, grid.row_delim);
    if (padding_) {
      TF_ASSIGN_OR_RETURN(const auto sides, ParseFour("--padding", *padding_));
      grid.padding = {sides[0], sides[1], sides[2], sides[3]};
    }
    if (valid_region_) {
      TF_ASSIGN_OR_RETURN(const auto box,
                          ParseFour("--valid-region", *valid_region_));
      grid.valid_region = {box[0], box[1], box[2], box[3]};
    }
    return absl::OkStatus();
  }

  std::string file_;
  std::optional<std::string> style_, precision_, element_delim_, row_delim_;
  std::optional<std::string> padding_, valid_region_, region_, title_;
  std::optional<int64_t> threshold_, edge_items_, line_width_, channels_,
      limit_;
  bool all_ = false;
  bool suppress_ = false;
  bool no_align_ = false;
  InputFlags input_;
};

}  // namespace

const CommandSpec kPrintCommand = {
    "print", "Show the values; large arrays are summarised",
    R"(  xlit print weights.txt
  xlit print model.safetensors:bias --slice=0,10 --precision 3
  xlit print run.snapshot.pb:result --style xla
  xlit print image.npy --style grid --channels 3 --all)",
    MakeCommand<PrintCommand>};

}  // namespace xla::internal
