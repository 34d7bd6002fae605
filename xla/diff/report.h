// What diff::Compare found, as data and as text, JSON or a web page:
//
//   if (const diff::EntryReport* entry = report.FirstDifference()) {
//     for (const diff::Cause& cause : entry->causes) std::cerr << cause.text;
//   }
//
// A report is a plain value, and does not refer to what was compared.

#ifndef XLA_DIFF_REPORT_H_
#define XLA_DIFF_REPORT_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "xla/diff/tolerance.h"
#include "xla/shape.h"

namespace xla::internal::diffing {
struct HeatMap;
}  // namespace xla::internal::diffing

namespace xla::diff {

enum class CauseKind : uint8_t {
  kTransposed,
  kReversed,
  kShifted,
  kScaled,
  kOffset,
  kRounded,
  kRegion,
  kByteSwapped,
  kNonFinite,
};

// "transposed", "byte_swapped" and so on.
absl::string_view CauseKindName(CauseKind kind);

// An explanation that was verified on every element.
struct Cause {
  CauseKind kind;
  std::string text;  // One sentence with its numbers.
};

struct Errors {
  double abs = 0;
  double rel = 0;     // Infinite against an expected zero.
  uint64_t ulps = 0;  // Saturates.
};

struct Mismatch {
  std::vector<int64_t> index;
  // In enough digits to tell them apart.
  std::string expected;
  std::string actual;
  std::optional<Errors> errors;  // Empty if a value is NaN or infinite.
};

// The finite mismatches whose absolute error is at least `from` and below `to`.
struct HistogramBin {
  double from = 0;
  double to = 0;
  int64_t count = 0;
};

// Where the mismatches lie along one dimension.
struct DimensionProfile {
  int64_t size = 0;
  // The lowest and the highest index with a mismatch, and how many have one.
  int64_t first = 0;
  int64_t last = 0;
  int64_t indices = 0;
  // The mismatches in each run of `bin_size` indices.
  int64_t bin_size = 1;
  std::vector<int64_t> bins;
};

enum class Outcome : uint8_t {
  kEqual,  // Within the tolerance, which may allow some mismatches.
  kValuesDiffer,
  kShapesDiffer,  // Or the types, where they must be the same.
  kOnlyInExpected,
  kOnlyInActual,
  kBytesDiffer,  // Of opaque entries, such as strings.
};

// The comparison of one pair of arrays.
struct EntryReport {
  // The entry's name, followed by a shape index for a member of a tuple.
  std::string name;
  Outcome outcome = Outcome::kEqual;

  // Arrays have their current sizes here. Empty on a side that lacks the entry
  // or where it is opaque.
  std::optional<Shape> expected_shape;
  std::optional<Shape> actual_shape;

  // Zero unless the dimensions agree.
  int64_t elements = 0;
  int64_t mismatches = 0;
  int64_t non_finite_mismatches = 0;  // Those with a NaN or an infinity.

  // Each the largest over all finite pairs, matching or not. Empty if the
  // values were not measured; see Options.
  std::optional<Errors> max_errors;

  // A few: those that are not finite first, then by falling absolute error.
  std::vector<Mismatch> worst;
  std::vector<HistogramBin> histogram;
  std::vector<DimensionProfile> profiles;

  // The most specific first. Empty if nothing could be shown to hold.
  std::vector<Cause> causes;

  // The shapes differ, but the elements match in row-major order.
  bool is_reshaped = false;

  // For kBytesDiffer, the offset of the first that does. Empty if the entries
  // are stored in different types or shapes.
  std::optional<int64_t> first_different_byte;

  // For Report::ToHtml.
  std::vector<std::shared_ptr<const internal::diffing::HeatMap>> heat_maps;

  bool equal() const { return outcome == Outcome::kEqual; }
};

struct Report {
  // What the two files are called; empty for literals.
  std::string expected_name;
  std::string actual_name;
  Tolerance tolerance;

  // In the order of the expected side, then what only the actual side has.
  std::vector<EntryReport> entries;

  bool equal() const { return FirstDifference() == nullptr; }
  const EntryReport* FirstDifference() const;

  // A line for each of several entries, and a screen about the first that
  // differs. Safe to show on a terminal.
  std::string ToString() const;

  // docs/diff.md lists the fields.
  std::string ToJson() const;

  // One page that needs no other file. It has pictures if Options::heat_maps
  // was set.
  std::string ToHtml() const;
};

}  // namespace xla::diff

#endif  // XLA_DIFF_REPORT_H_
