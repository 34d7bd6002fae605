#include "xla/kernels/format.h"

#include "xla/numeric/element_type.h"

namespace xla::internal {

RunFormatter::RunFormatter(PrimitiveType type, const void* elements,
                           int64_t count, ElementFormatter format)
    : format_(format != nullptr ? format : FormatterFor(type)),
      width_(ElementTypeOf(type).bytes),
      next_(static_cast<const char*>(elements)) {
  if (type == F32 && format == nullptr) batches_ = count / kF32TextBatch;
}

void RunFormatter::PrepareBatch() {
  ActiveLoops().format_f32(next_, kF32TextBatch, texts_.data());
  next_ += kF32TextBatch * width_;
  --batches_;
  next_text_ = texts_.begin();
}

}  // namespace xla::internal
