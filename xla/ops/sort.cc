#include "xla/ops/sort.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <utility>
#include <vector>

#include "xla/base/buffer.h"
#include "xla/base/parallel.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/function.h"
#include "xla/ops/internal/key_sort.h"
#include "xla/ops/view.h"
#include "xla/permutation_util.h"

namespace xla::ops {
namespace internal {
namespace {

// How many merges go on side by side, so that the comparator gets whole runs.
constexpr int64_t kMergesAtOnce = 128;

// Two adjacent sorted ranges of positions, and where their next one goes.
struct Merge {
  const int64_t* left;
  const int64_t* left_end;
  const int64_t* right;
  const int64_t* right_end;
  int64_t* out;
};

// Takes one step of every merge for each run of the comparator.
absl::Status RunMerges(std::vector<Merge>& merges, const Operands& arrays,
                       absl::Span<const int> compared, Runner& comparator) {
  std::array<std::array<int64_t, kMergesAtOnce>, 2> positions;
  std::array<char, kMergesAtOnce> right_first;
  while (true) {
    size_t count = 0;
    for (const Merge& merge : merges) {
      if (merge.left == merge.left_end || merge.right == merge.right_end) {
        std::copy(merge.right, merge.right_end,
                  std::copy(merge.left, merge.left_end, merge.out));
        continue;
      }
      positions[0][count] = *merge.right;
      positions[1][count] = *merge.left;
      merges[count++] = merge;
    }
    merges.resize(count);
    if (count == 0) return absl::OkStatus();
    for (const int parameter : compared) {
      const ArrayView& view = ViewOf(arrays[parameter / 2]);
      GatherElements(view.element_bytes, view.data,
                     {positions[parameter % 2].data(), count},
                     comparator.buffer(parameter));
    }
    TF_RETURN_IF_ERROR(comparator.Run({right_first.data()}, count));
    for (size_t i = 0; i < count; ++i) {
      const int from_right = right_first[i] != 0 ? 1 : 0;
      *merges[i].out++ = positions[1 - from_right][i];
      merges[i].right += from_right;
      merges[i].left += 1 - from_right;
    }
  }
}

// Sorts the positions in `order` within rows of `length`: by their keys, or
// else by merge sort.
absl::StatusOr<const int64_t*> SortPositions(const Function& comparator,
                                             const Operands& arrays,
                                             int64_t length, int64_t* order,
                                             int64_t* spare) {
  TF_ASSIGN_OR_RETURN(const bool is_done,
                      SortByKey(comparator, arrays, length, order, spare));
  if (is_done) return order;
  const int64_t total = arrays[0].element_count();
  std::iota(order, order + total, int64_t{0});
  std::vector<int> compared;
  for (size_t i = 0; i < 2 * arrays.size(); ++i) {
    if (comparator.Uses(i)) compared.push_back(i);
  }
  for (int64_t sorted = 1; sorted < length; sorted *= 2) {
    const int64_t per_row = DivideRoundingUp(length, 2 * sorted);
    const auto merge_block = [&](Runner& runner, int64_t first, int64_t count) {
      std::vector<Merge> merges;
      for (int64_t i = first; i < first + count; ++i) {
        const int64_t row_end = (i / per_row + 1) * length;
        const int64_t begin = row_end - length + i % per_row * 2 * sorted;
        const int64_t* middle = order + std::min(begin + sorted, row_end);
        merges.push_back({order + begin, middle, middle,
                          order + std::min(begin + 2 * sorted, row_end),
                          spare + begin});
      }
      return RunMerges(merges, arrays, compared, runner);
    };
    const int64_t merges = total / length * per_row;
    TF_RETURN_IF_ERROR(ForEachBlock(
        comparator, merges, std::clamp<int64_t>(merges / 2, 8, kMergesAtOnce),
        16 * sorted, merge_block));
    std::swap(order, spare);
  }
  return order;
}

absl::StatusOr<Operands> Sort(Operands arrays, const Computation& computation,
                              int64_t dimension) {
  TF_RETURN_IF_ERROR(CheckSameSizes(arrays));
  const int64_t rank = arrays[0].rank();
  if (dimension == -1) dimension += rank;
  TF_RETURN_IF_ERROR(CheckDimensions("dimension", {dimension}, rank));
  Types pairs;
  for (const Operand& array : arrays) {
    pairs.insert(pairs.end(), 2, array.element_type());
  }
  TF_ASSIGN_OR_RETURN(const auto comparator, computation.Bind(pairs, {PRED}));
  if (!HaveValues(arrays)) {
    for (Operand& array : arrays) array = array.shape();
    return arrays;
  }
  const int64_t total = arrays[0].element_count();
  if (total == 0) return arrays;

  const DimensionVector last = Joined(Others(rank, {dimension}), {dimension});
  for (Operand& array : arrays) {
    array = RowMajor(view::Transpose(std::move(array), last));
  }
  TF_RETURN_IF_ERROR(FirstError(arrays));
  const Operand positions = Allocate(S64, {2, total});
  TF_RETURN_IF_ERROR(positions.status());
  auto* const memory = reinterpret_cast<int64_t*>(MutableData(positions));
  TF_ASSIGN_OR_RETURN(
      const int64_t* order,
      SortPositions(*comparator, arrays, arrays[0].dimensions().back(), memory,
                    memory + total));
  for (Operand& array : arrays) {
    Operand sorted = Allocate(array.element_type(), array.dimensions());
    TF_RETURN_IF_ERROR(sorted.status());
    GatherElements(ViewOf(array).element_bytes, ViewOf(array).data,
                   {order, static_cast<size_t>(total)}, MutableData(sorted));
    array = view::Transpose(std::move(sorted), InversePermutation(last));
  }
  return arrays;
}

// To an s64 that is lowest for the element that comes first.
absl::StatusOr<Function> RankingFor(const ElementType& type, bool largest) {
  if (type.is_complex()) return Invalid("it is not defined on ", type.name);
  Function ranking;
  const int element = ranking.Parameter(type.type);
  TF_RETURN_IF_ERROR(ranking.Return({AddRank(ranking, element, largest)}));
  return ranking;
}

// A key and an index.
using Candidate = std::pair<int64_t, int64_t>;

// Leaves the first `k` of a row in `best`, which has room for 2k + kBlock.
void FindBest(Runner& ranking, const Walk& row, const char* data, int64_t k,
              Candidate* best) {
  std::array<int64_t, kBlock> keys;
  Candidate worst = {INT64_MAX, INT64_MAX};
  int64_t held = 0;
  for (int64_t begin = 0; begin < row.count(); begin += kBlock) {
    const int64_t count = std::min(kBlock, row.count() - begin);
    ranking.Read(0, row, data, begin, count);
    ranking.Run({reinterpret_cast<char*>(keys.data())}, count).IgnoreError();
    for (int64_t i = 0; i < count; ++i) {
      if (keys[i] <= worst.first) best[held++] = {keys[i], begin + i};
    }
    if (held <= 2 * k) continue;
    std::nth_element(best, best + k - 1, best + held);
    worst = best[k - 1];
    held = k;
  }
  std::partial_sort(best, best + k, best + held);
}

absl::StatusOr<Operands> TopK(const Operand& array, int64_t k, bool largest) {
  DimensionVector sizes = ViewOf(array).extents;
  if (sizes.empty() || k < 0 || k > sizes.back() || sizes.back() > INT32_MAX) {
    return Invalid("the last dimension of ", Describe(array),
                   " must have from ", "k = ", k, " to 2^31 - 1 elements");
  }
  const ElementType& type = ElementTypeOf(array.element_type());
  TF_ASSIGN_OR_RETURN(const Function ranking, RankingFor(type, largest));
  sizes.back() = k;
  Operands results = {Allocate(type.type, sizes, array.has_values()),
                      Allocate(S32, sizes, array.has_values())};
  TF_RETURN_IF_ERROR(FirstError(results));
  if (!array.has_values() || results[0].element_count() == 0) return results;

  const ArrayView& view = ViewOf(array);
  const Walk rows(view, 0, sizes.size() - 1);
  const Walk row(view, sizes.size() - 1);
  std::atomic<bool> has_memory = true;
  xla::internal::ParallelFor(
      rows.count(), (1 << 16) / row.count(), [&](int64_t begin, int64_t end) {
        const auto memory =
            xla::internal::AllocateBuffer((2 * k + kBlock) * sizeof(Candidate));
        if (!memory.ok()) return has_memory.store(false);
        auto* const best = reinterpret_cast<Candidate*>(memory->get());
        Runner runner(ranking, std::min(kBlock, row.count()));
        for (int64_t r = begin; r < end; ++r) {
          const char* data = view.data + rows.Offset(r) * type.bytes;
          FindBest(runner, row, data, k, best);
          for (int64_t i = 0; i < k; ++i) {
            GatherElements(type.bytes, data, {row.Offset(best[i].second)},
                           MutableData(results[0]) + (r * k + i) * type.bytes);
            xla::internal::StoreUnaligned(static_cast<int32_t>(best[i].second),
                                          MutableData(results[1]), r * k + i);
          }
        }
      });
  if (has_memory) return results;
  return absl::ResourceExhaustedError("not enough memory");
}

}  // namespace
}  // namespace internal

absl::StatusOr<Literal> Sort(Operands operands, const Computation& comparator,
                             int64_t dimension) {
  TF_RETURN_IF_ERROR(internal::FirstError(operands));
  return internal::FinishAll(
      "Sort", internal::Sort(std::move(operands), comparator, dimension));
}

absl::StatusOr<Literal> TopK(const Operand& operand, int64_t k, bool largest) {
  TF_RETURN_IF_ERROR(operand.status());
  return internal::FinishAll("TopK", internal::TopK(operand, k, largest));
}

}  // namespace xla::ops
