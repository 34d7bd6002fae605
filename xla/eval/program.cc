#include "xla/eval/program.h"

#include <utility>
#include <vector>

#include "re2/re2.h"
#include "xla/base/gzip.h"
#include "xla/base/input_file.h"
#include "xla/eval/internal/compiler.h"
#include "xla/eval/internal/routine.h"
#include "xla/input_options.h"
#include "xla/literal/literal_access.h"
#include "xla/ops/view.h"
#include "xla/permutation_util.h"

namespace xla::eval {
namespace internal {
namespace {

using ::xla::internal::LiteralAccess;

// A title above the heading may hold anything.
size_t HeadingIn(absl::string_view text) {
  static const LazyRE2 kHeading = {R"((?:^|[\r\n])[ \t]*(HloModule)\s)",
                                   RE2::Latin1};
  const absl::string_view front = text.substr(0, 4096);
  re2::StringPiece found;
  return RE2::PartialMatch({front.data(), front.size()}, *kHeading, &found)
             ? found.data() - text.data()
             : 0;
}

absl::Status AddArrays(const Literal& argument, const Shape& shape,
                       Operands& arrays) {
  if (!ShapeUtil::Compatible(argument.shape(), shape)) {
    return Invalid("must be ", Brief(shape), ", not ", Brief(argument.shape()));
  }
  return ShapeUtil::ForEachSubshapeWithStatus(
      shape, [&](const Shape& part, const ShapeIndex& index) {
        if (!part.IsArray()) return absl::OkStatus();
        const Operand& array =
            arrays.emplace_back(LiteralSlice(argument, index));
        if (array.has_values() && array.dimensions() == part.dimensions()) {
          return absl::OkStatus();
        }
        return Invalid("must have all the values of ", Brief(part));
      });
}

absl::StatusOr<Literal> Assemble(const Shape& shape, Operand*& next) {
  if (shape.IsToken()) return Literal::Make(shape);
  if (shape.IsTuple()) {
    std::vector<Literal> members;
    for (const Shape& member : shape.tuple_shapes()) {
      TF_ASSIGN_OR_RETURN(members.emplace_back(), Assemble(member, next));
    }
    return Literal::MoveIntoTuple(absl::MakeSpan(members));
  }
  Operand array = std::move(*next++);
  if (LayoutUtil::IsMonotonicWithDim0Major(shape.layout())) {
    return std::move(array).ToLiteral();
  }
  TF_ASSIGN_OR_RETURN(
      Literal literal,
      ops::view::Transpose(std::move(array), MajorToMinor(shape)).ToLiteral());
  return std::move(literal).Transpose(InversePermutation(MajorToMinor(shape)));
}

// Most folds are of a few scalars, and need none of the bookkeeping of Run.
bool IsScalarCall(const Routine& routine,
                  absl::Span<const Literal* const> arguments) {
  if (!routine.function || !routine.result.IsArray()) return false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == nullptr) return false;
    const auto& array = LiteralAccess::Root(*arguments[i]);
    if (array.data() == nullptr || !array.shape().dimensions().empty() ||
        array.shape().element_type() != routine.parameters[i].element_type()) {
      return false;
    }
  }
  return true;
}

absl::StatusOr<Literal> RunOnScalars(
    const Routine& routine, absl::Span<const Literal* const> arguments) {
  ops::internal::Runner runner(*routine.function, 1);
  for (size_t i = 0; i < arguments.size(); ++i) {
    runner.Set(i, LiteralAccess::Root(*arguments[i]).data());
  }
  Literal result = LiteralAccess::Scalar(routine.result.element_type());
  TF_RETURN_IF_ERROR(runner.Run({LiteralAccess::Root(result).data()}, 1));
  return result;
}

}  // namespace
}  // namespace internal

absl::StatusOr<Program> Program::Parse(absl::string_view text,
                                       absl::string_view name) {
  TF_ASSIGN_OR_RETURN(auto entry, internal::CompileModule(
                                      {name, text, internal::HeadingIn(text),
                                       InputOptions().max_expansion_bytes}));
  return Program(name, std::move(entry));
}

absl::StatusOr<Program> Program::Load(const std::string& path) {
  TF_ASSIGN_OR_RETURN(auto file, xla::internal::InputFile::Open(path));
  if (IsGzip(file)) {
    TF_ASSIGN_OR_RETURN(file, Gunzip(file, InputOptions().max_expansion_bytes));
  }
  TF_ASSIGN_OR_RETURN(const auto text, ReadHloText(file));
  return Parse(text.bytes, file.name());
}

absl::Span<const Shape> Program::parameter_shapes() const {
  return entry_->parameters;
}

absl::Span<const std::string> Program::parameter_names() const {
  return entry_->parameter_names;
}

const Shape& Program::result_shape() const { return entry_->result; }

absl::StatusOr<Literal> Program::Run(absl::Span<const Literal* const> arguments,
                                     const RunOptions& options) const {
  using internal::Invalid;
  if (arguments.size() != entry_->parameters.size()) {
    return Invalid(name_, ": the program takes ",
                   internal::Counted(entry_->parameters.size(), "argument"),
                   ", not ", arguments.size());
  }
  if (!options.on_value && internal::IsScalarCall(*entry_, arguments)) {
    return internal::RunOnScalars(*entry_, arguments);
  }
  ops::Operands values;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const absl::Status fault =
        arguments[i] == nullptr
            ? Invalid("is null")
            : internal::AddArrays(*arguments[i], entry_->parameters[i], values);
    if (fault.ok()) continue;
    return Invalid(name_, ": argument ", i, " (",
                   internal::Abbreviated(entry_->parameter_names[i]), ") ",
                   fault.message());
  }
  internal::Context context = {name_, options};
  TF_RETURN_IF_ERROR(internal::Run(*entry_, values, context));
  ops::Operand* next = values.data();
  absl::StatusOr<Literal> result = internal::Assemble(entry_->result, next);
  if (result.ok()) return result;
  return internal::WithContext(name_ + ": the result", result.status());
}

}  // namespace xla::eval
