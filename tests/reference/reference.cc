#include "tests/reference/reference.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "absl/algorithm/container.h"

namespace xla::reference {
namespace {

template <typename List>
Index Pick(const Index& values, const List& places) {
  Index picked;
  for (const int64_t place : places) picked.push_back(values[place]);
  return picked;
}

template <typename... Lists>
Index Others(size_t rank, const Lists&... lists) {
  Index others;
  for (int64_t d = 0; d < static_cast<int64_t>(rank); ++d) {
    if (!(absl::c_linear_search(lists, d) || ...)) others.push_back(d);
  }
  return others;
}

// Stores the next of `values` at each of the places.
template <typename List>
void Spread(const int64_t*& values, const List& places, Index& index) {
  for (const int64_t place : places) index[place] = *values++;
}

Index Clamped(Index start, const Index& sizes, const Index& bounds) {
  for (size_t d = 0; d < start.size(); ++d) {
    start[d] = std::clamp<int64_t>(start[d], 0, bounds[d] - sizes[d]);
  }
  return start;
}

Index Plus(Index a, const Index& b) {
  for (size_t d = 0; d < a.size(); ++d) a[d] += b[d];
  return a;
}

// Visits each index in the window at `place` that falls on an element.
void ForEachInWindow(
    const Index& sizes, const Window& window, const Index& place,
    const std::function<void(const Index& index, const Index& offset)>& visit) {
  Index window_sizes;
  for (const auto& one : window.dimensions())
    window_sizes.push_back(one.size());
  Index index(sizes.size());
  ForEachIndex(window_sizes, [&](const Index& offset) {
    for (size_t d = 0; d < sizes.size(); ++d) {
      const WindowDimension& one = window.dimensions(d);
      const int64_t dilated = place[d] * one.stride() - one.padding_low() +
                              offset[d] * one.window_dilation();
      index[d] = dilated / one.base_dilation();
      if (dilated < 0 || dilated % one.base_dilation() != 0 ||
          index[d] >= sizes[d]) {
        return;
      }
    }
    visit(index, offset);
  });
}

// The windows of a gather or scatter.
struct Windows {
  Index BatchSizes() const {
    return Pick(indices.sizes, Others(indices.sizes.size(),
                                      Index{numbers.index_vector_dim()}));
  }
  Index Kept() const {
    return Others(slice_sizes.size(), numbers.collapsed_slice_dims(),
                  numbers.operand_batching_dims());
  }

  // Of the result, or of the updates.
  Index Compose(const Index& batch, const Index& offset) const {
    Index index(batch.size() + offset.size());
    const int64_t* next = batch.data();
    Spread(next, Others(index.size(), numbers.offset_dims()), index);
    next = offset.data();
    Spread(next, numbers.offset_dims(), index);
    return index;
  }

  Index Start(Index batch) const {
    const size_t along = numbers.index_vector_dim();
    const bool has_vectors = along < indices.sizes.size();
    if (has_vectors) batch.insert(batch.begin() + along, 0);
    Index start(slice_sizes.size());
    for (const int64_t d : numbers.start_index_map()) {
      start[d] = indices.at(batch);
      if (has_vectors) ++batch[along];
    }
    for (int i = 0; i < numbers.operand_batching_dims_size(); ++i) {
      start[numbers.operand_batching_dims(i)] =
          batch[numbers.start_indices_batching_dims(i)];
    }
    return start;
  }

  void ForEachElement(
      const Index& batch, const Index& start,
      const std::function<void(const Index&, const Index&)>& visit) const {
    const Index kept = Kept();
    ForEachIndex(slice_sizes, [&](const Index& offset) {
      visit(Plus(start, offset), Compose(batch, Pick(offset, kept)));
    });
  }

