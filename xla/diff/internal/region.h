// A regular part of an array: a box, whose sides may skip indices.

#ifndef XLA_DIFF_INTERNAL_REGION_H_
#define XLA_DIFF_INTERNAL_REGION_H_

#include <cstdint>
#include <string>
#include <vector>

#include "xla/diff/internal/footprint.h"
#include "xla/literal/literal_view.h"

namespace xla::internal::diffing {

// Along a dimension of `size`, `runs` runs of `length` indices, which begin at
// `start` and then every `period` indices.
struct IndexPattern {
  int64_t size = 0;
  int64_t start = 0;
  int64_t length = 0;
  int64_t runs = 1;
  int64_t period = 0;

  int64_t count() const { return runs * length; }
  int64_t limit() const { return start + (runs - 1) * period + length; }
  bool is_whole() const { return count() == size; }
  bool Contains(int64_t index) const {
    return index >= start && index < limit() &&
           (runs == 1 || (index - start) % period < length);
  }
};

class Region {
 public:
  // The smallest that holds all marks of `footprint`, which has some.
  explicit Region(const Footprint& footprint);

  int64_t count() const;
  bool Contains(absl::Span<const int64_t> index) const;

  // log2 of the number of regions that are as simple.
  double SearchBits() const;

  ArrayView Of(const ArrayView& array) const;

  // "[:, 60:64] (the last 4 indices of dimension 1)".
  std::string ToString() const;

 private:
  std::vector<IndexPattern> patterns_;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_REGION_H_
