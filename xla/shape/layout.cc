#include "xla/layout.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/layout_util.h"
#include "xla/shape.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

template <typename List>
auto& EntryToSet(const char* setter, List& list, int i) {
  CHECK(i >= 0 && static_cast<size_t>(i) < list.size())
      << "Layout::" << setter << "(" << i << ") on a list of " << list.size();
  return list[i];
}

template <typename List>
void EraseIfPresent(List& list, int64_t i) {
  if (i < static_cast<int64_t>(list.size())) EraseAt(&list, i);
}

bool SameLevels(const Layout& a, const Layout& b) {
  if (LayoutUtil::IsDense(a) && LayoutUtil::IsDense(b)) return true;
  const int count =
      std::max(a.dim_level_types_size(), b.dim_level_types_size());
  for (int i = 0; i < count; ++i) {
    if (LayoutUtil::GetDimLevelType(a, i) !=
            LayoutUtil::GetDimLevelType(b, i) ||
        LayoutUtil::DimUnique(a, i) != LayoutUtil::DimUnique(b, i) ||
        LayoutUtil::DimOrdered(a, i) != LayoutUtil::DimOrdered(b, i)) {
      return false;
    }
  }
  return true;
}

bool SamePhysicalShape(const Layout& a, const Layout& b) {
  if (a.has_physical_shape() != b.has_physical_shape()) return false;
  return !a.has_physical_shape() || a.physical_shape() == b.physical_shape();
}

}  // namespace

Layout::Attributes::Attributes() = default;
Layout::Attributes::Attributes(const Attributes& other) = default;
Layout::Attributes::~Attributes() = default;

Layout::Layout() = default;

Layout::Layout(absl::Span<const int64_t> minor_to_major)
    : minor_to_major_(minor_to_major.begin(), minor_to_major.end()) {}

Layout::Layout(absl::Span<const int64_t> minor_to_major,
               absl::Span<const Tile> tiles, int64_t element_size_in_bits)
    : Layout(minor_to_major) {
  for (const Tile& tile : tiles) *add_tiles() = tile;
  set_element_size_in_bits(element_size_in_bits);
}

Layout::Layout(absl::Span<const int64_t> minor_to_major,
               absl::Span<const DimLevelType> dim_level_types,
               absl::Span<const bool> dim_unique,
               absl::Span<const bool> dim_ordered, absl::Span<const Tile> tiles,
               int64_t tail_padding_alignment_in_elements,
               PrimitiveType index_primitive_type,
               PrimitiveType pointer_primitive_type,
               int64_t element_size_in_bits, int64_t memory_space,
               absl::Span<const SplitConfig> split_configs,
               std::unique_ptr<Shape> physical_shape,
               int64_t dynamic_shape_metadata_prefix_bytes)
    : Layout(minor_to_major, tiles, element_size_in_bits) {
  for (const DimLevelType level : dim_level_types) add_dim_level_type(level);
  for (const bool unique : dim_unique) add_dim_unique(unique);
  for (const bool ordered : dim_ordered) add_dim_ordered(ordered);
  for (const SplitConfig& split : split_configs) add_split_configs(split);
  set_tail_padding_alignment_in_elements(tail_padding_alignment_in_elements)
      .set_index_primitive_type(index_primitive_type)
      .set_pointer_primitive_type(pointer_primitive_type)
      .set_memory_space(memory_space)
      .set_dynamic_shape_metadata_prefix_bytes(
          dynamic_shape_metadata_prefix_bytes);
  if (physical_shape) *mutable_physical_shape() = std::move(*physical_shape);
}

Layout& Layout::set_minor_to_major(int i, int64_t dimension) {
  EntryToSet("set_minor_to_major", minor_to_major_, i) = dimension;
  return *this;
}

