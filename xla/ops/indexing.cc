// Gather and scatter are mirror images. Each has a window of the operand for
// every index vector, so both first find where each window starts.

#include "xla/ops/indexing.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "xla/base/parallel.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/function.h"
#include "xla/ops/view.h"
#include "xla/permutation_util.h"

namespace xla::ops {
namespace internal {
namespace {

// The start of a window that is left out.
constexpr int64_t kOutside = INT64_MIN;

struct NamedList {
  const char* name;
  Dimensions numbers;
};

// The dimension numbers of either operation.
struct Numbers {
  NamedList window;     // In the result, or in the updates.
  NamedList collapsed;  // The next three are in the operand.
  NamedList indexed;
  NamedList batching;
  NamedList indices_batching;
  int64_t index_vector_dim;
};

// Checks the numbers, and makes the index vectors the last dimension.
Operand ArrangeIndices(Operand indices, const Operand& array,
                       const Numbers& numbers) {
  const int64_t along = numbers.index_vector_dim;
  if (!ElementTypeOf(indices.element_type()).is_integer()) {
    return Invalid("the indices must be integers, not ", Describe(indices));
  }
  if (along == indices.rank()) {
    const DimensionVector sizes = Joined(indices.dimensions(), {1});
    indices = view::Reshape(std::move(indices), sizes);
  }
  TF_RETURN_IF_ERROR(
      CheckDimensions("index_vector_dim", {along}, indices.rank()));
  const auto& [window, collapsed, indexed, batching, paired, unused] = numbers;
  for (const NamedList& list : {collapsed, indexed}) {
    TF_RETURN_IF_ERROR(
        CheckDimensions(absl::StrCat(list.name, " and ", batching.name),
                        Joined(list.numbers, batching.numbers), array.rank()));
  }
  TF_RETURN_IF_ERROR(
      CheckDimensions(absl::StrCat(paired.name, " and index_vector_dim"),
                      Joined(paired.numbers, {along}), indices.rank()));
  TF_RETURN_IF_ERROR(CheckDimensions(
      window.name, window.numbers, window.numbers.size() + indices.rank() - 1));
  if (!absl::c_is_sorted(window.numbers)) {
    return Invalid(window.name, " ", Braced(window.numbers), " must rise");
  }
  TF_RETURN_IF_ERROR(
      CheckLength(absl::StrCat(window.name, ", ", collapsed.name, " and ",
                               batching.name, " together"),
                  window.numbers.size() + collapsed.numbers.size() +
                      batching.numbers.size(),
                  array));
  if (indices.dimensions()[along] !=
      static_cast<int64_t>(indexed.numbers.size())) {
    return Invalid("an index vector has ",
                   Counted(indices.dimensions()[along], "element"), ", but ",
                   indexed.name, " is ", Braced(indexed.numbers));
  }
  if (Picked(array.dimensions(), batching.numbers) !=
      Picked(indices.dimensions(), paired.numbers)) {
    return Invalid(batching.name, " of ", Describe(array), " and ", paired.name,
                   " of ", Describe(indices), " must have the same sizes");
  }
  const DimensionVector order =
      Joined(Others(indices.rank(), {along}), {along});
  return view::Transpose(std::move(indices), order);
}

Dimensions BatchSizes(const Operand& indices) {
  return indices.dimensions().first(indices.rank() - 1);
}

// The dimensions of the operand that a window keeps.
DimensionVector WindowDimensions(const Operand& array, const Numbers& numbers) {
  return Others(array.rank(),
                Joined(numbers.collapsed.numbers, numbers.batching.numbers));
}

// The order that puts a window's dimensions after those of the batch.
DimensionVector BatchFirst(const Operand& indices, const Numbers& numbers) {
  const Dimensions window = numbers.window.numbers;
  return Joined(Others(window.size() + indices.rank() - 1, window), window);
}

// For each index vector, the offset in `array` of a window of `sizes`.
Operand WindowStarts(Operand indices, const ArrayView& array, Dimensions sizes,
                     const Numbers& numbers, bool move_inside) {
  const bool is_unsigned = indices.element_type() == U64;
  Operand starts = Allocate(S64, BatchSizes(indices));
  const Operand wide = ConvertElementType(std::move(indices), S64);
  TF_RETURN_IF_ERROR(FirstError({starts, wide}));
  Strides batch_strides(starts.rank());
  for (size_t i = 0; i < numbers.batching.numbers.size(); ++i) {
    const int64_t d = numbers.indices_batching.numbers[i];
    batch_strides[d - (d > numbers.index_vector_dim ? 1 : 0)] =
        array.strides[numbers.batching.numbers[i]];
  }
  auto* const offsets = reinterpret_cast<int64_t*>(MutableData(starts));
  const int64_t count = starts.element_count();
  Walk(starts.dimensions(), batch_strides).Offsets(0, count, offsets);
  const auto* next = reinterpret_cast<const int64_t*>(ViewOf(wide).data);
  for (int64_t i = 0; i < count; ++i) {
    bool is_inside = true;
    for (const int64_t d : numbers.indexed.numbers) {
      const int64_t index = is_unsigned && *next < 0 ? INT64_MAX : *next;
      const int64_t last = array.extents[d] - sizes[d];
      is_inside &= index >= 0 && index <= last;
      offsets[i] += std::clamp<int64_t>(index, 0, last) * array.strides[d];
      ++next;
    }
    if (!is_inside && !move_inside) offsets[i] = kOutside;
  }
  return starts;
}

absl::Span<const int64_t> Elements(const Operand& starts) {
  return {reinterpret_cast<const int64_t*>(ViewOf(starts).data),
          static_cast<size_t>(starts.element_count())};
}

void CopyWindows(const ArrayView& array, const Walk& window,
                 absl::Span<const int64_t> starts, char* out) {
  const int64_t width = array.element_bytes;
  const int64_t bytes = window.count() * width;
  xla::internal::ParallelFor(
      starts.size(), (1 << 20) / (bytes + 32), [&](int64_t begin, int64_t end) {
        if (window.count() == 1) {
          return GatherElements(width, array.data,
                                starts.subspan(begin, end - begin),
                                out + begin * width);
        }
        for (int64_t i = begin; i < end; ++i) {
          char* const to = out + i * bytes;
          const char* from = window.Read(array.data + starts[i] * width, 0,
                                         window.count(), to);
          if (from != to) std::memcpy(to, from, bytes);
        }
      });
}

Operand Gather(const Operand& array, Operand indices, const Numbers& numbers,
               Dimensions slice_sizes) {
  indices = ArrangeIndices(std::move(indices), array, numbers);
  TF_RETURN_IF_ERROR(indices.status());
  TF_RETURN_IF_ERROR(CheckLength("slice_sizes", slice_sizes.size(), array));
  const DimensionVector kept = WindowDimensions(array, numbers);
  DimensionVector sizes(array.rank(), 1);
  for (const int64_t d : kept) sizes[d] = slice_sizes[d];
  for (int64_t d = 0; d < array.rank(); ++d) {
    if (slice_sizes[d] < 0 ||
        slice_sizes[d] > std::min(sizes[d], array.dimensions()[d])) {
      return Invalid("slice_sizes ", Braced(slice_sizes), " must fit in ",
                     Describe(array), ", with 1 for each dimension left out");
    }
  }
  const DimensionVector window_sizes = Picked(sizes, kept);
  Operand result =
      Allocate(array.element_type(), Joined(BatchSizes(indices), window_sizes),
               array.has_values() && indices.has_values());
  TF_RETURN_IF_ERROR(result.status());
  const auto order = InversePermutation(BatchFirst(indices, numbers));
  if (result.element_count() > 0 && array.element_count() == 0) {
    return Invalid(Describe(array), " has no element to gather");
  }
  if (result.has_values() && result.element_count() > 0) {
    const ArrayView& view = ViewOf(array);
    const Operand starts =
        WindowStarts(std::move(indices), view, sizes, numbers,
                     /*move_inside=*/true);
    TF_RETURN_IF_ERROR(starts.status());
    CopyWindows(
        view,
        Walk(window_sizes, Picked(view.strides, kept), view.element_bytes),
        Elements(starts), MutableData(result));
  }
  return view::Transpose(std::move(result), order);
}

// Applies updates in their order, a block at a time. A block never has two for
// one element.
class Updater {
 public:
  // `arrays` are writable. `updates` have the dimensions of the batch first.
  Updater(const Function& function, const Operands& arrays,
          const Operands& updates)
      : arrays_(arrays),
        updates_(updates),
        runner_(function, std::min(kBlock, updates[0].element_count())),
        out_(arrays.size()) {
    for (const Operand& update : updates) walks_.emplace_back(ViewOf(update));
  }

