// Each algorithm that replaces a general one must give the same result, also on
// ties, NaNs and signed zeros.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "xla/eval/program.h"
#include "xla/literal_util.h"
#include "xla/ops/ops.h"
#include "xla/primitive_util.h"

namespace xla::eval {
namespace {

constexpr int64_t kRows = 7;
constexpr int64_t kColumns = 700;

// Few different values, so that there are ties. Odd rows also have NaNs.
Literal Awkward(PrimitiveType type, bool with_nans) {
  const double values[] = {-HUGE_VAL, -2, -0.0, 0, 0.5, 3, HUGE_VAL, NAN};
  std::mt19937 random(1);
  Literal wide(ShapeUtil::MakeShape(F64, {kRows, kColumns}));
  for (int64_t i = 0; i < kRows; ++i) {
    const int64_t choices = with_nans && i % 2 == 1 ? 8 : i + 1;
    for (int64_t j = 0; j < kColumns; ++j) {
      wide.Set<double>({i, j}, values[random() % choices]);
    }
  }
  return wide.Convert(type).value();
}

std::vector<double> RowOf(const Literal& array, int64_t row) {
  const Literal wide = array.Convert(F64).value();
  const double* const first = &wide.data<double>()[row * kColumns];
  return {first, first + kColumns};
}

// "T" in `text` stands for the argument's type, and "WAY" for `way`.
Literal Evaluate(absl::string_view text, const Literal& argument,
                 const char* way = "", const RunOptions& options = {}) {
  const std::string type = primitive_util::LowercasePrimitiveTypeName(
      argument.shape().element_type());
  return Program::Parse(
             absl::StrReplaceAll(text, {{"T[", type + "["}, {"WAY", way}}))
      ->Run({&argument}, options)
      .value();
}

TEST(ShortcutsTest, ArgMaxGivesTheFirstNanOrElseTheFirstExtreme) {
  constexpr char kModule[] = R"(HloModule m
    pick {
      x = T[] parameter(0)
      i = s32[] parameter(1)
      y = T[] parameter(2)
      j = s32[] parameter(3)
      beyond = pred[] compare(x, y), direction=WAY
      is_nan = pred[] compare(x, x), direction=NE
      wins = pred[] or(beyond, is_nan)
      value = T[] select(wins, x, y)
      ties = pred[] compare(x, y), direction=EQ
      earlier = pred[] compare(i, j), direction=LT
      wins_tie = pred[] and(ties, earlier)
      keeps = pred[] or(wins, wins_tie)
      index = s32[] select(keeps, i, j)
      ROOT both = (T[], s32[]) tuple(value, index)
    }
    ENTRY e {
      x = T[7,700] parameter(0)
      i = s32[7,700] iota(), iota_dimension=1
      start = T[] constant(0.5)
      none = s32[] constant(9999)
      ROOT r = (T[7], s32[7]) reduce(x, i, start, none), dimensions={1}, to_apply=pick
    })";
  for (const PrimitiveType type : {BF16, F32, F64}) {
    for (const int variant : {0, 1, 2, 3}) {
      const Literal values = Awkward(type, /*with_nans=*/variant >= 2);
      const double sign = variant % 2 == 0 ? 1 : -1;
      const Literal result = Evaluate(kModule, values, sign > 0 ? "GT" : "LT");
      for (int64_t i = 0; i < kRows; ++i) {
        double best = 0.5;
        int32_t index = 9999;
        const std::vector<double> row = RowOf(values, i);
        for (int32_t j = 0; j < kColumns && !std::isnan(best); ++j) {
          if (sign * best > sign * row[j] || (best == row[j] && index < j))
            continue;
          best = row[j];
          index = j;
        }
        EXPECT_EQ(result.Get<int32_t>({i}, {1}), index) << variant << " " << i;
      }
    }
  }
}

TEST(ShortcutsTest, SortByAKeyIsStableInBothOrders) {
  constexpr char kModule[] = R"(HloModule m
    before {
      x = T[] parameter(0)
      y = T[] parameter(1)
      i = s32[] parameter(2)
      j = s32[] parameter(3)
      ROOT is = pred[] compare(x, y), direction=WAY
    }
    ENTRY e {
      x = T[7,700] parameter(0)
      i = s32[7,700] iota(), iota_dimension=1
      ROOT r = (T[7,700], s32[7,700]) sort(x, i), dimensions={1}, is_stable=true, to_apply=before
    })";
  const char* const ways[] = {"LT", "GT", "LT, type=TOTALORDER",
                              "GT, type=TOTALORDER"};
  for (const PrimitiveType type : {F16, F32, F64}) {
    for (const int variant : {0, 1, 2, 3}) {
      const bool is_total = variant >= 2;
      const Literal values = Awkward(type, /*with_nans=*/is_total);
      const Literal order =
          Evaluate(kModule, values, ways[variant]).SubLiteral({1});
      for (int64_t i = 0; i < kRows; ++i) {
        std::vector<double> keys = RowOf(values, i);
        for (double& key : keys) {
          key = std::isnan(key) ? 10 : std::clamp(key, -9.0, 9.0);
          if (is_total && key == 0 && std::signbit(key)) key = -0.1;
          if (variant % 2 == 1) key = -key;
        }
        std::vector<double> expected(kColumns);
        absl::c_iota(expected, 0);
        absl::c_stable_sort(expected,
                            [&](int a, int b) { return keys[a] < keys[b]; });
        EXPECT_EQ(RowOf(order, i), expected) << ways[variant] << " " << i;
      }
    }
  }
}

