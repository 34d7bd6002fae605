#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/eval/internal/instructions.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/ops/internal/fold.h"
#include "xla/ops/ops.h"
#include "xla/permutation_util.h"
#include "xla/shape/shape_scanner.h"

namespace xla::eval::internal {
namespace {

using ::xla::ops::Opcode;
using ::xla::ops::internal::ElementTypeOf;
using ::xla::ops::internal::Picked;
namespace view = ::xla::ops::view;

// Both replace the operands in `values` by the result.
absl::Status Put(Operands& values, Operand result) {
  values.clear();
  return values.emplace_back(std::move(result)).status();
}

absl::Status PutAll(Operands& values, absl::StatusOr<Literal> results) {
  TF_ASSIGN_OR_RETURN(values, ops::internal::Untuple(std::move(results)));
  return absl::OkStatus();
}

// Moves some of the operands out.
Operands Take(Operands& values, size_t begin, size_t end) {
  return {std::make_move_iterator(values.begin() + begin),
          std::make_move_iterator(values.begin() + end)};
}

void Fill(google::protobuf::RepeatedField<int64_t>* field,
          const DimensionVector& list) {
  field->Add(list.begin(), list.end());
}

Action Broadcast(Node& node) {
  return [shape = node.Array(), list = node.List("dimensions")](Operands& v,
                                                                Context&) {
    return Put(v,
               view::BroadcastInDim(std::move(v[0]), shape.dimensions(), list));
  };
}

Action Reshape(Node& node) {
  node.Find("inferred_dimension");
  return [shape = node.Array()](Operands& v, Context&) {
    return Put(v, view::Reshape(std::move(v[0]), shape.dimensions()));
  };
}

Action Transpose(Node& node) {
  return [order = node.List("dimensions")](Operands& v, Context&) {
    return Put(v, view::Transpose(std::move(v[0]), order));
  };
}

Action Reverse(Node& node) {
  return [list = node.List("dimensions")](Operands& v, Context&) {
    return Put(v, view::Rev(std::move(v[0]), list));
  };
}

Action Iota(Node& node) {
  const Shape shape = node.Array();
  const int64_t dimension = node.Integer("iota_dimension");
  node.Fail(ops::internal::CheckDimensions("iota_dimension", {dimension},
                                           shape.dimensions().size()));
  return [=](Operands& v, Context&) {
    return Put(v, view::Iota(shape, dimension));
  };
}

Action Slice(Node& node) {
  const absl::string_view text = node.Text("slice");
  xla::internal::ShapeScanner scanner(text, "slice");
  DimensionVector start, limit, strides;
  bool ok = scanner.Accept('{');
  while (ok && !scanner.Accept('}')) {
    strides.push_back(1);
    ok = (start.empty() || scanner.Accept(',')) && scanner.Accept('[') &&
         scanner.Integer(&start.emplace_back(), "") && scanner.Accept(':') &&
         scanner.Integer(&limit.emplace_back(), "") &&
         (!scanner.Accept(':') || scanner.Integer(&strides.back(), "")) &&
         scanner.Accept(']');
  }
  if (!ok || !scanner.AtEnd()) {
    node.Fail(
        Invalid("slice must be such as {[0:4], [0:8:2]}, not ", Quoted(text)));
  }
  return [=](Operands& v, Context&) {
    const int64_t whole = v[0].element_count();
    Operand part = view::Slice(std::move(v[0]), start, limit, strides);
    // A small view must not keep a large array alive, or from being updated in
    // place.
    if (part.has_values() && part.element_count() < whole / 8) {
      return Put(v, std::move(part).ToLiteral());
    }
    return Put(v, std::move(part));
  };
}

Action DynamicSlice(Node& node) {
  return [sizes = node.List("dynamic_slice_sizes")](Operands& v, Context&) {
    return Put(v,
               ops::DynamicSlice(std::move(v[0]), Take(v, 1, v.size()), sizes));
  };
}

Action DynamicUpdateSlice(Node&) {
  return [](Operands& v, Context&) {
    return Put(v, ops::DynamicUpdateSlice(std::move(v[0]), v[1],
                                          Take(v, 2, v.size())));
  };
}

int64_t OnlyDimension(Node& node) {
  const DimensionVector list = node.List("dimensions");
  if (list.size() == 1 && list[0] >= 0) return list[0];
  node.Fail(Invalid("dimensions must name one dimension"));
  return 0;
}

Action Concatenate(Node& node) {
  return [dimension = OnlyDimension(node)](Operands& v, Context&) {
    return Put(v, ops::ConcatInDim(v, dimension));
  };
}

Action Pad(Node& node) {
  const std::optional<absl::string_view> text = node.Find("padding");
  return [padding = text && !text->empty()
                        ? node.Checked(ParsePaddingConfig(*text))
                        : PaddingConfig()](Operands& v, Context&) {
    return Put(v, ops::Pad(v[0], v[1], padding));
  };
}

Action BitcastConvert(Node& node) {
  return [type = node.Array().element_type()](Operands& v, Context&) {
    return Put(v, ops::BitcastConvertType(std::move(v[0]), type));
  };
}

// The elements keep their order in memory, as the two layouts describe it.
Action Bitcast(Node& node) {
  const Shape from = node.operands[0]->shape;
  const Shape to = node.Array();
  const DimensionVector sizes = Picked(to.dimensions(), MajorToMinor(to));
  if ((!from.layout().tiles().empty() || !to.layout().tiles().empty()) &&
      (from.layout().tiles() != to.layout().tiles() ||
       Picked(from.dimensions(), MajorToMinor(from)) != sizes)) {
    node.Fail(absl::UnimplementedError(
        "xlit cannot run a bitcast that reshapes a tiled layout"));
  }
  const int from_bits = ElementTypeOf(from.element_type()).bits;
  const int to_bits = ElementTypeOf(to.element_type()).bits;
  return [=](Operands& v, Context&) {
    Operand memory = view::Transpose(std::move(v[0]), MajorToMinor(from));
    if (from.element_type() != to.element_type()) {
      if (to_bits > from_bits && from.element_type() != PRED) {
        memory =
            view::Reshape(std::move(memory),
                          ops::internal::Joined(sizes, {to_bits / from_bits}));
      }
      memory = ops::BitcastConvertType(std::move(memory), to.element_type());
    }
    return Put(v, view::Transpose(view::Reshape(std::move(memory), sizes),
                                  InversePermutation(MajorToMinor(to))));
  };
}

Action GetDimensionSize(Node& node) {
  return [dimension = OnlyDimension(node)](Operands& v, Context&) {
    TF_RETURN_IF_ERROR(
        ops::internal::CheckDimensions("dimensions", {dimension}, v[0].rank()));
    return Put(v, ops::ConvertElementType(v[0].dimensions()[dimension], S32));
  };
}

Instruction Reduce(Node& node, const Operands& operands) {
  const DimensionVector list = node.List("dimensions");
  const RoutinePtr callee = node.ScalarCallee("to_apply");
  Instruction instruction = {
      Instruction::kOther, [=](Operands& v, Context& context) {
        const size_t half = v.size() / 2;
        return PutAll(v, ops::Reduce(Take(v, 0, half), Take(v, half, v.size()),
                                     AsComputation(*callee, context), list));
      }};
  if (!node.status().ok() || !callee->function || operands.size() != 2 ||
      operands[0].element_type() != operands[1].element_type()) {
    return instruction;
  }
  const std::optional<Opcode> opcode =
      ops::internal::CommutativeOperation(*callee->function);
  if (!opcode) return instruction;
  instruction.after_chain = [=](const ops::Computation::Compiled& producer) {
    return [=](Operands& v, Context&) {
      return Put(
          v, ops::internal::ReduceMapped(
                 *opcode, *producer, Take(v, 0, v.size() - 1), v.back(), list));
    };
  };
  return instruction;
}

Action ReduceWindow(Node& node) {
  return
      [window = node.SlidingWindow(), callee = node.ScalarCallee("to_apply")](
          Operands& v, Context& context) {
        const size_t half = v.size() / 2;
        return PutAll(
            v, ops::ReduceWindow(Take(v, 0, half), Take(v, half, v.size()),
                                 AsComputation(*callee, context), window));
      };
}

Action SelectAndScatter(Node& node) {
  return [window = node.SlidingWindow(), select = node.ScalarCallee("select"),
          scatter = node.ScalarCallee("scatter")](Operands& v,
                                                  Context& context) {
    return Put(
        v, ops::SelectAndScatter(v[0], AsComputation(*select, context), window,
                                 v[1], v[2], AsComputation(*scatter, context)));
  };
}

Action Gather(Node& node) {
  GatherDimensionNumbers numbers;
  Fill(numbers.mutable_offset_dims(), node.List("offset_dims"));
  Fill(numbers.mutable_collapsed_slice_dims(),
       node.List("collapsed_slice_dims"));
  Fill(numbers.mutable_start_index_map(), node.List("start_index_map"));
  Fill(numbers.mutable_operand_batching_dims(),
       node.List("operand_batching_dims"));
  Fill(numbers.mutable_start_indices_batching_dims(),
       node.List("start_indices_batching_dims"));
  numbers.set_index_vector_dim(node.Integer("index_vector_dim"));
  return [numbers, sizes = node.List("slice_sizes")](Operands& v, Context&) {
    return Put(v, ops::Gather(v[0], std::move(v[1]), numbers, sizes));
  };
}

Action Scatter(Node& node) {
  ScatterDimensionNumbers numbers;
  Fill(numbers.mutable_update_window_dims(), node.List("update_window_dims"));
  Fill(numbers.mutable_inserted_window_dims(),
       node.List("inserted_window_dims"));
  Fill(numbers.mutable_scatter_dims_to_operand_dims(),
       node.List("scatter_dims_to_operand_dims"));
  Fill(numbers.mutable_input_batching_dims(), node.List("input_batching_dims"));
  Fill(numbers.mutable_scatter_indices_batching_dims(),
       node.List("scatter_indices_batching_dims"));
  numbers.set_index_vector_dim(node.Integer("index_vector_dim"));
  return [numbers, callee = node.ScalarCallee("to_apply")](Operands& v,
                                                           Context& context) {
    const size_t count = v.size() / 2;
    return PutAll(v, ops::Scatter(Take(v, 0, count), std::move(v[count]),
                                  Take(v, count + 1, v.size()),
                                  AsComputation(*callee, context), numbers));
  };
}

Action Sort(Node& node) {
  return
      [dimension = OnlyDimension(node), callee = node.ScalarCallee("to_apply")](
          Operands& v, Context& context) {
        return PutAll(v, ops::Sort(Take(v, 0, v.size()),
                                   AsComputation(*callee, context), dimension));
      };
}

Action TopK(Node& node) {
  const absl::string_view largest = node.Find("largest").value_or("true");
  if (largest != "true" && largest != "false") {
    node.Fail(Invalid("largest must be true or false, not ", Quoted(largest)));
  }
  return [k = node.Integer("k"), largest = largest == "true"](Operands& v,
                                                              Context&) {
    return PutAll(v, ops::TopK(v[0], k, largest));
  };
}

Action Map(Node& node) {
  node.List("dimensions");
  return
      [callee = node.ScalarCallee("to_apply")](Operands& v, Context& context) {
        return Put(
            v, ops::Map(Take(v, 0, v.size()), AsComputation(*callee, context)));
      };
}

std::optional<PrimitiveType> ResultType(Node& node) {
  if (!node.declared) return std::nullopt;
  return node.Array().element_type();
}

Action Dot(Node& node) {
  DotDimensionNumbers numbers;
  Fill(numbers.mutable_lhs_batch_dimensions(), node.List("lhs_batch_dims"));
  Fill(numbers.mutable_rhs_batch_dimensions(), node.List("rhs_batch_dims"));
  Fill(numbers.mutable_lhs_contracting_dimensions(),
       node.List("lhs_contracting_dims"));
  Fill(numbers.mutable_rhs_contracting_dimensions(),
       node.List("rhs_contracting_dims"));
  return [numbers, type = ResultType(node)](Operands& v, Context&) {
    return Put(v, ops::DotGeneral(v[0], v[1], numbers, type));
  };
}

Action Convolution(Node& node) {
  return [window = node.SlidingWindow(),
          numbers = node.Checked(
              ParseConvolutionDimensionNumbers(node.Text("dim_labels"))),
          feature_groups = node.Integer("feature_group_count", 1),
          batch_groups = node.Integer("batch_group_count", 1),
          type = ResultType(node)](Operands& v, Context&) {
    return Put(v, ops::Convolution(v[0], v[1], window, numbers, feature_groups,
                                   batch_groups, type));
  };
}

struct Row {
  absl::string_view opcode;
  Action (*read)(Node&);
  size_t operands;
  bool or_more = false;
  Instruction::Kind kind = Instruction::kOther;
};

constexpr Row kRows[] = {
    {"bitcast", Bitcast, 1, false, Instruction::kView},
    {"bitcast-convert", BitcastConvert, 1},
    {"broadcast", Broadcast, 1, false, Instruction::kView},
    {"concatenate", Concatenate, 1, true},
    {"convolution", Convolution, 2},
    {"dot", Dot, 2},
    {"dynamic-slice", DynamicSlice, 1, true},
    {"dynamic-update-slice", DynamicUpdateSlice, 2, true},
    {"gather", Gather, 2},
    {"get-dimension-size", GetDimensionSize, 1},
    {"iota", Iota, 0, false, Instruction::kView},
    {"map", Map, 1, true},
    {"pad", Pad, 2},
    {"reduce", nullptr, 2, true},
    {"reduce-window", ReduceWindow, 2, true},
    {"reshape", Reshape, 1, false, Instruction::kView},
    {"reverse", Reverse, 1, false, Instruction::kView},
    {"scatter", Scatter, 3, true},
    {"select-and-scatter", SelectAndScatter, 3},
    {"slice", Slice, 1, false, Instruction::kView},
    {"sort", Sort, 1, true},
    {"topk", TopK, 1},
    {"transpose", Transpose, 1, false, Instruction::kView},
};

ops::Binary ReadComparison(Node& node) {
  const auto direction =
      node.Checked(StringToComparisonDirection(node.Text("direction")));
  const auto type =
      node.Checked(StringToComparisonType(node.Find("type").value_or("FLOAT")));
  return ops::Comparator(direction, type == Comparison::Type::kFloatTotalOrder
                                        ? Comparison::Order::kTotal
                                        : Comparison::Order::kPartial);
}

std::optional<ops::internal::Elementwise> ReadElementwise(
    Node& node, const Operands& operands) {
  if (node.opcode == "compare") {
    const ops::Binary comparison = ReadComparison(node);
    return {{comparison.opcode, comparison.total_order}};
  }
  const std::optional<Opcode> opcode = ops::internal::OpcodeInHlo(node.opcode);
  if (!opcode) return std::nullopt;
  ops::internal::Elementwise operation = {*opcode};
  if (opcode == Opcode::kReducePrecision) {
    operation.exponent_bits = node.Integer("exponent_bits");
    operation.mantissa_bits = node.Integer("mantissa_bits");
  } else if (opcode == Opcode::kConvert || opcode == Opcode::kBitcastConvert) {
    operation.to = node.Array().element_type();
  }
  if (opcode == Opcode::kBitcastConvert && !operands.empty() &&
      ElementTypeOf(operation.to).bits !=
          ElementTypeOf(operands[0].element_type()).bits) {
    return std::nullopt;
  }
  return operation;
}

absl::StatusOr<Action> ElementwiseAction(
    const ops::internal::Elementwise& operation, const Operands& operands) {
  auto function = std::make_shared<ops::internal::Function>();
  ops::internal::Registers parameters;
  Operands whole;
  for (size_t i = 0; i < operands.size(); ++i) {
    parameters.push_back(function->Parameter(operands[i].element_type()));
    // HLO repeats only the bounds of a clamp and the condition of a select.
    const bool may_repeat = (operation.opcode == Opcode::kClamp && i != 1) ||
                            (operation.opcode == Opcode::kSelect && i == 0);
    if (!may_repeat || operands[i].rank() > 0) whole.push_back(operands[i]);
  }
  TF_RETURN_IF_ERROR(
      function->Return({function->Apply(operation, parameters)}));
  TF_RETURN_IF_ERROR(ops::internal::CheckSameSizes(whole));
  return MapAction(std::move(function));
}

// Runs the action on operands without values.
absl::StatusOr<Shape> InferShape(Node& node, const Action& action,
                                 Operands values) {
  if (node.opcode == "iota") return node.Array();
  const std::string no_name;
  const RunOptions no_options;
  Context context = {no_name, no_options};
  TF_RETURN_IF_ERROR(action(values, context));
  std::vector<Shape> shapes;
  for (const Operand& value : values) shapes.push_back(value.shape());
  return shapes.size() == 1 ? shapes[0] : ShapeUtil::MakeTupleShape(shapes);
}

}  // namespace

std::optional<Instruction> ArrayInstruction(Node& node) {
  Operands operands;
  for (const Value* operand : node.operands)
    operands.emplace_back(operand->shape);
  const Row* row = absl::c_find_if(
      kRows, [&](const Row& one) { return one.opcode == node.opcode; });
  const auto operation = ReadElementwise(node, operands);
  if (!operation && row == std::end(kRows)) return std::nullopt;

  Instruction instruction;
  node.Fail(ops::internal::FirstError(operands));
  if (!node.status().ok()) return instruction;
  if (operation) {
    absl::StatusOr<Action> action = ElementwiseAction(*operation, operands);
    node.Fail(WithContext(node.opcode, action.status()));
    instruction = {Instruction::kElementwise, action.value_or(nullptr),
                   *operation};
  } else if (operands.size() == row->operands ||
             (row->or_more && operands.size() > row->operands)) {
    instruction = row->read != nullptr ? Instruction{row->kind, row->read(node)}
                                       : Reduce(node, operands);
  } else {
    node.Fail(Invalid(node.opcode, " takes ", row->or_more ? "at least " : "",
                      Counted(row->operands, "operand"), ", not ",
                      operands.size()));
  }
  // A misspelt attribute is the cause of whatever else would be wrong.
  node.Fail(node.Finish());
  if (!node.status().ok()) return instruction;
  instruction.shape =
      node.Checked(InferShape(node, instruction.action, std::move(operands)));
  return instruction;
}

}  // namespace xla::eval::internal
