// The two attributes of a Layout that have a structure of their own. Part of
// xla/layout.h.

#ifndef XLA_LAYOUT_TILE_H_
#define XLA_LAYOUT_TILE_H_

#include <cstdint>
#include <iosfwd>
#include <limits>
#include <string>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/printer.h"
#include "xla/xla_data.pb.h"

namespace xla {

// A block of elements that is stored in one piece. The tile (8,128) cuts the
// two fastest-varying dimensions into blocks of 8 rows by 128 columns, and pads
// the blocks at the edges to full size.
class Tile {
 public:
  // Written `*`: this dimension is first merged into the next faster one.
  static constexpr int64_t kCombineDimension =
      std::numeric_limits<int64_t>::min();

  Tile() = default;
  explicit Tile(absl::Span<const int64_t> dimensions);

  // FromProto refuses a tile that is empty or has a size below 1 other than
  // `*`. CreateFromProto checks nothing.
  static absl::StatusOr<Tile> FromProto(const TileProto& proto);
  static Tile CreateFromProto(const TileProto& proto);
  TileProto ToProto() const;
  void ToProto(TileProto& proto) const { proto = ToProto(); }
  void SetProto(TileProto& proto) const { proto = ToProto(); }

  // "(8,128)".
  void Print(Printer* printer) const;
  std::string ToString() const;

  // Slowest first.
  absl::Span<const int64_t> dimensions() const { return sizes_; }
  int64_t dimension(int i) const { return sizes_[i]; }
  Tile& add_dimensions(int64_t size);
  Tile& clear_dimensions();

  bool operator==(const Tile& other) const { return sizes_ == other.sizes_; }
  bool operator!=(const Tile& other) const { return !(*this == other); }

  template <typename H>
  friend H AbslHashValue(H state, const Tile& tile) {
    return H::combine(std::move(state), tile.sizes_);
  }

 private:
  absl::InlinedVector<int64_t, 2> sizes_;
};

using TileVector = absl::InlinedVector<Tile, 3>;

// Spreads an array over several memories by cutting one dimension at the given
// indices. Here dimensions are numbered in memory order, 0 being the slowest.
class SplitConfig {
 public:
  SplitConfig(int64_t dimension, absl::Span<const int64_t> split_indices);

  static SplitConfig CreateFromProto(const SplitConfigProto& proto);
  SplitConfigProto ToProto() const;
  void ToProto(SplitConfigProto& proto) const { proto = ToProto(); }
  void SetProto(SplitConfigProto& proto) const { proto = ToProto(); }

  // "(0:256,512)".
  std::string ToString() const;

  int64_t dimension() const { return dimension_; }
  SplitConfig& set_dimension(int64_t dimension) {
    dimension_ = dimension;
    return *this;
  }

  absl::Span<const int64_t> split_indices() const { return cuts_; }
  int64_t split_indices(int64_t i) const { return cuts_[i]; }
  int64_t split_indices_size() const {
    return static_cast<int64_t>(cuts_.size());
  }
  SplitConfig& add_split_indices(int64_t index);
  SplitConfig& clear_split_indices();

  bool operator==(const SplitConfig& other) const {
    return dimension_ == other.dimension_ && cuts_ == other.cuts_;
  }
  bool operator!=(const SplitConfig& other) const { return !(*this == other); }

  template <typename H>
  friend H AbslHashValue(H state, const SplitConfig& split) {
    return H::combine(std::move(state), split.dimension_, split.cuts_);
  }

 private:
  int64_t dimension_;
  absl::InlinedVector<int64_t, 2> cuts_;
};

std::ostream& operator<<(std::ostream& out, const Tile& tile);

}  // namespace xla

#endif  // XLA_LAYOUT_TILE_H_
