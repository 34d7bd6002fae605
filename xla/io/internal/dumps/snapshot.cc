#include "xla/io/internal/dumps/snapshot.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/io/internal/dumps/snapshot.pb.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/proto_file.h"

namespace xla::internal {
namespace {

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  const io::ReadOptions& options = reading.options;
  HloSnapshot snapshot;
  TF_RETURN_IF_ERROR(ReadBinaryProto(source.file, snapshot));
  if (snapshot.arguments().empty() && !snapshot.has_result()) {
    return absl::InvalidArgumentError(source.file.name() +
                                      ": the file has neither the arguments "
                                      "nor the result of an HloSnapshot");
  }
  WarnOfUnknownField(snapshot, source.file.name(), options.on_warning);
  io::Archive archive;
  if (!snapshot.hlo().empty()) {
    archive.extras.push_back(ExtraEntry(
        source.file.name(), "module",
        {"hlo_proto",
         DataIn(InputFile::Own(source.file.name(),
                               std::move(*snapshot.mutable_hlo())))}));
  }
  // Takes the message, so that only one value at a time is held twice.
  const auto add = [&](const std::string& name, LiteralProto& value) {
    const LiteralProto proto = std::move(value);
    absl::StatusOr<Literal> literal = LiteralFromProto(
        proto, EntryContext(source.file.name(), name), options.on_warning);
    archive.entries.push_back(
        literal.ok() ? io::Entry(name, *std::move(literal))
                     : io::Entry::Unreadable(name, literal.status()));
  };
  for (int i = 0; i < snapshot.arguments_size(); ++i) {
    add(absl::StrCat("argument", i), *snapshot.mutable_arguments(i));
  }
  if (snapshot.has_result()) add("result", *snapshot.mutable_result());
  if (!snapshot.execution_platform().empty()) {
    archive.metadata["execution_platform"] = snapshot.execution_platform();
  }
  return archive;
}

}  // namespace

const Format kSnapshotFormat = {
    .name = "snapshot",
    // XLA numbers the runs of a module, at times below zero:
    // "m.snapshot.-7.pb".
    .patterns = "*.snapshot.pb *.snapshot.*[0-9].pb",
    .holds = kManyEntries | kTuples | kDynamicSizes | kAnyLayout,
    .open = Open,
};

}  // namespace xla::internal