  const Tensor& indices;
  const GatherDimensionNumbers& numbers;
  const Index& slice_sizes;
};

}  // namespace

int64_t Tensor::Position(const Index& index) const {
  int64_t position = 0;
  for (size_t d = 0; d < sizes.size(); ++d) {
    position = position * sizes[d] + index[d];
  }
  return position;
}

bool Tensor::Contains(const Index& index) const {
  for (size_t d = 0; d < sizes.size(); ++d) {
    if (index[d] < 0 || index[d] >= sizes[d]) return false;
  }
  return true;
}

void ForEachIndex(const Index& sizes,
                  const std::function<void(const Index&)>& visit) {
  if (absl::c_linear_search(sizes, 0)) return;
  for (Index index(sizes.size());;) {
    visit(index);
    size_t d = sizes.size();
    while (d > 0 && ++index[d - 1] == sizes[d - 1]) index[--d] = 0;
    if (d == 0) return;
  }
}

Tensor Generate(const Index& sizes,
                const std::function<int64_t(const Index&)>& value_at) {
  Tensor result = {sizes, {}};
  ForEachIndex(sizes,
               [&](const Index& i) { result.values.push_back(value_at(i)); });
  return result;
}

Tensor BroadcastInDim(const Tensor& x, const Index& sizes,
                      const Index& dimensions) {
  return Generate(sizes, [&](const Index& i) {
    Index from = Pick(i, dimensions);
    for (size_t d = 0; d < from.size(); ++d) from[d] %= x.sizes[d];
    return x.at(from);
  });
}

Tensor Transpose(const Tensor& x, const Index& permutation) {
  return Generate(Pick(x.sizes, permutation), [&](const Index& i) {
    Index from(i.size());
    const int64_t* next = i.data();
    Spread(next, permutation, from);
    return x.at(from);
  });
}

Tensor Rev(const Tensor& x, const Index& dimensions) {
  return Generate(x.sizes, [&](Index i) {
    for (const int64_t d : dimensions) i[d] = x.sizes[d] - 1 - i[d];
    return x.at(i);
  });
}

Tensor Slice(const Tensor& x, const Index& start, const Index& limit,
             const Index& strides) {
  Index sizes;
  for (size_t d = 0; d < start.size(); ++d) {
    sizes.push_back((limit[d] - start[d] + strides[d] - 1) / strides[d]);
  }
  return Generate(sizes, [&](Index i) {
    for (size_t d = 0; d < i.size(); ++d) i[d] = start[d] + i[d] * strides[d];
    return x.at(i);
  });
}

Tensor DynamicSlice(const Tensor& x, const Index& start, const Index& sizes) {
  const Index first = Clamped(start, sizes, x.sizes);
  return Generate(sizes, [&](const Index& i) { return x.at(Plus(first, i)); });
}

Tensor DynamicUpdateSlice(Tensor x, const Tensor& update, const Index& start) {
  const Index first = Clamped(start, update.sizes, x.sizes);
  ForEachIndex(update.sizes, [&](const Index& i) {
    x.values[x.Position(Plus(first, i))] = update.at(i);
  });
  return x;
}

Tensor Concatenate(const Tensor& a, const Tensor& b, int64_t dimension) {
  Index sizes = a.sizes;
  sizes[dimension] += b.sizes[dimension];
  return Generate(sizes, [&](Index i) {
    if (a.Contains(i)) return a.at(i);
    i[dimension] -= a.sizes[dimension];
    return b.at(i);
  });
}

Tensor Pad(const Tensor& x, int64_t value, const PaddingConfig& padding) {
  Index sizes;
  for (const auto& one : padding.dimensions()) {
    const int64_t size = x.sizes[sizes.size()];
    sizes.push_back(one.edge_padding_low() + size + one.edge_padding_high() +
                    std::max<int64_t>(size - 1, 0) * one.interior_padding());
  }
  Tensor result = Generate(sizes, [&](const Index&) { return value; });
  ForEachIndex(x.sizes, [&](const Index& i) {
    Index to;
    for (const auto& one : padding.dimensions()) {
      to.push_back(one.edge_padding_low() +
                   i[to.size()] * (one.interior_padding() + 1));
    }
    if (result.Contains(to)) result.values[result.Position(to)] = x.at(i);
  });
  return result;
}

Tensor Reduce(const Tensor& x, int64_t initial, const Combiner& combine,
              const Index& dimensions) {
  const Index kept = Others(x.sizes.size(), dimensions);
  Tensor result =
      Generate(Pick(x.sizes, kept), [&](const Index&) { return initial; });
  ForEachIndex(x.sizes, [&](const Index& i) {
    int64_t& value = result.values[result.Position(Pick(i, kept))];
    value = combine(value, x.at(i));
  });
  return result;
}

Index WindowPlaces(const Index& sizes, const Window& window) {
  Index places;
  for (const WindowDimension& one : window.dimensions()) {
    const int64_t size = sizes[places.size()];
    const int64_t padded =
        one.padding_low() + one.padding_high() +
        (size == 0 ? 0 : (size - 1) * one.base_dilation() + 1);
    int64_t count = 0;
    while (count * one.stride() + (one.size() - 1) * one.window_dilation() <
           padded) {
      ++count;
    }
    places.push_back(count);
  }
  return places;
}

Tensor ReduceWindow(const Tensor& x, int64_t initial, const Combiner& combine,
                    const Window& window) {
  return Generate(WindowPlaces(x.sizes, window), [&](const Index& place) {
    int64_t value = initial;
    ForEachInWindow(x.sizes, window, place, [&](const Index& i, const Index&) {
      value = combine(value, x.at(i));
    });
    return value;
  });
}

Tensor SelectAndScatter(const Tensor& x, const Combiner& select,
                        const Window& window, const Tensor& source,
                        int64_t initial, const Combiner& scatter) {
  Tensor result = Generate(x.sizes, [&](const Index&) { return initial; });
  ForEachIndex(source.sizes, [&](const Index& place) {
    std::optional<int64_t> best;
    ForEachInWindow(x.sizes, window, place, [&](const Index& i, const Index&) {
      if (!best || select(x.values[*best], x.at(i)) == 0) best = x.Position(i);
    });
    if (!best) return;
    result.values[*best] = scatter(result.values[*best], source.at(place));
  });
  return result;
}

Tensor Gather(const Tensor& x, const Tensor& indices,
              const GatherDimensionNumbers& numbers, const Index& slice_sizes) {
  const Windows windows = {indices, numbers, slice_sizes};
  Tensor result = Generate(
      windows.Compose(windows.BatchSizes(), Pick(slice_sizes, windows.Kept())),
      [](const Index&) { return 0; });
  ForEachIndex(windows.BatchSizes(), [&](const Index& batch) {
    windows.ForEachElement(batch,
                           Clamped(windows.Start(batch), slice_sizes, x.sizes),
                           [&](const Index& from, const Index& to) {
                             result.values[result.Position(to)] = x.at(from);
                           });
  });
  return result;
}

Tensor Scatter(Tensor x, const Tensor& indices, const Tensor& updates,
               const Combiner& combine, const GatherDimensionNumbers& numbers,
               const Index& slice_sizes) {
  const Windows windows = {indices, numbers, slice_sizes};
  ForEachIndex(windows.BatchSizes(), [&](const Index& batch) {
    const Index start = windows.Start(batch);
    if (start != Clamped(start, slice_sizes, x.sizes)) return;
    windows.ForEachElement(batch, start,
                           [&](const Index& to, const Index& from) {
                             int64_t& value = x.values[x.Position(to)];
                             value = combine(value, updates.at(from));
                           });
  });
  return x;
}

Tensor SortedIndices(const Tensor& keys, const Combiner& before,
                     int64_t dimension) {
  Tensor result = keys;
  Index rows = keys.sizes;
  rows[dimension] = 1;
  ForEachIndex(rows, [&](Index i) {
    Index row;
    for (; i[dimension] < keys.sizes[dimension]; ++i[dimension]) {
      row.push_back(keys.at(i));
    }
    Index order(row.size());
    absl::c_iota(order, 0);
    absl::c_stable_sort(order, [&](int64_t a, int64_t b) {
      return before(row[a], row[b]) != 0;
    });
    for (i[dimension] = 0; i[dimension] < keys.sizes[dimension];
         ++i[dimension]) {
      result.values[result.Position(i)] = order[i[dimension]];
    }
  });
  return result;
}

Tensor DotGeneral(const Tensor& a, const Tensor& b,
                  const DotDimensionNumbers& numbers) {
  const auto& a_batch = numbers.lhs_batch_dimensions();
  const auto& b_batch = numbers.rhs_batch_dimensions();
  const auto& a_summed = numbers.lhs_contracting_dimensions();
  const auto& b_summed = numbers.rhs_contracting_dimensions();
  const Index a_free = Others(a.sizes.size(), a_batch, a_summed);
  const Index b_free = Others(b.sizes.size(), b_batch, b_summed);
  Index sizes = Pick(a.sizes, a_batch);
  for (const int64_t d : a_free) sizes.push_back(a.sizes[d]);
  for (const int64_t d : b_free) sizes.push_back(b.sizes[d]);
  Index i = a.sizes;
  Index j = b.sizes;
  return Generate(sizes, [&](const Index& index) {
    const int64_t* next = index.data();
    Spread(next, b_batch, j);
    Spread(next = index.data(), a_batch, i);
    Spread(next, a_free, i);
    Spread(next, b_free, j);
    int64_t sum = 0;
    ForEachIndex(Pick(a.sizes, a_summed), [&](const Index& k) {
      Spread(next = k.data(), a_summed, i);
      Spread(next = k.data(), b_summed, j);
      sum += a.at(i) * b.at(j);
    });
    return sum;
  });
}

Tensor Convolution(const Tensor& input, const Tensor& kernel,
                   const Window& window, int64_t feature_groups,
                   int64_t batch_groups) {
  const Index spatial(input.sizes.begin() + 2, input.sizes.end());
  const int64_t batch = input.sizes[0] / batch_groups;
  const int64_t outputs = kernel.sizes[0];
  Index sizes = WindowPlaces(spatial, window);
  sizes.insert(sizes.begin(), {batch, outputs});
  return Generate(sizes, [&](const Index& index) {
    const int64_t example =
        index[0] + index[1] / (outputs / batch_groups) * batch;
    const int64_t first =
        index[1] / (outputs / feature_groups) * kernel.sizes[1];
    int64_t sum = 0;
    ForEachInWindow(spatial, window, {index.begin() + 2, index.end()},
                    [&](Index i, Index k) {
                      for (size_t d = 0; d < k.size(); ++d) {
                        if (!window.dimensions(d).window_reversal()) continue;
                        k[d] = kernel.sizes[d + 2] - 1 - k[d];
                      }
                      i.insert(i.begin(), {example, first});
                      k.insert(k.begin(), {index[1], 0});
                      for (; k[1] < kernel.sizes[1]; ++k[1], ++i[1]) {
                        sum += input.at(i) * kernel.at(k);
                      }
                    });
    return sum;
  });
}

}  // namespace xla::reference
