// Splits the text of an HLO module into computations and instructions:
//
//   ENTRY %main (x: f32[2]) -> f32[2] {
//     %scale = f32[2]{0} constant({0.5, 2}), metadata={op_name="mul"}
//
// It knows only names, strings, comments and brackets, so that no new
// instruction or attribute can stop it. All views point into the text.

#ifndef XLA_HLO_PARSER_INTERNAL_MODULE_READER_H_
#define XLA_HLO_PARSER_INTERNAL_MODULE_READER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/hlo/parser/internal/literal_reader.h"

namespace xla::internal {

struct HloInstructionText {
  absl::string_view name;  // Without the '%'.
  bool is_root;
  int64_t line;
  absl::string_view shape;
  absl::string_view opcode;
  // What stands between the parentheses of a constant.
  absl::string_view values;
  // From behind the opening parenthesis, or the values, to the next
  // instruction.
  absl::string_view rest;
};

struct HloComputationText {
  // One that is written in place of an attribute's value has the outer's name.
  absl::string_view name;
  bool is_entry;
  bool is_nested;
  // From the opening brace to the first instruction.
  absl::string_view opening;
  std::vector<HloInstructionText> instructions;
  // A text may hold several modules, each after an `HloModule` line or the line
  // `// -----`. They count from 0.
  int64_t module = 0;
};

struct HloModuleText {
  std::vector<HloComputationText> computations;
  // All but the constants' values, without comments and whitespace.
  std::string tokens;
  // The first "constant" that lacks "NAME =", if there is one.
  absl::string_view nameless_constant;
};

// A module that is cut short is an error.
absl::StatusOr<HloModuleText> SplitHloModule(const LiteralText& module);

// The `rest` of an instruction, in which nothing may be left over.
struct HloArguments {
  struct Attribute {
    absl::string_view name;
    absl::string_view value;  // With its braces or quotes.
  };

  std::vector<absl::string_view> operands;  // Without shapes and '%'.
  std::vector<Attribute> attributes;
};

absl::StatusOr<HloArguments> SplitHloArguments(absl::string_view rest);

// The file in UTF-8. Text that was copied from a web page has no-break spaces,
// which become plain ones.
absl::StatusOr<FileBytes> ReadHloText(const InputFile& file);

// An error if the text has a line that opens an MLIR module or function.
absl::Status CheckIsNotMlir(const LiteralText& text);

}  // namespace xla::internal

#endif  // XLA_HLO_PARSER_INTERNAL_MODULE_READER_H_
