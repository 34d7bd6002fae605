// Finds the constants in the text of an HLO module:
//
//   ENTRY %main (x: f32[2]) -> f32[2] {
//     %scale = f32[2]{0} constant({0.5, 2}), metadata={op_name="mul"}
//
// Of all else it knows only names, strings, comments and braces, so that no new
// instruction or attribute can stop it.

#ifndef XLA_IO_INTERNAL_DUMPS_HLO_MODULE_H_
#define XLA_IO_INTERNAL_DUMPS_HLO_MODULE_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/hlo/parser/internal/literal_reader.h"
#include "xla/input_options.h"

namespace xla::internal {

struct HloConstant {
  // Without the '%'. One that several computations use is "COMPUTATION/NAME".
  std::string name;
  // Where in the text its shape lies, and what stands between its parentheses.
  size_t shape_begin;
  size_t shape_end;
  size_t values_begin;
  size_t values_end;
};

struct HloModuleParts {
  // In the order of the text.
  std::vector<HloConstant> constants;
  // The tokens of all but their values, without comments and white space.
  std::string instructions;
};

// A module that is cut short is an error.
absl::StatusOr<HloModuleParts> SplitHloModule(
    const LiteralText& module, const WarningCallback& on_warning);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_DUMPS_HLO_MODULE_H_
