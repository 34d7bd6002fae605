// Literals against the recorded answers of XLA.

#include "xla/literal.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/json_lines.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/literal_comparison.h"
#include "xla/literal_util.h"

namespace xla {
namespace {

using nlohmann::json;
using Numbers = std::vector<int64_t>;

Literal FromProtoHex(const json& hex) {
  LiteralProto proto;
  CHECK(proto.ParseFromString(test::FromHex(hex.get<std::string>())));
  return Literal::CreateFromProto(proto).value();
}

// The XLA that made the recordings does not write dynamic sizes.
void DropDynamicSizes(LiteralProto& proto) {
  proto.clear_dynamic_sizes();
  for (LiteralProto& member : *proto.mutable_tuple_literals()) {
    DropDynamicSizes(member);
  }
}

std::string ProtoHex(const Literal& literal) {
  LiteralProto proto = literal.ToProto();
  DropDynamicSizes(proto);
  return test::ToHex(proto.SerializeAsString());
}

Literal LiteralOfRow(const json& row) {
  Literal literal = FromProtoHex(row["proto_hex"]);
  if (row["dynamic_sizes"].is_null()) return literal;
  auto sizes = row["dynamic_sizes"].begin();
  ShapeUtil::ForEachSubshape(
      literal.shape(), [&](const Shape& shape, const ShapeIndex& index) {
        if (!shape.IsArray()) return;
        for (int d = 0; d < shape.rank(); ++d) {
          if (shape.is_dynamic_dimension(d)) {
            literal.SetDynamicSize(d, index, (*sizes)[d].get<int32_t>());
          }
        }
        ++sizes;
      });
  return literal;
}

TEST(LiteralConformanceTest, ProtosAreXlasOnTheWire) {
  for (const json& row : test::ReadJsonLines("xla/literals.jsonl")) {
    SCOPED_TRACE(row["name"]);
    const Literal literal = LiteralOfRow(row);
    EXPECT_EQ(ShapeUtil::HumanStringWithLayout(literal.shape()), row["shape"]);
    EXPECT_EQ(ProtoHex(literal), row["proto_hex"]);
    EXPECT_EQ(Literal::CreateFromProto(literal.ToProto()).value(), literal);
  }
}

TEST(LiteralConformanceTest, TextIsXlas) {
  for (const json& row : test::ReadJsonLines("xla/literals.jsonl")) {
    SCOPED_TRACE(row["name"]);
    const Literal literal = LiteralOfRow(row);
    EXPECT_EQ(literal.ToString(), row["to_string"]);
    EXPECT_EQ(literal.ToStringOneline(), row["to_string_oneline"]);
    EXPECT_EQ(literal.ToStringWithLayout(), row["to_string_with_layout"]);
  }
}

TEST(LiteralConformanceTest, SerializedFormIsXlas) {
  for (const json& row : test::ReadJsonLines("xla/literals.jsonl")) {
    SCOPED_TRACE(row["name"]);
    const Literal literal = LiteralOfRow(row);
    if (row["serialized_hex"].is_null()) {
      EXPECT_THAT(literal.SerializeAsString(),
                  test::FailsWith(testing::HasSubstr("token")));
      continue;
    }
    const std::string bytes =
        test::FromHex(row["serialized_hex"].get<std::string>());
    EXPECT_EQ(test::ToHex(literal.SerializeAsString().value()),
              row["serialized_hex"]);
    EXPECT_EQ(literal.SerializedSize().value(),
              static_cast<int64_t>(bytes.size()));
    EXPECT_EQ(Literal::DeserializeFromString(bytes)
                  .value()
                  .ToProto()
                  .SerializeAsString(),
              literal.ToProto().SerializeAsString());
  }
}

Literal Apply(const std::string& op, const json& args, const Literal& input) {
  const auto list = [&](const char* name) { return args[name].get<Numbers>(); };
  if (op == "reshape") return input.Reshape(list("dimensions")).value();
  if (op == "transpose") return input.Transpose(list("permutation"));
  if (op == "slice") return input.Slice(list("start"), list("limit"));
  if (op == "relayout") {
    return input.Relayout(LayoutUtil::MakeLayout(list("minor_to_major")));
  }
  const Shape shape = ParseShape(args["shape"].get<std::string>()).value();
  if (op == "broadcast") {
    return input.Broadcast(shape, list("dimensions")).value();
  }
  CHECK_EQ(op, "bitcast");
  return input.BitcastConvert(shape).value();
}

TEST(LiteralConformanceTest, OperationsGiveXlasValuesAndLayouts) {
  for (const json& row : test::ReadJsonLines("xla/ops.jsonl")) {
    const Literal input = FromProtoHex(row["input_proto_hex"]);
    EXPECT_EQ(ProtoHex(Apply(row["op"], row["args"], input)),
              row["output_proto_hex"])
        << row["op"] << row["args"] << " of " << input.shape().ToString(true);
  }
}

TEST(LiteralConformanceTest, ComparisonsGiveXlasVerdictsWhereItIsRight) {
  for (const json& row : test::ReadJsonLines("xla/near.jsonl")) {
    const Literal expected = FromProtoHex(row["expected_proto_hex"]);
    const Literal actual = FromProtoHex(row["actual_proto_hex"]);
    SCOPED_TRACE(expected.ToStringOneline() + " and " +
                 actual.ToStringOneline());
    EXPECT_EQ(literal_comparison::Equal(expected, actual).ok(), row["equal"]);
    EXPECT_EQ(expected == actual, row["equal"]);
    // In a quirk row XLA calls distant values near.
    const bool near = row["near"].get<bool>() && !row["quirk"].get<bool>();
    const ErrorSpec spec(row["abs"], row["rel"], row["relaxed_nans"]);
    EXPECT_EQ(
        literal_comparison::Near(expected, actual, spec, true, nullptr).ok(),
        near)
        << "abs " << spec.abs << ", rel " << spec.rel;
  }
}

// The value of an element of a real type. A long double holds each exactly.
long double Exact(const Literal& vector, int64_t i) {
  static_assert(std::numeric_limits<long double>::digits >= 64);
  if (vector.shape().element_type() == U64) return vector.Get<uint64_t>({i});
  if (const auto integer = vector.GetIntegralAsS64({i})) return *integer;
  return vector.GetAsDouble({i}).value();
}

// The plain rule for a float `type` of at most 16 bits, by looking through all
// its values. `x` does not overflow it.
long double NearestFloat(PrimitiveType type, long double x) {
  const int bits = primitive_util::BitWidth(type);
  std::vector<uint16_t> patterns(1 << bits);
  std::iota(patterns.begin(), patterns.end(), 0);
  const auto size = static_cast<int64_t>(patterns.size());
  const Literal all =
      LiteralUtil::CreateR1<uint16_t>(patterns)
          .Convert(primitive_util::UnsignedIntegralTypeForBitWidth(bits))
          .value()
          .BitcastConvert(ShapeUtil::MakeShape(type, {size}))
          .value()
          .Convert(F64)
          .value();
  const absl::Span<const double> values = all.data<double>();
  long double best = INFINITY;
  for (int64_t i = 0; i < size; ++i) {
    const long double error = std::abs(values[i] - x);
    const bool wins_ties = type == F8E8M0FNU || i % 2 == 0;
    if (error < std::abs(best - x) ||
        (error == std::abs(best - x) && wins_ties)) {
      best = values[i];
    }
  }
  return best;
}

void ExpectPlainRule(long double x, const Literal& output, int64_t i) {
  const PrimitiveType type = output.shape().element_type();
  const long double result = Exact(output, i);
  if (primitive_util::IsIntegralType(type)) {
    const auto end = [](const Literal& scalar) {
      return Exact(scalar.Reshape({1}).value(), 0);
    };
    EXPECT_EQ(result,
              std::clamp(std::trunc(x), end(LiteralUtil::MinValue(type)),
                         end(LiteralUtil::MaxValue(type))));
  } else if (std::isnan(x)) {
    EXPECT_EQ(result, 0);
    EXPECT_EQ(std::signbit(result), std::signbit(x));
  } else {
    EXPECT_EQ(result, NearestFloat(type, x)) << "from " << x;
  }
}

TEST(LiteralConformanceTest, ConvertGivesXlasValuesOrElseThePlainRule) {
  for (const json& row : test::ReadJsonLines("xla/convert.jsonl")) {
    SCOPED_TRACE(row["from"].get<std::string>() + " to " +
                 row["to"].get<std::string>());
    const Literal input = FromProtoHex(row["input_proto_hex"]);
    const Literal recorded = FromProtoHex(row["output_proto_hex"]);
    const Literal output =
        input.Convert(recorded.shape().element_type()).value();
    if (!row["quirk"].get<bool>()) {
      TF_EXPECT_OK(literal_comparison::Equal(recorded, output));
      continue;
    }
    for (int64_t i = 0; i < input.element_count(); ++i) {
      ExpectPlainRule(Exact(input, i), output, i);
    }
  }
}

}  // namespace
}  // namespace xla
