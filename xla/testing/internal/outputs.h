// Keeps the evidence of a failure among Bazel's undeclared outputs.

#ifndef XLA_TESTING_INTERNAL_OUTPUTS_H_
#define XLA_TESTING_INTERNAL_OUTPUTS_H_

#include <string>

#include "xla/diff/report.h"
#include "xla/io/archive.h"

namespace xla::internal {

// Whether TEST_UNDECLARED_OUTPUTS_DIR names a place for it.
bool CollectsOutputs();

// Writes `actual` and the page of `report` under the name of the running test,
// and returns a line that says so, or what went wrong.
std::string SaveOutputs(const io::Archive& actual, const diff::Report& report);

}  // namespace xla::internal

#endif  // XLA_TESTING_INTERNAL_OUTPUTS_H_