Layout& Layout::DeleteDimension(int64_t dimension) {
  if (!split_configs().empty() &&
      absl::c_linear_search(minor_to_major_, dimension)) {
    // Splits number the dimensions in memory order.
    const int64_t physical =
        minor_to_major_size() - 1 - FindIndex(minor_to_major_, dimension);
    const auto splits =
        std::exchange(attributes_.GetOrCreate().split_configs, {});
    for (SplitConfig split : splits) {
      const int64_t other = split.dimension();
      if (other == physical) continue;
      add_split_configs(
          split.set_dimension(other - (other > physical ? 1 : 0)));
    }
  }
  DimensionVector kept;
  for (const int64_t other : minor_to_major_) {
    if (other != dimension) kept.push_back(other - (other > dimension ? 1 : 0));
  }
  minor_to_major_ = std::move(kept);
  if (attributes_ && dimension >= 0) {
    Attributes& sparse = attributes_.GetOrCreate();
    EraseIfPresent(sparse.dim_level_types, dimension);
    EraseIfPresent(sparse.dim_unique, dimension);
    EraseIfPresent(sparse.dim_ordered, dimension);
  }
  return *this;
}

Tile* Layout::add_tiles() { return &mutable_tiles()->emplace_back(); }

Layout& Layout::clear_tiles() { return Set(&Attributes::tiles, {}); }

SplitConfig* Layout::mutable_split_configs(int i) {
  return &EntryToSet("mutable_split_configs",
                     attributes_.GetOrCreate().split_configs, i);
}

Layout& Layout::add_split_configs(const SplitConfig& split) {
  attributes_.GetOrCreate().split_configs.push_back(split);
  return *this;
}

Layout& Layout::clear_split_configs() {
  return Set(&Attributes::split_configs, {});
}

Layout& Layout::set_dim_level_type(int i, DimLevelType value) {
  EntryToSet("set_dim_level_type", attributes_.GetOrCreate().dim_level_types,
             i) = value;
  return *this;
}

Layout& Layout::add_dim_level_type(DimLevelType value) {
  attributes_.GetOrCreate().dim_level_types.push_back(value);
  return *this;
}

Layout& Layout::clear_dim_level_types() {
  return Set(&Attributes::dim_level_types, {});
}

Layout& Layout::set_dim_unique(int i, bool value) {
  EntryToSet("set_dim_unique", attributes_.GetOrCreate().dim_unique, i) = value;
  return *this;
}

Layout& Layout::add_dim_unique(bool value) {
  attributes_.GetOrCreate().dim_unique.push_back(value);
  return *this;
}

Layout& Layout::set_dim_ordered(int i, bool value) {
  EntryToSet("set_dim_ordered", attributes_.GetOrCreate().dim_ordered, i) =
      value;
  return *this;
}

Layout& Layout::add_dim_ordered(bool value) {
  attributes_.GetOrCreate().dim_ordered.push_back(value);
  return *this;
}

const Shape& Layout::physical_shape() const {
  CHECK(has_physical_shape())
      << "Layout::physical_shape: " << ToString() << " has none";
  return *attributes_->physical_shape;
}

Shape* Layout::mutable_physical_shape() {
  return &attributes_.GetOrCreate().physical_shape.GetOrCreate();
}

void Layout::clear_physical_shape() {
  if (attributes_) attributes_.GetOrCreate().physical_shape.reset();
}

void Layout::Clear() {
  minor_to_major_.clear();
  attributes_.reset();
}

void Layout::Swap(Layout* other) { std::swap(*this, *other); }

bool Layout::Equal::SameAttributes(const Layout& a, const Layout& b) const {
  const auto same = [&](unsigned attribute, auto field) {
    return (ignored_ & attribute) != 0 ||
           a.attributes().*field == b.attributes().*field;
  };
  return same(kTiles, &Attributes::tiles) &&
         same(kTail, &Attributes::tail_padding_alignment_in_elements) &&
         same(kIndexType, &Attributes::index_primitive_type) &&
         same(kPointerType, &Attributes::pointer_primitive_type) &&
         same(kElementSize, &Attributes::element_size_in_bits) &&
         same(kMemorySpace, &Attributes::memory_space) &&
         same(kSplits, &Attributes::split_configs) && SameLevels(a, b) &&
         ((ignored_ & kPhysicalShape) != 0 || SamePhysicalShape(a, b));
}

}  // namespace xla
