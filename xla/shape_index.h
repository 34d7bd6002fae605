// A path into nested tuples. Part of xla/shape_util.h.
//
// In the shape (a, (b, c)), the index {0} names a, {1} the inner tuple, {1, 1}
// names c, and {} the whole.

#ifndef XLA_SHAPE_INDEX_H_
#define XLA_SHAPE_INDEX_H_

#include <cstdint>
#include <iosfwd>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "xla/xla_data.pb.h"

namespace xla {

// A path that somebody else owns.
using ShapeIndexView = absl::Span<const int64_t>;

struct ShapeIndex : public absl::InlinedVector<int64_t, 2> {
  using InlinedVector::InlinedVector;
  ShapeIndex() = default;
  explicit ShapeIndex(ShapeIndexView path)
      : InlinedVector(path.begin(), path.end()) {}

  void push_front(int64_t member) { insert(begin(), member); }
  void pop_front() { erase(begin()); }

  static ShapeIndex FromProto(const ShapeIndexProto& proto);
  ShapeIndexProto ToProto() const;

  // "{1,0}".
  std::string ToString() const;
};

std::ostream& operator<<(std::ostream& out, const ShapeIndex& index);

}  // namespace xla

#endif  // XLA_SHAPE_INDEX_H_
