// Slow and plain implementations of the operations that move or combine
// elements, to test xla/ops against. They compute on 64-bit integers that wrap.

#ifndef TESTS_REFERENCE_REFERENCE_H_
#define TESTS_REFERENCE_REFERENCE_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "xla/xla_data.pb.h"

namespace xla::reference {

using Index = std::vector<int64_t>;
using Combiner = std::function<int64_t(int64_t, int64_t)>;

struct Tensor {
  int64_t at(const Index& index) const { return values[Position(index)]; }
  int64_t Position(const Index& index) const;
  bool Contains(const Index& index) const;

  Index sizes;
  std::vector<int64_t> values;  // Row-major.
};

// In row-major order.
void ForEachIndex(const Index& sizes,
                  const std::function<void(const Index&)>& visit);
Tensor Generate(const Index& sizes,
                const std::function<int64_t(const Index&)>& value_at);

Tensor BroadcastInDim(const Tensor& x, const Index& sizes,
                      const Index& dimensions);
Tensor Transpose(const Tensor& x, const Index& permutation);
Tensor Rev(const Tensor& x, const Index& dimensions);
Tensor Slice(const Tensor& x, const Index& start, const Index& limit,
             const Index& strides);
Tensor DynamicSlice(const Tensor& x, const Index& start, const Index& sizes);
Tensor DynamicUpdateSlice(Tensor x, const Tensor& update, const Index& start);
Tensor Concatenate(const Tensor& a, const Tensor& b, int64_t dimension);
Tensor Pad(const Tensor& x, int64_t value, const PaddingConfig& padding);

Tensor Reduce(const Tensor& x, int64_t initial, const Combiner& combine,
              const Index& dimensions);
Index WindowPlaces(const Index& sizes, const Window& window);
Tensor ReduceWindow(const Tensor& x, int64_t initial, const Combiner& combine,
                    const Window& window);
Tensor SelectAndScatter(const Tensor& x, const Combiner& select,
                        const Window& window, const Tensor& source,
                        int64_t initial, const Combiner& scatter);

Tensor Gather(const Tensor& x, const Tensor& indices,
              const GatherDimensionNumbers& numbers, const Index& slice_sizes);
// The numbers have the same parts as in the Gather that this mirrors.
Tensor Scatter(Tensor x, const Tensor& indices, const Tensor& updates,
               const Combiner& combine, const GatherDimensionNumbers& numbers,
               const Index& slice_sizes);

// For each element of the stably sorted keys, its former index in `dimension`.
Tensor SortedIndices(const Tensor& keys, const Combiner& before,
                     int64_t dimension);

Tensor DotGeneral(const Tensor& a, const Tensor& b,
                  const DotDimensionNumbers& numbers);

// Each array has its two other dimensions first: bf01_oi01->bf01.
Tensor Convolution(const Tensor& input, const Tensor& kernel,
                   const Window& window, int64_t feature_groups,
                   int64_t batch_groups);

}  // namespace xla::reference

#endif  // TESTS_REFERENCE_REFERENCE_H_
