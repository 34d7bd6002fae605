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

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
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
  kNoise,
  kPerChannel,
  kPermuted,
  kRepeated,
  kPitch,
  kClamped,
  kWrapped,
  kFlushed,
  kUnrelated,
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

// Of two arrays as a whole, over the pairs that are finite.
struct Similarity {
  // |actual - expected| / |expected|, as Euclidean lengths.
  double relative_l2 = 0;
  std::optional<double> cosine = 1;  // Empty if one array is all zeros.

  // The signal-to-noise ratio in decibels; infinite for equal arrays.
  double snr_db() const;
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
  kEqual,  // Within the tolerance, which may allow outliers or noise.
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

  // Zero unless the dimensions agree, or the shapes differ as by a reshape.
  // Then the elements are compared in row-major order, and indices are
  // actual's.
  int64_t elements = 0;
  int64_t mismatches = 0;
  int64_t non_finite_mismatches = 0;  // Those with a NaN or an infinity.

  // Each the largest over all finite pairs, matching or not. Empty if the
  // values were not measured; see Options.
  std::optional<Errors> max_errors;

  std::optional<Similarity> similarity;

  // An atol and an rtol with which every element would pass. Empty unless some
  // differ, and all of those are finite.
  std::optional<Tolerance> passing_tolerance;

  // A few: those that are not finite first, then by falling absolute error.
  std::vector<Mismatch> worst;
  std::vector<HistogramBin> histogram;
  std::vector<DimensionProfile> profiles;

  // In the order in which they apply. Empty if nothing could be shown to hold.
  std::vector<Cause> causes;

  // The type whose rounding noise is allowed for beside a cause. Invalid if no
  // cause was looked for.
  PrimitiveType noise_type = PRIMITIVE_TYPE_INVALID;

  // The shapes differ, but the elements match in row-major order.
  bool is_reshaped = false;

  // For kBytesDiffer, the offset of the first that does. Empty if the entries
  // are stored in different types or shapes.
  std::optional<int64_t> first_different_byte;

  // The name on the actual side, if it is another.
  std::string actual_name;

  // The one that was applied, by the entry's name and types.
  Tolerance tolerance;

  // For Report::ToHtml.
  std::vector<std::shared_ptr<const internal::diffing::HeatMap>> heat_maps;

  bool equal() const { return outcome == Outcome::kEqual; }

  // Whether the values differ by rounding noise and nothing else.
  bool is_noise() const {
    return !causes.empty() && causes[0].kind == CauseKind::kNoise;
  }
};

struct Report {
  // What the two files are called; empty for literals.
  std::string expected_name;
  std::string actual_name;
  Tolerance tolerance;

  // In the order of the expected side, or else of the actual side, then what
  // only the latter has. Beyond the first thousand that differ, an entry has no
  // histogram or profiles, and only one of the worst elements.
  std::vector<EntryReport> entries;

  // Neither file keeps an order, so the entries are sorted by name, with
  // numbers as numbers. That need not be the order of computation.
  bool is_in_name_order = false;

  bool equal() const { return FirstDifference() == nullptr; }
  const EntryReport* FirstDifference() const;

  // The first entry that fails by more than the noise of those before it
  // explains: where a model's activations start to go wrong. Null if none does.
  const EntryReport* FirstDivergence() const;

  // A line for each of several entries, and a screen about the first that
  // diverges or differs. Safe to show on a terminal.
  std::string ToString() const;

  // docs/diff.md lists the fields.
  std::string ToJson() const;

  // The same piece by piece, until `write` fails.
  absl::Status WriteJson(
      absl::FunctionRef<absl::Status(absl::string_view)> write) const;

  // One page that needs no other file. It has pictures if Options::heat_maps
  // was set.
  std::string ToHtml() const;
};

}  // namespace xla::diff

#endif  // XLA_DIFF_REPORT_H_
