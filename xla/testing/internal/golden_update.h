// Rewrites golden files.

#ifndef XLA_TESTING_INTERNAL_GOLDEN_UPDATE_H_
#define XLA_TESTING_INTERNAL_GOLDEN_UPDATE_H_

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "xla/diff/diff.h"
#include "xla/io/archive.h"
#include "xla/io/options.h"

namespace xla::internal {

// How the matchers compare: without a tolerance, the types must agree too.
diff::Options OptionsOfMatcher(const diff::Tolerance& tolerance);

// Whether XLIT_UPDATE_GOLDENS asks for it.
bool UpdatesGoldens();

// A line that tells how to ask for it in the running test.
std::string UpdateHint();

// Makes the file in the source tree match `actual`, and says on standard output
// what changed. A file that matches already is not touched, and neither is one
// that would not match once it was written, or in which an earlier call of this
// process has settled another value.
absl::Status UpdateGolden(absl::string_view location, const io::Archive& actual,
                          const diff::Tolerance& tolerance,
                          io::ReadOptions options);

}  // namespace xla::internal

#endif  // XLA_TESTING_INTERNAL_GOLDEN_UPDATE_H_
