// Seeded random shapes, layouts, types and attributes, against the reference
// implementations. Every so often an array is large enough for threads.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <random>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "tests/reference/reference.h"
#include "tests/support/support.h"
#include "xla/kernels/test_support.h"
#include "xla/literal_util.h"
#include "xla/ops/ops.h"
#include "xla/permutation_util.h"
#include "xla/thread_limit.h"
#include "xla/window_util.h"

namespace xla::ops {
namespace {

using reference::Combiner;
using reference::Index;
using reference::Tensor;

const std::vector<PrimitiveType> kWidths = {S8, BF16, S32, F64, C128};
const std::vector<PrimitiveType> kIntegers = {S8, S16, S32, S64};

Literal ToLiteral(const Tensor& tensor, PrimitiveType type) {
  Literal wide(ShapeUtil::MakeShape(S64, tensor.sizes));
  absl::c_copy(tensor.values, wide.data<int64_t>().begin());
  return wide.Convert(type).value();
}

// It tells every order of its elements from another.
const Combiner kOrdered = [](int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * 3 + b);
};
Computation Ordered() {
  return Computation([](const Operands& x) { return Add(Mul(x[0], 3), x[1]); });
}
const Combiner kLarger = [](int64_t a, int64_t b) { return std::max(a, b); };

class PropertyTest : public testing::Test {
 protected:
  void Repeat(int times, const std::function<void()>& trial) {
    for (int seed = 0; seed < times && !HasFailure(); ++seed) {
      SCOPED_TRACE(absl::StrCat("seed ", seed));
      random_.seed(seed);
      is_large_ = seed % 40 == 39;
      trial();
    }
  }

  int64_t Draw(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random_() % (high - low + 1));
  }
  PrimitiveType OneOf(const std::vector<PrimitiveType>& types) {
    return types[Draw(0, types.size() - 1)];
  }
  Index Shuffled(int64_t count) {
    Index order(count);
    for (int64_t i = 0; i < count; ++i) {
      order[i] = i;
      std::swap(order[i], order[Draw(0, i)]);
    }
    return order;
  }
  Index SomeOf(int64_t count) {
    Index some = Shuffled(count);
    some.resize(Draw(0, count));
    return some;
  }

  Index Sizes(int64_t least_rank = 0, int64_t large = 300'000) {
    Index sizes(is_large_ ? Draw(1, 3) : Draw(least_rank, 4));
    for (int64_t& size : sizes) size = Draw(0, 30) == 0 ? 0 : Draw(1, 6);
    if (!is_large_) return sizes;
    for (const int64_t d : Shuffled(sizes.size())) {
      sizes[d] = Draw(1, std::min<int64_t>(large, 700));
      large /= sizes[d];
    }
    sizes[Draw(0, sizes.size() - 1)] *= large;
    return sizes;
  }
  Tensor Values(const Index& sizes, int64_t low = -9, int64_t high = 9) {
    return reference::Generate(sizes,
                               [&](const Index&) { return Draw(low, high); });
  }

  // In any layout, and with some dimensions running backwards in memory.
  Operand Stored(const Tensor& tensor, PrimitiveType type) {
    const Index reversed =
        Draw(0, 3) == 0 ? SomeOf(tensor.sizes.size()) : Index();
    return view::Rev(ToLiteral(reference::Rev(tensor, reversed), type)
                         .Relayout(Layout(Shuffled(tensor.sizes.size()))),
                     reversed);
  }

  Window AnyWindow(int64_t rank) {
    Window window = window_util::MakeWindow(Index(rank, 1));
    for (WindowDimension& one : *window.mutable_dimensions()) {
      one.set_size(Draw(1, 3));
      one.set_stride(Draw(1, 2));
      if (Draw(0, 1) == 0) continue;
      one.set_padding_low(Draw(-1, 2));
      one.set_padding_high(Draw(-1, 2));
      one.set_base_dilation(Draw(1, 2));
      one.set_window_dilation(Draw(1, 2));
    }
    return window;
  }

