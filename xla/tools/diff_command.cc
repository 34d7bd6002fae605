#include <optional>
#include <string>

#include "xla/base/output_file.h"
#include "xla/diff/diff.h"
#include "xla/diff/internal/pairing.h"
#include "xla/io/internal/location.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

class DiffCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"EXPECTED", &expected_, "The reference"},
        {"ACTUAL", &actual_, "The result to check"},
        {"--abs A", &abs_, "Pass if |actual - expected| <= A"},
        {"--rel R", &rel_, "Pass if |actual - expected| <= R * |expected|"},
        {"--atol A", &atol_,
         "Pass if |actual - expected| <= A + R * |expected|,"},
        {"--rtol R", &rtol_, "as in NumPy and PyTorch; each is 0 if not given"},
        {"--ulps N", &ulps_, "Pass within N steps of the coarser type"},
        {"--outliers FRACTION", &outliers_,
         "Allow this share of finite mismatches"},
        {"--bitwise", &bitwise_, "Require the same types and bits"},
        {"--only REGEX", &only_, "Compare the entries whose name has a match"},
        {"--json", &json_, "Print the report as JSON"},
        {"--html FILE", &html_, "Also write a page with heat maps"},
    };
    both_.Declare(arguments);
    expected_flags_.Declare(arguments);
    actual_flags_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    const diff::Options options = Options();
    TF_RETURN_IF_ERROR(options.tolerance.Validate());
    // Once merged with those of a side, a bad flag would get that side's name.
    TF_RETURN_IF_ERROR(both_.Options().status());
    if (expected_ == "-" && actual_ == "-") {
      return absl::InvalidArgumentError("only one side can be standard input");
    }
    if (json_ && html_ == "-") {
      return absl::InvalidArgumentError(
          "--json and --html cannot share standard output");
    }
    TF_ASSIGN_OR_RETURN(const diff::Report report, Compare(options));
    if (html_) TF_RETURN_IF_ERROR(WriteWholeFile(*html_, report.ToHtml()));
    if (html_ != "-") {
      TF_RETURN_IF_ERROR(
          PrintOutput(json_ ? report.ToJson() : report.ToString()));
    }
    return report.equal() ? kExitSuccess : kExitDifferent;
  }

 private:
  diff::Options Options() const {
    diff::Options options;
    options.tolerance = {abs_.value_or(0),
                         rel_.value_or(0),
                         atol_.value_or(0),
                         rtol_.value_or(0),
                         ulps_,
                         outliers_.value_or(0),
                         bitwise_};
    options.only = only_.value_or("");
    options.measure_passing = json_ || html_;
    options.heat_maps = html_.has_value();
    return options;
  }

  absl::StatusOr<diff::Report> Compare(const diff::Options& options) const {
    SharedFlagUse shared;
    TF_ASSIGN_OR_RETURN(
        io::Archive expected,
        expected_flags_.Over(both_).OpenToChooseFrom(expected_, &shared));
    TF_ASSIGN_OR_RETURN(
        io::Archive actual,
        actual_flags_.Over(both_).OpenToChooseFrom(actual_, &shared));
    TF_RETURN_IF_ERROR(shared.Check());
    if (html_) {
      TF_RETURN_IF_ERROR(CheckIsNoInput(*html_, expected));
      TF_RETURN_IF_ERROR(CheckIsNoInput(*html_, actual));
    }
    if (ParseLocation(expected_).entry) {
      diffing::FollowPick(expected, actual);
    } else if (ParseLocation(actual_).entry) {
      diffing::FollowPick(actual, expected);
    }
    const Progress progress("comparing");
    return diff::Compare(expected, actual, options);
  }

  std::string expected_;
  std::string actual_;
  std::optional<double> abs_;
  std::optional<double> rel_;
  std::optional<double> atol_;
  std::optional<double> rtol_;
  std::optional<int64_t> ulps_;
  std::optional<double> outliers_;
  bool bitwise_ = false;
  std::optional<std::string> only_;
  bool json_ = false;
  std::optional<std::string> html_;
  InputFlags both_;
  InputFlags expected_flags_{"expected"};
  InputFlags actual_flags_{"actual"};
};

}  // namespace

const CommandSpec kDiffCommand = {"diff",
                                  "Compare two files, and say why they differ",
                                  R"(  xlit diff expected.npy actual.txt
  xlit diff reference.npz model.safetensors --ulps 1 --only 'layer0\.'
  xlit diff expected.npy actual.npy --atol 1e-8 --rtol 1e-5 --html diff.html
  xlit diff expected.npy dump.raw --actual-shape 'bf16[8,128]' --json)",
                                  MakeCommand<DiffCommand>};

}  // namespace xla::internal
