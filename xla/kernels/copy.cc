#include "xla/kernels/copy.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/parallel.h"
#include "xla/kernels/copy_block.h"
#include "xla/kernels/inner_loops.h"

namespace xla::internal {
namespace {

// The least bytes that pay for a thread.
constexpr int64_t kBytesPerThread = 1 << 20;

// Blocks that are not transposed are kept within the first-level cache.
constexpr int64_t kBlockBytes = 16 << 10;

// How much of a destination row a transposed block covers.
constexpr int64_t kTransposedRowBytes = 1024;

// With its source, a destination of this size crowds the last-level cache.
constexpr int64_t kLargeCopyBytes = 8 << 20;

using Axes = absl::InlinedVector<CopyAxis, 8>;

// A copy in its simplest terms, with axes in the order of the destination's
// strides, from the smallest.
struct Plan {
  const char* from;
  char* to;
  int64_t unit_bytes;
  Axes axes;
};

void InsertAxis(CopyAxis axis, Plan& plan) {
  if (axis.to < 0) {
    plan.from += (axis.extent - 1) * axis.from;
    plan.to += (axis.extent - 1) * axis.to;
    axis = {axis.extent, -axis.from, -axis.to};
  }
  Axes& axes = plan.axes;
  axes.push_back(axis);
  for (size_t i = axes.size() - 1; i > 0 && axes[i - 1].to > axis.to; --i) {
    std::swap(axes[i - 1], axes[i]);
  }
}

// Joins each axis to the unit or the axis before it, if it merely continues
// that.
void MergeAxes(Plan& plan) {
  size_t kept = 0;
  for (const CopyAxis axis : plan.axes) {
    CopyAxis* last = kept == 0 ? nullptr : &plan.axes[kept - 1];
    if (last == nullptr && axis.from == plan.unit_bytes &&
        axis.to == plan.unit_bytes) {
      plan.unit_bytes *= axis.extent;
    } else if (last != nullptr && axis.from == last->from * last->extent &&
               axis.to == last->to * last->extent) {
      last->extent *= axis.extent;
    } else {
      plan.axes[kept++] = axis;
    }
  }
  plan.axes.resize(kept);
}

// If another axis steps through the source more finely than the first, makes it
// the second, so that a block uses whole cache lines on both sides.
bool PairAxesToTranspose(Axes& axes) {
  auto* finest = axes.begin();
  for (CopyAxis& axis : axes) {
    if (axis.from != 0 && std::abs(axis.from) < std::abs(finest->from)) {
      finest = &axis;
    }
  }
  if (finest == axes.begin()) return false;
  std::rotate(axes.begin() + 1, finest, finest + 1);
  return true;
}

// The block takes what it can of the first three axes.
CopyBlockShape ChooseBlock(const Plan& plan, bool transposed) {
  CopyBlockShape block = {plan.unit_bytes,
                          {plan.axes[0], plan.axes[1], plan.axes[2]}};
  const int64_t bytes = transposed ? kTransposedBlockBytes : kBlockBytes;
  int64_t units = std::max<int64_t>(bytes / plan.unit_bytes, 1);
  if (transposed) {
    // Leaves the second axis its share, unless it is too short to use it.
    const int64_t row = std::max({kTransposedRowBytes / plan.unit_bytes,
                                  units / block.axes[1].extent, int64_t{8}});
    block.axes[0].extent = std::min(block.axes[0].extent, row);
  }
  for (CopyAxis& axis : block.axes) {
    axis.extent = std::min(axis.extent, units);
    units /= axis.extent;
  }
  return block;
}

// Copies the blocks numbered [begin, end). `grid` has an axis for each of the
// plan's, and steps from block to block.
void CopyBlocks(const Plan& plan, const CopyBlockShape& full, const Axes& grid,
                int64_t begin, int64_t end) {
  for (int64_t number = begin; number < end; ++number) {
    CopyBlockShape block = full;
    const char* from = plan.from;
    char* to = plan.to;
    int64_t rest = number;
    for (size_t turn = 0; rest != 0; ++turn) {
      // Streamed rows may go anywhere, so those blocks follow the source.
      const size_t i = full.streamed && turn < 2 ? 1 - turn : turn;
      const int64_t position = rest % grid[i].extent;
      rest /= grid[i].extent;
      from += position * grid[i].from;
      to += position * grid[i].to;
      if (i < block.axes.size()) {
        int64_t& extent = block.axes[i].extent;
        extent = std::min(extent, plan.axes[i].extent - position * extent);
      }
    }
    CopyBlock(block, from, to);
  }
}

void CopyInBlocks(const Plan& plan, const CopyBlockShape& block) {
  Axes grid = plan.axes;
  int64_t block_bytes = block.unit_bytes;
  for (size_t i = 0; i < block.axes.size(); ++i) {
    const int64_t side = block.axes[i].extent;
    grid[i] = {(grid[i].extent + side - 1) / side, grid[i].from * side,
               grid[i].to * side};
    block_bytes *= side;
  }
  int64_t blocks = 1;
  for (const CopyAxis& axis : grid) blocks *= axis.extent;
  ParallelFor(blocks, kBytesPerThread / block_bytes,
              [&](int64_t begin, int64_t end) {
                CopyBlocks(plan, block, grid, begin, end);
              });
}

}  // namespace

void CopyStrided(absl::Span<const int64_t> extents, int64_t element_bytes,
                 const StridedView& from, const MutableStridedView& to) {
  CHECK(from.strides.size() == extents.size() &&
        to.strides.size() == extents.size() && element_bytes > 0)
      << "CopyStrided got " << extents.size() << " extents, "
      << from.strides.size() << " and " << to.strides.size()
      << " strides, and elements of " << element_bytes << " bytes";
  if (std::any_of(extents.begin(), extents.end(),
                  [](int64_t extent) { return extent <= 0; })) {
    return;
  }
  Plan plan = {static_cast<const char*>(from.data), static_cast<char*>(to.data),
               element_bytes};
  int64_t bytes = element_bytes;
  for (size_t i = extents.size(); i-- > 0;) {
    if (extents[i] == 1) continue;
    bytes *= extents[i];
    InsertAxis({extents[i], from.strides[i] * element_bytes,
                to.strides[i] * element_bytes},
               plan);
  }
  MergeAxes(plan);
  if (plan.axes.empty()) return CopyBytes(plan.from, plan.to, plan.unit_bytes);

  const bool transposed = plan.unit_bytes < kTransposedRowBytes / 2 &&
                          PairAxesToTranspose(plan.axes);
  while (plan.axes.size() < 3) plan.axes.push_back({1, 0, 0});
  if (bytes <= kBlockBytes && plan.axes.size() == 3) {
    return CopyBlock(
        {plan.unit_bytes, {plan.axes[0], plan.axes[1], plan.axes[2]}},
        plan.from, plan.to);
  }
  CopyBlockShape block = ChooseBlock(plan, transposed);
  block.streamed = transposed && bytes >= kLargeCopyBytes;
  CopyInBlocks(plan, block);
}

void CopyBytes(const void* from, void* to, int64_t size) {
  ParallelFor(size, kBytesPerThread, [&](int64_t begin, int64_t end) {
    ActiveLoops().copy(static_cast<const char*>(from) + begin,
                       static_cast<char*>(to) + begin, end - begin);
  });
}

}  // namespace xla::internal
