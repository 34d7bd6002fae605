#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "xla/base/message.h"
#include "xla/base/output_file.h"
#include "xla/diff/diff.h"
#include "xla/diff/internal/pairing.h"
#include "xla/io/internal/location.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

// The flags of a tolerance, which are also the words of one for some names.
class ToleranceFlags {
 public:
  void Declare(Arguments& arguments) {
    arguments.insert(
        arguments.end(),
        {
            {"--abs A", &abs_, "Pass if |actual - expected| <= A"},
            {"--rel R", &rel_, "Pass if |actual - expected| <= R * |expected|"},
            {"--atol A", &atol_,
             "Pass if |actual - expected| <= A + R * |expected|,"},
            {"--rtol R", &rtol_,
             "as in NumPy and PyTorch; each is 0 if not given"},
            {"--by-type", &by_type_,
             "Use PyTorch's atol and rtol for the types"},
            {"--ulps N", &ulps_, "Pass within N ULPs of the coarser type"},
            {"--allow-noise", &allow_noise_,
             "Pass an array that differs only by rounding noise"},
            {"--computed-in TYPE", &computed_in_,
             "The type whose noise to expect, if not the files'"},
            {"--outliers FRACTION", &outliers_,
             "Allow this share of finite mismatches"},
            {"--bitwise", &bitwise_, "Require the same types and bits"},
        });
  }

  // Sets a flag from "rtol=0.01" or "allow-noise".
  absl::Status Set(absl::string_view word) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(word, absl::MaxSplits('=', 1));
    const absl::string_view value = parts.second;
    Arguments flags;
    Declare(flags);
    const auto flag = absl::c_find_if(flags, [&](const Argument& argument) {
      return argument.syntax.substr(2, argument.syntax.find(' ') - 2) ==
             parts.first;
    });
    bool is_valid = false;
    if (flag == flags.end()) {
      is_valid = word == "exact";
    } else if (auto* on = std::get_if<bool*>(&flag->target)) {
      is_valid = ** on = word == parts.first;
    } else if (auto* real =
                   std::get_if<std::optional<double>*>(&flag->target)) {
      is_valid = absl::SimpleAtod(value, &(*real)->emplace());
    } else if (parts.first == "ulps") {
      is_valid = absl::SimpleAtoi(value, &ulps_.emplace());
    } else {
      is_valid = !computed_in_.emplace(value).empty();
    }
    if (is_valid) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(word),
                     " is not a tolerance, such as rtol=0.01, ulps=2, "
                     "allow-noise or exact"));
  }

  absl::StatusOr<diff::Tolerance> Get() const {
    diff::Tolerance tolerance = {abs_.value_or(0),
                                 rel_.value_or(0),
                                 atol_.value_or(0),
                                 rtol_.value_or(0),
                                 ulps_,
                                 outliers_.value_or(0),
                                 bitwise_,
                                 by_type_,
                                 allow_noise_};
    if (computed_in_) {
      const absl::StatusOr<PrimitiveType> type =
          primitive_util::StringToPrimitiveType(*computed_in_);
      if (!type.ok()) {
        return absl::InvalidArgumentError(
            absl::StrCat("--computed-in: ", Quoted(*computed_in_),
                         " is not an element type, such as bf16"));
      }
      tolerance.computed_in = *type;
    }
    TF_RETURN_IF_ERROR(tolerance.Validate());
    return tolerance;
  }

 private:
  std::optional<double> abs_;
  std::optional<double> rel_;
  std::optional<double> atol_;
  std::optional<double> rtol_;
  std::optional<int64_t> ulps_;
  std::optional<double> outliers_;
  bool bitwise_ = false;
  bool by_type_ = false;
  bool allow_noise_ = false;
  std::optional<std::string> computed_in_;
};

// "logits:atol=1e-3,rtol=1e-2".
absl::StatusOr<diff::NamedTolerance> ParseNamedTolerance(
    const std::string& text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string::npos) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(text), " needs names and a tolerance, as in logits:rtol=0.01"));
  }
  ToleranceFlags flags;
  for (const absl::string_view word :
       absl::StrSplit(absl::string_view(text).substr(colon + 1), ',')) {
    TF_RETURN_IF_ERROR(flags.Set(absl::StripAsciiWhitespace(word)));
  }
  TF_ASSIGN_OR_RETURN(const diff::Tolerance tolerance, flags.Get());
  return diff::NamedTolerance{text.substr(0, colon), tolerance};
}

class DiffCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {{"EXPECTED", &expected_, "The reference"},
                 {"ACTUAL", &actual_, "The result to check"}};
    tolerance_.Declare(arguments);
    arguments.insert(
        arguments.end(),
        {
            {"--tolerance REGEX:WORDS", &tolerances_,
             "For some names, as in 'logits:atol=1e-3,rtol=1e-2'"},
            {"--only REGEX", &only_,
             "Compare the entries whose name has a match"},
            {"--pair name|order", &pair_,
             "How to pair entries; by name if not given"},
            {"--rename REGEX=TEXT", &renames_,
             "Change actual's names before pairing"},
            {"--json", &json_, "Print the report as JSON"},
            {"--html FILE", &html_, "Also write a page with heat maps"},
        });
    both_.Declare(arguments);
    expected_flags_.Declare(arguments);
    actual_flags_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    TF_ASSIGN_OR_RETURN(const diff::Options options, Options());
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
      TF_RETURN_IF_ERROR(json_ ? report.WriteJson(PrintOutput)
                               : PrintOutput(report.ToString()));
    }
    return report.equal() ? kExitSuccess : kExitDifferent;
  }

 private:
  using Texts = std::vector<std::string>;

  absl::StatusOr<diff::Options> Options() const {
    diff::Options options;
    TF_ASSIGN_OR_RETURN(options.tolerance, tolerance_.Get());
    for (const std::string& text : tolerances_.value_or(Texts())) {
      const absl::StatusOr<diff::NamedTolerance> named =
          ParseNamedTolerance(text);
      TF_RETURN_IF_ERROR(WithContext("--tolerance", named.status()));
      options.tolerances.push_back(*named);
    }
    for (const std::string& text : renames_.value_or(Texts())) {
      const size_t equals = text.rfind('=');
      if (equals == std::string::npos) {
        return absl::InvalidArgumentError(absl::StrCat(
            "--rename: ", Quoted(text), " needs a \"=\", as in '^blk=layers'"));
      }
      options.renames.push_back(
          {text.substr(0, equals), text.substr(equals + 1)});
    }
    options.pair_by_order = pair_ == "order";
    if (pair_ && pair_ != "name" && pair_ != "order") {
      return absl::InvalidArgumentError(absl::StrCat(
          "--pair: ", Quoted(*pair_), " is neither name nor order"));
    }
    if (options.pair_by_order && renames_) {
      return absl::InvalidArgumentError(
          "--rename has no effect with --pair order");
    }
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
  ToleranceFlags tolerance_;
  std::optional<Texts> tolerances_;
  std::optional<std::string> pair_;
  std::optional<Texts> renames_;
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
  xlit diff reference.npz port.safetensors --allow-noise --pair order
  xlit diff expected.npy actual.npy --atol 1e-8 --rtol 1e-5 --html diff.html
  xlit diff expected.npy dump.raw --actual-shape 'bf16[8,128]' --json)",
                                  MakeCommand<DiffCommand>};

}  // namespace xla::internal
