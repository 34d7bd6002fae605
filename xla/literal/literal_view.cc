#include "xla/literal/literal_view.h"

#include "xla/literal/literal_access.h"
#include "xla/literal/literal_errors.h"

namespace xla::internal {

ArrayView ViewOf(const LiteralBase& literal, const ShapeIndex& index) {
  return ViewOf(LiteralAccess::Root(literal).At(index));
}

ArrayView ViewOf(const LiteralPiece& array) {
  OrAbort(array.CheckArray("ViewOf"));
  ArrayView view = ViewOf(array.shape(), array.data());
  view.extents = array.extents();
  return view;
}

MutableArrayView MutableViewOf(MutableLiteralBase& literal,
                               const ShapeIndex& index) {
  const LiteralPiece& array = LiteralAccess::Root(literal).At(index);
  OrAbort(array.CheckArray("ViewOf"));
  MutableArrayView view = MutableViewOf(array.shape(), array.data());
  view.extents = array.extents();
  return view;
}

}  // namespace xla::internal
