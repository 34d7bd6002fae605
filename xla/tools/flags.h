// Options that several subcommands share.

#ifndef XLA_TOOLS_FLAGS_H_
#define XLA_TOOLS_FLAGS_H_

#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/io/internal/open.h"
#include "xla/io/io.h"
#include "xla/io/transform.h"
#include "xla/tools/command.h"

namespace xla::internal {

// The error's message, and the flag that would cure it if there is one.
std::string MessageWithFlag(const absl::Status& error);

// Fails if writing a page or a picture to `out` would replace a file of
// `input`.
absl::Status CheckIsNoInput(const std::string& out, const io::Archive& input);

// Finds a flag that applies to none of a command's inputs.
class SharedFlagUse {
 public:
  void Add(Remedy flag, const absl::Status& use);
  absl::Status Check() const;

 private:
  OptionUse use_;
};

// How to read a file: --from, --as, --shape, --fill, --slice and the limits.
class InputFlags {
 public:
  // With a `side` such as "actual", the flags are --actual-from and so on.
  explicit InputFlags(absl::string_view side = {}) : side_(side) {}

  // `with_shape` is false for a command that has a --shape of its own.
  void Declare(Arguments& arguments, bool with_shape = true);

  // These flags, with those of `both_sides` where they were not given.
  InputFlags Over(const InputFlags& both_sides) const;

  // These flags, with `shape` for --shape if `location` is to be read as raw.
  InputFlags WithRawShape(absl::string_view location, const Shape& shape) const;

  bool has_slice() const { return slice_.has_value(); }

  // Warnings go to standard error. --slice is not among the options.
  absl::StatusOr<io::ReadOptions> Options() const;

  // io::Open, with --slice applied to each entry. A command with several inputs
  // passes `shared`, since a flag need apply to only one of them.
  absl::StatusOr<io::Archive> Open(const std::string& location,
                                   SharedFlagUse* shared = nullptr) const;

  // Open, less the entries that hold no numbers, such as strings, if there are
  // others. Each gives a warning. Damaged entries stay, and fail when read.
  absl::StatusOr<io::Archive> OpenArrays(const std::string& location) const;

  // Open, for a command that may not need every entry. One that --slice does
  // not fit becomes unreadable, and is an error only if it is used.
  absl::StatusOr<io::Archive> OpenToChooseFrom(const std::string& location,
                                               SharedFlagUse* shared) const;

 private:
  std::string Flag(absl::string_view name) const;
  absl::StatusOr<io::Transformation> Slicing() const;
  absl::StatusOr<io::Archive> OpenWhole(const std::string& location,
                                        SharedFlagUse* shared) const;

  std::string side_;
  std::optional<std::string> from_;
  std::optional<std::string> as_;
  std::optional<std::string> shape_;
  std::optional<std::string> fill_;
  std::optional<std::string> slice_;
  std::optional<std::string> max_expansion_;
  std::set<Remedy> own_;  // Those that Over() found given for this side.
};

// How to write a file: --to and --compress.
class OutputFlags {
 public:
  void Declare(Arguments& arguments);
  io::WriteOptions Options() const;

 private:
  std::optional<std::string> to_;
  bool compress_ = false;
};

// The values of flags, in any letter case. Errors start with `flag`.
absl::StatusOr<PrimitiveType> ParseTypeFlag(absl::string_view flag,
                                            absl::string_view text);
absl::StatusOr<Shape> ParseShapeFlag(absl::string_view flag,
                                     absl::string_view text);
// The place of `text` among `choices`, or 0 if the flag was not given.
absl::StatusOr<int> ParseChoiceFlag(
    absl::string_view flag, const std::optional<std::string>& text,
    absl::Span<const absl::string_view> choices);
// "1,0", also in brackets of any kind.
absl::StatusOr<DimensionVector> ParseListFlag(absl::string_view flag,
                                              absl::string_view text);

}  // namespace xla::internal

#endif  // XLA_TOOLS_FLAGS_H_
