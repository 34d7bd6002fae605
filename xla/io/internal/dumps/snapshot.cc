#include "xla/io/internal/dumps/snapshot.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/containers/message_kind.h"
#include "xla/io/internal/containers/proto_text.h"
#include "xla/io/internal/dumps/serialized.h"
#include "xla/io/internal/dumps/snapshot.pb.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/proto_file.h"

namespace xla::internal {
namespace {

namespace pb = ::google::protobuf;

// "partition1/", or nothing for the only one.
std::string Prefix(absl::string_view word, int index, int count) {
  return count == 1 ? "" : absl::StrCat(word, index, "/");
}

class SnapshotReader {
 public:
  SnapshotReader(const InputFile& file, const WarningCallback& on_warning)
      : file_(file), on_warning_(on_warning), guess_(GuessMessage(file)) {}

  absl::StatusOr<io::Archive> Read() && {
    TF_RETURN_IF_ERROR(AddAll());
    return std::move(archive_);
  }

 private:
  absl::Status AddAll() {
    if (guess_.Has(MessageKind::kLargeSnapshot)) {
      const WireRange message = MessageAfterLength(file_);
      return AddUnoptimized(file_.Part(message.begin, message.size()),
                            file_.Part(message.end));
    }
    if (guess_.Has(MessageKind::kUnoptimizedSnapshot)) {
      return AddUnoptimized(file_, file_.Part(0, 0));
    }
    if (guess_.Has(MessageKind::kIterations)) return AddIterations();
    if (!guess_.Has(MessageKind::kIteration)) return AddSnapshot();
    RunHloModuleIterationLiterals iteration;
    TF_RETURN_IF_ERROR(Parse(file_, iteration));
    AddIteration("", iteration);
    return absl::OkStatus();
  }

  absl::Status Parse(const InputFile& file, pb::Message& message) {
    if (!guess_.is_text) return ReadBinaryProto(file, message);
    // The fields of a module are not known here, so it is blanked out.
    TF_ASSIGN_OR_RETURN(const ProtoText text, ProtoText::Read(file));
    std::string values(text.whole());
    std::string module;
    TF_RETURN_IF_ERROR(text.ForEach(text.whole(), [&](const TextField& field) {
      if (field.IsMessage("hlo") || field.IsMessage("hlo_module")) {
        AppendTokens(field.value, module);
        char* begin = &values[field.whole.data() - text.whole().data()];
        std::replace_if(
            begin, begin + field.whole.size(),
            [](char c) { return !absl::ascii_isspace(c); }, ' ');
      }
      return absl::OkStatus();
    }));
    AddModule("hlo_pbtxt", std::move(module));
    return ReadTextProto(InputFile::Own(file.name(), std::move(values)),
                         message);
  }

  void AddModule(absl::string_view encoding, std::string bytes) {
    if (bytes.empty()) return;
    archive_.extras.push_back(ExtraEntry(
        file_.name(), "module",
        {encoding, DataIn(InputFile::Own(file_.name(), std::move(bytes)))}));
  }

  // Takes the message, so that only one value at a time is held twice.
  void Add(const std::string& name, LiteralProto& value) {
    const LiteralProto proto = std::move(value);
    archive_.entries.push_back(
        EntryFromProto(name, proto, file_.name(), on_warning_));
  }

  template <typename Message>
  void AddArguments(const std::string& prefix, Message& message) {
    WarnOfUnknownField(message, file_.name(), on_warning_);
    for (int i = 0; i < message.arguments_size(); ++i) {
      Add(absl::StrCat(prefix, "argument", i), *message.mutable_arguments(i));
    }
  }

  absl::Status AddSnapshot() {
    HloSnapshot snapshot;
    TF_RETURN_IF_ERROR(Parse(file_, snapshot));
    if (snapshot.arguments().empty() && !snapshot.has_result()) {
      return Invalid(file_.name(),
                     ": the file has neither the arguments nor the result of "
                     "an HloSnapshot");
    }
    AddModule("hlo_proto", std::move(*snapshot.mutable_hlo()));
    AddArguments("", snapshot);
    if (snapshot.has_result()) Add("result", *snapshot.mutable_result());
    if (!snapshot.execution_platform().empty()) {
      archive_.metadata["execution_platform"] = snapshot.execution_platform();
    }
    return absl::OkStatus();
  }

  void AddIteration(const std::string& prefix,
                    RunHloModuleIterationLiterals& run) {
    AddArguments(prefix, run);
    if (run.has_result()) Add(prefix + "result", *run.mutable_result());
    if (run.has_reference_result()) {
      Add(prefix + "reference_result", *run.mutable_reference_result());
    }
  }

  absl::Status AddIterations() {
    RunHloModuleLiterals runs;
    TF_RETURN_IF_ERROR(Parse(file_, runs));
    WarnOfUnknownField(runs, file_.name(), on_warning_);
    for (int i = 0; i < runs.iterations_size(); ++i) {
      AddIteration(Prefix("iteration", i, runs.iterations_size()),
                   *runs.mutable_iterations(i));
    }
    return absl::OkStatus();
  }

  // `literals` are the bytes after the message.
  absl::Status AddUnoptimized(const InputFile& message, InputFile literals) {
    HloUnoptimizedSnapshot snapshot;
    TF_RETURN_IF_ERROR(Parse(message, snapshot));
    WarnOfUnknownField(snapshot, file_.name(), on_warning_);
    AddModule("hlo_proto", std::move(*snapshot.mutable_hlo_module()));
    for (int p = 0; p < snapshot.partitions_size(); ++p) {
      HloInputs& inputs = *snapshot.mutable_partitions(p);
      const std::string prefix =
          Prefix("partition", p, snapshot.partitions_size());
      int number = inputs.arguments_size();
      AddArguments(prefix, inputs);
      for (const auto& descriptor : inputs.arguments_descriptors()) {
        WarnOfUnknownField(descriptor, file_.name(), on_warning_);
        const std::string name = absl::StrCat(prefix, "argument", number++);
        const uint64_t size = descriptor.argument_size_bytes();
        if (size > static_cast<uint64_t>(literals.size())) {
          return absl::DataLossError(absl::StrCat(
              EntryContext(file_.name(), name), ": the file is cut short: ",
              size, " bytes are needed, but ", literals.size(), " follow"));
        }
        archive_.entries.push_back(EntryOrUnreadable(
            name, SerializedEntry(name, literals.Part(0, size))));
        literals = literals.Part(size);
      }
    }
    if (literals.size() > 0) {
      archive_.extras.push_back(ExtraEntry(file_.name(),
                                           "bytes after the arguments",
                                           {"bytes", DataIn(literals)}));
    }
    return absl::OkStatus();
  }

  const InputFile& file_;
  const WarningCallback& on_warning_;
  const MessageGuess guess_;
  io::Archive archive_;
};

}  // namespace

const Format kSnapshotFormat = {
    .name = "snapshot",
    // XLA numbers the runs of a module, at times below zero:
    // "m.snapshot.-7.pb". Other names are told by what the file holds.
    .patterns = "*.snapshot.pb *.snapshot.*[0-9].pb",
    .holds = kManyEntries | kTuples | kDynamicSizes | kAnyLayout,
    .open =
        [](const Source& source, Reading& reading) {
          return SnapshotReader(source.file, reading.options.on_warning).Read();
        },
};

}  // namespace xla::internal
