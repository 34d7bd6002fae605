#include "xla/mlir/internal/module.h"

#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/base/text_encoding.h"
#include "xla/mlir/internal/lexer.h"

namespace xla::internal::mlir_text {
namespace {

// A file of several modules has a section of resources below each, so a
// constant takes the first of its name that follows it, or else the last.
void LinkResources(Module& module) {
  std::map<absl::string_view, std::map<const char*, Resource*>> by_key;
  for (Resource& resource : module.resources) {
    if (resource.group != "builtin") continue;
    by_key[Bare(resource.key)][resource.key.data()] = &resource;
  }
  for (Constant& constant : module.constants) {
    const auto named = by_key.find(Bare(Lexer(constant.body).Peek()));
    if (constant.keyword != "dense_resource" || named == by_key.end()) continue;
    auto found = named->second.lower_bound(constant.body.data());
    if (found == named->second.end()) --found;
    found->second->is_used = true;
    constant.blob = found->second->value;
  }
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Module>> Module::Read(
    const InputFile& file) {
  TF_ASSIGN_OR_RETURN(SourceText source, SourceText::Read(file));
  const auto module = std::make_shared<Module>(Module{std::move(source)});
  TF_RETURN_IF_ERROR(ScanModule(*module));
  LinkResources(*module);
  return module;
}

absl::StatusOr<Shape> Module::ShapeOf(const Constant& constant) const {
  absl::StatusOr<Shape> shape = ParseType(constant.type, aliases);
  // MLIR once elided a constant by making it these opaque bytes.
  const bool is_elided = constant.keyword == "opaque" &&
                         (absl::StartsWith(constant.body, "\"_\"") ||
                          absl::StartsWith(constant.body, "\"elided"));
  if (constant.type.empty()) {
    shape = absl::UnimplementedError("no type follows the constant");
  } else if (constant.keyword == "sparse" ||
             (constant.keyword == "opaque" && !is_elided)) {
    shape = absl::UnimplementedError(
        absl::StrCat(constant.keyword, "<> is not read as an array"));
  }
  if (!shape.ok()) return ErrorAt(constant, shape.status());
  return shape;
}

absl::Status Module::ErrorAt(const Constant& constant,
                             const absl::Status& error,
                             const char* place) const {
  const absl::string_view whole = constant.whole;
  const int64_t line =
      constant.line - 1 + LineNumberAt(whole, place ? place - whole.data() : 0);
  return WithContext(absl::StrCat(source.name(), ":", line), error);
}

absl::StatusOr<InputFile> Module::Instructions() const {
  Spool out(source.name());
  const auto add = [&](absl::string_view token) -> absl::Status {
    TF_RETURN_IF_ERROR(source.Restore(
        token, [&](absl::string_view part) { return out.Append(part); }));
    return out.Append(" ");
  };
  auto constant = constants.begin();
  auto section = resource_sections.begin();
  for (Lexer lexer(source.text()); !lexer.AtEnd();) {
    const char* const next = lexer.rest().data();
    if (constant != constants.end() && next == constant->whole.data()) {
      lexer.Take(constant++->whole.size());
      TF_RETURN_IF_ERROR(out.Append("<values> "));
    } else if (section != resource_sections.end() && next == section->data()) {
      lexer.Take(section++->size());
    } else {
      TF_RETURN_IF_ERROR(add(lexer.Next()));
    }
  }
  for (const Resource& resource : resources) {
    if (resource.is_used) continue;
    TF_RETURN_IF_ERROR(add(resource.key));
    TF_RETURN_IF_ERROR(add(resource.value));
  }
  return std::move(out).Finish();
}

}  // namespace xla::internal::mlir_text