  absl::Status Apply(absl::Span<const int64_t> starts, const Walk& window) {
    constexpr int64_t kWorthInPlace = 16;
    const Walk::Axis row = window.axes()[0];
    const bool in_place = row.stride == 1 && row.size >= kWorthInPlace;
    std::array<int64_t, kBlock> offsets;
    for (const int64_t start : starts) {
      if (start == kOutside) {
        TF_RETURN_IF_ERROR(Flush());
        position_ += window.count();
        continue;
      }
      for (int64_t done = 0, count = 0; done < window.count(); done += count) {
        if (in_place) {
          count = std::min(kBlock, row.size - done % row.size);
          TF_RETURN_IF_ERROR(UpdateRow(start + window.Offset(done), count));
          continue;
        }
        count = std::min(kBlock, window.count() - done);
        window.Offsets(done, count, offsets.data());
        for (int64_t i = 0; i < count; ++i) {
          TF_RETURN_IF_ERROR(Queue(start + offsets[i]));
        }
      }
    }
    return Flush();
  }

 private:
  absl::Status Queue(int64_t offset) {
    int64_t& stamp = stamps_[offset % kStamps];
    if (stamp == block_ || queued_.size() == kBlock)
      TF_RETURN_IF_ERROR(Flush());
    stamp = block_;
    queued_.push_back(offset);
    return absl::OkStatus();
  }

