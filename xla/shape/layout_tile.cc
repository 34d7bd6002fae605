#include "xla/layout_tile.h"

namespace xla {

Tile::Tile(absl::Span<const int64_t> dimensions)
    : sizes_(dimensions.begin(), dimensions.end()) {}

Tile& Tile::add_dimensions(int64_t size) {
  sizes_.push_back(size);
  return *this;
}

Tile& Tile::clear_dimensions() {
  sizes_.clear();
  return *this;
}

SplitConfig::SplitConfig(int64_t dimension,
                         absl::Span<const int64_t> split_indices)
    : dimension_(dimension),
      cuts_(split_indices.begin(), split_indices.end()) {}

SplitConfig& SplitConfig::add_split_indices(int64_t index) {
  cuts_.push_back(index);
  return *this;
}

SplitConfig& SplitConfig::clear_split_indices() {
  cuts_.clear();
  return *this;
}

}  // namespace xla
