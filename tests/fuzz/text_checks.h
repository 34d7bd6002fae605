// Checks of the parsers that take text, each against a second opinion.

#ifndef TESTS_FUZZ_TEXT_CHECKS_H_
#define TESTS_FUZZ_TEXT_CHECKS_H_

#include "absl/strings/string_view.h"

namespace xla::fuzz {

// What parses as a shape, a layout or a slice prints as text that parses to the
// same. Shapes and slices also survive their protos.
void CheckShapeText(absl::string_view text);
void CheckLayoutText(absl::string_view text);
void CheckSliceText(absl::string_view text);

// Whatever the strict reader of indexed text accepts, the default one reads
// alike. `bytes` may be gzipped.
void CheckPoliciesAgree(absl::string_view bytes);

// Singly or in batches, the fast scanner finds the cells and the error that the
// line parser finds.
void CheckScannerAgrees(absl::string_view text);

// A decimal that is accepted has the value that the C library gives it.
void CheckNumberText(absl::string_view text);

}  // namespace xla::fuzz

#endif  // TESTS_FUZZ_TEXT_CHECKS_H_
