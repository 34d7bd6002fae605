#include "xla/io/internal/containers/message_kind.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "google/protobuf/io/coded_stream.h"
#include "re2/re2.h"
#include "xla/io/internal/containers/proto_text.h"

namespace xla::internal {
namespace {

using Kind = MessageKind;
using Numbers = std::initializer_list<int>;

constexpr int kMostFieldsRead = 4096;
constexpr size_t kMostFieldsKept = 64;
constexpr int64_t kSniffedBytes = 4096;

// The first field of each number and wire type in a message. It has none if the
// bytes are no message, unless the end of the file cuts it short.
class Outline {
 public:
  Outline(WireReader& reader, WireRange rest) : reader_(&reader) {
    const bool may_be_cut = rest.end == reader.file().size();
    for (int i = 0; i < kMostFieldsRead && rest.size() > 0; ++i) {
      const absl::StatusOr<WireField> field = reader.Next(rest, may_be_cut);
      if (!field.ok()) {
        if (!may_be_cut) fields_.clear();
        is_whole_ = false;
        return;
      }
      is_whole_ = field->type != Wire::kBytes ||
                  field->value == static_cast<uint64_t>(field->payload.size());
      if (fields_.size() < kMostFieldsKept && !Has(field->number, field->type))
        fields_.push_back(*field);
    }
  }

  bool is_whole() const { return is_whole_; }
  bool empty() const { return fields_.empty(); }

  // One with the number 0 if there is none.
  WireField Get(int number, Wire type = Wire::kBytes) const {
    for (const WireField& field : fields_) {
      if (field.Is(number, type)) return field;
    }
    return {};
  }
  bool Has(int number, Wire type = Wire::kBytes) const {
    return Get(number, type).number != 0;
  }
  bool HasAny(Numbers numbers) const {
    return absl::c_any_of(numbers, [&](int number) { return Has(number); });
  }
  template <typename Predicate>
  bool All(Predicate predicate) const {
    return absl::c_all_of(fields_, predicate);
  }
  bool HasOnly(Numbers numbers) const {
    return All([&](const WireField& field) {
      return absl::c_linear_search(numbers, field.number);
    });
  }

  Outline Inside(int number) const { return {*reader_, Get(number).payload}; }

  // Whether the field has no control characters, as a name has none and a
  // message nearly always some. An absent field passes.
  bool IsName(int number) const {
    return absl::c_none_of(
        reader_->Part(Get(number).payload).Peek(256).value_or("\n"),
        absl::ascii_iscntrl);
  }

