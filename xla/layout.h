// How the elements of an array are arranged in memory.
//
// The heart of a layout is the order of the dimensions, from the one that
// varies fastest to the one that varies slowest. For a matrix, {1,0} is
// row-major and {0,1} column-major. The attributes after the colon, as in
// {1,0:T(8,128)S(1)}, describe storage on a device. docs/shapes.md has the
// grammar.
//
//   Layout tiled({1, 0});
//   *tiled.add_tiles() = Tile({8, 128});
//   tiled.ToString();  // "{1,0:T(8,128)}"
//
// A layout is a plain value. It allocates only if it has an attribute or more
// than InlineRank() dimensions. Setters check nothing; see
// LayoutUtil::ValidateLayoutForShape.

#ifndef XLA_LAYOUT_H_
#define XLA_LAYOUT_H_

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/layout_tile.h"  // IWYU pragma: export
#include "xla/printer.h"
#include "xla/shape/shape_clone_ptr.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla {

class Shape;

using DimLevelTypeVector = absl::InlinedVector<DimLevelType, InlineRank()>;

class Layout {
 public:
  static constexpr int64_t kDefaultMemorySpace = 0;
  static constexpr int64_t kGenericFastMemorySpace = 1;
  static constexpr int64_t kHostMemorySpace = 5;
  static constexpr int64_t kUnpinnedHostMemorySpace = 6;

  // Constructors are out of line, here and in Shape. Otherwise GCC sees the
  // unused inline storage and warns in the caller's code when it is moved.
  Layout();
  explicit Layout(absl::Span<const int64_t> minor_to_major);
  Layout(absl::Span<const int64_t> minor_to_major, absl::Span<const Tile> tiles,
         int64_t element_size_in_bits = 0);
  Layout(absl::Span<const int64_t> minor_to_major,
         absl::Span<const DimLevelType> dim_level_types,
         absl::Span<const bool> dim_unique, absl::Span<const bool> dim_ordered,
         absl::Span<const Tile> tiles,
         int64_t tail_padding_alignment_in_elements = 1,
         PrimitiveType index_primitive_type = PRIMITIVE_TYPE_INVALID,
         PrimitiveType pointer_primitive_type = PRIMITIVE_TYPE_INVALID,
         int64_t element_size_in_bits = 0, int64_t memory_space = 0,
         absl::Span<const SplitConfig> split_configs = {},
         std::unique_ptr<Shape> physical_shape = nullptr,
         int64_t dynamic_shape_metadata_prefix_bytes = 0);

  // Newer XLA's order of arguments. `Type` is deduced so that a `{}` meant for
  // the constructor above never selects this one.
  template <typename Type, typename ShapeType = Shape,
            typename = std::enable_if_t<std::is_same_v<Type, PrimitiveType>>>
  Layout(absl::Span<const int64_t> minor_to_major, absl::Span<const Tile> tiles,
         Type index_primitive_type, PrimitiveType pointer_primitive_type,
         int64_t tail_padding_alignment_in_elements = 1,
         int64_t element_size_in_bits = 0, int64_t memory_space = 0,
         absl::Span<const SplitConfig> split_configs = {},
         std::unique_ptr<ShapeType> physical_shape = nullptr,
         int64_t dynamic_shape_metadata_prefix_bytes = 0)
      : Layout(minor_to_major, {}, {}, {}, tiles,
               tail_padding_alignment_in_elements, index_primitive_type,
               pointer_primitive_type, element_size_in_bits, memory_space,
               split_configs, std::move(physical_shape),
               dynamic_shape_metadata_prefix_bytes) {}

  // FromProto refuses a layout that would suit no array. CreateFromProto checks
  // nothing.
  static absl::StatusOr<Layout> FromProto(const LayoutProto& proto);
  static Layout CreateFromProto(const LayoutProto& proto);
  LayoutProto ToProto() const;
  void ToProto(LayoutProto& proto) const;
  void SetProto(LayoutProto& proto) const { ToProto(proto); }

  // "{1,0:T(8,128)}". Attributes at their defaults are left out.
  void Print(Printer* printer) const;
  std::string ToString() const;

