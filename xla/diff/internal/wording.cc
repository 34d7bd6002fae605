#include "xla/diff/internal/wording.h"

#include <cmath>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "xla/base/message.h"
#include "xla/base/significant.h"
#include "xla/shape_util.h"

namespace xla::internal::diffing {
namespace {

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

}  // namespace

std::string NumberText(complex128 value, int digits) {
  const auto part = [digits](double number) -> std::string {
    return std::isnan(number) ? "nan" : Significant(number + 0.0, digits);
  };
  if (value.imag() == 0) return part(value.real());
  return absl::StrCat("(", part(value.real()), ", ", part(value.imag()), ")");
}

std::string ListText(absl::Span<const std::string> items) {
  if (items.size() < 2) return absl::StrJoin(items, "");
  return absl::StrCat(absl::StrJoin(items.first(items.size() - 1), ", "),
                      " and ", items.back());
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
      return entry.mismatches == 0
                 ? "equal"
                 : MismatchText(entry) + ", allowed as outliers";
    case diff::Outcome::kValuesDiffer:
      return MismatchText(entry);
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

}  // namespace xla::internal::diffing
