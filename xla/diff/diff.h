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
#include <vector>

#include "absl/status/statusor.h"
#include "xla/diff/report.h"     // IWYU pragma: export
#include "xla/diff/tolerance.h"  // IWYU pragma: export
#include "xla/io/archive.h"
#include "xla/literal.h"

namespace xla::diff {

// For the entries whose name contains a match of the RE2 expression `names`.
struct NamedTolerance {
  std::string names;
  Tolerance tolerance;
};

// Replaces each match of an RE2 expression in a name. `to` may use \1 to \9.
struct Rename {
  std::string from;
  std::string to;
};

struct Options {
  Tolerance tolerance;

  // Of archives, compares only the entries whose name contains a match of this
  // RE2 expression.
  std::string only;

  // Looks for the causes of a difference.
  bool find_causes = true;

  // Measures the errors of arrays that pass too, which takes several times as
  // long as finding that they do. With `find_causes`, the entries of an archive
  // get their Similarity in any case.
  bool measure_passing = false;

  // Keeps a few megabytes of values for the pictures of Report::ToHtml.
  bool heat_maps = false;

  // Arrays of different element types differ, whatever their values.
  bool same_types = false;

  // The first that matches an entry takes the place of `tolerance`.
  std::vector<NamedTolerance> tolerances;

  // Applied in turn to the names of the actual archive, before they are paired.
  std::vector<Rename> renames;

  // Pairs the first entry with the first and so on, whatever their names.
  bool pair_by_order = false;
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
// reader has warned that it dropped or guessed data. A tolerance or a rename
// that matches no name is an error too.
absl::StatusOr<Report> Compare(const io::Archive& expected,
                               const io::Archive& actual,
                               const Options& options = {});

}  // namespace xla::diff

#endif  // XLA_DIFF_DIFF_H_
