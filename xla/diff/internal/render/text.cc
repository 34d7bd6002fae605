// The report as text for a terminal.

#include <algorithm>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "xla/base/message.h"
#include "xla/base/text_table.h"
#include "xla/diff/internal/render/summary.h"
#include "xla/diff/internal/wording.h"
#include "xla/diff/report.h"
#include "xla/util.h"

namespace xla::diff {
namespace {

namespace diffing = internal::diffing;

using internal::TextTable;

constexpr size_t kLineWidth = 80;
constexpr int64_t kBarWidth = 30;
constexpr size_t kProfilesShown = 8;

std::string ErrorText(double error) { return diffing::NumberText(error, 3); }

// `text` as lines that fit, all but the first indented.
std::string Wrapped(absl::string_view text) {
  std::string lines;
  size_t line_start = 0;
  for (const absl::string_view word : absl::StrSplit(text, ' ')) {
    if (lines.size() - line_start + 1 + word.size() > kLineWidth) {
      line_start = lines.size() + 1;
      lines += "\n ";
    }
    absl::StrAppend(&lines, lines.empty() ? "" : " ", word);
  }
  return lines + "\n";
}

std::string CausesText(const EntryReport& entry) {
  std::string text;
  if (const std::string reshape = diffing::ReshapeText(entry);
      !reshape.empty() && !(entry.is_reshaped && !entry.causes.empty())) {
    text = Wrapped(reshape);
  }
  for (const Cause& cause : entry.causes) {
    text += Wrapped(absl::StrCat("Cause (", CauseKindName(cause.kind),
                                 "): ", cause.text, "."));
  }
  return text.empty() ? "" : "\n" + text;
}

std::string LargestErrorsText(const EntryReport& entry) {
  std::string text;
  if (entry.non_finite_mismatches > 0) {
    text = absl::StrCat("Mismatches with a NaN or an infinity: ",
                        entry.non_finite_mismatches, "\n");
  }
  if (entry.max_errors && entry.max_errors->abs > 0) {
    absl::StrAppend(&text, "Largest errors: abs ",
                    ErrorText(entry.max_errors->abs), ", rel ",
                    ErrorText(entry.max_errors->rel), ", ulps ",
                    entry.max_errors->ulps, "\n");
    absl::StrAppend(&text,
                    "Whole array: ", diffing::SimilarityText(*entry.similarity),
                    "\n");
  }
  if (entry.passing_tolerance && entry.mismatches > 0) {
    absl::StrAppend(&text, "Tolerance that would pass: ",
                    entry.passing_tolerance->ToString(), "\n");
  }
  return text;
}

std::string WorstText(const EntryReport& entry) {
  TextTable rows("<>>>>");
  rows.AddRow({"  index", "expected", "actual", "abs error", "rel error"});
  for (const Mismatch& mismatch : entry.worst) {
    rows.AddRow({"  " + internal::IndexText(mismatch.index), mismatch.expected,
                 mismatch.actual,
                 mismatch.errors ? ErrorText(mismatch.errors->abs) : "-",
                 mismatch.errors ? ErrorText(mismatch.errors->rel) : "-"});
  }
  return "Worst elements:\n" + rows.ToString();
}

std::string HistogramText(const EntryReport& entry) {
  int64_t tallest = 0;
  for (const HistogramBin& bin : entry.histogram) {
    tallest = std::max(tallest, bin.count);
  }
  if (tallest == 0) return "";
  TextTable rows("<><");
  for (const HistogramBin& bin : entry.histogram) {
    rows.AddRow(
        {absl::StrCat("  ", bin.from, " to ", bin.to), absl::StrCat(bin.count),
         std::string(CeilOfRatio(kBarWidth * bin.count, tallest), '#')});
  }
  return "Mismatches by absolute error:\n" + rows.ToString();
}

// A character for each bin, by the share of its elements that mismatch.
std::string Strip(const DimensionProfile& profile, int64_t elements) {
  std::string strip;
  for (const int64_t count : profile.bins) {
    const int64_t start = static_cast<int64_t>(strip.size()) * profile.bin_size;
    const int64_t room = elements / profile.size *
                         std::min(profile.bin_size, profile.size - start);
    const int64_t tenths = std::min<int64_t>(9, CeilOfRatio(10 * count, room));
    strip += count == 0      ? '.'
             : count == room ? '#'
                             : static_cast<char>('0' + tenths);
  }
  return strip;
}

std::string ProfilesText(const EntryReport& entry) {
  TextTable rows("<<<");
  size_t shown = 0;
  for (size_t d = 0; d < entry.profiles.size() && shown < kProfilesShown; ++d) {
    const DimensionProfile& profile = entry.profiles[d];
    if (profile.size == 1) continue;
    ++shown;
    std::string where = absl::StrCat(profile.indices, " of ", profile.size);
    if (profile.indices == profile.size) {
      where = absl::StrCat("all ", profile.size);
    } else if (profile.indices == 1) {
      absl::StrAppend(&where, ", at ", profile.first);
    } else {
      absl::StrAppend(&where, ", from ", profile.first, " to ", profile.last);
    }
    rows.AddRow({absl::StrCat("  ", d), Strip(profile, entry.elements), where});
  }
  return "Mismatches along each dimension (. none, 1-9 tenths, # all):\n" +
         rows.ToString();
}

std::string DetailsText(const EntryReport& entry) {
  const Tolerance& tolerance = entry.tolerance;
  const std::string shapes = diffing::ShapesText(entry);
  const bool has_both = !entry.name.empty() && !shapes.empty();
  std::string text =
      absl::StrCat(diffing::NameText(entry), has_both ? " " : "", shapes);
  absl::StrAppend(&text, text.empty() ? "" : ": ", diffing::OutcomeText(entry));
  if (!shapes.empty() &&
      (entry.outcome != Outcome::kShapesDiffer || tolerance.bitwise)) {
    absl::StrAppend(&text, "; tolerance: ", tolerance.ToString());
  }
  absl::StrAppend(&text, "\n", CausesText(entry));
  if (entry.mismatches == 0) return text + LargestErrorsText(entry);
  absl::StrAppend(&text, "\n", LargestErrorsText(entry), WorstText(entry));
  // One mismatch has no distribution.
  if (entry.mismatches > 1 && !entry.profiles.empty()) {
    absl::StrAppend(&text, HistogramText(entry), ProfilesText(entry));
  }
  return text;
}

// Shorter than OutcomeText, for a line of its own.
std::string ListedOutcome(const EntryReport& entry) {
  if (entry.is_noise() && entry.outcome != Outcome::kShapesDiffer) {
    return entry.equal() ? "allowed as noise" : "noise";
  }
  std::string outcome = diffing::OutcomeText(entry);
  if (entry.mismatches > entry.non_finite_mismatches) {
    absl::StrAppend(&outcome, ", by up to ", ErrorText(entry.max_errors->abs));
  }
  for (const Cause& cause : entry.causes) {
    absl::StrAppend(&outcome, ", ", CauseKindName(cause.kind));
  }
  return outcome;
}

std::string ListingText(const Report& report) {
  const EntryReport* const first = report.FirstDivergence();
  const bool has_errors = absl::c_any_of(report.entries, [](const auto& entry) {
    return entry.similarity && entry.similarity->relative_l2 > 0;
  });
  TextTable rows(has_errors ? "<<<<" : "<<<");
  if (has_errors) rows.AddRow({"  name", "shape", "rel L2", "outcome"});
  for (const EntryReport& entry : report.entries) {
    std::vector<std::string> cells = {
        (entry.equal() ? "  " : "! ") + diffing::NameText(entry),
        diffing::ShapesText(entry)};
    if (has_errors) {
      cells.push_back(entry.similarity ? diffing::NumberText(
                                             entry.similarity->relative_l2, 2)
                                       : "-");
    }
    cells.push_back(ListedOutcome(entry) +
                    (&entry == first ? "  <- first divergence" : ""));
    rows.AddRow(std::move(cells));
  }
  return rows.ToString();
}

}  // namespace

std::string Report::ToString() const {
  if (entries.size() == 1) return DetailsText(entries[0]);
  std::string text = ListingText(*this) + diffing::TotalsText(*this);
  const auto different = absl::c_find_if(entries, [](const EntryReport& entry) {
    return entry.outcome == Outcome::kValuesDiffer ||
           entry.outcome == Outcome::kShapesDiffer;
  });
  if (different == entries.end()) {
    return absl::StrCat(text, "; tolerance: ", tolerance.ToString(), "\n");
  }
  const EntryReport* const first = FirstDivergence();
  const std::string divergence = diffing::DivergenceText(*this);
  absl::StrAppend(&text, "\n", divergence.empty() ? "" : Wrapped(divergence),
                  "\n", DetailsText(first != nullptr ? *first : *different));
  return text;
}

}  // namespace xla::diff
