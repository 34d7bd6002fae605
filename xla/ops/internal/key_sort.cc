#include "xla/ops/internal/key_sort.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/numeric/bits.h"
#include "xla/base/parallel.h"
#include "xla/ops/internal/arrays.h"

namespace xla::ops::internal {
namespace {

// The step that gives the comparator's result, if that is `<` or `>` between
// one and the same formula of either side.
const Function::Step* ComparisonOfKeys(const Function& comparator,
                                       int parameters) {
  struct Value {
    int64_t formula;  // Equal for values that are computed alike.
    int sides;        // A bit for each that it depends on.
  };
  std::vector<Value> values(comparator.value_count());
  std::map<std::vector<int64_t>, int64_t> formulas;
  const auto formula = [&](const std::vector<int64_t>& parts) {
    return formulas.emplace(parts, formulas.size()).first->second;
  };
  for (int i = 0; i < parameters; ++i)
    values[i] = {formula({i / 2}), 1 << i % 2};
  for (const auto& [value, bytes] : comparator.constants()) {
    using ::xla::internal::LoadUnaligned;
    values[value] = {
        formula({comparator.type(value), LoadUnaligned<int64_t>(&bytes, 0),
                 LoadUnaligned<int64_t>(&bytes, 1)}),
        0};
  }
  for (const Function::Step& step : comparator.steps()) {
    if (step.callback) return nullptr;
    const Elementwise& operation = step.kernel.operation;
    if (step.out[0] == comparator.results()[0]) {
      const Value a = values[step.in.front()];
      const Value b = values[step.in.back()];
      const bool is_strict =
          operation.opcode == Opcode::kLt || operation.opcode == Opcode::kGt;
      return is_strict && a.formula == b.formula && a.sides * b.sides == 2
                 ? &step
                 : nullptr;
    }
    std::vector<int64_t> parts = {static_cast<int>(operation.opcode),
                                  operation.to, operation.exponent_bits,
                                  operation.mantissa_bits};
    int sides = 0;
    for (const int input : step.in) {
      parts.push_back(values[input].formula);
      sides |= values[input].sides;
    }
    values[step.out[0]] = {formula(parts), sides};
  }
  return nullptr;
}

// From an element of each array to its rank, and whether its key is NaN.
std::optional<Function> RankingOf(const Function& comparator,
                                  const Operands& arrays) {
  const int parameters = 2 * arrays.size();
  const Function::Step* comparison = ComparisonOfKeys(comparator, parameters);
  if (comparison == nullptr) return std::nullopt;
  const ElementType& type = ElementTypeOf(comparison->kernel.operand);
  if (type.is_complex()) return std::nullopt;

  std::vector<bool> is_needed(comparator.value_count());
  is_needed[comparison->in[0]] = true;
  for (size_t i = comparator.steps().size(); i-- > 0;) {
    const Function::Step& step = comparator.steps()[i];
    if (step.callback || !is_needed[step.out[0]]) continue;
    for (const int input : step.in) is_needed[input] = true;
  }
  Function ranking;
  Registers renamed(comparator.value_count());
  bool second_is_left = false;
  for (int i = 0; i < parameters; i += 2) {
    renamed[i] = renamed[i + 1] = ranking.Parameter(comparator.type(i));
    second_is_left = second_is_left || is_needed[i + 1];
  }
  for (const auto& [value, bytes] : comparator.constants()) {
    renamed[value] = ranking.Constant(comparator.type(value), bytes.data());
  }
  for (const Function::Step& step : comparator.steps()) {
    if (step.callback || !is_needed[step.out[0]]) continue;
    Registers inputs;
    for (const int input : step.in) inputs.push_back(renamed[input]);
    renamed[step.out[0]] = ranking.Apply(step.kernel.operation, inputs);
  }
  int key = renamed[comparison->in[0]];
  const int is_nan = type.is_float() ? ranking.Apply({Opcode::kNe}, {key, key})
                                     : ranking.Constant(false);
  if (type.is_float() && type.format.has_negative_zero()) {
    // That makes the two zeros one.
    key = ranking.Apply({Opcode::kAdd},
                        {key, ranking.Constant(Adopt(0, type.type))});
  }
  const bool descending =
      (comparison->kernel.operation.opcode == Opcode::kGt) != second_is_left;
  if (!ranking.Return({AddRank(ranking, key, descending), is_nan}).ok())
    return std::nullopt;
  return ranking;
}

// Sorts by `bits` bits from `shift` on, and returns which buffer has the
// result.
uint64_t* RadixSort(uint64_t* items, uint64_t* spare, int64_t count, int shift,
                    int bits) {
  constexpr int kDigitBits = 8;
  for (const int end = shift + bits; shift < end; shift += kDigitBits) {
    std::array<int64_t, 1 << kDigitBits> starts = {};
    const auto digit = [shift](uint64_t item) {
      return static_cast<uint8_t>(item >> shift);
    };
    for (int64_t i = 0; i < count; ++i) ++starts[digit(items[i])];
    if (starts[digit(items[0])] == count) continue;
    int64_t total = 0;
    for (int64_t& start : starts) total += std::exchange(start, total);
    for (int64_t i = 0; i < count; ++i)
      spare[starts[digit(items[i])]++] = items[i];
    std::swap(items, spare);
  }
  return items;
}

// An item is the top of a rank above its index in the row. Where the tops are
// equal, the whole ranks decide.
void SortRow(const int64_t* ranks, int64_t first, int64_t count,
             uint64_t* order, uint64_t* spare) {
  constexpr int64_t kShortestForRadix = 48;
  int64_t least = INT64_MAX;
  int64_t greatest = INT64_MIN;
  for (int64_t i = 0; i < count; ++i) {
    least = std::min(least, ranks[i]);
    greatest = std::max(greatest, ranks[i]);
  }
  const int index_bits = absl::bit_width<uint64_t>(count);
  const int rank_bits =
      absl::bit_width(static_cast<uint64_t>(greatest) - least);
  const int kept_bits =
      std::min({rank_bits, std::max(32, index_bits + 16), 64 - index_bits});
  for (int64_t i = 0; i < count; ++i) {
    order[i] = (static_cast<uint64_t>(ranks[i]) - least) >>
                   (rank_bits - kept_bits) << index_bits |
               i;
  }
  uint64_t* items = order;
  if (count < kShortestForRadix) {
    std::sort(items, items + count);
  } else {
    items = RadixSort(order, spare, count, index_bits, kept_bits);
  }
  const uint64_t index_mask = (uint64_t{1} << index_bits) - 1;
  for (int64_t begin = 0, end = 1; kept_bits < rank_bits && begin < count;
       begin = end++) {
    while (end < count && (items[end] ^ items[begin]) <= index_mask) ++end;
    if (end - begin == 1) continue;
    std::sort(items + begin, items + end, [=](uint64_t a, uint64_t b) {
      return std::pair(ranks[a & index_mask], a) <
             std::pair(ranks[b & index_mask], b);
    });
  }
  for (int64_t i = 0; i < count; ++i)
    order[i] = first + (items[i] & index_mask);
}

}  // namespace

int AddRank(Function& function, int number, bool descending) {
  const ElementType& type = ElementTypeOf(function.type(number));
  const int rank = function.Apply(
      {.opcode = type.is_float() ? Opcode::kOrderKey : Opcode::kConvert,
       .to = S64},
      {number});
  const int64_t flip =
      (type.type == U64 ? INT64_MIN : 0) ^ (descending ? -1 : 0);
  return flip == 0
             ? rank
             : function.Apply({Opcode::kXor}, {rank, function.Constant(flip)});
}

absl::StatusOr<bool> SortByKey(const Function& comparator,
                               const Operands& arrays, int64_t length,
                               int64_t* order, int64_t* spare) {
  const std::optional<Function> ranking = RankingOf(comparator, arrays);
  if (!ranking) return false;
  const int64_t total = arrays[0].element_count();
  const Operand memory = Allocate(S64, {total});
  TF_RETURN_IF_ERROR(memory.status());
  auto* const ranks = reinterpret_cast<int64_t*>(MutableData(memory));
  std::atomic<bool> has_nan = false;
  TF_RETURN_IF_ERROR(ForEachBlock(
      *ranking, total, kBlock, 1,
      [&](Runner& runner, int64_t begin, int64_t count) {
        for (size_t i = 0; i < arrays.size(); ++i) {
          runner.Set(i, ViewOf(arrays[i]).data +
                            begin * ViewOf(arrays[i]).element_bytes);
        }
        std::array<char, kBlock> is_nan;
        TF_RETURN_IF_ERROR(runner.Run(
            {reinterpret_cast<char*>(ranks + begin), is_nan.data()}, count));
        if (std::memchr(is_nan.data(), 1, count) != nullptr) has_nan = true;
        return absl::OkStatus();
      }));
  if (has_nan) return false;
  xla::internal::ParallelFor(
      total / length, (1 << 13) / length, [&](int64_t row, int64_t end) {
        for (int64_t first = row * length; first < end * length;
             first += length) {
          SortRow(ranks + first, first, length,
                  reinterpret_cast<uint64_t*>(order + first),
                  reinterpret_cast<uint64_t*>(spare + first));
        }
      });
  return true;
}

}  // namespace xla::ops::internal
