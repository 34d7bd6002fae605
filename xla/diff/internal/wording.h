// The phrases that causes and reports share.

#ifndef XLA_DIFF_INTERNAL_WORDING_H_
#define XLA_DIFF_INTERNAL_WORDING_H_

#include <cstdint>
#include <string>

#include "absl/types/span.h"
#include "xla/diff/report.h"
#include "xla/types.h"

namespace xla::internal::diffing {

// "0.125", "nan", "(0, -1)".
std::string NumberText(complex128 value, int digits = 6);

// "a", "a and b", "a, b and c".
std::string ListText(absl::Span<const std::string> items);

// "f32[2,3]", or "f32[2,3] vs bf16[2,3]".
std::string ShapesText(const diff::EntryReport& entry);

// "equal", "3 of 6 elements differ (50%)", "missing in actual" and the like.
std::string OutcomeText(const diff::EntryReport& entry);

// "2 of 5 entries differ, 1 missing in actual".
std::string TotalsText(const diff::Report& report);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_WORDING_H_
