// Writes a run of elements as text, one after the other:
//
//   RunFormatter values(F32, floats.data(), floats.size());
//   for (size_t i = 0; i < floats.size(); ++i) {
//     out = values.WriteNext(out);
//     *out++ = '\n';
//   }
//
// The text is that of FormatterFor. f32 is prepared in batches, which is
// several times as fast with vector instructions.

#ifndef XLA_KERNELS_FORMAT_H_
#define XLA_KERNELS_FORMAT_H_

#include <array>
#include <cstdint>
#include <cstring>

#include "xla/kernels/inner_loops.h"
#include "xla/numeric/number_text.h"

namespace xla::internal {

class RunFormatter {
 public:
  // The `count` elements lie back to back, and must outlive this object. A
  // `format` replaces the type's own.
  RunFormatter(PrimitiveType type, const void* elements, int64_t count,
               ElementFormatter format = nullptr);
  RunFormatter(const RunFormatter&) = delete;
  RunFormatter& operator=(const RunFormatter&) = delete;

  // Returns the end of the text. It may overwrite kFormatRoom bytes at `out`.
  char* WriteNext(char* out) {
    if (next_text_ == texts_.end()) {
      if (batches_ == 0) {
        next_ += width_;
        return format_(next_ - width_, out);
      }
      PrepareBatch();
    }
    const F32Text text = *next_text_++;
    std::memcpy(out, &text, sizeof(text));
    return out + text.size;
  }

 private:
  using Texts = std::array<F32Text, kF32TextBatch>;

  void PrepareBatch();

  const ElementFormatter format_;
  const int64_t width_;
  const char* next_;
  int64_t batches_ = 0;  // That are still to be prepared.
  Texts texts_;
  Texts::const_iterator next_text_ = texts_.end();
};

}  // namespace xla::internal

#endif  // XLA_KERNELS_FORMAT_H_