  // Indices into `sizes`, some of them out of range.
  struct Indexing {
    GatherDimensionNumbers numbers;
    Index slice_sizes;
    Tensor indices;
  };
  Indexing AnyIndexing(const Index& sizes) {
    Indexing result = {{}, Index(sizes.size(), 1)};
    GatherDimensionNumbers& numbers = result.numbers;
    Index batch = {is_large_ ? 40 : Draw(0, 9)};
    int64_t kept = 0;
    for (const int64_t d : Shuffled(sizes.size())) {
      const int64_t part = Draw(is_large_ ? 1 : 0, 3);
      if (part == 0) {
        numbers.add_operand_batching_dims(d);
        numbers.add_start_indices_batching_dims(batch.size());
        batch.push_back(sizes[d]);
        continue;
      }
      if (Draw(0, 3) > 0) numbers.add_start_index_map(d);
      if (part == 1) numbers.add_collapsed_slice_dims(d);
      if (part > 1) result.slice_sizes[d] = Draw(1, sizes[d]), ++kept;
    }
    Index offsets = Shuffled(batch.size() + kept);
    offsets.resize(kept);
    absl::c_sort(offsets);
    for (const int64_t d : offsets) numbers.add_offset_dims(d);
    const int64_t along = Draw(0, batch.size());
    numbers.set_index_vector_dim(along);
    for (int64_t& d : *numbers.mutable_start_indices_batching_dims()) {
      d += d >= along ? 1 : 0;
    }
    if (numbers.start_index_map_size() != 1 ||
        along < batch.end() - batch.begin()) {
      batch.insert(batch.begin() + along, numbers.start_index_map_size());
    }
    result.indices = Values(batch, -1, is_large_ ? 30 : 4);
    return result;
  }

  static void Expect(const absl::StatusOr<Literal>& actual,
                     const Tensor& expected, PrimitiveType type) {
    TF_ASSERT_OK(actual.status());
    const Literal wanted = ToLiteral(expected, type);
    ASSERT_EQ(actual->shape(), wanted.shape());
    EXPECT_TRUE(*actual == wanted) << actual->ToString().substr(0, 300) << "\n"
                                   << wanted.ToString().substr(0, 300);
  }

  std::mt19937_64 random_;
  bool is_large_ = false;
};

TEST_F(PropertyTest, ViewsCompose) {
  Repeat(200, [&] {
    const PrimitiveType type = OneOf(kWidths);
    Tensor x = Values(Sizes());
    Operand view = Stored(x, type);
    const Index order = Shuffled(x.sizes.size());
    x = reference::Transpose(x, order);
    view = view::Transpose(view, order);
    Index start, limit, strides;
    for (const int64_t size : x.sizes) {
      start.push_back(Draw(0, size / 3));
      limit.push_back(size - Draw(0, size / 3));
      strides.push_back(Draw(1, 2));
    }
    x = reference::Slice(x, start, limit, strides);
    view = view::Slice(view, start, limit, strides);
    Index places = Shuffled(x.sizes.size() + 1);
    places.pop_back();
    Index sizes(places.size() + 1, 3);
    for (size_t d = 0; d < places.size(); ++d) {
      if (x.sizes[d] != 1) sizes[places[d]] = x.sizes[d];
    }
    x = reference::BroadcastInDim(x, sizes, places);
    view = view::BroadcastInDim(view, sizes, places);
    Expect(view.ToLiteral(), x, type);
    x.sizes = Permute(x.sizes, Shuffled(sizes.size()));
    Expect(Reshape(view, x.sizes), x, type);
  });
}

TEST_F(PropertyTest, ElementwiseOperationsBroadcastAnyLayouts) {
  Repeat(200, [&] {
    const PrimitiveType type = OneOf(kWidths);
    Tensor a = Values(Sizes());
    Index places = SomeOf(a.sizes.size());
    Index sizes;
    for (const int64_t d : places)
      sizes.push_back(Draw(0, 3) == 0 ? 1 : a.sizes[d]);
    const Tensor b = Values(sizes);
    const absl::StatusOr<Literal> difference =
        Sub(Stored(a, type), Stored(b, type), places);
    const Tensor spread = reference::BroadcastInDim(b, a.sizes, places);
    for (size_t i = 0; i < a.values.size(); ++i)
      a.values[i] -= spread.values[i];
    Expect(difference, a, type);
  });
}

