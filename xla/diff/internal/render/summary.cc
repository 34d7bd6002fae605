#include "xla/diff/internal/render/summary.h"

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "xla/base/message.h"
#include "xla/diff/internal/wording.h"
#include "xla/primitive_util.h"
#include "xla/shape_util.h"

namespace xla::internal::diffing {
namespace {

constexpr size_t kLongestName = 200;
constexpr size_t kLongestShape = 100;

// Never "100%" unless it is all.
std::string Percent(int64_t part, int64_t whole) {
  const double percent = 100.0 * part / whole;
  if (part < whole && percent > 99.9) return "over 99.9%";
  return absl::StrFormat("%.3g%%", percent);
}

std::string MismatchText(const diff::EntryReport& entry) {
  return absl::StrCat(entry.mismatches, " of ",
                      Counted(entry.elements, "element"),
                      entry.mismatches == 1 ? " differs (" : " differ (",
                      Percent(entry.mismatches, entry.elements), ")");
}

std::string NoiseText(const diff::EntryReport& entry) {
  return absl::StrCat(
      "rounding noise of ",
      primitive_util::LowercasePrimitiveTypeName(entry.noise_type));
}

}  // namespace

std::string NameText(const diff::EntryReport& entry) {
  return absl::StrCat(Abbreviated(entry.name, kLongestName),
                      entry.actual_name.empty() ? "" : " = ",
                      Abbreviated(entry.actual_name, kLongestName));
}

std::string ShapesText(const diff::EntryReport& entry) {
  const auto text = [](const std::optional<Shape>& shape) {
    return shape ? Abbreviated(shape->ToString(), kLongestShape) : "";
  };
  const std::string expected = text(entry.expected_shape);
  const std::string actual = text(entry.actual_shape);
  if (expected.empty() || actual.empty()) return expected + actual;
  return expected == actual ? expected : absl::StrCat(expected, " vs ", actual);
}

std::string OutcomeText(const diff::EntryReport& entry) {
  switch (entry.outcome) {
    case diff::Outcome::kEqual:
      if (!entry.expected_shape) return "equal as bytes";
      if (entry.mismatches == 0) return "equal";
      return absl::StrCat(MismatchText(entry), ", allowed as ",
                          entry.tolerance.allow_noise && entry.is_noise()
                              ? NoiseText(entry)
                              : "outliers");
    case diff::Outcome::kValuesDiffer:
      return MismatchText(entry) +
             (entry.is_noise() ? ", only by " + NoiseText(entry) : "");
    case diff::Outcome::kShapesDiffer:
      return entry.expected_shape->IsArray() && entry.actual_shape->IsArray() &&
                     ShapeUtil::SameDimensions(*entry.expected_shape,
                                               *entry.actual_shape)
                 ? "the types differ"
                 : "the shapes differ";
    case diff::Outcome::kOnlyInExpected:
      return "missing in actual";
    case diff::Outcome::kOnlyInActual:
      return "missing in expected";
    case diff::Outcome::kBytesDiffer:
      return entry.first_different_byte
                 ? absl::StrCat("the stored bytes differ, from byte ",
                                *entry.first_different_byte)
                 : "the stored types or shapes differ";
  }
  return "";
}

std::string TotalsText(const diff::Report& report) {
  const auto count = [&](diff::Outcome outcome) -> int64_t {
    return absl::c_count_if(report.entries, [&](const auto& entry) {
      return entry.outcome == outcome;
    });
  };
  const int64_t different = count(diff::Outcome::kValuesDiffer) +
                            count(diff::Outcome::kShapesDiffer) +
                            count(diff::Outcome::kBytesDiffer);
  const std::string compared =
      Counted(different + count(diff::Outcome::kEqual), "entry", "entries");
  std::string text =
      different == 0 ? compared + " equal"
                     : absl::StrCat(different, " of ", compared,
                                    different == 1 ? " differs" : " differ");
  if (const int64_t missing = count(diff::Outcome::kOnlyInExpected)) {
    absl::StrAppend(&text, ", ", missing, " missing in actual");
  }
  if (const int64_t missing = count(diff::Outcome::kOnlyInActual)) {
    absl::StrAppend(&text, ", ", missing, " missing in expected");
  }
  return text;
}

std::string ReshapeText(const diff::EntryReport& entry) {
  if (entry.outcome != diff::Outcome::kShapesDiffer) return "";
  if (entry.is_reshaped) {
    return "The elements match in row-major order, as after a reshape.";
  }
  if (entry.mismatches == 0) return "";
  return absl::StrCat("In row-major order, with the indices of actual, ",
                      MismatchText(entry), ".");
}

std::string SimilarityText(const diff::Similarity& similarity) {
  std::string text =
      "relative L2 error " + NumberText(similarity.relative_l2, 3);
  if (similarity.cosine) {
    // Enough digits to show how far it is from 1.
    const double nines = -std::log10(1 - std::abs(*similarity.cosine));
    absl::StrAppend(&text, ", cosine ",
                    NumberText(*similarity.cosine,
                               static_cast<int>(std::min(nines + 3, 9.0))));
  }
  return absl::StrCat(text, ", SNR ", NumberText(similarity.snr_db(), 3),
                      " dB");
}

std::string DivergenceText(const diff::Report& report) {
  const diff::EntryReport* const first = report.FirstDivergence();
  if (first == nullptr) {
    const bool has_errors =
        absl::c_any_of(report.entries, [](const auto& entry) {
          return entry.outcome == diff::Outcome::kValuesDiffer;
        });
    return has_errors ? "No entry's error jumps above the noise before it."
                      : "";
  }
  std::string text = absl::StrCat("First divergence",
                                  report.is_in_name_order ? " by name: " : ": ",
                                  NameText(*first));
  if (first->similarity) {
    double before = 0;
    for (const auto* entry = report.entries.data(); entry != first; ++entry) {
      if (entry->similarity) {
        before = std::max(before, entry->similarity->relative_l2);
      }
    }
    absl::StrAppend(&text, ", with a relative error of ",
                    NumberText(first->similarity->relative_l2, 2));
    if (before > 0)
      absl::StrAppend(&text, " after at most ", NumberText(before, 2));
  }
  return text + (report.is_in_name_order
                     ? ". The files keep no order, so another entry may have "
                       "been computed earlier."
                     : ".");
}

}  // namespace xla::internal::diffing
