#include "xla/text/text_batch.h"

#include <algorithm>

#include "xla/kernels/convert.h"
#include "xla/numeric/number_text.h"

namespace xla::internal {

const char* ReadCellBatch(const ElementType& type, const IndexedLines& input,
                          CellBatch& batch) {
  batch.count = 0;
  if (!type.is_integer() && !(type.is_float() && type.format.has_sign())) {
    return input.text;
  }
  ScannedLines lines;
  int count =
      ActiveLoops().scan_lines(type, input, batch.offsets.data(), lines);
  if (count == 0) return input.text;
  ConvertElements(F64, type.type, lines.numbers.data(), batch.values.data(),
                  count);
  const ElementParser parse = ParserFor(type.type);
  for (int i = 0; i < lines.doubts && lines.doubtful[i] < count; ++i) {
    const int line = lines.doubtful[i];
    const char* value =
        std::find(lines.starts[line], lines.starts[line + 1], ':');
    value += value[1] == ' ' ? 2 : 1;
    const auto [end, outcome] =
        parse(value, value + kMaxValueBytes, &batch.values[line * type.bytes]);
    if (outcome != ParseOutcome::kOk || !IsLineEnd(end)) count = line;
  }
  batch.count = count;
  return lines.starts[count];
}

}  // namespace xla::internal
