#include "xla/window_util.h"

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/util.h"

namespace xla::window_util {
namespace {

using Dimension = const WindowDimension&;

bool Any(const Window& window, bool (*test)(Dimension)) {
  return absl::c_any_of(window.dimensions(), test);
}

}  // namespace

Window MakeWindow(absl::Span<const int64_t> sizes) {
  return MakeWindow(sizes, DimensionVector(sizes.size(), 1));
}

Window MakeWindow(absl::Span<const int64_t> sizes,
                  absl::Span<const int64_t> strides) {
  CHECK_EQ(sizes.size(), strides.size()) << "MakeWindow: the ranks differ";
  Window window;
  for (size_t d = 0; d < sizes.size(); ++d) {
    WindowDimension& added = *window.add_dimensions();
    added.set_size(sizes[d]);
    added.set_stride(strides[d]);
    added.set_window_dilation(1);
    added.set_base_dilation(1);
  }
  return window;
}

PaddingConfig MakeSymmetricPadding(absl::Span<const int64_t> amounts) {
  std::vector<std::pair<int64_t, int64_t>> edges;
  for (const int64_t amount : amounts) edges.emplace_back(amount, amount);
  return MakeEdgePaddingConfig(edges);
}

std::string ToString(const Window& window) {
  std::vector<std::string> parts;
  const auto add = [&](bool has_effect, const char* name, auto value) {
    if (!has_effect) return;
    parts.push_back(name + absl::StrJoin(window.dimensions(), "x",
                                         [&](std::string* out, Dimension d) {
                                           absl::StrAppend(out, value(d));
                                         }));
  };
  add(window.dimensions_size() > 0,
      "size=", [](Dimension d) { return d.size(); });
  add(HasStride(window), "stride=", [](Dimension d) { return d.stride(); });
  add(HasPadding(window), "pad=", [](Dimension d) {
    return absl::StrCat(d.padding_low(), "_", d.padding_high());
  });
  add(HasBaseDilation(window),
      "lhs_dilate=", [](Dimension d) { return d.base_dilation(); });
  add(HasWindowDilation(window),
      "rhs_dilate=", [](Dimension d) { return d.window_dilation(); });
  add(HasWindowReversal(window),
      "rhs_reversal=", [](Dimension d) { return d.window_reversal() ? 1 : 0; });
  return absl::StrJoin(parts, " ");
}

bool HasStride(const Window& window) {
  return Any(window, [](Dimension d) { return d.stride() != 1; });
}

bool HasPadding(const Window& window) {
  return Any(window, [](Dimension d) {
    return d.padding_low() != 0 || d.padding_high() != 0;
  });
}

bool HasNegativePadding(const Window& window) {
  return Any(window, [](Dimension d) {
    return d.padding_low() < 0 || d.padding_high() < 0;
  });
}

bool HasBaseDilation(const Window& window) {
  return Any(window, [](Dimension d) { return d.base_dilation() != 1; });
}

bool HasWindowDilation(const Window& window) {
  return Any(window, [](Dimension d) { return d.window_dilation() != 1; });
}

bool HasOverlappingWindow(const Window& window) {
  return Any(window, [](Dimension d) { return d.size() > d.stride(); });
}

bool HasWindowReversal(const Window& window) {
  return Any(window, [](Dimension d) { return d.window_reversal(); });
}

bool HasDilation(const Window& window) {
  return HasWindowDilation(window) || HasBaseDilation(window);
}

bool HasSymmetricPadding(const Window& window) {
  return !Any(window,
              [](Dimension d) { return d.padding_low() != d.padding_high(); });
}

bool HasSymmetricPadding(const PaddingConfig& padding) {
  return absl::c_all_of(padding.dimensions(), [](const auto& d) {
    return d.edge_padding_low() == d.edge_padding_high();
  });
}

bool AllOrNoneReversed(const Window& window) {
  return !HasWindowReversal(window) ||
         !Any(window, [](Dimension d) { return !d.window_reversal(); });
}

bool IsTrivialWindowDimension(const WindowDimension& dimension) {
  Window alone;
  *alone.add_dimensions() = dimension;
  return dimension.size() == 1 && !HasStride(alone) && !HasPadding(alone) &&
         !HasDilation(alone);
}

int64_t DilatedBound(int64_t size, int64_t dilation) {
  return size == 0 ? 0 : size + (size - 1) * (dilation - 1);
}

int64_t StridedBound(int64_t size, int64_t window_size, int64_t stride) {
  return size == 0 || size < window_size ? 0
                                         : 1 + (size - window_size) / stride;
}

}  // namespace xla::window_util
