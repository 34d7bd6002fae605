// A ModelProto. Its initializers and the values of its Constant nodes are
// entries, in every graph and function; all else is the extra "(graph)".

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/onnx/onnx.h"
#include "xla/io/internal/onnx/tensor_reader.h"
#include "xla/io/internal/unique_names.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace onnx {
namespace {

// Three messages lie between a graph and one within it, and protobuf stops at
// 100 levels.
constexpr int kMostNestedGraphs = 32;
constexpr size_t kMostTensors = 1'000'000;
constexpr size_t kLongestScope = 200;

// The numbers of fields, by message.
enum ModelField { kGraph = 7, kTrainingInfo = 20, kFunctions = 25 };
enum TrainingField { kInitialization = 1, kAlgorithm = 2 };
enum FunctionField { kFunctionName = 1, kFunctionNode = 7 };
enum GraphField { kNode = 1, kInitializer = 5, kSparseInitializer = 15 };
enum NodeField { kOutput = 2, kOpType = 4, kAttribute = 5, kDomain = 7 };
enum AttributeField {
  kAttributeName = 1,
  kFloat = 2,
  kInt = 3,
  kString = 4,
  kTensor = 5,
  kSubgraph = 6,
  kFloats = 7,
  kInts = 8,
  kStrings = 9,
  kTensors = 10,
  kSubgraphs = 11,
  kReference = 21,
  kSparseTensor = 22,
  kSparseTensors = 23,
};

// The attributes of Constant that are no tensors.
struct PlainAttribute {
  absl::string_view name;
  int field;
  PrimitiveType type;  // Invalid for strings.
  bool is_list;
};

constexpr PlainAttribute kPlainAttributes[] = {
    {"value_float", kFloat, F32, false},
    {"value_floats", kFloats, F32, true},
    {"value_int", kInt, S64, false},
    {"value_ints", kInts, S64, true},
    {"value_string", kString, PRIMITIVE_TYPE_INVALID, false},
    {"value_strings", kStrings, PRIMITIVE_TYPE_INVALID, true},
};

struct PlainValue {
  const PlainAttribute* attribute;
  WireRange message;
};

bool HoldsTensor(const WireField& field) {
  return field.Is(kTensor) || field.Is(kTensors);
}
bool HoldsSparseTensor(const WireField& field) {
  return field.Is(kSparseTensor) || field.Is(kSparseTensors);
}
bool HoldsGraph(const WireField& field) {
  return field.Is(kSubgraph) || field.Is(kSubgraphs);
}

class ModelReader {
 public:
  ModelReader(const Source& source, const Reading& reading)
      : tensors_(source, reading), wire_(tensors_.wire()) {}

  absl::StatusOr<io::Archive> Read() && {
    bool has_graph = false;
    TF_RETURN_IF_ERROR(wire_.ForEach(wire_.whole(), [&](const WireField& f) {
      has_graph |= f.Is(kGraph);
      if (f.Is(kGraph)) return AddGraph(f, {});
      if (f.Is(kFunctions)) return AddFunction(f);
      return f.Is(kTrainingInfo) ? AddTraining(f) : Keep(f);
    }));
    const std::string& file_name = wire_.file().name();
    if (!has_graph) {
      return Invalid(file_name, ": not an ONNX model: it has no graph");
    }
    io::Archive archive;
    const std::vector<std::string> names = UniqueNames(names_);
    for (size_t i = 0; i < names.size(); ++i) {
      archive.entries.push_back(EntryOrUnreadable(
          names[i],
          std::visit(
              [&](const auto& value) { return EntryOf(names[i], value); },
              values_[i])));
    }
    archive.extras.push_back(
        ExtraEntry(file_name, "graph",
                   {"onnx_graph", std::move(rest_).DataIn(wire_.file())}));
    return archive;
  }

 private:
  using Value = std::variant<Tensor, SparseTensor, PlainValue>;

  struct Scope {
    std::string name;
    int depth = 0;
  };

  struct Node {
    std::string output;        // The first.
    std::string scope;         // The same, cut short.
    bool is_constant = false;  // Until its value is found.
  };

