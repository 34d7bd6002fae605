#include "xla/mlir/dense_attribute.h"

#include "xla/base/message.h"
#include "xla/literal/literal_errors.h"
#include "xla/mlir/internal/attribute_reader.h"
#include "xla/mlir/internal/attribute_writer.h"
#include "xla/mlir/internal/module.h"
#include "xla/mlir/internal/types.h"

namespace xla {

namespace mlir_text = internal::mlir_text;

absl::StatusOr<Literal> ParseMlirAttribute(absl::string_view text,
                                           int64_t max_expansion_bytes) {
  TF_ASSIGN_OR_RETURN(
      const auto module,
      mlir_text::Module::Read(internal::InputFile::Borrow("attribute", text)));
  if (!module->is_bare_attribute) {
    return internal::Invalid(
        "attribute: expected nothing but one attribute, such as dense<[1, 2]> "
        ": tensor<2xi32>");
  }
  return ReadValues(*module, module->constants.front(), max_expansion_bytes);
}

absl::StatusOr<std::string> ToMlirAttribute(const LiteralBase& array,
                                            int64_t most_listed) {
  std::string text;
  TF_RETURN_IF_ERROR(mlir_text::WriteAttribute(
      array, most_listed, [&](absl::string_view part) {
        text.append(part.data(), part.size());
        return absl::OkStatus();
      }));
  return text;
}

absl::StatusOr<Shape> ParseMlirType(absl::string_view text) {
  return mlir_text::ParseType(text, {});
}

absl::StatusOr<std::string> ToMlirType(const Shape& shape) {
  if (!shape.IsArray() || !shape.is_static()) {
    return internal::Invalid(internal::Brief(shape), " is no static array");
  }
  return mlir_text::TensorTypeOf(shape.element_type(), shape.dimensions());
}

}  // namespace xla
