// GoogleTest matchers that say why two literals differ:
//
//   EXPECT_THAT(result, fixture::Equals(expected));
//   EXPECT_THAT(result, fixture::Near(expected, diff::Tolerance().Abs(1e-5)));
//   EXPECT_THAT(result, fixture::MatchesGolden("nn/testdata/result.npy"));
//
// They compare as diff::Compare does, and print its report. Layouts may differ,
// and with a tolerance so may element types. The value is a literal of any
// kind, or for MatchesGolden also an io::Archive. If Bazel collects undeclared
// outputs, a failure saves the actual value and the HTML report there.

#ifndef XLA_TESTING_MATCHERS_H_
#define XLA_TESTING_MATCHERS_H_

#include <iosfwd>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "xla/diff/tolerance.h"  // IWYU pragma: export
#include "xla/io/archive.h"
#include "xla/io/options.h"
#include "xla/literal.h"
#include "xla/testing/source_line.h"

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

  // What a value is compared with.
  class Reference;

  explicit DiffMatcher(std::shared_ptr<Reference> reference)
      : reference_(std::move(reference)) {}

  bool MatchAndExplain(const LiteralBase& actual, std::ostream* out) const;
  bool MatchAndExplain(const io::Archive& actual, std::ostream* out) const;
  void DescribeTo(std::ostream* out) const;
  void DescribeNegationTo(std::ostream* out) const;

  // The same matcher, but it never updates a golden file.
  DiffMatcher WithoutUpdates() const;

 private:
  std::shared_ptr<Reference> reference_;
};

}  // namespace internal

namespace fixture {

// The same types and equal values, with NaN matching NaN. The matcher keeps a
// copy of `expected`.
internal::DiffMatcher Equals(
    const LiteralBase& expected,
    internal::SourceLine caller = internal::SourceLine::Here());

internal::DiffMatcher Near(
    const LiteralBase& expected, const diff::Tolerance& tolerance,
    internal::SourceLine caller = internal::SourceLine::Here());

// Compares with a file, located as in fixture.h. A raw file needs a shape in
// `options`.
//
// With XLIT_UPDATE_GOLDENS=1, under `bazel run`, it matches anything and makes
// the file in the source tree agree, unless it stands under Not. The file is
// written when the matcher is destroyed, so usually at the end of
// EXPECT_THAT. docs/fixtures.md says what an update keeps and when it fails.
internal::DiffMatcher MatchesGolden(
    absl::string_view location, const diff::Tolerance& tolerance = {},
    const io::ReadOptions& options = {},
    internal::SourceLine caller = internal::SourceLine::Here());

}  // namespace fixture
}  // namespace xla

// A value that must not match is not one to put into the golden file.
template <>
inline testing::internal::NotMatcher<xla::internal::DiffMatcher> testing::Not(
    xla::internal::DiffMatcher
        m) {  // NOLINT(performance-unnecessary-value-param)
  return internal::NotMatcher<xla::internal::DiffMatcher>(m.WithoutUpdates());
}

// Nor is one whose verdict a test asks for as a bool, through this or Value.
template <>
inline testing::internal::MatcherAsPredicate<xla::internal::DiffMatcher>
testing::Matches(xla::internal::DiffMatcher
                     matcher) {  // NOLINT(performance-unnecessary-value-param)
  return internal::MatcherAsPredicate<xla::internal::DiffMatcher>(
      matcher.WithoutUpdates());
}

#endif  // XLA_TESTING_MATCHERS_H_