  absl::Status Keep(const WireField& field) {
    rest_.Keep(field);
    return absl::OkStatus();
  }

  absl::Status Add(const Scope& scope, std::string name, Value value) {
    if (values_.size() == kMostTensors) {
      return absl::ResourceExhaustedError(
          absl::StrCat(wire_.file().name(), ": the model has more than ",
                       kMostTensors, " tensors"));
    }
    if (const auto* tensor = std::get_if<Tensor>(&value)) {
      for (const WireField& field : tensor->others) rest_.Keep(field);
    }
    names_.push_back({scope.name, std::move(name)});
    values_.push_back(std::move(value));
    return absl::OkStatus();
  }

  absl::Status AddConstant(const Scope& scope, Node& node, Value value) {
    node.is_constant = false;
    return Add(scope, node.output, std::move(value));
  }

  absl::Status AddTraining(const WireField& training) {
    return rest_.Enter(wire_, training, [&](const WireField& field) {
      if (field.Is(kAlgorithm)) return AddGraph(field, {"algorithm"});
      return field.Is(kInitialization) ? AddGraph(field, {"initialization"})
                                       : Keep(field);
    });
  }

  absl::Status AddFunction(const WireField& function) {
    TF_ASSIGN_OR_RETURN(const std::string name,
                        wire_.TextIn(function.payload, kFunctionName));
    const Scope scope = {Abbreviated(name, kLongestScope)};
    return rest_.Enter(wire_, function, [&](const WireField& field) {
      return field.Is(kFunctionNode) ? AddNode(field, scope) : Keep(field);
    });
  }

  absl::Status AddGraph(const WireField& graph, const Scope& scope) {
    if (scope.depth > kMostNestedGraphs) {
      return Invalid(wire_.file().name(), ": at byte ", graph.tag.begin,
                     ", graphs are nested more than ", kMostNestedGraphs,
                     " deep");
    }
    return rest_.Enter(
        wire_, graph, [&](const WireField& field) -> absl::Status {
          if (field.Is(kInitializer)) {
            TF_ASSIGN_OR_RETURN(const auto one, tensors_.Parse(field.payload));
            return Add(scope, one.name, one);
          }
          if (field.Is(kSparseInitializer)) {
            TF_ASSIGN_OR_RETURN(const auto one,
                                tensors_.ParseSparse(field.payload));
            return Add(scope, one.values.name, one);
          }
          return field.Is(kNode) ? AddNode(field, scope) : Keep(field);
        });
  }

  absl::Status AddNode(const WireField& message, const Scope& scope) {
    Node node;
    bool is_standard = true;
    bool has_parts = false;
    TF_RETURN_IF_ERROR(wire_.ForEach(
        message.payload, [&](const WireField& field) -> absl::Status {
          if (field.Is(kAttribute)) {
            return wire_.ForEach(field.payload, [&](const WireField& part) {
              has_parts |= HoldsTensor(part) || HoldsSparseTensor(part) ||
                           HoldsGraph(part);
              return absl::OkStatus();
            });
          }
          if (!field.Is(kOpType) && !field.Is(kDomain)) return absl::OkStatus();
          TF_ASSIGN_OR_RETURN(const auto text, wire_.Bytes(field.payload));
          if (field.Is(kOpType)) node.is_constant = text == "Constant";
          if (field.Is(kDomain))
            is_standard = text.empty() || text == "ai.onnx";
          return absl::OkStatus();
        }));
    node.is_constant &= is_standard;
    if (!node.is_constant && !has_parts) return Keep(message);
    TF_ASSIGN_OR_RETURN(node.output, wire_.TextIn(message.payload, kOutput));
    node.scope = Abbreviated(node.output, kLongestScope);
    return rest_.Enter(wire_, message, [&](const WireField& field) {
      return field.Is(kAttribute) ? AddAttribute(field, node, scope)
                                  : Keep(field);
    });
  }

