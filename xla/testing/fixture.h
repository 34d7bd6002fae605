// Data files for GoogleTest, in any format that io::Load reads:
//
//   TEST(SoftmaxTest, MatchesTheReference) {
//     Literal input = fixture::Load("nn/testdata/input.npy", "f32[8,128]");
//     EXPECT_THAT(Softmax(input),
//                 fixture::MatchesGolden("nn/testdata/softmax.txt",
//                                        diff::Tolerance().Rel(1e-5)));
//   }
//
// A location is a path from the root of the workspace, as a test's `data` lists
// it, or one that starts with a repository's name. It may end in `:NAME`. Files
// are looked for among Bazel's runfiles and then in the working directory,
// which serves tests that Bazel did not build.
//
// A file that cannot be loaded is a fatal failure that ends the test, and a
// reader's warning is a failure too. Both point at the caller's line. (Without
// C++ exceptions, a test cannot be ended, and the program aborts.)

#ifndef XLA_TESTING_FIXTURE_H_
#define XLA_TESTING_FIXTURE_H_

#include <string>

#include "absl/strings/string_view.h"
#include "xla/io/io.h"
#include "xla/literal.h"
#include "xla/testing/matchers.h"  // IWYU pragma: export
#include "xla/testing/random.h"    // IWYU pragma: export
#include "xla/testing/source_line.h"

namespace xla::fixture {

Literal Load(absl::string_view location, const io::ReadOptions& options = {},
             internal::SourceLine caller = internal::SourceLine::Here());

// Also fails unless the types and dimensions are those of `shape`. The result
// has the layouts that `shape` gives: as a text it may leave them out, which
// means row-major. What the file does not record is taken from `shape`: all of
// it for a raw file, and the type for NumPy's untyped bytes.
Literal Load(absl::string_view location, const Shape& shape,
             const io::ReadOptions& options = {},
             internal::SourceLine caller = internal::SourceLine::Here());
Literal Load(absl::string_view location, absl::string_view shape,
             const io::ReadOptions& options = {},
             internal::SourceLine caller = internal::SourceLine::Here());

// All entries of a file, to be read one by one.
io::Archive Open(absl::string_view location,
                 const io::ReadOptions& options = {},
                 internal::SourceLine caller = internal::SourceLine::Here());

// Where the file is, for code that opens it itself.
std::string Path(absl::string_view location,
                 internal::SourceLine caller = internal::SourceLine::Here());

}  // namespace xla::fixture

#endif  // XLA_TESTING_FIXTURE_H_
