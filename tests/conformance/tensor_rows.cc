#include "tests/conformance/tensor_rows.h"

#include <vector>

#include "gtest/gtest.h"
#include "tests/support/json_lines.h"
#include "tests/support/support.h"

namespace xla::test {

void ForEachRow(absl::string_view file, const std::string& kind,
                absl::FunctionRef<void(const Row&)> check) {
  int count = 0;
  for (const Row& row : ReadJsonLines(file)) {
    if (row.at("kind") != kind) continue;
    SCOPED_TRACE(row.dump(-1, ' ', /*ensure_ascii=*/true).substr(0, 400));
    check(row);
    ++count;
  }
  EXPECT_GT(count, 0) << "no row of kind " << kind;
}

Literal TensorOf(const Row& row) {
  const Shape shape = ShapeUtil::MakeShape(
      primitive_util::StringToPrimitiveType(TextOf(row, "type")).value(),
      row.at("dims").get<std::vector<int64_t>>());
  const std::string bytes = FromHex(TextOf(row, "hex"));
  CHECK_EQ(static_cast<int64_t>(bytes.size()), ShapeUtil::ByteSizeOf(shape));
  return BorrowingLiteral(bytes.data(), shape).Clone();
}

void ExpectTensor(const absl::StatusOr<Literal>& actual, const Row& row,
                  const std::string& error_start) {
  if (row.contains("error")) {
    EXPECT_THAT(actual, FailsWith(testing::StartsWith(error_start)));
  } else if (row.at("type") == "string") {
    EXPECT_THAT(actual,
                FailsWith(testing::AllOf(testing::StartsWith(error_start),
                                         testing::HasSubstr("DT_STRING"))));
  } else {
    TF_ASSERT_OK(actual.status());
    EXPECT_EQ(*actual, TensorOf(row));
  }
}

}  // namespace xla::test