  absl::Status Flush() {
    if (queued_.empty()) return absl::OkStatus();
    for (size_t i = 0; i < arrays_.size(); ++i) {
      out_[i] = runner_.buffer(i);
      GatherElements(width(i), ViewOf(arrays_[i]).data, queued_, out_[i]);
    }
    TF_RETURN_IF_ERROR(Run(queued_.size()));
    for (size_t i = 0; i < arrays_.size(); ++i) {
      ScatterElements(width(i), out_[i], queued_, MutableData(arrays_[i]));
    }
    queued_.clear();
    ++block_;
    return absl::OkStatus();
  }

  absl::Status UpdateRow(int64_t offset, int64_t count) {
    for (size_t i = 0; i < arrays_.size(); ++i) {
      out_[i] = MutableData(arrays_[i]) + offset * width(i);
    }
    return Run(count);
  }

  // Combines the runs at `out_` with the next updates.
  absl::Status Run(int64_t count) {
    for (size_t i = 0; i < arrays_.size(); ++i) {
      runner_.Set(i, out_[i]);
      runner_.Read(arrays_.size() + i, walks_[i], ViewOf(updates_[i]).data,
                   position_, count);
    }
    position_ += count;
    return runner_.Run(out_, count);
  }

  int64_t width(size_t i) const { return ViewOf(arrays_[i]).element_bytes; }

  // A prime, so that the strides of an array spread over all stamps.
  static constexpr int64_t kStamps = 4093;

