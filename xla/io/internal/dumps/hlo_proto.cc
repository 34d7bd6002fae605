#include "xla/io/internal/dumps/hlo_proto.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/containers/message_kind.h"
#include "xla/io/internal/containers/proto_text.h"
#include "xla/io/internal/containers/proto_wire.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/proto_file.h"
#include "xla/io/internal/unique_names.h"

namespace xla::internal {
namespace {

constexpr size_t kLongestScope = 200;

// The numbers of fields, by message.
constexpr int kModuleOfHloProto = 1;
constexpr int kComputationsOfModule = 3;
constexpr int kInstructionsOfComputation = 2;
constexpr int kName = 1;  // Of a computation or an instruction.
constexpr int kOpcodeOfInstruction = 2;
constexpr int kLiteralOfInstruction = 8;

absl::Status NoModule(const std::string& file_name) {
  return Invalid(file_name, ": not an HLO module: it has no computations");
}

io::Entry ConstantWithoutValues(const std::string& file_name,
                                const std::string& name) {
  return io::Entry::Unreadable(
      name, absl::DataLossError(EntryContext(file_name, name) +
                                ": the module has no literal for it"));
}

// Reads only the shapes of the constants.
class BinaryModule {
 public:
  BinaryModule(const InputFile& file, const WarningCallback& on_warning)
      : wire_(file), on_warning_(on_warning) {}

  absl::StatusOr<io::Archive> Read(bool is_wrapped) && {
    const auto add_to_module = [&](const WireField& field) {
      return field.Is(kComputationsOfModule) ? AddComputation(field)
                                             : Keep(field);
    };
    TF_RETURN_IF_ERROR(wire_.ForEach(wire_.whole(), [&](const WireField& f) {
      if (!is_wrapped) return add_to_module(f);
      return f.Is(kModuleOfHloProto) ? wire_.ForEach(f.payload, add_to_module)
                                     : Keep(f);
    }));
    const std::string& file_name = wire_.file().name();
    if (!has_computation_) return NoModule(file_name);
    io::Archive archive;
    const std::vector<std::string> names = UniqueNames(names_);
    for (size_t i = 0; i < names.size(); ++i) {
      archive.entries.push_back(
          literals_[i].size() == 0
              ? ConstantWithoutValues(file_name, names[i])
              : EntryOrUnreadable(names[i], EntryOf(names[i], literals_[i])));
    }
    archive.extras.push_back(
        ExtraEntry(file_name, "instructions",
                   {"hlo_proto", std::move(rest_).DataIn(wire_.file())}));
    return archive;
  }

 private:
  absl::Status Keep(const WireField& field) {
    rest_.Keep(field);
    return absl::OkStatus();
  }

  absl::Status AddComputation(const WireField& computation) {
    has_computation_ = true;
    TF_ASSIGN_OR_RETURN(const std::string name,
                        wire_.TextIn(computation.payload, kName));
    const std::string scope = Abbreviated(name, kLongestScope);
    return rest_.Enter(wire_, computation, [&](const WireField& field) {
      return field.Is(kInstructionsOfComputation) ? AddInstruction(field, scope)
                                                  : Keep(field);
    });
  }

  absl::Status AddInstruction(const WireField& instruction,
                              const std::string& scope) {
    TF_ASSIGN_OR_RETURN(
        const std::string opcode,
        wire_.TextIn(instruction.payload, kOpcodeOfInstruction));
    if (opcode != "constant") return Keep(instruction);
    TF_ASSIGN_OR_RETURN(std::string name,
                        wire_.TextIn(instruction.payload, kName));
    names_.push_back({scope, std::move(name)});
    WireRange& literal = literals_.emplace_back();
    return rest_.Enter(wire_, instruction, [&](const WireField& field) {
      if (!field.Is(kLiteralOfInstruction) || literal.size() > 0) {
        return Keep(field);
      }
      literal = field.payload;
      return absl::OkStatus();
    });
  }

  absl::StatusOr<io::Entry> EntryOf(const std::string& name,
                                    WireRange literal) {
    const std::string context = EntryContext(wire_.file().name(), name);
    TF_ASSIGN_OR_RETURN(const std::string message,
                        wire_.TextIn(literal, LiteralProto::kShapeFieldNumber));
    TF_ASSIGN_OR_RETURN(const Shape shape, ShapeFromBytes(message, context));
    return LazyEntry(name, shape,
                     [=, bytes = wire_.Part(literal),
                      warn = on_warning_]() -> absl::StatusOr<Literal> {
                       LiteralProto proto;
                       TF_RETURN_IF_ERROR(ReadBinaryProto(bytes, proto));
                       TF_ASSIGN_OR_RETURN(
                           Literal values,
                           LiteralFromProto(proto, context, warn));
                       if (values.shape() == shape) return values;
                       return Invalid(context, ": it has two shapes");
                     });
  }

