// The file whose compile time compare.py measures.

#include "xla/literal_util.h"
#include "xla/shape_util.h"

int64_t CountElements() {
  const xla::Literal pair = xla::LiteralUtil::CreateR1<float>({1, 2});
  return xla::ShapeUtil::ElementsIn(pair.shape());
}
