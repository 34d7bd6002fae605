#include "xla/literal/literal_report.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "xla/base/significant.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_near.h"
#include "xla/literal/literal_suggestions.h"
#include "xla/numeric/number_text.h"

namespace xla::internal {
namespace {

constexpr size_t kWorstShown = 5;
constexpr std::array<double, 5> kEdges = {0.0001, 0.001, 0.01, 0.1, 1};

// Entry i counts the values that reach exactly i of the edges.
using Histogram = std::array<int64_t, kEdges.size() + 1>;

void Tally(double value, Histogram& histogram) {
  size_t reached = 0;
  for (const double edge : kEdges) reached += value < edge ? 0 : 1;
  ++histogram[reached];
}

std::vector<int64_t> CountsFromEachEdge(const Histogram& histogram) {
  std::vector<int64_t> counts(kEdges.size());
  int64_t total = 0;
  for (size_t i = counts.size(); i-- > 0;) {
    counts[i] = total += histogram[i + 1];
  }
  return counts;
}

std::string TableRow(absl::string_view title, const Histogram& histogram) {
  std::string row = absl::StrFormat("\n  %-30s", title);
  for (const int64_t count : histogram) {
    absl::StrAppendFormat(&row, " %9d", count);
  }
  return row;
}

// Calls `visit(expected, actual, position, count)` on runs in index order, none
// longer than NearRule::kBatch.
void ForEachBatch(
    const ArrayView& expected, const ArrayView& actual,
    absl::FunctionRef<void(const char*, const char*, int64_t, int64_t)> visit) {
  RunReader actual_reader(actual);
  int64_t position = 0;
  ForEachRun(expected, [&](const char* expected_run, int64_t count) {
    const char* actual_run = actual_reader.Read(position, count);
    for (int64_t i = 0; i < count; i += NearRule::kBatch) {
      const int64_t offset = i * expected.element_bytes;
      visit(expected_run + offset, actual_run + offset, position + i,
            std::min(NearRule::kBatch, count - i));
    }
    position += count;
    return true;
  });
}

// "3 of 4 elements (75%) of f32[4]".
std::string Share(int64_t mismatches, const ArrayView& view) {
  return absl::StrFormat(
      "%d of %d elements (%.3g%%) of %s[%s]", mismatches, view.count(),
      100.0 * static_cast<double>(mismatches) /
          static_cast<double>(view.count()),
      ElementTypeOf(view.type).name, absl::StrJoin(view.extents, ","));
}

// An element's text, and with `show_bits` a float's pattern.
std::string Show(const ArrayView& view, const DimensionVector& index,
                 bool show_bits) {
  const ElementType& type = ElementTypeOf(view.type);
  std::string text = FormatElement(view.type, view.At(index));
  if (show_bits && type.is_float()) {
    uint64_t pattern = 0;
    std::memcpy(&pattern, view.At(index), type.bytes);
    absl::StrAppendFormat(&text, " (bits 0x%0*x)", 2 * type.bytes, pattern);
  }
  return text;
}

std::string ShowPair(const ArrayView& expected, const ArrayView& actual,
                     int64_t position, bool show_bits) {
  const DimensionVector index = expected.IndexAt(position);
  return absl::StrCat("at index ", Braced(index), ": expected ",
                      Show(expected, index, show_bits), ", actual ",
                      Show(actual, index, show_bits));
}

// What the verdicts on a pair of arrays add up to.
struct Findings {
  struct Mismatch {
    int64_t position;
    Verdict verdict;
  };

  void Add(int64_t position, const Verdict& verdict, const ErrorSpec& spec) {
    Tally(verdict.actual_magnitude, magnitudes);
    if (verdict.rel_error > spec.rel) Tally(verdict.abs_error, abs_errors);
    if (verdict.abs_error > spec.abs) Tally(verdict.rel_error, rel_errors);
    if (verdict.is_near) return;
    ++mismatches;
    suggestions.Add(verdict);
    nan_mismatches += verdict.is_nan_mismatch ? 1 : 0;
    Tally(verdict.actual_magnitude, mismatch_magnitudes);
    const auto place = absl::c_find_if(worst, [&](const Mismatch& other) {
      return other.verdict.rel_error < verdict.rel_error;
    });
    worst.insert(place, {position, verdict});
    if (worst.size() > kWorstShown) worst.pop_back();
  }

