// Equality of literals, and the hash that agrees with it.

#include <algorithm>
#include <string>

#include "absl/hash/hash.h"
#include "xla/literal.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_view.h"

namespace xla {
namespace {

using internal::ArrayView;
using internal::LiteralPiece;

bool PiecesEqual(const LiteralPiece& a, const LiteralPiece& b,
                 bool layout_sensitive) {
  if (a.shape().element_type() != b.shape().element_type()) return false;
  if (!a.shape().IsArray()) {
    return std::equal(a.members().begin(), a.members().end(),
                      b.members().begin(), b.members().end(),
                      [&](const LiteralPiece& x, const LiteralPiece& y) {
                        return PiecesEqual(x, y, layout_sensitive);
                      });
  }
  if (a.extents() != b.extents()) return false;
  if (layout_sensitive && a.shape().layout() != b.shape().layout()) {
    return false;
  }
  if (a.data() == nullptr || b.data() == nullptr) {
    return a.data() == b.data() && a.state() == b.state();
  }
  return internal::SameBits(a, b);
}

// The runs have lengths that depend on the extents alone, so equal arrays give
// equal digests however they lie in memory.
size_t DigestElements(const ArrayView& view, int64_t byte_limit,
                      size_t digest) {
  const int64_t total = std::min(view.count(), byte_limit / view.element_bytes);
  internal::RunReader reader(view);
  std::string tidy;
  for (int64_t begin = 0; begin < total; begin += reader.block_size()) {
    const int64_t count = std::min(reader.block_size(), total - begin);
    absl::string_view run(reader.Read(begin, count),
                          count * view.element_bytes);
    if (view.type == PRED || internal::HasUnusedBits(view.type)) {
      tidy.assign(run.data(), run.size());
      internal::TidyElements(view.type, tidy.data(), count);
      run = tidy;
    }
    digest = absl::HashOf(digest, run);
  }
  return digest;
}

size_t DigestPiece(const LiteralPiece& piece, bool layout_sensitive,
                   int64_t byte_limit) {
  const Shape& shape = piece.shape();
  size_t digest = absl::HashOf(shape.element_type());
  for (const LiteralPiece& member : piece.members()) {
    digest =
        absl::HashOf(digest, DigestPiece(member, layout_sensitive, byte_limit));
  }
  if (piece.data() == nullptr) return digest;
  ArrayView view = internal::ViewOf(piece);
  digest = absl::HashOf(digest, view.extents);
  if (layout_sensitive) {
    const absl::Span<const int64_t> order = shape.layout().minor_to_major();
    const DimensionVector major_to_minor(order.rbegin(), order.rend());
    digest = absl::HashOf(digest, major_to_minor);
    view = view.Transpose(major_to_minor);
  }
  return DigestElements(view, byte_limit, digest);
}

}  // namespace

bool LiteralBase::Equal(const LiteralBase& other, bool layout_sensitive) const {
  return PiecesEqual(*root_, *other.root_, layout_sensitive);
}

size_t LiteralBase::Digest(bool layout_sensitive, int64_t byte_limit) const {
  return DigestPiece(*root_, layout_sensitive, byte_limit);
}

}  // namespace xla
