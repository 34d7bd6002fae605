// Indexed text: files as people save them, and what XLA's writer wrote.

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/json_lines.h"
#include "tests/support/support.h"
#include "xla/io/io.h"
#include "xla/text_literal_reader.h"
#include "xla/text_literal_writer.h"

namespace xla {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string PathOf(const nlohmann::json& row) {
  return test::DataPath("text_inputs/" + row["file"].get<std::string>());
}

void ExpectCells(const absl::StatusOr<Literal>& read,
                 const nlohmann::json& row) {
  ASSERT_THAT(read, test::IsOk());
  EXPECT_EQ(
      primitive_util::LowercasePrimitiveTypeName(read->shape().element_type()),
      row["type"]);
  EXPECT_THAT(
      read->shape().dimensions(),
      testing::ElementsAreArray(row["dims"].get<std::vector<int64_t>>()));
  const Literal cells =
      read->Relayout(LayoutUtil::GetDefaultLayoutForShape(read->shape()));
  EXPECT_EQ(
      test::ToHex(absl::string_view(
          static_cast<const char*>(cells.untyped_data()), cells.size_bytes())),
      row["bits"]);
}

TEST(TextInputsTest, GoodFilesGiveTheirBitsUnderBothPolicies) {
  for (const nlohmann::json& row :
       test::ReadJsonLines("text_inputs/cases.jsonl")) {
    if (row["expect"] != "same") continue;
    SCOPED_TRACE(PathOf(row));
    ExpectCells(io::Load(PathOf(row)), row);
    ExpectCells(TextLiteralReader::ReadPath(PathOf(row)), row);
  }
}

TEST(TextInputsTest, NearMissesAreRefusedWithFileAndLine) {
  for (const nlohmann::json& row :
       test::ReadJsonLines("text_inputs/cases.jsonl")) {
    if (row["expect"] != "error") continue;
    const absl::Status status = io::Load(PathOf(row)).status();
    const std::string line =
        row["line"].is_null() ? "" : row["line"].dump() + ":";
    EXPECT_THAT(
        status,
        test::FailsWith(StartsWith(absl::StrCat(PathOf(row), ":", line, " "))));
    if (row.contains("also_line")) {
      EXPECT_THAT(status, test::FailsWith(
                              HasSubstr("line " + row["also_line"].dump())));
    }
  }
}

TEST(IndexedTextTest, WriterGivesXlasBytesAndTheyReadBack) {
  for (const nlohmann::json& row : test::ReadJsonLines("xla/literals.jsonl")) {
    SCOPED_TRACE(row["name"].dump());
    LiteralProto proto;
    ASSERT_TRUE(proto.ParseFromString(
        test::FromHex(row["proto_hex"].get<std::string>())));
    Literal literal = Literal::CreateFromProto(proto).value();
    if (row["indexed_text"].is_null()) {
      EXPECT_FALSE(TextLiteralWriter::WriteToString(literal).ok());
      continue;
    }
    const std::string text = row["indexed_text"];
    EXPECT_THAT(TextLiteralWriter::WriteToString(literal),
                test::IsOkAndHolds(text));
    EXPECT_EQ(TextLiteralReader::ReadString(text).value(), literal);

    // XLA's text loses the dynamic sizes. Ours keeps them.
    if (row["dynamic_sizes"].is_null()) continue;
    for (int d = 0; d < literal.shape().rank(); ++d) {
      if (literal.shape().is_dynamic_dimension(d)) {
        literal.SetDynamicSize(d, row["dynamic_sizes"][0][d]);
      }
    }
    EXPECT_EQ(TextLiteralReader::ReadString(
                  *TextLiteralWriter::WriteToString(literal))
                  .value(),
              literal);
  }
}

}  // namespace
}  // namespace xla
