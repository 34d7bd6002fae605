#include "xla/eval/internal/node.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/shape/shape_scanner.h"

namespace xla::eval::internal {
namespace {

// They describe, schedule, promise something of the operands, or allow a less
// exact result.
constexpr absl::string_view kIgnoredAttributes[] = {
    "algorithm",
    "backend_config",
    "control-predecessors",
    "convolution_kind",
    "cross_program_prefetch_index",
    "domain",
    "frontend_attributes",
    "indices_are_sorted",
    "is_composite",
    "is_stable",
    "kind",
    "metadata",
    "operand_precision",
    "origin",
    "output_to_operand_aliasing",
    "parameter_replication",
    "result_accuracy",
    "sharding",
    "statistics",
    "unique_indices",
};

absl::string_view WithoutBraces(absl::string_view text) {
  return absl::StripSuffix(absl::StripPrefix(text, "{"), "}");
}

}  // namespace

Shape Node::Array() {
  if (declared && declared->IsArray()) return *declared;
  Fail(Invalid("the shape of an array must stand before ", opcode));
  return ShapeUtil::MakeShape(PRED, {});
}

bool Node::Has(absl::string_view name) const {
  return absl::c_any_of(attributes_,
                        [&](const auto& one) { return one.name == name; });
}

std::optional<absl::string_view> Node::Find(absl::string_view name) {
  const auto found = absl::c_find_if(
      attributes_, [&](const auto& one) { return one.name == name; });
  if (found == attributes_.end()) return std::nullopt;
  const absl::string_view value = found->value;
  attributes_.erase(found);
  return value;
}

absl::string_view Node::Text(absl::string_view name) {
  const std::optional<absl::string_view> text = Find(name);
  if (!text) Fail(Invalid(opcode, " needs the attribute ", name));
  return text.value_or("");
}

int64_t Node::Integer(absl::string_view name, std::optional<int64_t> fallback) {
  const std::optional<absl::string_view> text =
      fallback ? Find(name) : Text(name);
  int64_t value = fallback.value_or(0);
  if (text && !absl::SimpleAtoi(*text, &value)) {
    Fail(Invalid(name, " must be a whole number, not ", Quoted(*text)));
  }
  return value;
}

DimensionVector Node::List(absl::string_view name) {
  const absl::string_view text = Find(name).value_or("{}");
  xla::internal::ShapeScanner scanner(text, "list");
  DimensionVector list;
  bool ok = scanner.Accept('{');
  while (ok && !scanner.Accept('}')) {
    ok = (list.empty() || scanner.Accept(',')) &&
         scanner.Integer(&list.emplace_back(), "a number");
  }
  if (ok && scanner.AtEnd()) return list;
  Fail(Invalid(name, " must be a list such as {0,1}, not ", Quoted(text)));
  return {};
}

Window Node::SlidingWindow() {
  return Checked(ParseWindow(WithoutBraces(Find("window").value_or(""))));
}

RoutinePtr Node::Callee(absl::string_view name) {
  const absl::string_view text = Text(name);
  return status_.ok() ? Checked(resolver_(text)) : nullptr;
}

std::vector<RoutinePtr> Node::Callees(absl::string_view name) {
  std::vector<RoutinePtr> callees;
  for (const absl::string_view one :
       absl::StrSplit(WithoutBraces(Text(name)), ',')) {
    if (!status_.ok()) break;
    xla::internal::ShapeScanner scanner(one, "list");
    scanner.Peek();  // Passes over a comment such as /*index=5*/.
    callees.push_back(Checked(resolver_(
        absl::StripTrailingAsciiWhitespace(one.substr(scanner.position())))));
  }
  return callees;
}

RoutinePtr Node::ScalarCallee(absl::string_view name) {
  RoutinePtr callee = Callee(name);
  if (callee == nullptr) return callee;
  const Plan& plan = callee->written;
  const auto is_scalar = [&](int slot) { return plan.slots[slot].rank() == 0; };
  if (!absl::c_all_of(plan.end.inputs, is_scalar) ||
      !absl::c_all_of(callee->parameters, ShapeUtil::IsScalar)) {
    Fail(Invalid("the computation of ", name, " must take and return scalars"));
  }
  return callee;
}

absl::Status Node::Finish() const {
  TF_RETURN_IF_ERROR(status_);
  for (const auto& [name, value] : attributes_) {
    if (absl::c_linear_search(kIgnoredAttributes, name)) continue;
    return Invalid("the attribute ", Quoted(name),
                   " is repeated, or is not one of ", opcode,
                   "'s that xlit knows");
  }
  return absl::OkStatus();
}

}  // namespace xla::eval::internal
