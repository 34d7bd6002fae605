// GoogleTest matchers that say why two literals differ:
//
//   EXPECT_THAT(result, fixture::Equals(expected));
//   EXPECT_THAT(result, fixture::Near(expected, diff::Tolerance().Abs(1e-5)));
//   EXPECT_THAT(result, fixture::MatchesGolden("nn/testdata/result.npy"));
//
// They compare as diff::Compare does, so types and layouts may differ, and
// print its report. The value is a literal of any kind, or for MatchesGolden
// also an io::Archive. If Bazel collects undeclared outputs, a failure saves
// the actual value and the HTML report there.

#ifndef XLA_TESTING_MATCHERS_H_
#define XLA_TESTING_MATCHERS_H_

#include <functional>
#include <iosfwd>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "xla/diff/tolerance.h"  // IWYU pragma: export
#include "xla/io/archive.h"
#include "xla/io/options.h"
#include "xla/literal.h"

namespace xla {

// GoogleTest prints a value that fails to match. These keep a large one from
// burying the report.
void PrintTo(const LiteralBase& literal, std::ostream* out);
void PrintTo(const Literal& literal, std::ostream* out);
void PrintTo(const LiteralSlice& literal, std::ostream* out);
void PrintTo(const BorrowingLiteral& literal, std::ostream* out);
void PrintTo(const MutableBorrowingLiteral& literal, std::ostream* out);

namespace io {
void PrintTo(const Archive& archive, std::ostream* out);
}  // namespace io

namespace internal {

class DiffMatcher {
 public:
  using is_gtest_matcher = void;

  // Explains a mismatch to `out` unless that is null.
  using Check =
      std::function<bool(const io::Archive& actual, std::ostream* out)>;

  // `relation` follows "is" or "is not".
  DiffMatcher(std::string relation, Check check)
      : relation_(std::move(relation)), check_(std::move(check)) {}

  bool MatchAndExplain(const LiteralBase& actual, std::ostream* out) const;
  bool MatchAndExplain(const io::Archive& actual, std::ostream* out) const {
    return check_(actual, out);
  }
  void DescribeTo(std::ostream* out) const;
  void DescribeNegationTo(std::ostream* out) const;

 private:
  std::string relation_;
  Check check_;
};

}  // namespace internal

namespace fixture {

// Equal values, with NaN matching NaN. The matcher keeps a copy of `expected`.
internal::DiffMatcher Equals(const LiteralBase& expected);

internal::DiffMatcher Near(const LiteralBase& expected,
                           const diff::Tolerance& tolerance);

// Compares with a file, located as in fixture.h. Unless `options` give a shape,
// a raw file is row-major, with the type and the sizes of the value.
//
// With XLIT_UPDATE_GOLDENS=1, under `bazel run`, it matches anything and makes
// the file in the source tree agree: entries and members of tuples that fail
// are replaced, in one step, and those that pass keep their values. A missing
// or empty file is written whole. If the new file would not match, the old one
// stays and the test fails.
internal::DiffMatcher MatchesGolden(absl::string_view location,
                                    const diff::Tolerance& tolerance = {},
                                    const io::ReadOptions& options = {});

}  // namespace fixture
}  // namespace xla

#endif  // XLA_TESTING_MATCHERS_H_
