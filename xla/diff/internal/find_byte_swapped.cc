// Byte swapped: actual was written in one byte order and read in the other.

#include "absl/strings/str_cat.h"
#include "xla/base/buffer.h"
#include "xla/base/parallel.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/internal/hypothesis.h"
#include "xla/kernels/bit_packing.h"

namespace xla::internal::diffing {
std::optional<Explanation> FindByteSwapped(const Case& subject) {
  const ArrayView& actual = subject.actual();
  const int width = ElementTypeOf(ElementTypeOf(actual.type).part_type()).bytes;
  if (width == 1) return std::nullopt;
  const int64_t words = actual.element_bytes / width;

  HypothesisTest test(subject, {});
  const bool is_plausible = test.Screen([&](const Probe& probe) {
    char element[sizeof(complex128)];
    SwapBytes(width, actual.data + probe.position * actual.element_bytes,
              element, words);
    return Reading{probe.expected, ValueOf(actual.type, element)};
  });
  if (!is_plausible) return std::nullopt;

  const absl::StatusOr<Buffer> restored =
      AllocateBuffer(actual.count() * actual.element_bytes);
  if (!restored.ok()) return std::nullopt;  // The report is useful without.
  ParallelFor(actual.count() * words, kPairsPerThread,
              [&](int64_t begin, int64_t end) {
                SwapBytes(width, actual.data + begin * width,
                          restored->get() + begin * width, end - begin);
              });
  if (!test.Verify(
          {{subject.expected(),
            RowMajorView(actual.type, actual.extents, restored->get())}})) {
    return std::nullopt;
  }
  return Explanation{{diff::CauseKind::kByteSwapped,
                      absl::StrCat("actual is expected with the ", width,
                                   " bytes of each number in reverse order "
                                   "(big-endian against little-endian)",
                                   test.fit().Qualifier())},
                     test.misfit()};
}

}  // namespace xla::internal::diffing
