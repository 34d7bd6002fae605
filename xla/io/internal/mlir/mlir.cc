#include "xla/io/internal/mlir/mlir.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/unique_names.h"
#include "xla/mlir/internal/attribute_reader.h"
#include "xla/mlir/internal/attribute_writer.h"
#include "xla/mlir/internal/module.h"

namespace xla::internal {
namespace {

using mlir_text::Constant;
using mlir_text::Module;

constexpr absl::string_view kBytecodeMagic = "ML\xefR";
constexpr absl::string_view kEncoding = "mlir";
constexpr int64_t kSniffedBytes = 4096;
constexpr int64_t kMostListed = 100;

// Dumps are often named .txt. None of these could be the title of another text.
bool IsMlir(const InputFile& file) {
  static const LazyRE2 kOpening = {
      R"re((?:\xef\xbb\xbf)?(?:\s|//.*\n|[#!][\w.$]+ = .*\n)*(?:)re"
      R"re(module( @\S+)? (attributes )?\{|func\.func (\w+ )?@\S+\(|)re"
      R"re("builtin\.module"\(\)|#loc\d* = loc\(|)re"
      R"re(dense(_resource)?<))re",
      RE2::Latin1};
  const std::string front = file.Peek(kSniffedBytes).value_or("");
  re2::StringPiece text(front);
  return absl::StartsWith(front, kBytecodeMagic) ||
         RE2::Consume(&text, *kOpening);
}

io::Entry EntryOf(const std::shared_ptr<const Module>& module,
                  const Constant& constant, std::string name, int64_t limit) {
  const absl::StatusOr<Shape> shape = module->ShapeOf(constant);
  if (shape.ok()) {
    return LazyEntry(std::move(name), *shape, [module, &constant, limit] {
      return ReadValues(*module, constant, limit);
    });
  }
  // Without its data, a resource of an unknown type could not be compared.
  if (!absl::IsUnimplemented(shape.status()) ||
      (constant.keyword == "dense_resource" && constant.blob.empty())) {
    return io::Entry::Unreadable(std::move(name),
                                 Invalid(shape.status().message()));
  }
  const auto text = [module, &constant]() -> absl::StatusOr<InputFile> {
    Spool spool(module->source.name());
    TF_RETURN_IF_ERROR(module->source.Restore(
        constant.blob.empty() ? constant.whole : constant.blob,
        [&](absl::string_view part) { return spool.Append(part); }));
    return std::move(spool).Finish();
  };
  // The instructions of a module have the type.
  return OpaqueEntry(
      std::move(name), shape.status(),
      {kEncoding, text,
       std::string(module->is_bare_attribute ? constant.type : "")});
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  const std::string& file_name = source.file.name();
  TF_ASSIGN_OR_RETURN(const std::string front, source.file.Peek(4));
  if (front == kBytecodeMagic) {
    return Invalid(file_name,
                   ": this is MLIR bytecode; print it as text, with mlir-opt "
                   "or the tool of its dialect");
  }
  TF_ASSIGN_OR_RETURN(const auto module, Module::Read(source.file));
  std::vector<ScopedName> scoped;
  for (const Constant& constant : module->constants) {
    scoped.push_back({constant.scope, constant.name});
  }
  std::vector<std::string> names = UniqueNames(scoped);
  io::Archive archive;
  for (size_t i = 0; i < names.size(); ++i) {
    archive.entries.push_back(EntryOf(module, module->constants[i],
                                      std::move(names[i]),
                                      reading.options.max_expansion_bytes));
  }
  if (!module->is_bare_attribute || module->resources.size() > 1) {
    archive.extras.push_back(
        ExtraEntry(file_name, "instructions",
                   {kEncoding, [module] { return module->Instructions(); }}));
  }
  return archive;
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(archive.entries.front()));
  TF_RETURN_IF_ERROR(mlir_text::WriteAttribute(
      *values, kMostListed,
      [&](absl::string_view part) { return file.Write(part); }));
  return file.Write("\n");
}

absl::StatusOr<std::string> TitleOf(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(const auto module, Module::Read(file));
  if (!module->is_bare_attribute) return WouldLose("its instructions");
  const absl::string_view text = module->source.text();
  const size_t start = module->constants.front().whole.data() - text.data();
  if (absl::StrContains(text.substr(start), "//") ||
      absl::StrContains(text, "```")) {
    return WouldLose("the comments among its values");
  }
  std::string title;
  TF_RETURN_IF_ERROR(module->source.Restore(text.substr(0, start),
                                            [&](absl::string_view part) {
                                              absl::StrAppend(&title, part);
                                              return absl::OkStatus();
                                            }));
  return title;
}

}  // namespace

const Format kMlirFormat = {
    .name = "mlir",
    .patterns = "*.mlir",
    .sniff = IsMlir,
    .open = Open,
    .write = Write,
    .title_to_keep = TitleOf,
};

}  // namespace xla::internal
