// Finds and fetches the elements of a strided array by their position in
// row-major order. It knows only their width, so one copy serves all types.

#ifndef XLA_OPS_INTERNAL_WALK_H_
#define XLA_OPS_INTERNAL_WALK_H_

#include <array>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "xla/numeric/unaligned.h"
#include "xla/view/array_view.h"

namespace xla::ops::internal {

// Offsets and strides count elements. Positions are below count().
class Walk {
 public:
  Walk(absl::Span<const int64_t> sizes, absl::Span<const int64_t> strides,
       int64_t element_bytes = 1);

  // Over `rank` dimensions of a view from `first`, or over all that follow.
  explicit Walk(const xla::internal::ArrayView& view, size_t first = 0,
                size_t rank = SIZE_MAX);

  int64_t count() const { return count_; }

  // Adjacent dimensions are merged where they can be, and those of size 1 left
  // out. The fastest comes first, and there is at least one.
  struct Axis {
    int64_t size;
    int64_t stride;
  };
  absl::Span<const Axis> axes() const { return axes_; }

  int64_t Offset(int64_t position) const;
  void Offsets(int64_t begin, int64_t count, int64_t* offsets) const;

  // Some elements back to back: in place if they lie so, else in `buffer`.
  const char* Read(const char* base, int64_t begin, int64_t count,
                   char* buffer) const;

  // Whether the offset of the first of these elements decides those of the
  // rest: they are one element repeated, or one row repeated.
  bool Repeats(int64_t begin, int64_t count) const;

 private:
  template <typename Visitor>
  void ForEachRow(int64_t begin, int64_t count, Visitor visit) const;

  absl::InlinedVector<Axis, 4> axes_;
  int64_t count_ = 1;
  int64_t element_bytes_;
};

// Calls `visit` with a value of 1, 2, 4, 8 or 16 bytes.
template <typename Visitor>
void VisitWord(int64_t bytes, Visitor visit) {
  if (bytes == 16) return visit(std::array<uint64_t, 2>{});
  xla::internal::VisitUnsignedOfSize(bytes, visit);
}

// run[i] = base[offsets[i]], and the reverse.
void GatherElements(int64_t element_bytes, const char* base,
                    absl::Span<const int64_t> offsets, char* run);
void ScatterElements(int64_t element_bytes, const char* run,
                     absl::Span<const int64_t> offsets, char* base);

void FillElements(int64_t element_bytes, const char* element, int64_t count,
                  char* run);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_WALK_H_
