#include "xla/shape.h"

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/json_lines.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/shape_util.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

// Runs `check` on each recorded shape that XLA accepts.
template <typename Check>
void ForEachValidRow(const Check& check) {
  int count = 0;
  for (const nlohmann::json& row : test::ReadJsonLines("xla/shapes.jsonl")) {
    if (!row["ok"]) continue;
    const std::string input = row["input"];
    SCOPED_TRACE(input);
    const absl::StatusOr<Shape> shape = ParseShape(input);
    ASSERT_THAT(shape, test::IsOk());
    check(row, *shape);
    ++count;
  }
  EXPECT_EQ(count, 249);
}

TEST(XlaShapesTest, TextIsAcceptedJustIfXlaFindsItValid) {
  for (const nlohmann::json& row : test::ReadJsonLines("xla/shapes.jsonl")) {
    const std::string input = row["input"];
    EXPECT_EQ(ParseShape(input).ok(), row["ok"].get<bool>()) << input;
  }
}

TEST(XlaShapesTest, PrintedTextIsTheSame) {
  ForEachValidRow([](const nlohmann::json& row, const Shape& shape) {
    EXPECT_EQ(ShapeUtil::HumanString(shape), row["human"].get<std::string>());
    EXPECT_EQ(ShapeUtil::HumanStringWithLayout(shape),
              row["human_with_layout"].get<std::string>());
  });
}

TEST(XlaShapesTest, WrittenProtoIsTheSame) {
  ForEachValidRow([](const nlohmann::json& row, const Shape& shape) {
    EXPECT_EQ(test::ToHex(shape.SerializeAsString()),
              row["proto_hex"].get<std::string>());
  });
}

TEST(XlaShapesTest, ProtoFromXlaGivesTheSameShape) {
  ForEachValidRow([](const nlohmann::json& row, const Shape& shape) {
    ShapeProto proto;
    ASSERT_TRUE(proto.ParseFromString(
        test::FromHex(row["proto_hex"].get<std::string>())));
    TF_ASSERT_OK_AND_ASSIGN(const Shape read, Shape::FromProto(proto));
    EXPECT_EQ(read, shape);
    EXPECT_EQ(read.ToString(true), shape.ToString(true));
  });
}

TEST(XlaShapesTest, SizesAreTheSame) {
  ForEachValidRow([](const nlohmann::json& row, const Shape& shape) {
    if (!row["byte_size"].is_null()) {
      EXPECT_EQ(ShapeUtil::ByteSizeOf(shape, 8),
                row["byte_size"].get<int64_t>());
    }
    if (!row["elements"].is_null()) {
      EXPECT_EQ(ShapeUtil::ElementsInRecursive(shape),
                row["elements"].get<int64_t>());
    }
  });
}

TEST(JaxShapesTest, EveryLineIsPrintedBackUnchanged) {
  const std::vector<std::string> lines =
      absl::StrSplit(test::ReadFile(test::DataPath("jax/shapes.txt")), '\n',
                     absl::SkipEmpty());
  EXPECT_EQ(lines.size(), 243);
  for (const std::string& line : lines) {
    TF_ASSERT_OK_AND_ASSIGN(const Shape shape, ParseShape(line));
    EXPECT_EQ(shape.ToString(absl::StrContains(line, '{')), line);
  }
}

}  // namespace
}  // namespace xla
