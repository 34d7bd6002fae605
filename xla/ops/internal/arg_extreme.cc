// Frameworks spell an arg-max in many ways, so it is known by what it does. A
// reducer that only compares and selects behaves alike on all numbers that are
// in the same order, and a few trials show all that it can do.

#include "xla/ops/internal/arg_extreme.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "xla/base/parallel.h"
#include "xla/literal_util.h"
#include "xla/ops/elementwise.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/fold.h"

namespace xla::ops::internal {
namespace {

// Fewer elements are folded sooner than the trials are made.
constexpr int64_t kLeastElements = 256;
constexpr int64_t kShortestRow = 32;

// Whether it only compares values with values and indices with indices, and
// chooses among them.
bool OnlySelects(const Function& reducer) {
  enum Role { kValue, kIndex, kTruth };
  if (!reducer.constants().empty()) return false;
  std::vector<Role> roles = {kValue, kIndex, kValue, kIndex};
  roles.resize(reducer.value_count());
  for (const Function::Step& step : reducer.steps()) {
    if (step.callback) return false;
    const Opcode opcode = step.kernel.operation.opcode;
    const auto inputs =
        absl::MakeConstSpan(step.in).subspan(opcode == Opcode::kSelect ? 1 : 0);
    const Role role = roles[inputs[0]];
    const bool compares = opcode >= Opcode::kEq && opcode <= Opcode::kGe;
    const bool chooses = opcode == Opcode::kSelect || opcode == Opcode::kMax ||
                         opcode == Opcode::kMin;
    const bool is_logic = role == kTruth && step.kernel.result == PRED;
    if (roles[inputs.back()] != role || !(compares || chooses || is_logic))
      return false;
    roles[step.out[0]] = compares ? kTruth : role;
  }
  return roles[reducer.results()[0]] == kValue &&
         roles[reducer.results()[1]] == kIndex;
}

// Whether `winner` and its index are the result on either side of `loser`,
// whichever index is the larger.
bool AlwaysWins(const Function& reducer, const Operand& winner,
                const Operand& loser) {
  const uint64_t indices[] = {0, 1};
  Runner runner(reducer, 1);
  for (const int side : {0, 2}) {
    for (const int index : {0, 1}) {
      runner.Set(side, ViewOf(winner).data);
      runner.Set(side + 1, reinterpret_cast<const char*>(&indices[index]));
      runner.Set(2 - side, ViewOf(loser).data);
      runner.Set(3 - side, reinterpret_cast<const char*>(&indices[1 - index]));
      std::array<char, sizeof(double)> value;
      uint64_t chosen = 0;
      runner.Run({value.data(), reinterpret_cast<char*>(&chosen)}, 1)
          .IgnoreError();
      if (chosen != indices[index] ||
          std::memcmp(value.data(), ViewOf(winner).data,
                      ViewOf(winner).element_bytes) != 0) {
        return false;
      }
    }
  }
  return true;
}

// What `reducer` looks for, and whether it takes a NaN over any number as Max
// and Min do.
struct Goal {
  Opcode opcode;
  bool nan_wins;
};

std::optional<Goal> GoalOf(const Function& reducer) {
  const ElementType& type = ElementTypeOf(reducer.type(0));
  const ElementType& index = ElementTypeOf(reducer.type(1));
  if (type.is_complex() || !index.is_integer() || index.bits < 8 ||
      !OnlySelects(reducer)) {
    return std::nullopt;
  }
  const Operand low = LiteralUtil::MinValue(type.type);
  const Operand high = LiteralUtil::MaxValue(type.type);
  const bool nan_wins =
      !type.is_float() || !type.format.has_nan() ||
      AlwaysWins(reducer, LiteralUtil::NanValue(type.type), low);
  if (AlwaysWins(reducer, high, low)) return Goal{Opcode::kMax, nan_wins};
  if (AlwaysWins(reducer, low, high)) return Goal{Opcode::kMin, nan_wins};
  return std::nullopt;
}

bool IsAllTrue(const Operand& truths) {
  return truths.has_values() &&
         std::memchr(ViewOf(truths).data, 0, truths.element_count()) == nullptr;
}

// Whether every result has the same indices, and they never fall.
bool IndicesRise(const Operand& indices, int64_t kept_rank) {
  const Walk kept(ViewOf(indices), 0, kept_rank);
  const Walk folded(ViewOf(indices), kept_rank);
  if (folded.axes().size() > 1 ||
      (kept.count() > 1 &&
       (kept.axes().size() > 1 || kept.axes()[0].stride != 0))) {
    return false;
  }
  const auto [size, stride] = folded.axes()[0];
  return IsAllTrue(Le(Restride(indices, {size - 1}, {stride}),
                      Restride(indices, {size - 1}, {stride}, stride)));
}

// Finds where one row first and last has a value.
class RowSearch {
 public:
  RowSearch(const Walk& row, PrimitiveType type)
      : row_(row),
        equal_(*KernelFor({Opcode::kEq}, type)),
        unequal_(*KernelFor({Opcode::kNe}, type)),
        width_(ElementTypeOf(type).bytes) {}

