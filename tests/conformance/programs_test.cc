// Programs on extreme values, indices out of range and small models, before and
// after XLA's optimizations, with the results that JAX computed.

#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/json_lines.h"
#include "tests/support/support.h"
#include "xla/diff/diff.h"
#include "xla/eval/program.h"
#include "xla/hlo/parser/hlo_parser.h"

namespace xla {
namespace {

diff::Tolerance ToleranceFor(const std::string& check) {
  if (check == "almost_eq") return diff::Tolerance().Abs(1e-3).Rel(1e-3);
  return diff::Tolerance().Ulps(check == "close" ? 3 : 0);
}

TEST(ProgramsTest, ResultsAreThoseOfJax) {
  for (const nlohmann::json& row : test::ReadJsonLines("jax/programs.jsonl")) {
    SCOPED_TRACE(row["name"]);
    const auto program = eval::Program::Parse(row["hlo"].get<std::string>());
    TF_ASSERT_OK(program.status());
    Literal result = program->Run({}).value();
    std::vector<Literal> arrays;
    if (result.shape().IsTuple()) {
      arrays = result.DecomposeTuple();
    } else {
      arrays.push_back(std::move(result));
    }
    ASSERT_EQ(arrays.size(), row["results"].size());
    for (size_t i = 0; i < arrays.size(); ++i) {
      const nlohmann::json& wanted = row["results"][i];
      const std::string bytes = test::FromHex(wanted["hex"].get<std::string>());
      const BorrowingLiteral expected(
          bytes.data(), ParseShape(wanted["shape"].get<std::string>()).value());
      const diff::Report report =
          diff::Compare(expected, arrays[i], {ToleranceFor(wanted["check"])})
              .value();
      EXPECT_TRUE(report.equal()) << report.ToString();
    }
  }
}

}  // namespace
}  // namespace xla