  absl::Status AddAttribute(const WireField& attribute, Node& node,
                            const Scope& scope) {
    TF_ASSIGN_OR_RETURN(const std::string name,
                        wire_.TextIn(attribute.payload, kAttributeName));
    // Within a function, the value may be the caller's.
    TF_ASSIGN_OR_RETURN(const std::string reference,
                        wire_.TextIn(attribute.payload, kReference));
    if (!reference.empty()) return Keep(attribute);
    for (const PlainAttribute& plain : kPlainAttributes) {
      if (!node.is_constant || name != plain.name) continue;
      TF_RETURN_IF_ERROR(
          AddConstant(scope, node, PlainValue{&plain, attribute.payload}));
      return rest_.Enter(wire_, attribute, [&](const WireField& field) {
        return field.number == plain.field ? absl::OkStatus() : Keep(field);
      });
    }
    const std::string path =
        absl::StrCat(node.scope, "/", Abbreviated(name, kLongestScope));
    return rest_.Enter(
        wire_, attribute, [&](const WireField& field) -> absl::Status {
          if (HoldsGraph(field))
            return AddGraph(field, {path, scope.depth + 1});
          // The tensors of other nodes are part of the graph, unless their
          // bytes are not in it.
          if (HoldsTensor(field)) {
            TF_ASSIGN_OR_RETURN(const auto one, tensors_.Parse(field.payload));
            if (node.is_constant) return AddConstant(scope, node, one);
            if (one.is_external) return Add(scope, path, one);
          } else if (HoldsSparseTensor(field)) {
            TF_ASSIGN_OR_RETURN(const auto one,
                                tensors_.ParseSparse(field.payload));
            if (node.is_constant) return AddConstant(scope, node, one);
            if (one.values.is_external || one.indices.is_external) {
              return Add(scope, path, one);
            }
          }
          return Keep(field);
        });
  }

  template <typename AnyTensor>
  absl::StatusOr<io::Entry> EntryOf(const std::string& name,
                                    const AnyTensor& tensor) {
    return tensors_.EntryOf(name, tensor);
  }

  absl::StatusOr<io::Entry> EntryOf(const std::string& name,
                                    const PlainValue& value) {
    const PlainAttribute& plain = *value.attribute;
    const bool is_text = plain.type == PRIMITIVE_TYPE_INVALID;
    const int width = ElementTypeOf(plain.type).bytes;
    WireRemainder strings;
    std::string bytes;
    TF_RETURN_IF_ERROR(wire_.ForEach(value.message, [&](const WireField& f) {
      if (f.number != plain.field) return absl::OkStatus();
      if (is_text) {
        strings.Keep(f);
        return absl::OkStatus();
      }
      return wire_.ForEachNumber(
          f, plain.type == F32 ? Wire::kFixed32 : Wire::kVarint,
          [&](uint64_t bits) {
            if (!plain.is_list) bytes.clear();
            bytes.append(reinterpret_cast<const char*>(&bits), width);
          });
    }));
    if (is_text) {
      return OpaqueEntry(
          name,
          absl::UnimplementedError(
              EntryContext(wire_.file().name(), name) +
              ": the constant is text, which is no element type of a literal"),
          {"onnx_attribute", std::move(strings).DataIn(wire_.file())});
    }
    // Some writers leave out a field that is zero.
    if (!plain.is_list) bytes.resize(width);
    DimensionVector dims;
    if (plain.is_list) dims.push_back(bytes.size() / width);
    Literal array(ShapeUtil::MakeShape(plain.type, dims));
    bytes.copy(static_cast<char*>(array.untyped_data()), bytes.size());
    return io::Entry(name, std::move(array));
  }

  TensorReader tensors_;
  WireReader& wire_;
  WireRemainder rest_;
  std::vector<ScopedName> names_;
  std::vector<Value> values_;  // One for each name.
};

}  // namespace
}  // namespace onnx

const Format kOnnxFormat = {
    .name = "onnx",
    .patterns = "*.onnx",
    .holds = kManyEntries,
    .open =
        [](const Source& source, Reading& reading) {
          return onnx::ModelReader(source, reading).Read();
        },
    .names_other_files = true,
};

}  // namespace xla::internal
