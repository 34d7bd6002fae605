#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"
#include "xla/thread_limit.h"

namespace xla {
namespace {

using test::S;

// A slow reference for the printer, for arrays that have elements.
std::string PlainText(const Literal& array, std::vector<int64_t> index) {
  const size_t rank = array.shape().rank();
  if (index.size() == rank) return array.GetAsString(index);
  const int64_t size = array.GetDynamicSize(static_cast<int64_t>(index.size()));
  const bool is_row = index.size() == rank - 1;
  const std::string pad = !is_row || (rank > 1 && size > 1) ? " " : "";
  std::string text = "{";
  if (rank >= 4 && !is_row && !index.empty()) {
    absl::StrAppend(&text, " /*i", index.size() - 1, "=", index.back(), "*/");
  }
  for (index.push_back(0); index.back() < size; ++index.back()) {
    absl::StrAppend(&text, index.back() == 0 ? pad : ", ",
                    PlainText(array, index));
  }
  return text + pad + "}";
}

TEST(LiteralPrintTest, LargeArraysPrintAsThePlainRuleSaysOnAnyNumberOfThreads) {
  for (const char* shape :
       {"f32[40001]", "s8[30000,1]", "f64[131,257]{0,1}", "c128[3,<=50,41]",
        "s64[3,11,2,13,29]{1,3,0,4,2}"}) {
    Literal array =
        MakeFakeLiteral(S(shape), true, /*use_large_range=*/true).value();
    if (array.shape().is_dynamic()) array.SetDynamicSize(1, 47);
    const std::string expected = PlainText(array, {});
    for (const int threads : {1, 3}) {
      const ScopedThreadLimit limit(threads);
      EXPECT_TRUE(array.ToStringWithoutShapeOneline() == expected) << shape;
    }
  }
}

TEST(LiteralPrintTest, ManyEmptyRowsSpanSeveralParts) {
  const std::vector<std::string> rows(20000, "{}");
  EXPECT_TRUE(Literal(S("f32[20000,0]")).ToStringWithoutShapeOneline() ==
              "{ " + absl::StrJoin(rows, ", ") + " }");
}

TEST(LiteralPrintTest, PrintGivesWhatToStringGives) {
  const Literal tuple =
      MakeFakeLiteral(S("(f32[2,2]{0,1}, pred[], token[])")).value();
  const auto printed = [&](void (LiteralBase::*print)(Printer*) const) {
    StringPrinter printer;
    (tuple.*print)(&printer);
    return std::move(printer).ToString();
  };
  EXPECT_EQ(printed(&Literal::Print), tuple.ToString());
  EXPECT_EQ(printed(&Literal::PrintOneline), tuple.ToStringOneline());
  EXPECT_EQ(printed(&Literal::PrintWithoutShape), tuple.ToStringWithoutShape());
  EXPECT_EQ(printed(&Literal::PrintWithoutShapeOneline),
            tuple.ToStringWithoutShapeOneline());
  EXPECT_EQ(printed(&Literal::PrintWithLayout), tuple.ToStringWithLayout());
  EXPECT_EQ(printed(&Literal::PrintWithLayoutOneline),
            tuple.ToStringWithLayoutOneline());
}

TEST(LiteralPrintTest, GoogleTestPrintsEveryKindOfLiteral) {
  const Literal one = LiteralUtil::One(S8);
  EXPECT_EQ(testing::PrintToString(one), "s8[] 1");
  EXPECT_EQ(testing::PrintToString(LiteralSlice(one)), "s8[] 1");
}

}  // namespace
}  // namespace xla
