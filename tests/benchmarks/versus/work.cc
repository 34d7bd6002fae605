// The work that compare.py times. It uses XLA's API alone, so it builds against
// both libraries.
//
// Usage: work SCRATCH_FILE

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/benchmarks/versus/serve.h"
#include "tsl/platform/env.h"
#include "tsl/platform/status.h"
#include "xla/error_spec.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/layout_util.h"
#include "xla/literal.h"
#include "xla/literal_comparison.h"
#include "xla/literal_util.h"
#include "xla/primitive_util.h"
#include "xla/shape_util.h"
#include "xla/text_literal_reader.h"
#include "xla/text_literal_writer.h"

namespace xla {
namespace {

using Input = std::shared_ptr<Literal>;

std::string text_path;

Input RandomNormal(const std::string& shape_text) {
  const Shape shape = ParseShape(shape_text).value();
  Literal values(ShapeUtil::ChangeElementType(shape, F64));
  std::mt19937_64 random(7);
  std::normal_distribution<double> normal(
      0, ShapeUtil::ElementIsIntegral(shape) ? 1e6 : 1);
  // Drawing would take longer than the work, so a large array repeats itself.
  constexpr size_t kDraws = 5'000'011;
  const absl::Span<double> data = values.data<double>();
  for (size_t i = 0; i < data.size(); ++i) {
    data[i] = i < kDraws ? normal(random) : data[i - kDraws];
  }
  return std::make_shared<Literal>(
      values.Convert(shape.element_type()).value());
}

Work ReadText(const std::string& shape, const std::string& spelling) {
  const Input in = RandomNormal(shape);
  if (spelling == "any_magnitude") {
    std::mt19937 random(7);
    for (float& value : in->data<float>()) {
      // Some vanish or overflow.
      value = std::ldexp(value, static_cast<int>(random() % 300) - 160);
    }
  }
  TF_CHECK_OK(TextLiteralWriter::WriteToPath(*in, text_path));
  std::string text;
  TF_CHECK_OK(tsl::ReadFileToString(tsl::Env::Default(), text_path, &text));
  if (spelling == "crlf") text = absl::StrReplaceAll(text, {{"\n", "\r\n"}});
  if (spelling == "no_spaces") text = absl::StrReplaceAll(text, {{" ", ""}});
  if (spelling == "shuffled") {
    std::vector<absl::string_view> lines =
        absl::StrSplit(text, '\n', absl::SkipEmpty());
    std::shuffle(lines.begin() + 1, lines.end(), std::mt19937(7));
    text = absl::StrJoin(lines, "\n") + "\n";
  }
  TF_CHECK_OK(tsl::WriteStringToFile(tsl::Env::Default(), text_path, text));
  return [] { Use(TextLiteralReader::ReadPath(text_path).value()); };
}

Work WriteText(const Input& in) {
  return [=] { TF_CHECK_OK(TextLiteralWriter::WriteToPath(*in, text_path)); };
}

Work Print(const Input& in) {
  return [=] { Use(in->ToString()); };
}

Work WriteProto(const Input& in) {
  return [=] { Use(in->ToProto().SerializeAsString()); };
}

// WriteProto without a line of either library: what protobuf itself costs.
Work CopyProto(const Input& in) {
  return
      [proto = in->ToProto()] { Use(LiteralProto(proto).SerializeAsString()); };
}

Work ReadProto(const Input& in) {
  return [wire = in->ToProto().SerializeAsString()] {
    LiteralProto proto;
    CHECK(proto.ParseFromString(wire));
    Use(Literal::CreateFromProto(proto).value());
  };
}

// Makes the fastest dimension the slowest.
Work Relayout(const Input& in) {
  const auto old = in->shape().layout().minor_to_major();
  std::vector<int64_t> order(old.begin(), old.end());
  std::rotate(order.begin(), order.begin() + 1, order.end());
  return [=, layout = LayoutUtil::MakeLayout(order)] {
    Use(in->Relayout(layout));
  };
}

// Takes off the outermost layer of elements.
Work Slice(const Input& in) {
  const std::vector<int64_t> start(in->shape().rank(), 1);
  std::vector<int64_t> limit;
  for (const int64_t size : in->shape().dimensions()) limit.push_back(size - 1);
  return [=] { Use(in->Slice(start, limit)); };
}

Work Broadcast(const Input& like) {
  const Shape shape = like->shape();
  const Input row = RandomNormal(
      ShapeUtil::MakeShape(shape.element_type(), {shape.dimensions().back()})
          .ToString());
  return [=] { Use(row->Broadcast(shape, {shape.rank() - 1}).value()); };
}

Work ConvertTo(PrimitiveType type, const Input& in) {
  return [=] { Use(in->Convert(type).value()); };
}

template <PrimitiveType kType>
Work Convert(const Input& in) {
  return ConvertTo(kType, in);
}

Work Equal(const Input& in) {
  return [=, twin = std::make_shared<Literal>(in->Clone())] {
    TF_CHECK_OK(literal_comparison::Equal(*in, *twin));
  };
}

Work Near(const Input& in) {
  Literal wide = in->Convert(F64).value();
  for (double& value : wide.data<double>()) value *= 1.000001;
  const auto other = std::make_shared<Literal>(
      wide.Convert(in->shape().element_type()).value());
  return [=] {
    TF_CHECK_OK(literal_comparison::Near(*in, *other, ErrorSpec(1e-4, 1e-4),
                                         false, nullptr));
  };
}

Work GetEach(const Input& in) {
  return [=, rows = in->shape().dimensions(0),
          columns = in->shape().dimensions(1)] {
    float sum = 0;
    for (int64_t i = 0; i < rows; ++i) {
      for (int64_t j = 0; j < columns; ++j) sum += in->Get<float>({i, j});
    }
    Use(float{sum});
  };
}

Work PopulateFromGet(const Input& in) {
  return [=] {
    Literal out(in->shape());
    TF_CHECK_OK(out.Populate<float>(
        [&](absl::Span<const int64_t> at) { return 2 * in->Get<float>(at); }));
    Use(out);
  };
}

// Arithmetic on a narrow float in a user's own loop.
template <typename Narrow>
Work SquareEach(const Input& in) {
  return [=, out = std::make_shared<Literal>(in->Clone())] {
    absl::c_transform(in->data<Narrow>(), out->data<Narrow>().begin(),
                      [](Narrow x) { return x * x; });
    Use(*out);
  };
}

Work CopyBytes(const Input& in) {
  return [=, out = std::make_shared<Literal>(in->Clone())] {
    Use(std::memcpy(out->untyped_data(), in->untyped_data(), in->size_bytes()));
  };
}

void MakeCopyAndCompareShape() {
  static int64_t size = 0;
  const Shape shape = ShapeUtil::MakeShape(F32, {8, 128, ++size});
  const Shape copy = shape;  // NOLINT(performance-*): the copy is the work.
  Use(copy);
  Use(ShapeUtil::Equal(shape, copy));
}

// Names are "WORK" for the headline rows and "WORK/CASE" for the others.
using Shapes = std::vector<std::string>;

void AddArrayRows(Rows& rows) {
  const std::string cube = "f32[64,256,256]";
  const std::string matrix = "f32[2048,2048]";
  const auto add = [&](const std::string& name, Work (*work)(const Input&),
                       const std::string& headline, const Shapes& others = {}) {
    rows.emplace_back(name, [=] { return work(RandomNormal(headline)); });
    for (const std::string& shape : others) {
      rows.emplace_back(absl::StrCat(name, "/", shape),
                        [=] { return work(RandomNormal(shape)); });
    }
  };
  const auto sizes_and = [](Shapes shapes) {
    shapes.insert(
        shapes.begin(),
        {"f32[10,10]", "f32[10000,10000]", "f32[1000001]", "f32[333333,3]",
         "f32[31,33,32,31]", "f32[15,17,16,15,17]", "f32[9,11,10,9,11,10]"});
    return shapes;
  };
  const Shapes widths =
      sizes_and({"s8[1001,999]", "s32[1001,999]", "bf16[1001,999]",
                 "f64[1001,999]", "c128[1001,999]"});
  const Shapes floats =
      sizes_and({"f16[1001,999]", "bf16[1001,999]", "f64[1001,999]"});
  const Shapes protos = {"f32[10,10]", "f32[10000,10000]", "bf16[1001,999]",
                         "s64[1001,999]"};

  rows.emplace_back("read_text", [=] { return ReadText(cube, ""); });
  for (const std::string spelling :
       {"shuffled", "crlf", "no_spaces", "any_magnitude"}) {
    rows.emplace_back("read_text/" + spelling,
                      [=] { return ReadText(cube, spelling); });
  }
  // XLA reads no other type than f32.
  for (const std::string& shape : sizes_and({})) {
    rows.emplace_back("read_text/" + shape,
                      [=] { return ReadText(shape, ""); });
  }
  add("write_text", WriteText, cube, widths);
  add("to_string", Print, matrix, widths);
  add("write_proto", WriteProto, matrix, protos);
  add("read_proto", ReadProto, matrix, protos);
  rows.emplace_back("protobuf_alone/f32[10,10]",
                    [] { return CopyProto(RandomNormal("f32[10,10]")); });
  add("relayout_2d", Relayout, matrix, widths);
  add("relayout_3d", Relayout, cube, {"c128[101,99,101]"});
  add("slice", Slice, matrix, widths);
  add("broadcast", Broadcast, matrix, widths);
  add("to_f8", Convert<F8E4M3FN>, matrix, floats);
  add("to_bf16", Convert<BF16>, matrix, {"f32[100]", "f32[10000,10000]"});
  add("to_f32", Convert<F32>, "bf16[2048,2048]",
      {"bf16[100]", "bf16[10000,10000]"});
  add("equal", Equal, matrix, widths);
  add("near", Near, matrix, floats);
  add("get_each", GetEach, matrix);
  add("populate", PopulateFromGet, matrix);
  add("square_bf16", SquareEach<bfloat16>, "bf16[2048,2048]");
  add("square/f16", SquareEach<half>, "f16[2048,2048]");
  add("square/f8", SquareEach<tsl::float8_e4m3fn>, "f8e4m3fn[2048,2048]");
  add("memcpy", CopyBytes, matrix);
}

void AddConversionRows(Rows& rows) {
  const auto types = {PRED, S4,     S8,  U8,   S16, S32, U32, S64,
                      U64,  F8E5M2, F16, BF16, F32, F64, C64};
  for (const PrimitiveType from : types) {
    const std::string shape =
        ShapeUtil::MakeShape(from, {1'000'001}).ToString();
    for (const PrimitiveType to : types) {
      if (from == to || from == C64) continue;
      rows.emplace_back(
          absl::StrCat("convert/", shape, "/",
                       primitive_util::LowercasePrimitiveTypeName(to)),
          [=] { return ConvertTo(to, RandomNormal(shape)); });
    }
  }
}

Rows AllRows() {
  Rows rows;
  AddArrayRows(rows);
  AddConversionRows(rows);
  rows.emplace_back("parse_shape", [] {
    return [] { Use(ParseShape("(f32[8,128,768]{2,1,0}, s32[])").value()); };
  });
  rows.emplace_back("make_shape", [] { return MakeCopyAndCompareShape; });
  rows.emplace_back("make_scalar", [] {
    return [] { Use(LiteralUtil::CreateR0<int32_t>(7)); };
  });
  return rows;
}

}  // namespace
}  // namespace xla

int main(int argc, char** argv) {
  CHECK_EQ(argc, 2) << "usage: work SCRATCH_FILE";
  xla::text_path = argv[1];
  xla::Serve(xla::AllRows());
}