  std::array<int64_t, 2> Find(const char* data, const char* value) {
    char is_nan = 0;
    unequal_.Run({{value, value}, &is_nan, 1});
    FillElements(width_, value, std::min(kBlock, row_.count()), wanted_.data());
    std::array<int64_t, 2> found = {-1, -1};
    for (int64_t begin = 0; begin < row_.count(); begin += kBlock) {
      const int64_t count = std::min(kBlock, row_.count() - begin);
      const char* run = row_.Read(data, begin, count, buffer_.data());
      (is_nan != 0 ? unequal_ : equal_)
          .Run(
              {{run, is_nan != 0 ? run : wanted_.data()}, hits_.data(), count});
      const absl::string_view hits(hits_.data(), count);
      const size_t first = hits.find('\1');
      if (first == absl::string_view::npos) continue;
      if (found[0] < 0) found[0] = begin + first;
      const bool is_only =
          hits.find('\1', first + 1) == absl::string_view::npos;
      found[1] = begin + (is_only ? first : hits.rfind('\1'));
    }
    return found;
  }

 private:
  const Walk& row_;
  const Kernel equal_;
  const Kernel unequal_;
  const int64_t width_;
  alignas(64) std::array<char, kBlock * sizeof(double)> wanted_, buffer_;
  std::array<char, kBlock> hits_;
};

}  // namespace

absl::Status KeepOnlyExtremes(const Function& reducer, int64_t kept_rank,
                              Operands& arrays) {
  if (arrays.size() != 2 || !HaveValues(arrays) ||
      arrays[0].element_count() < kLeastElements) {
    return absl::OkStatus();
  }
  const ArrayView& values = ViewOf(arrays[0]);
  const Walk rows[] = {Walk(values, kept_rank),
                       Walk(ViewOf(arrays[1]), kept_rank)};
  if (rows[0].count() < kShortestRow || !IsFasterAlong(values, kept_rank))
    return absl::OkStatus();
  const std::optional<Goal> goal = GoalOf(reducer);
  if (!goal || !IndicesRise(arrays[1], kept_rank)) return absl::OkStatus();

  const Operand extremes = FoldInLanes(
      goal->opcode, {arrays.data(), 1}, nullptr,
      goal->opcode == Opcode::kMax ? LiteralUtil::MinValue(values.type)
                                   : LiteralUtil::MaxValue(values.type),
      kept_rank);
  if (!goal->nan_wins && !IsAllTrue(Eq(extremes, extremes)))
    return absl::OkStatus();
  const DimensionVector sizes =
      Joined(arrays[0].dimensions().first(kept_rank), {2});
  Operands pairs = {Allocate(values.type, sizes),
                    Allocate(arrays[1].element_type(), sizes)};
  TF_RETURN_IF_ERROR(FirstError({extremes, pairs[0], pairs[1]}));

  const Walk kept(values, 0, kept_rank);
  xla::internal::ParallelFor(
      kept.count(), (1 << 17) / rows[0].count(), [&](int64_t row, int64_t end) {
        RowSearch search(rows[0], values.type);
        for (; row < end; ++row) {
          const char* const starts[] = {
              values.data + kept.Offset(row) * values.element_bytes,
              ViewOf(arrays[1]).data};
          const auto [first, last] = search.Find(
              starts[0], ViewOf(extremes).data + row * values.element_bytes);
          for (const int i : {0, 1}) {
            const int64_t width = ViewOf(pairs[i]).element_bytes;
            GatherElements(width, starts[i],
                           {rows[i].Offset(first), rows[i].Offset(last)},
                           MutableData(pairs[i]) + 2 * row * width);
          }
        }
      });
  arrays = std::move(pairs);
  return absl::OkStatus();
}

}  // namespace xla::ops::internal
