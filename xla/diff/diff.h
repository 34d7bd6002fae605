// Compares two literals or two files, and says why they differ:
//
//   diff::Options options;
//   options.tolerance = diff::Tolerance().Rel(1e-3);
//   TF_ASSIGN_OR_RETURN(diff::Report report,
//                       diff::Compare(expected, actual, options));
//   if (!report.equal()) std::cerr << report.ToString();
//
// Element types and layouts may differ between the sides. Dynamic arrays count
// up to their current sizes, and tuples are compared member by member. A
// difference, also of shapes, is a result and not an error. No result depends
// on the number of threads. docs/diff.md describes the causes.

#ifndef XLA_DIFF_DIFF_H_
#define XLA_DIFF_DIFF_H_

#include <string>

#include "absl/status/statusor.h"
#include "xla/diff/report.h"     // IWYU pragma: export
#include "xla/diff/tolerance.h"  // IWYU pragma: export
#include "xla/io/archive.h"
#include "xla/literal.h"

namespace xla::diff {

struct Options {
  Tolerance tolerance;

  // Of archives, compares only the entries whose name contains a match of this
  // RE2 expression.
  std::string only;

  // Looks for the causes of a difference.
  bool find_causes = true;

  // Measures the errors of arrays that pass too, which takes several times as
  // long as finding that they do.
  bool measure_passing = false;

  // Keeps a few megabytes of values for the pictures of Report::ToHtml.
  bool heat_maps = false;

  // Arrays of different element types differ, whatever their values.
  bool same_types = false;
};

// Fails on invalid options, and on a literal whose values are unknown.
absl::StatusOr<Report> Compare(const LiteralBase& expected,
                               const LiteralBase& actual,
                               const Options& options = {});

// Pairs the entries and extras by name and reads one pair at a time. A file's
// single nameless value pairs with the other file's only entry. Opaque entries,
// and bytes that follow an array, are compared as bytes; metadata is not.
//
// "Equal" means that all of it was compared. So it is an error if an entry
// cannot be read, if there is no pair, and if no difference is found but a
// reader has warned that it dropped or guessed data.
absl::StatusOr<Report> Compare(const io::Archive& expected,
                               const io::Archive& actual,
                               const Options& options = {});

}  // namespace xla::diff

#endif  // XLA_DIFF_DIFF_H_
