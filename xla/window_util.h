// Makes and inspects the Window of a convolution or a windowed reduction:
//
//   Window pool = window_util::MakeWindow({2, 2}, /*strides=*/{2, 2});
//   window_util::ToString(pool);  // "size=2x2 stride=2x2"

#ifndef XLA_WINDOW_UTIL_H_
#define XLA_WINDOW_UTIL_H_

#include <cstdint>
#include <string>

#include "absl/types/span.h"
#include "xla/xla_data.pb.h"

namespace xla::window_util {

// Without padding or dilation. The first form has strides of 1.
Window MakeWindow(absl::Span<const int64_t> sizes);
Window MakeWindow(absl::Span<const int64_t> sizes,
                  absl::Span<const int64_t> strides);

// The same amount at both ends of each dimension.
PaddingConfig MakeSymmetricPadding(absl::Span<const int64_t> amounts);

// As in HLO text, without the parts that have no effect.
std::string ToString(const Window& window);

// Whether this holds in some dimension.
bool HasStride(const Window& window);
bool HasPadding(const Window& window);
bool HasNegativePadding(const Window& window);
bool HasBaseDilation(const Window& window);
bool HasWindowDilation(const Window& window);
bool HasDilation(const Window& window);
bool HasOverlappingWindow(const Window& window);
bool HasWindowReversal(const Window& window);

// Whether this holds in every dimension.
bool HasSymmetricPadding(const Window& window);
bool HasSymmetricPadding(const PaddingConfig& padding);
bool AllOrNoneReversed(const Window& window);

// Whether it has size 1, and neither stride, padding nor dilation.
bool IsTrivialWindowDimension(const WindowDimension& dimension);

// The length of `size` elements with `dilation` - 1 holes between neighbours.
int64_t DilatedBound(int64_t size, int64_t dilation);

// In how many places a window fits among `size` elements.
int64_t StridedBound(int64_t size, int64_t window_size, int64_t stride);

}  // namespace xla::window_util

#endif  // XLA_WINDOW_UTIL_H_