  std::string Table() const {
    std::string table =
        absl::StrFormat("\n%-32s %9d", "Counts of values from", 0);
    for (const double edge : kEdges) {
      absl::StrAppendFormat(&table, " %9g", edge);
    }
    return absl::StrCat(table, TableRow("|actual|", magnitudes),
                        TableRow("|actual| of mismatches", mismatch_magnitudes),
                        TableRow("abs error, where over rel", abs_errors),
                        TableRow("rel error, where over abs", rel_errors));
  }

  int64_t mismatches = 0;
  int64_t nan_mismatches = 0;
  std::vector<Mismatch> worst;  // By falling relative error.
  SpecSuggestions suggestions;
  Histogram magnitudes = {};
  Histogram mismatch_magnitudes = {};
  Histogram abs_errors = {};
  Histogram rel_errors = {};
};

}  // namespace

MismatchReport ReportUnequal(const ArrayView& expected, const ArrayView& actual,
                             bool* mask, bool allow_one) {
  const int64_t width = expected.element_bytes;
  const auto used = static_cast<char>(
      HasUnusedBits(expected.type) ? ElementTypeOf(expected.type).value_mask()
                                   : 0xff);
  int64_t mismatches = 0;
  int64_t first = 0;
  if (mask != nullptr) std::fill_n(mask, expected.count(), false);
  ForEachBatch(
      expected, actual,
      [&](const char* a, const char* b, int64_t position, int64_t count) {
        for (int64_t i = FindFirstUnequal(expected.type, a, b, count);
             i < count; ++i) {
          int differing = 0;
          for (int64_t k = i * width; k < (i + 1) * width; ++k) {
            differing |= a[k] ^ b[k];
          }
          if ((differing & used) == 0) continue;
          if (expected.type == PRED && a[i] != 0 && b[i] != 0) continue;
          if (allow_one && FindFirstBeyondOne(expected.type, a + i * width,
                                              b + i * width, 1) == 1) {
            continue;
          }
          if (mismatches++ == 0) first = position + i;
          if (mask != nullptr) mask[position + i] = true;
        }
      });
  return {absl::StrCat(Share(mismatches, expected), " differ",
                       allow_one ? " by more than 1" : "", ". The first is ",
                       ShowPair(expected, actual, first, /*show_bits=*/true))};
}

MismatchReport ReportFar(const ArrayView& expected, const ArrayView& actual,
                         const ErrorSpec& spec, bool detailed, bool* mask) {
  const NearRule rule(expected.type, spec);
  Findings findings;
  std::array<Verdict, NearRule::kBatch> verdicts;
  ForEachBatch(
      expected, actual,
      [&](const char* a, const char* b, int64_t position, int64_t count) {
        rule.Judge(a, b, count, verdicts.data());
        for (int64_t i = 0; i < count; ++i) {
          findings.Add(position + i, verdicts[i], spec);
          if (mask != nullptr) mask[position + i] = !verdicts[i].is_near;
        }
      });
  std::string text =
      absl::StrCat(Share(findings.mismatches, expected),
                   " are beyond both abs ", spec.abs, " and rel ", spec.rel);
  if (findings.nan_mismatches > 0) {
    absl::StrAppend(&text, ", ", findings.nan_mismatches, " because of a NaN");
  }
  text += ". The worst by relative error:";
  for (const auto& [position, verdict] : findings.worst) {
    absl::StrAppendFormat(
        &text, "\n  %s, abs error %s, rel error %s",
        ShowPair(expected, actual, position, /*show_bits=*/false),
        Significant(verdict.abs_error, 3), Significant(verdict.rel_error, 3));
  }
  text += findings.suggestions.ToString(spec);
  if (detailed) text += findings.Table();
  return {std::move(text), CountsFromEachEdge(findings.abs_errors),
          CountsFromEachEdge(findings.rel_errors)};
}

}  // namespace xla::internal