  // The dimension numbers, fastest-varying first.
  absl::Span<const int64_t> minor_to_major() const { return minor_to_major_; }
  DimensionVector* mutable_minor_to_major() { return &minor_to_major_; }
  int minor_to_major_size() const { return Size(minor_to_major_); }
  int64_t minor_to_major(int i) const {
    DCHECK(i >= 0 && i < minor_to_major_size())
        << "Layout::minor_to_major(" << i << ") of " << ToString();
    return minor_to_major_[i];
  }
  Layout& set_minor_to_major(int i, int64_t dimension);
  Layout& add_minor_to_major(int64_t dimension) {
    minor_to_major_.push_back(dimension);
    return *this;
  }
  Layout& clear_minor_to_major() {
    minor_to_major_.clear();
    return *this;
  }

  // Drops a dimension and its split, and renumbers those above it.
  Layout& DeleteDimension(int64_t dimension);

  // T: the tiles. Each one subdivides the one before it.
  absl::Span<const Tile> tiles() const { return attributes().tiles; }
  const Tile& tiles(int i) const { return tiles()[i]; }
  int64_t tiles_size() const { return Size(tiles()); }
  TileVector* mutable_tiles() { return &attributes_.GetOrCreate().tiles; }
  Tile* mutable_tiles(int i) { return &(*mutable_tiles())[i]; }
  Tile* add_tiles();
  Layout& clear_tiles();

  // L: storage is padded to a multiple of this many elements.
  int64_t tail_padding_alignment_in_elements() const {
    return attributes().tail_padding_alignment_in_elements;
  }
  Layout& set_tail_padding_alignment_in_elements(int64_t value) {
    return Set(&Attributes::tail_padding_alignment_in_elements, value);
  }

  // E: the bits that one element takes, or 0 for the type's whole bytes.
  int64_t element_size_in_bits() const {
    return attributes().element_size_in_bits;
  }
  Layout& set_element_size_in_bits(int64_t value) {
    return Set(&Attributes::element_size_in_bits, value);
  }

  // S: which of a device's memories holds the array.
  int64_t memory_space() const { return attributes().memory_space; }
  Layout& set_memory_space(int64_t value) {
    return Set(&Attributes::memory_space, value);
  }

  // SC: how the array is cut up among several memories.
  absl::Span<const SplitConfig> split_configs() const {
    return attributes().split_configs;
  }
  const SplitConfig& split_configs(int i) const { return split_configs()[i]; }
  int split_configs_size() const { return Size(split_configs()); }
  SplitConfig* mutable_split_configs(int i);
  Layout& add_split_configs(const SplitConfig& split);
  Layout& clear_split_configs();

  // M: the bytes in front of the data that hold the dynamic sizes.
  int64_t dynamic_shape_metadata_prefix_bytes() const {
    return attributes().dynamic_shape_metadata_prefix_bytes;
  }
  Layout& set_dynamic_shape_metadata_prefix_bytes(int64_t value) {
    return Set(&Attributes::dynamic_shape_metadata_prefix_bytes, value);
  }

  // D: the encoding of a sparse array, as three lists that are each empty or
  // have an entry for every dimension.
  int dim_level_types_size() const {
    return Size(attributes().dim_level_types);
  }
  DimLevelType dim_level_type(int i) const {
    return attributes().dim_level_types[i];
  }
  Layout& set_dim_level_type(int i, DimLevelType value);
  Layout& add_dim_level_type(DimLevelType value);
  Layout& clear_dim_level_types();
  int dim_unique_size() const { return Size(attributes().dim_unique); }
  bool dim_unique(int i) const { return attributes().dim_unique[i]; }
  Layout& set_dim_unique(int i, bool value);
  Layout& add_dim_unique(bool value);
  int dim_ordered_size() const { return Size(attributes().dim_ordered); }
  bool dim_ordered(int i) const { return attributes().dim_ordered[i]; }
  Layout& set_dim_ordered(int i, bool value);
  Layout& add_dim_ordered(bool value);

  // # and *: the integer types of a sparse array's indices and pointers.
  PrimitiveType index_primitive_type() const {
    return attributes().index_primitive_type;
  }
  Layout& set_index_primitive_type(PrimitiveType value) {
    return Set(&Attributes::index_primitive_type, value);
  }
  PrimitiveType pointer_primitive_type() const {
    return attributes().pointer_primitive_type;
  }
  Layout& set_pointer_primitive_type(PrimitiveType value) {
    return Set(&Attributes::pointer_primitive_type, value);
  }

  // P: the dense arrays that store a sparse one.
  bool has_physical_shape() const {
    return static_cast<bool>(attributes().physical_shape);
  }
  const Shape& physical_shape() const;
  Shape* mutable_physical_shape();
  void clear_physical_shape();

  // False only if every attribute is at its default. A shortcut for hot paths.
  bool may_have_attributes() const { return static_cast<bool>(attributes_); }