TEST(ShortcutsTest, ACumulativeSumOfNarrowFloatsRoundsEachStep) {
  const Literal ones =
      ops::Broadcast(LiteralUtil::CreateR0(bfloat16(1)), {700}).value();
  const Literal sums = Evaluate(R"(HloModule m
    sum {
      x = T[] parameter(0)
      y = T[] parameter(1)
      ROOT z = T[] add(x, y)
    }
    ENTRY e {
      x = T[700] parameter(0)
      zero = T[] constant(0)
      ROOT r = T[700] reduce-window(x, zero), window={size=700 pad=699_0}, to_apply=sum
    })",
                                ones);
  for (int64_t i = 0; i < 700; ++i) {
    // In bf16, 256 + 1 is 256.
    ASSERT_EQ(sums.GetAsDouble({i}), std::min<int64_t>(i + 1, 256));
  }
}

TEST(ShortcutsTest, FusedChainsGiveTheBitsOfSingleOperations) {
  constexpr char kModule[] = R"(HloModule m
    step {
      x = T[] parameter(0)
      y = T[] parameter(1)
      ROOT z = T[] WAY(x, y)
    }
    ENTRY e {
      x = T[300,500] parameter(0)
      turned = T[500,300] transpose(x), dimensions={1,0}
      wave = T[500,300] sine(turned)
      square = T[500,300] multiply(wave, turned)
      zero = T[] constant(0)
      rows = T[500] reduce(square, zero), dimensions={1}, to_apply=step
      size = T[300,500] abs(x)
      columns = T[500] reduce(size, zero), dimensions={0}, to_apply=step
      product = T[500,300] multiply(turned, turned)
      ROOT r = (T[500], T[500], T[500,300]) tuple(rows, columns, product)
    })";
  RunOptions traced;  // A traced run is not optimized.
  traced.on_value = [](auto&&...) { return absl::OkStatus(); };
  const Literal wide =
      ops::Reshape(ops::Cos(ops::Iota(ShapeUtil::MakeShape(F64, {150000}), 0)),
                   {300, 500})
          .value();
  for (const PrimitiveType type : {BF16, F32, F64}) {
    const Literal values = wide.Convert(type).value();
    for (const char* step : {"add", "maximum"}) {
      EXPECT_TRUE(Evaluate(kModule, values, step) ==
                  Evaluate(kModule, values, step, traced))
          << step;
    }
  }
}

}  // namespace
}  // namespace xla::eval
