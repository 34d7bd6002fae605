#include "xla/tools/flags.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/io/internal/origin.h"
#include "xla/numeric/element_type.h"
#include "xla/shape/shape_parser.h"
#include "xla/tools/console.h"

namespace xla::internal {
namespace {

const char* FlagOf(Remedy remedy) {
  switch (remedy) {
    // clang-format off
    case Remedy::kInputFormat: return "--from";
    case Remedy::kAs: return "--as";
    case Remedy::kShape: return "--shape";
    case Remedy::kFill: return "--fill";
    case Remedy::kMaxExpansion: return "--max-expansion";
    case Remedy::kOutputFormat: return "--to";
    case Remedy::kCompress: return "--compress";
    case Remedy::kType: return "--type";
    case Remedy::kLossy: return "--lossy";
    case Remedy::kLayout: return "--layout";
    case Remedy::kOnly: return "--only";
    case Remedy::kMaxIterations: return "--max-iterations";
      // clang-format on
  }
  return "";
}

absl::Status BadFlag(absl::string_view flag, absl::string_view text,
                     absl::string_view expected) {
  return absl::InvalidArgumentError(
      absl::StrCat(flag, ": ", Quoted(text), " is not ", expected));
}

absl::StatusOr<int64_t> ParseBytesFlag(absl::string_view flag,
                                       const std::string& text) {
  int64_t count = 0;
  std::string unit;
  if (RE2::FullMatch(absl::AsciiStrToUpper(text), R"((\d+) *([KMGT]?)I?B?)",
                     &count, &unit)) {
    const size_t power = unit.empty() ? 0 : std::string("KMGT").find(unit) + 1;
    if (const auto bytes = CheckedMultiply(count, int64_t{1} << (10 * power))) {
      return *bytes;
    }
  }
  return BadFlag(flag, text, "a size such as 4096, 500M or 8G");
}

}  // namespace

std::string MessageWithFlag(const absl::Status& error) {
  const std::optional<Remedy> remedy = RemedyOf(error);
  return absl::StrCat(error.message(), remedy ? " (" : "",
                      remedy ? FlagOf(*remedy) : "", remedy ? ")" : "");
}

absl::Status CheckIsNoInput(const std::string& out, const io::Archive& input) {
  if (out == "-" ||
      input.origin->RelationTo(out) == Origin::Relation::kUnrelated) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(
      Printable(out) +
      ": not written, since it is an input; name another file");
}

void SharedFlagUse::Add(Remedy flag, const absl::Status& use) {
  if (!use_.try_emplace(flag, use).second && use.ok()) use_[flag] = use;
}

absl::Status SharedFlagUse::Check() const {
  for (const auto& [flag, use] : use_) TF_RETURN_IF_ERROR(use);
  return absl::OkStatus();
}

std::string InputFlags::Flag(absl::string_view name) const {
  return absl::StrCat("--", side_, side_.empty() ? "" : "-", name);
}

void InputFlags::Declare(Arguments& arguments, bool with_shape) {
  const auto add = [&](absl::string_view syntax, std::optional<std::string>& to,
                       const std::string& help) {
    arguments.push_back({Flag(syntax), &to,
                         side_.empty()
                             ? help
                             : absl::StrCat("For the ", side_, " file alone")});
  };
  add("slice S", slice_,
      "Only this part: START,LENGTH or - for each dimension, joined by :");
  add("from FORMAT", from_,
      "The input's format, if its name and contents do not tell");
  add("as TYPE", as_,
      "The type of untyped bytes, or of the bits in integers of its width");
  if (with_shape) {
    add("shape SHAPE", shape_,
        "The shape of a file that has none, such as f32[2,3]");
  }
  add("fill V", fill_, "The value of cells that a text file leaves out");
  if (side_.empty()) {
    add("max-expansion SIZE", max_expansion_,
        "How much a small file may unpack to (default 4G)");
  }
}

InputFlags InputFlags::Over(const InputFlags& both_sides) const {
  InputFlags merged = *this;
  if (as_) merged.own_.insert(Remedy::kAs);
  if (shape_) merged.own_.insert(Remedy::kShape);
  if (fill_) merged.own_.insert(Remedy::kFill);
  for (const auto flag :
       {&InputFlags::from_, &InputFlags::as_, &InputFlags::shape_,
        &InputFlags::fill_, &InputFlags::slice_, &InputFlags::max_expansion_}) {
    if (!(merged.*flag)) merged.*flag = both_sides.*flag;
  }
  return merged;
}

InputFlags InputFlags::WithRawShape(absl::string_view location,
                                    const Shape& shape) const {
  InputFlags flags = *this;
  if (RE2::PartialMatch(from_ ? "." + *from_ : std::string(location),
                        R"((?i)\.raw(\.gz)?$)")) {
    flags.shape_ = shape.ToString(/*print_layout=*/true);
  }
  return flags;
}

absl::StatusOr<io::ReadOptions> InputFlags::Options() const {
  io::ReadOptions options;
  options.on_warning = PrintWarning;
  options.format = from_.value_or("");
  options.fill = fill_;
  if (as_) {
    TF_ASSIGN_OR_RETURN(options.as, ParseTypeFlag(Flag("as"), *as_));
  }
  if (shape_) {
    TF_ASSIGN_OR_RETURN(options.shape, ParseShapeFlag(Flag("shape"), *shape_));
  }
  if (max_expansion_) {
    TF_ASSIGN_OR_RETURN(options.max_expansion_bytes,
                        ParseBytesFlag("--max-expansion", *max_expansion_));
  }
  return options;
}

absl::StatusOr<io::Transformation> InputFlags::Slicing() const {
  io::Transformation steps;
  if (slice_) {
    TF_ASSIGN_OR_RETURN(steps.slice, TensorSlice::Parse(*slice_));
  }
  return steps;
}

absl::StatusOr<io::Archive> InputFlags::OpenWhole(const std::string& location,
                                                  SharedFlagUse* shared) const {
  TF_ASSIGN_OR_RETURN(const io::ReadOptions options, Options());
  NoteInput(location);
  const Progress progress("reading " + location);
  OptionUse use;
  absl::StatusOr<io::Archive> archive = OpenWithUse(location, options, use);
  for (const auto& [flag, status] : use) {
    if (shared == nullptr || own_.count(flag) != 0) {
      TF_RETURN_IF_ERROR(status);
    } else {
      shared->Add(flag, status);
    }
  }
  return archive;
}

absl::StatusOr<io::Archive> InputFlags::Open(const std::string& location,
                                             SharedFlagUse* shared) const {
  TF_ASSIGN_OR_RETURN(const io::Transformation steps, Slicing());
  TF_ASSIGN_OR_RETURN(io::Archive archive, OpenWhole(location, shared));
  return io::Transform(std::move(archive), steps);
}

absl::StatusOr<io::Archive> InputFlags::OpenToChooseFrom(
    const std::string& location, SharedFlagUse* shared) const {
  TF_ASSIGN_OR_RETURN(const io::Transformation steps, Slicing());
  TF_ASSIGN_OR_RETURN(io::Archive archive, OpenWhole(location, shared));
  if (!steps.slice) return archive;
  for (io::Entry& entry : archive.entries) {
    absl::StatusOr<io::Archive> sliced =
        io::Transform({.entries = {entry}, .name = archive.name}, steps);
    entry = sliced.ok() ? std::move(sliced->entries.front())
                        : io::Entry::Unreadable(entry.name(), sliced.status());
  }
  return archive;
}

absl::StatusOr<io::Archive> InputFlags::OpenArrays(
    const std::string& location) const {
  TF_ASSIGN_OR_RETURN(io::Archive archive, Open(location));
  std::vector<io::Entry>& entries = archive.entries;
  const auto foreign =
      absl::c_stable_partition(entries, [](const io::Entry& entry) {
        return !absl::IsUnimplemented(entry.shape().status());
      });
  if (foreign == entries.begin()) return archive;
  for (auto entry = foreign; entry != entries.end(); ++entry) {
    PrintWarning(
        absl::StrCat(entry->shape().status().message(), "; it is left out"));
  }
  entries.erase(foreign, entries.end());
  return archive;
}

void OutputFlags::Declare(Arguments& arguments) {
  arguments.push_back(
      {"--to FORMAT", &to_, "The output's format, if its name does not tell"});
  arguments.push_back(
      {"--compress", &compress_, "Deflate the members of an npz file"});
}

io::WriteOptions OutputFlags::Options() const {
  return {.format = to_.value_or(""),
          .compress = compress_,
          .on_warning = PrintWarning,
          .skip_opaque = true};
}

absl::StatusOr<PrimitiveType> ParseTypeFlag(absl::string_view flag,
                                            absl::string_view text) {
  std::vector<absl::string_view> names;
  names.reserve(kArrayElementTypes.size());
  for (const ElementType& type : kArrayElementTypes) names.push_back(type.name);
  TF_ASSIGN_OR_RETURN(const int row,
                      ParseChoiceFlag(flag, std::string(text), names));
  return kArrayElementTypes[row].type;
}

absl::StatusOr<Shape> ParseShapeFlag(absl::string_view flag,
                                     absl::string_view text) {
  absl::StatusOr<Shape> shape = ParseWholeShape(text, {.any_case_types = true});
  TF_RETURN_IF_ERROR(WithContext(flag, shape.status()));
  return shape;
}

absl::StatusOr<int> ParseChoiceFlag(
    absl::string_view flag, const std::optional<std::string>& text,
    absl::Span<const absl::string_view> choices) {
  if (!text) return 0;
  const auto choice = absl::c_find(choices, absl::AsciiStrToLower(*text));
  if (choice != choices.end()) return choice - choices.begin();
  return BadFlag(flag, *text, "one of " + absl::StrJoin(choices, ", "));
}

absl::StatusOr<DimensionVector> ParseListFlag(absl::string_view flag,
                                              absl::string_view text) {
  DimensionVector numbers;
  for (const absl::string_view field : absl::StrSplit(
           text, absl::ByAnyChar(",(){}[]"), absl::SkipWhitespace())) {
    if (!absl::SimpleAtoi(field, &numbers.emplace_back())) {
      return BadFlag(flag, text, "a list of whole numbers such as 1,0");
    }
  }
  return numbers;
}

}  // namespace xla::internal