  WireReader wire_;
  const WarningCallback& on_warning_;
  WireRemainder rest_;
  bool has_computation_ = false;
  std::vector<ScopedName> names_;
  std::vector<WireRange> literals_;  // One for each name.
};

// Reads the constants at once, as other text is.
class TextModule {
 public:
  TextModule(ProtoText text, const WarningCallback& on_warning)
      : text_(std::move(text)), on_warning_(on_warning) {}

  absl::StatusOr<io::Archive> Read() && {
    const auto add_to_module = [&](const TextField& field) {
      return field.IsMessage("computations") ? AddComputation(field.value)
                                             : Keep(field);
    };
    TF_RETURN_IF_ERROR(text_.ForEach(text_.whole(), [&](const TextField& f) {
      return f.IsMessage("hlo_module") ? text_.ForEach(f.value, add_to_module)
                                       : add_to_module(f);
    }));
    if (!has_computation_) return NoModule(text_.name());
    io::Archive archive;
    const std::vector<std::string> names = UniqueNames(names_);
    for (size_t i = 0; i < names.size(); ++i) {
      TF_ASSIGN_OR_RETURN(io::Entry entry, EntryOf(names[i], literals_[i]));
      archive.entries.push_back(std::move(entry));
    }
    archive.extras.push_back(ExtraEntry(
        text_.name(), "instructions",
        {"hlo_pbtxt", DataIn(InputFile::Own(text_.name(), std::move(rest_)))}));
    return archive;
  }

 private:
  absl::Status Keep(const TextField& field) {
    AppendTokens(field.whole, rest_);
    return absl::OkStatus();
  }

  absl::Status AddComputation(absl::string_view computation) {
    has_computation_ = true;
    std::string scope;
    rest_ += "computations { ";
    TF_RETURN_IF_ERROR(text_.ForEach(computation, [&](const TextField& field) {
      if (field.name == "name") scope = Abbreviated(field.value, kLongestScope);
      return field.IsMessage("instructions") ? AddInstruction(field, scope)
                                             : Keep(field);
    }));
    rest_ += "} ";
    return absl::OkStatus();
  }

  absl::Status AddInstruction(const TextField& instruction,
                              const std::string& scope) {
    absl::string_view name;
    bool is_constant = false;
    absl::string_view literal = instruction.value.substr(0, 0);
    TF_RETURN_IF_ERROR(text_.ForEach(instruction.value, [&](const auto& field) {
      if (field.name == "name") name = field.value;
      if (field.name == "opcode") is_constant = field.value == "constant";
      if (field.IsMessage("literal")) literal = field.value;
      return absl::OkStatus();
    }));
    if (!is_constant) return Keep(instruction);
    names_.push_back({scope, std::string(name)});
    literals_.push_back(literal);
    const size_t before = literal.data() - instruction.whole.data();
    AppendTokens(instruction.whole.substr(0, before), rest_);
    AppendTokens(instruction.whole.substr(before + literal.size()), rest_);
    return absl::OkStatus();
  }

  absl::StatusOr<io::Entry> EntryOf(const std::string& name,
                                    absl::string_view literal) const {
    if (literal.empty()) return ConstantWithoutValues(text_.name(), name);
    LiteralProto proto;
    if (!ReadTextProto(InputFile::Borrow(text_.name(), literal), proto).ok()) {
      // Once more, with the line ends that give the error its right line.
      const std::string lines(text_.LineOf(literal) - 1, '\n');
      TF_RETURN_IF_ERROR(ReadTextProto(
          InputFile::Own(text_.name(), absl::StrCat(lines, literal)), proto));
    }
    return EntryFromProto(name, proto, text_.name(), on_warning_);
  }

  const ProtoText text_;
  const WarningCallback& on_warning_;
  std::string rest_;
  bool has_computation_ = false;
  std::vector<ScopedName> names_;
  std::vector<absl::string_view> literals_;  // One for each name.
};

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  const WarningCallback& on_warning = reading.options.on_warning;
  const MessageGuess guess = GuessMessage(source.file);
  if (!guess.is_text) {
    return BinaryModule(source.file, on_warning)
        .Read(/*is_wrapped=*/guess.Has(MessageKind::kHloProto));
  }
  TF_ASSIGN_OR_RETURN(ProtoText text, ProtoText::Read(source.file));
  return TextModule(std::move(text), on_warning).Read();
}

}  // namespace

const Format kHloProtoFormat = {
    .name = "hlo_proto",
    .holds = kManyEntries | kTuples | kDynamicSizes | kAnyLayout,
    .open = Open,
};

}  // namespace xla::internal