  const Operands& arrays_;
  const Operands& updates_;
  Runner runner_;
  std::vector<Walk> walks_;
  std::vector<char*> out_;
  int64_t position_ = 0;  // In the updates.
  std::vector<int64_t> queued_;
  // The last block that had an offset with each remainder.
  std::array<int64_t, kStamps> stamps_ = {};
  int64_t block_ = 1;
};

absl::StatusOr<Operands> Scatter(Operands arrays, Operand indices,
                                 Operands updates,
                                 const Computation& computation,
                                 const Numbers& numbers) {
  TF_RETURN_IF_ERROR(CheckSameSizes(arrays));
  TF_RETURN_IF_ERROR(CheckSameSizes(updates));
  if (TypesOf(arrays) != TypesOf(updates)) {
    return Invalid("each operand needs updates of its own type");
  }
  const Types types = TypesOf(arrays);
  Types twice = types;
  twice.insert(twice.end(), types.begin(), types.end());
  TF_ASSIGN_OR_RETURN(const auto function, computation.Bind(twice, types));
  indices = ArrangeIndices(std::move(indices), arrays[0], numbers);
  TF_RETURN_IF_ERROR(indices.status());

  const DimensionVector order = BatchFirst(indices, numbers);
  const DimensionVector kept = WindowDimensions(arrays[0], numbers);
  const Dimensions given = updates[0].dimensions();
  DimensionVector sizes(arrays[0].rank(), 1);
  bool fits = given.size() == order.size();
  for (size_t i = 0; fits && i < kept.size(); ++i) {
    sizes[kept[i]] = given[numbers.window.numbers[i]];
    fits = sizes[kept[i]] <= arrays[0].dimensions()[kept[i]];
  }
  const DimensionVector window_sizes = Picked(sizes, kept);
  if (!fits ||
      Picked(given, order) != Joined(BatchSizes(indices), window_sizes)) {
    return Invalid("the updates ", Describe(updates[0]),
                   " must have a window in ", Describe(arrays[0]),
                   " for each of ", Braced(BatchSizes(indices)),
                   " index vectors");
  }

  const bool with_values =
      HaveValues(arrays) && HaveValues(updates) && indices.has_values();
  for (size_t i = 0; i < arrays.size(); ++i) {
    arrays[i] =
        with_values ? Writable(std::move(arrays[i])) : arrays[i].shape();
    updates[i] = view::Transpose(std::move(updates[i]), order);
  }
  TF_RETURN_IF_ERROR(FirstError(arrays));
  const ArrayView& view = ViewOf(arrays[0]);
  if (!with_values || view.count() == 0 || updates[0].element_count() == 0) {
    return arrays;
  }
  const Operand starts = WindowStarts(std::move(indices), view, sizes, numbers,
                                      /*move_inside=*/false);
  TF_RETURN_IF_ERROR(starts.status());
  TF_RETURN_IF_ERROR(
      Updater(*function, arrays, updates)
          .Apply(Elements(starts),
                 Walk(window_sizes, Picked(view.strides, kept))));
  return arrays;
}

}  // namespace
}  // namespace internal

absl::StatusOr<Literal> Gather(const Operand& operand, Operand start_indices,
                               const GatherDimensionNumbers& numbers,
                               Dimensions slice_sizes) {
  TF_RETURN_IF_ERROR(internal::FirstError({operand, start_indices}));
  const internal::Numbers lists = {
      {"offset_dims", numbers.offset_dims()},
      {"collapsed_slice_dims", numbers.collapsed_slice_dims()},
      {"start_index_map", numbers.start_index_map()},
      {"operand_batching_dims", numbers.operand_batching_dims()},
      {"start_indices_batching_dims", numbers.start_indices_batching_dims()},
      numbers.index_vector_dim()};
  return internal::Finish(
      "Gather",
      internal::Gather(operand, std::move(start_indices), lists, slice_sizes));
}

absl::StatusOr<Literal> Take(const Operand& operand, Operand indices,
                             int64_t dimension) {
  TF_RETURN_IF_ERROR(internal::FirstError({operand, indices}));
  TF_RETURN_IF_ERROR(internal::WithContext(
      "Take",
      internal::CheckDimensions("dimension", {dimension}, operand.rank())));
  GatherDimensionNumbers numbers;
  for (const int64_t d : internal::Others(operand.rank(), {dimension})) {
    numbers.add_offset_dims(d < dimension ? d : d - 1 + indices.rank());
  }
  numbers.add_collapsed_slice_dims(dimension);
  numbers.add_start_index_map(dimension);
  numbers.set_index_vector_dim(indices.rank());
  DimensionVector sizes = internal::ViewOf(operand).extents;
  sizes[dimension] = std::min<int64_t>(sizes[dimension], 1);
  return Gather(operand, std::move(indices), numbers, sizes);
}

absl::StatusOr<Literal> Scatter(Operand operand, Operand indices,
                                Operand updates, const Computation& computation,
                                const ScatterDimensionNumbers& numbers) {
  return Scatter(internal::Only(std::move(operand)), std::move(indices),
                 internal::Only(std::move(updates)), computation, numbers);
}

absl::StatusOr<Literal> Scatter(Operands operands, Operand indices,
                                Operands updates,
                                const Computation& computation,
                                const ScatterDimensionNumbers& numbers) {
  TF_RETURN_IF_ERROR(internal::FirstError(operands));
  TF_RETURN_IF_ERROR(indices.status());
  TF_RETURN_IF_ERROR(internal::FirstError(updates));
  const internal::Numbers lists = {
      {"update_window_dims", numbers.update_window_dims()},
      {"inserted_window_dims", numbers.inserted_window_dims()},
      {"scatter_dims_to_operand_dims", numbers.scatter_dims_to_operand_dims()},
      {"input_batching_dims", numbers.input_batching_dims()},
      {"scatter_indices_batching_dims",
       numbers.scatter_indices_batching_dims()},
      numbers.index_vector_dim()};
  return internal::FinishAll(
      "Scatter", internal::Scatter(std::move(operands), std::move(indices),
                                   std::move(updates), computation, lists));
}

}  // namespace xla::ops
