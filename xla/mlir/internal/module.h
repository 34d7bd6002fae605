// Finds the constants in MLIR text. It knows no dialect: attributes are spelled
// alike in all of them, and brackets and line ends tell whose they are.

#ifndef XLA_MLIR_INTERNAL_MODULE_H_
#define XLA_MLIR_INTERNAL_MODULE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/mlir/internal/source_text.h"
#include "xla/mlir/internal/types.h"
#include "xla/shape.h"

namespace xla::internal::mlir_text {

// All views are parts of the module's text.
struct Constant {
  // "dense", "dense_resource", "sparse" or "opaque"; empty for a plain number.
  absl::string_view keyword;
  // From the keyword to the ">", and what stands between the angle brackets.
  absl::string_view whole;
  absl::string_view body;
  absl::string_view type;
  int64_t line = 0;
  // The string with the data of a resource; empty if the file has none.
  absl::string_view blob;

  // Of its result, symbol or alias; and the symbol of the enclosing function.
  std::string name;
  std::string scope;
};

// A `key: value` of the section between "{-#" and "#-}".
struct Resource {
  absl::string_view group;
  absl::string_view key;
  absl::string_view value;
  bool is_used = false;
};

struct Module {
  // Errors start with "FILE:LINE:".
  static absl::StatusOr<std::shared_ptr<const Module>> Read(
      const InputFile& file);

  // The error is Unimplemented for a constant that is no array.
  absl::StatusOr<Shape> ShapeOf(const Constant& constant) const;

  // `error`, placed at the constant or at `place` within it.
  absl::Status ErrorAt(const Constant& constant, const absl::Status& error,
                       const char* place = nullptr) const;

  // All tokens but the values of the constants, with a space after each.
  absl::StatusOr<InputFile> Instructions() const;

  SourceText source;
  std::vector<Constant> constants;
  TypeAliases aliases;
  std::vector<absl::string_view> resource_sections;
  std::vector<Resource> resources;
  // One constant, and no operation.
  bool is_bare_attribute = false;
};

// In module_scanner.cc. Fills in all but the source.
absl::Status ScanModule(Module& module);

}  // namespace xla::internal::mlir_text

#endif  // XLA_MLIR_INTERNAL_MODULE_H_