 private:
  WireReader* reader_;
  std::vector<WireField> fields_;
  bool is_whole_ = true;
};

// shape { element_type }. XLA packs `preds`, and in ONNX that field is a type.
bool IsLiteral(const Outline& message) {
  const Outline shape = message.Inside(1);
  return shape.Has(2, Wire::kVarint) && !shape.Has(1) &&
         !shape.Has(1, Wire::kVarint) &&
         (!message.Has(2, Wire::kVarint) || message.HasOnly({1, 2}));
}

// name, computations { instructions { opcode, shape } }.
bool IsModule(const Outline& message) {
  const Outline instruction = message.Inside(3).Inside(2);
  return message.IsName(1) && instruction.Has(2) && instruction.IsName(2) &&
         instruction.Inside(3).Has(2, Wire::kVarint);
}

// arguments = 2 or result = 3, as a snapshot and an iteration both have them.
bool HasValuesOfRun(const Outline& message) {
  return IsLiteral(message.Inside(2)) || IsLiteral(message.Inside(3));
}

// Its field 4 is a literal, where a snapshot has the name of a platform.
bool IsIteration(const Outline& message) {
  return !message.Has(1) && IsLiteral(message.Inside(4));
}

bool IsSnapshot(const Outline& message) {
  return IsModule(message.Inside(1).Inside(1)) ||
         (HasValuesOfRun(message) && !IsIteration(message));
}

bool IsIterations(const Outline& message) {
  const Outline first = message.Inside(1);
  return message.HasOnly({1}) && first.HasOnly({2, 3, 4}) &&
         (HasValuesOfRun(first) || IsIteration(first));
}

// partitions { arguments }, or a module with any partition.
bool IsUnoptimizedSnapshot(const Outline& message) {
  return IsLiteral(message.Inside(2).Inside(1)) ||
         (message.Has(2) && IsModule(message.Inside(1)));
}

bool IsHloProto(const Outline& message) {
  return !message.Has(2) && IsModule(message.Inside(1));
}

// ir_version, producer_name, graph { node, name or initializer }.
bool IsOnnxModel(const Outline& message) {
  const Outline graph = message.Inside(7);
  return message.Has(1, Wire::kVarint) && !message.Has(2, Wire::kVarint) &&
         message.IsName(2) && graph.HasAny({1, 2, 5}) &&
         graph.All([](const WireField& f) { return f.type == Wire::kBytes; });
}

// The members lie in the field whose number is elem_type plus 2.
bool IsOnnxSequence(const Outline& message) {
  const WireField kind = message.Get(2, Wire::kVarint);
  if (kind.number == 0 || kind.value > 5) return false;
  const int members = static_cast<int>(kind.value) + 2;
  const Outline first = message.Inside(members);
  return message.IsName(1) && !message.Has(1, Wire::kVarint) &&
         message.HasOnly({1, 2, members}) &&
         (message.Has(members) ? first.is_whole() && !first.empty()
                               : message.Get(1).value > 0);
}

// data_type is a small number, where the others have a message or text.
bool IsOnnxTensor(const Outline& message) {
  const uint64_t type = message.Get(2, Wire::kVarint).value;
  const auto fits = [](const WireField& field) {
    if (field.type == Wire::kFixed32) return field.number == 4;
    if (field.type == Wire::kFixed64) return field.number == 10;
    if (field.type == Wire::kBytes) return field.number != 2;
    return field.number >= 14 ||
           absl::c_linear_search(Numbers{1, 2, 5, 7, 11}, field.number);
  };
  return IsOnnxSequence(message) ||
         (type > 0 && type < 64 && !message.HasOnly({2}) && message.All(fits));
}

// dtype, tensor_shape { dim { size } }. A model has both its graph and its
// opsets where a tensor has either integers or strings.
bool IsTensor(const Outline& message) {
  const Outline shape = message.Inside(2);
  const bool has_dims =
      shape.Has(2) && shape.HasOnly({2}) && !shape.Inside(2).Has(1);
  return message.Has(1, Wire::kVarint) && message.Has(2) &&
         (message.Get(2).value == 0 || has_dims) &&
         !(message.Has(7) && message.Has(8));
}

// value { tag, and a scalar, image, histogram, audio, tensor or metadata }.
bool IsSummary(const Outline& message) {
  const Outline value = message.Inside(1);
  return message.HasOnly({1}) && value.HasAny({1, 7}) &&
         !value.HasAny({2, 3}) &&
         (value.Has(2, Wire::kFixed32) || value.HasAny({4, 5, 6, 8, 9}));
}

// node { name, op }.
bool IsGraph(const Outline& message) {
  const Outline node = message.Inside(1);
  return node.Has(1) && node.Has(2) && node.IsName(1) && node.IsName(2) &&
         node.IsName(3);
}

bool IsMetaGraph(const Outline& message) { return IsGraph(message.Inside(2)); }

bool IsSavedModel(const Outline& message) {
  return !message.Has(1) && IsMetaGraph(message.Inside(2));
}

constexpr std::pair<Kind, bool (*)(const Outline&)> kBinaryKinds[] = {
    {Kind::kModule, IsModule},
    {Kind::kHloProto, IsHloProto},
    {Kind::kSnapshot, IsSnapshot},
    {Kind::kUnoptimizedSnapshot, IsUnoptimizedSnapshot},
    {Kind::kIteration, IsIteration},
    {Kind::kIterations, IsIterations},
    {Kind::kOnnxModel, IsOnnxModel},
    {Kind::kOnnxTensor, IsOnnxTensor},
    {Kind::kTensor, IsTensor},
    {Kind::kSummary, IsSummary},
    {Kind::kSavedModel, IsSavedModel},
    {Kind::kMetaGraph, IsMetaGraph},
    {Kind::kGraph, IsGraph},
};

MessageGuess GuessBinary(const InputFile& file) {
  WireReader reader(file);
  const Outline message(reader, reader.whole());
  // The elements of a literal may be any bytes, even another message.
  if (IsLiteral(message)) return {{Kind::kLiteral}, false, message.is_whole()};
  const Outline after_length(reader, MessageAfterLength(file));
  if (after_length.is_whole() && after_length.Has(1) &&
      (IsModule(after_length.Inside(1)) ||
       after_length.Inside(2).Inside(2).Has(2, Wire::kVarint))) {
    return {{Kind::kLargeSnapshot}, false, true};
  }
  MessageGuess guess = {{}, false, message.is_whole()};
  for (const auto& [kind, fits] : kBinaryKinds) {
    if (fits(message)) guess.kinds.push_back(kind);
  }
  return guess;
}

// The first of these names that the message has at its top decides.
constexpr std::pair<absl::string_view, Kind> kTextKinds[] = {
    {"shape", Kind::kLiteral},
    {"computations", Kind::kModule},
    {"partitions", Kind::kUnoptimizedSnapshot},
    {"hlo_module", Kind::kHloProto},
    {"iterations", Kind::kIterations},
    {"reference_result", Kind::kIteration},
    {"hlo", Kind::kSnapshot},
    {"arguments", Kind::kSnapshot},
    {"result", Kind::kSnapshot},
    {"tensor_shape", Kind::kTensor},
    {"value", Kind::kSummary},
    {"meta_graphs", Kind::kSavedModel},
    {"graph_def", Kind::kMetaGraph},
    {"node", Kind::kGraph},
};

// Spares other text from being read whole.
bool StartsAsText(const InputFile& file) {
  static const LazyRE2 kFirstField = {
      R"(^(\s|#[^\r\n]*[\r\n])*((name|dtype|saved_model_schema_version)\s*:|)"
      R"((shape|computations|partitions|hlo_module|iterations|hlo|arguments|)"
      R"(result|reference_result|tensor_shape|value|meta_graphs|meta_info_def|)"
      R"(node)\s*:?\s*[{<]))"};
  // Whatever the encoding, this leaves the ASCII characters.
  std::string front;
  for (const char c : file.Peek(kSniffedBytes).value_or("")) {
    if (c != '\0' && absl::ascii_isascii(c)) front += c;
  }
  return RE2::PartialMatch(front, *kFirstField);
}

MessageGuess GuessText(const InputFile& file) {
  MessageGuess guess = {{}, /*is_text=*/true};
  const absl::StatusOr<ProtoText> text = ProtoText::Read(file);
  if (!text.ok()) return guess;
  const auto* best = std::end(kTextKinds);
  guess.is_whole =
      text->ForEach(text->whole(),
                    [&](const TextField& field) {
                      best = std::find_if(std::begin(kTextKinds), best,
                                          [&](const auto& row) {
                                            return field.IsMessage(row.first);
                                          });
                      return absl::OkStatus();
                    })
          .ok();
  if (best != std::end(kTextKinds)) guess.kinds = {best->second};
  return guess;
}

}  // namespace

MessageGuess GuessMessage(const InputFile& file) {
  return StartsAsText(file) ? GuessText(file) : GuessBinary(file);
}

WireRange MessageAfterLength(const InputFile& file) {
  const std::string front = file.Peek(10).value_or("");
  google::protobuf::io::CodedInputStream stream(
      reinterpret_cast<const uint8_t*>(front.data()),
      static_cast<int>(front.size()));
  uint64_t length = 0;
  if (!stream.ReadVarint64(&length)) return {};
  const int64_t begin = stream.CurrentPosition();
  if (length > static_cast<uint64_t>(file.size() - begin)) return {};
  return {begin, begin + static_cast<int64_t>(length)};
}

bool IsOnnxSequence(WireReader& reader, WireRange message) {
  return IsOnnxSequence(Outline(reader, message));
}

}  // namespace xla::internal