TEST_F(PropertyTest, BoxesArePaddedJoinedAndMoved) {
  Repeat(200, [&] {
    const PrimitiveType type = OneOf(kWidths);
    const Tensor x = Values(Sizes(1, 100'000));
    const Operand stored = Stored(x, type);
    PaddingConfig padding;
    Index start, sizes;
    for (const int64_t size : x.sizes) {
      auto& amounts = *padding.add_dimensions();
      amounts.set_edge_padding_low(Draw(-size / 2, 2));
      amounts.set_edge_padding_high(Draw(-size / 2, 2));
      amounts.set_interior_padding(Draw(0, 5) / 4);
      start.push_back(Draw(-2, size + 2));
      sizes.push_back(Draw(size / 2, size));
    }
    Expect(Pad(stored, 42, padding), reference::Pad(x, 42, padding), type);
    const Operands starts(start.begin(), start.end());
    Expect(DynamicSlice(stored, starts, sizes),
           reference::DynamicSlice(x, start, sizes), type);
    const Tensor update = Values(sizes);
    Expect(DynamicUpdateSlice(stored, Stored(update, type), starts),
           reference::DynamicUpdateSlice(x, update, start), type);
    const int64_t along = Draw(0, sizes.size() - 1);
    sizes = x.sizes;
    sizes[along] = Draw(0, 2);
    const Tensor more = Values(sizes);
    Expect(ConcatInDim({stored, Stored(more, type)}, along),
           reference::Concatenate(x, more, along), type);
  });
}

TEST_F(PropertyTest, Reductions) {
  Repeat(280, [&] {
    const Tensor x = Values(Sizes());
    const Index some = SomeOf(x.sizes.size());
    PrimitiveType type = OneOf({S8, BF16, F32, F64, S64, C64});
    Expect(Reduce(Stored(x, type), 5, Add, some),
           reference::Reduce(x, 5, std::plus<>(), some), type);
    type = OneOf(kIntegers);
    Expect(Reduce(Stored(x, type), -3, Max, some),
           reference::Reduce(x, -3, kLarger, some), type);
    Expect(Reduce(Stored(x, type), 1, Sub, some),
           reference::Reduce(x, 1, std::minus<>(), some), type);
    if (is_large_) return;
    Expect(Reduce(Stored(x, type), 1, Ordered(), some),
           reference::Reduce(x, 1, kOrdered, some), type);
  });
}

TEST_F(PropertyTest, Windows) {
  Repeat(200, [&] {
    const PrimitiveType type = OneOf(kIntegers);
    const Tensor x = Values(Sizes(0, 30'000));
    const Window window = AnyWindow(x.sizes.size());
    const int64_t initial = Draw(0, 1);
    Expect(ReduceWindow(Stored(x, type), initial, Add, window),
           reference::ReduceWindow(x, initial, std::plus<>(), window), type);
    Expect(ReduceWindow(Stored(x, type), initial, Ordered(), window),
           reference::ReduceWindow(x, initial, kOrdered, window), type);
    const Tensor source = Values(reference::WindowPlaces(x.sizes, window));
    Expect(SelectAndScatter(Stored(x, type), Ge, window, Stored(source, type),
                            initial, Ordered()),
           reference::SelectAndScatter(x, std::greater_equal<>(), window,
                                       source, initial, kOrdered),
           type);
  });
}

TEST_F(PropertyTest, CumulativeWindows) {
  Repeat(39, [&] {
    const Tensor x = Values({Draw(1, 100), Draw(1, 100)});
    const int along = Draw(0, 1);
    Window window = window_util::MakeWindow({1, 1});
    WindowDimension& one = *window.mutable_dimensions(along);
    one.set_size(x.sizes[along]);
    one.set_padding_low(Draw(0, 1) * (one.size() - 1));
    one.set_padding_high(one.size() - 1 - one.padding_low());
    Expect(ReduceWindow(Stored(x, S32), 2, Add, window),
           reference::ReduceWindow(x, 2, std::plus<>(), window), S32);
    Expect(ReduceWindow(Stored(x, S32), 2, Ordered(), window),
           reference::ReduceWindow(x, 2, kOrdered, window), S32);
  });
}

TEST_F(PropertyTest, GatherAndScatter) {
  Repeat(400, [&] {
    Index sizes = Sizes(0, 20'000);
    for (int64_t& size : sizes) size = std::max<int64_t>(size, 1);
    const Tensor x = Values(sizes);
    const auto [numbers, slice_sizes, indices] = AnyIndexing(sizes);
    const Tensor slices = reference::Gather(x, indices, numbers, slice_sizes);
    PrimitiveType type = OneOf(kWidths);
    Expect(Gather(Stored(x, type), Stored(indices, OneOf(kIntegers)), numbers,
                  slice_sizes),
           slices, type);

    ScatterDimensionNumbers mirror;
    *mirror.mutable_update_window_dims() = numbers.offset_dims();
    *mirror.mutable_inserted_window_dims() = numbers.collapsed_slice_dims();
    *mirror.mutable_scatter_dims_to_operand_dims() = numbers.start_index_map();
    *mirror.mutable_input_batching_dims() = numbers.operand_batching_dims();
    *mirror.mutable_scatter_indices_batching_dims() =
        numbers.start_indices_batching_dims();
    mirror.set_index_vector_dim(numbers.index_vector_dim());
    const Tensor updates = Values(slices.sizes);
    type = OneOf(kIntegers);
    Expect(
        Scatter(Stored(x, type), Stored(indices, S32), Stored(updates, type),
                Ordered(), mirror),
        reference::Scatter(x, indices, updates, kOrdered, numbers, slice_sizes),
        type);
  });
}

TEST_F(PropertyTest, SortIsStableAndTopKAgrees) {
  Repeat(160, [&] {
    const Tensor keys = Values(Sizes(1, 50'000));
    const int64_t last = keys.sizes.size() - 1;
    const int64_t along = Draw(0, 1) == 0 ? last : Draw(0, last);
    const Operand stored = Stored(keys, OneOf({S8, BF16, F32, S64}));
    const Operand indices =
        view::Iota(ShapeUtil::MakeShape(S32, keys.sizes), along);
    const Tensor order =
        reference::SortedIndices(keys, std::greater<>(), along);
    Expect(Sort({stored, indices}, Gt, along)->SubLiteral({1}), order, S32);
    if (along != last) return;
    Index limit = keys.sizes;
    limit[last] = Draw(0, limit[last]) / Draw(1, 3);
    Expect(TopK(stored, limit[last])->SubLiteral({1}),
           reference::Slice(order, Index(last + 1), limit, Index(last + 1, 1)),
           S32);
  });
}

TEST_F(PropertyTest, Products) {
  Repeat(240, [&] {
    // Each dimension is a batch, free on the left or right, or summed over.
    Index left, right;
    std::vector<std::pair<int64_t, int64_t>> batch, summed;
    for (int i = is_large_ ? 3 : Draw(0, 6); i > 0; --i) {
      const int64_t part = is_large_ ? i : Draw(0, 3);
      const int64_t size =
          is_large_ ? Draw(100, 300) : Draw(0, 40) / 7 + Draw(0, 1);
      if (part == 0) batch.emplace_back(left.size(), right.size());
      if (part == 3) summed.emplace_back(left.size(), right.size());
      if (part != 2) left.push_back(size);
      if (part != 1) right.push_back(size);
    }
    const Index left_places = Shuffled(left.size());
    const Index right_places = Shuffled(right.size());
    DotDimensionNumbers numbers;
    for (const auto& [l, r] : batch) {
      numbers.add_lhs_batch_dimensions(left_places[l]);
      numbers.add_rhs_batch_dimensions(right_places[r]);
    }
    for (const auto& [l, r] : summed) {
      numbers.add_lhs_contracting_dimensions(left_places[l]);
      numbers.add_rhs_contracting_dimensions(right_places[r]);
    }
    const Tensor a = Values(PermuteInverse(left, left_places));
    const Tensor b = Values(PermuteInverse(right, right_places));
    const PrimitiveType type = OneOf({S8, S32, S64, BF16, F32, F64, C64});
    Expect(DotGeneral(Stored(a, type), Stored(b, S8), numbers, type),
           reference::DotGeneral(a, b, numbers), type);
  });
}

TEST_F(PropertyTest, Convolutions) {
  Repeat(200, [&] {
    const int64_t rank = is_large_ ? 2 : Draw(0, 3);
    const int64_t groups = Draw(1, 3);
    const int64_t batch_groups = Draw(0, 2) == 0 ? groups : 1;
    const int64_t most = is_large_ ? 12 : 3;
    Window window = AnyWindow(rank);
    Index kernel_sizes = {groups * Draw(1, most), Draw(1, most)};
    Index input_sizes = {batch_groups * Draw(1, 2),
                         kernel_sizes[1] * groups / batch_groups};
    for (WindowDimension& one : *window.mutable_dimensions()) {
      one.set_window_reversal(Draw(0, 3) == 0);
      kernel_sizes.push_back(one.size());
      input_sizes.push_back(is_large_ ? 40 : Draw(1, 7));
    }
    const Tensor input = Values(input_sizes);
    const Tensor kernel = Values(kernel_sizes);
    const Index in = Shuffled(rank + 2), by = Shuffled(rank + 2),
                out = Shuffled(rank + 2);
    ConvolutionDimensionNumbers numbers;
    numbers.set_input_batch_dimension(in[0]);
    numbers.set_input_feature_dimension(in[1]);
    numbers.set_kernel_output_feature_dimension(by[0]);
    numbers.set_kernel_input_feature_dimension(by[1]);
    numbers.set_output_batch_dimension(out[0]);
    numbers.set_output_feature_dimension(out[1]);
    for (int d = 2; d < rank + 2; ++d) {
      numbers.add_input_spatial_dimensions(in[d]);
      numbers.add_kernel_spatial_dimensions(by[d]);
      numbers.add_output_spatial_dimensions(out[d]);
    }
    const auto placed = [](const Tensor& x, const Index& places) {
      const auto order = InversePermutation(places);
      return reference::Transpose(x, {order.begin(), order.end()});
    };
    const PrimitiveType type = OneOf({S32, BF16, F32, F64});
    Expect(Convolution(Stored(placed(input, in), type),
                       Stored(placed(kernel, by), type), window, numbers,
                       groups / batch_groups, batch_groups),
           placed(reference::Convolution(input, kernel, window,
                                         groups / batch_groups, batch_groups),
                  out),
           type);
  });
}

// The sums here round, so their order shows.
TEST_F(PropertyTest, BitsDependOnNoLayoutThreadsOrInstructionSet) {
  const Tensor numbers = Values({70, 4100}, -999'999, 999'999);
  for (const PrimitiveType type : {F32, F64}) {
    const auto results = [&] {
      const Operand x = Div(Stored(numbers, type), 77777);
      const Operand y = x.ToLiteral()->Relayout(Layout(Shuffled(2)));
      Literal all[] = {*ReduceSum(y, {0}),
                       *ReduceSum(y, {1}),
                       *ReduceSum(y, {0, 1}),
                       *Dot(y, view::Transpose(x, {1, 0})),
                       *Tanh(y),
                       *Log(y)};
      return Literal::MoveIntoTuple(absl::MakeSpan(all));
    };
    const Literal first = results();
    for (const auto* loops : xla::internal::SupportedLoops()) {
      SetActiveLoopsForTest(*loops);
      const ScopedThreadLimit limit(Draw(1, 5));
      EXPECT_TRUE(results() == first) << loops->name;
    }
  }
}

}  // namespace
}  // namespace xla::ops