  void Clear();
  void Swap(Layout* other);

  // A comparison that can overlook attributes:
  //
  //   Layout::Equal().IgnoreTiles().IgnoreMemorySpace()(a, b)
  //
  // As in XLA, M is never compared, and D only if a layout is sparse.
  class Equal {
   public:
    bool operator()(const Layout& a, const Layout& b) const {
      // A short loop beats the call of memcmp that == would make.
      const absl::Span<const int64_t> a_order = a.minor_to_major_;
      const absl::Span<const int64_t> b_order = b.minor_to_major_;
      if (a_order.size() != b_order.size()) return false;
      for (size_t i = 0; i < a_order.size(); ++i) {
        if (a_order[i] != b_order[i]) return false;
      }
      return (!a.attributes_ && !b.attributes_) || SameAttributes(a, b);
    }

    Equal& IgnoreTiles() { return Ignore(kTiles); }
    Equal& IgnoreTailPaddingAlignmentInElements() { return Ignore(kTail); }
    Equal& IgnoreIndexPrimitiveType() { return Ignore(kIndexType); }
    Equal& IgnorePointerPrimitiveType() { return Ignore(kPointerType); }
    Equal& IgnoreElementSize() { return Ignore(kElementSize); }
    Equal& IgnoreMemorySpace() { return Ignore(kMemorySpace); }
    Equal& IgnoreSplitConfigs() { return Ignore(kSplits); }
    Equal& IgnorePhysicalShape() { return Ignore(kPhysicalShape); }
    // All of the above.
    Equal& MinorToMajorOnly() { return Ignore(~0U); }

   private:
    static constexpr unsigned kTiles = 1U << 0;
    static constexpr unsigned kTail = 1U << 1;
    static constexpr unsigned kIndexType = 1U << 2;
    static constexpr unsigned kPointerType = 1U << 3;
    static constexpr unsigned kElementSize = 1U << 4;
    static constexpr unsigned kMemorySpace = 1U << 5;
    static constexpr unsigned kSplits = 1U << 6;
    static constexpr unsigned kPhysicalShape = 1U << 7;

    Equal& Ignore(unsigned attributes) {
      ignored_ |= attributes;
      return *this;
    }
    bool SameAttributes(const Layout& a, const Layout& b) const;

    unsigned ignored_ = 0;
  };

  bool operator==(const Layout& other) const { return Equal()(*this, other); }
  bool operator!=(const Layout& other) const { return !(*this == other); }

  template <typename H>
  friend H AbslHashValue(H state, const Layout& layout) {
    return H::combine(std::move(state), layout.minor_to_major_, layout.tiles(),
                      layout.element_size_in_bits(), layout.memory_space());
  }

 private:
  // Everything but the order. Few layouts have any of it.
  struct Attributes {
    // Out of line, where Shape is complete.
    Attributes();
    Attributes(const Attributes& other);
    Attributes& operator=(const Attributes&) = delete;
    ~Attributes();

    TileVector tiles;
    int64_t tail_padding_alignment_in_elements = 1;
    int64_t element_size_in_bits = 0;
    int64_t memory_space = kDefaultMemorySpace;
    absl::InlinedVector<SplitConfig, 1> split_configs;
    int64_t dynamic_shape_metadata_prefix_bytes = 0;
    DimLevelTypeVector dim_level_types;
    absl::InlinedVector<bool, InlineRank()> dim_unique;
    absl::InlinedVector<bool, InlineRank()> dim_ordered;
    PrimitiveType index_primitive_type = PRIMITIVE_TYPE_INVALID;
    PrimitiveType pointer_primitive_type = PRIMITIVE_TYPE_INVALID;
    internal::ClonePtr<Shape> physical_shape;
  };

  template <typename List>
  static int Size(const List& list) {
    return static_cast<int>(list.size());
  }

  const Attributes& attributes() const {
    static const Attributes* const defaults = new Attributes();
    return attributes_ ? *attributes_ : *defaults;
  }

  // Setting a default value does not allocate.
  template <typename T>
  Layout& Set(T Attributes::*field, const T& value) {
    if (attributes().*field != value) attributes_.GetOrCreate().*field = value;
    return *this;
  }

  DimensionVector minor_to_major_;
  internal::ClonePtr<Attributes> attributes_;
};

std::ostream& operator<<(std::ostream& out, const Layout& layout);

}  // namespace xla

#endif  // XLA_LAYOUT_H_
