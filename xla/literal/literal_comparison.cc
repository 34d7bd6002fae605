#include "xla/literal_comparison.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_near.h"
#include "xla/literal/literal_report.h"

namespace xla::literal_comparison {
namespace {

using internal::ArrayView;
using internal::Braced;
using internal::Brief;
using internal::Invalid;
using internal::LiteralAccess;
using internal::LiteralPiece;
using internal::MismatchReport;

constexpr int64_t kDetailedFrom = 64;
constexpr int64_t kTruncatedFrom = 1000;

std::string InMember(const ShapeIndex& index) {
  return index.empty() ? ""
                       : absl::StrCat("In tuple member ", Braced(index), ": ");
}

// What keeps the two from being equal at the top level; empty if nothing does.
std::string ShapeDifference(const Shape& expected, const Shape& actual) {
  if (expected.element_type() != actual.element_type()) {
    return "the types differ";
  }
  if (expected.tuple_shapes().size() != actual.tuple_shapes().size()) {
    return "the numbers of members differ";
  }
  if (expected.rank() != actual.rank()) return "the ranks differ";
  for (int d = 0; d < expected.rank(); ++d) {
    if (expected.dimensions(d) != actual.dimensions(d)) {
      return absl::StrCat("dimension ", d, " differs");
    }
  }
  return "";
}

absl::Status CompareShapes(const Shape& expected, const Shape& actual,
                           ShapeIndex& index) {
  const std::string difference = ShapeDifference(expected, actual);
  if (!difference.empty()) {
    return Invalid(InMember(index), "expected shape ", Brief(expected),
                   ", actual shape ", Brief(actual), ": ", difference);
  }
  for (int i = 0; i < expected.tuple_shapes_size(); ++i) {
    index.push_back(i);
    TF_RETURN_IF_ERROR(
        CompareShapes(expected.tuple_shapes(i), actual.tuple_shapes(i), index));
    index.pop_back();
  }
  return absl::OkStatus();
}

using PairVisitor = absl::FunctionRef<absl::Status(const LiteralPiece& expected,
                                                   const LiteralPiece& actual,
                                                   const ShapeIndex& index)>;

// Visits the arrays of two trees of equal structure, up to the first error.
absl::Status ForEachPair(const LiteralPiece& expected,
                         const LiteralPiece& actual, ShapeIndex& index,
                         PairVisitor visit) {
  if (expected.shape().IsArray()) return visit(expected, actual, index);
  for (size_t i = 0; i < expected.members().size(); ++i) {
    index.push_back(static_cast<int64_t>(i));
    TF_RETURN_IF_ERROR(
        ForEachPair(expected.members()[i], actual.members()[i], index, visit));
    index.pop_back();
  }
  return absl::OkStatus();
}

absl::Status ForEachPair(const LiteralSlice& expected,
                         const LiteralSlice& actual, PairVisitor visit) {
  ShapeIndex index;
  return ForEachPair(LiteralAccess::Root(expected), LiteralAccess::Root(actual),
                     index, visit);
}

absl::Status CompareSizes(const LiteralPiece& expected,
                          const LiteralPiece& actual, const ShapeIndex& index) {
  if (expected.shape().dynamic_dimensions() ==
          actual.shape().dynamic_dimensions() &&
      (expected.shape().is_static() ||
       expected.extents() == actual.extents())) {
    return absl::OkStatus();
  }
  return Invalid(InMember(index), "expected ", Brief(expected.shape()),
                 " with sizes ", Braced(expected.extents()), ", actual ",
                 Brief(actual.shape()), " with sizes ",
                 Braced(actual.extents()));
}

absl::Status CheckValues(const LiteralPiece& expected,
                         const LiteralPiece& actual, const ShapeIndex& index) {
  if (expected.data() != nullptr && actual.data() != nullptr) {
    return absl::OkStatus();
  }
  const bool blame_expected = expected.data() == nullptr;
  return Invalid(
      InMember(index), "the ", blame_expected ? "expected" : "actual",
      " values are ",
      internal::WhyNoValues((blame_expected ? expected : actual).state()));
}

absl::Status WithBothLiterals(absl::string_view report,
                              const LiteralSlice& expected,
                              const LiteralSlice& actual) {
  return Invalid(report, "\n\nExpected literal:\n", ToStringTruncated(expected),
                 "\n\nActual literal:\n", ToStringTruncated(actual));
}

bool IsInexact(const LiteralPiece& array) {
  const internal::ElementType& type =
      internal::ElementTypeOf(array.shape().element_type());
  return type.is_float() || type.is_complex();
}

bool AllowsOne(const LiteralPiece& array, const ErrorSpec& error) {
  return error.allow_integer_rounding_difference &&
         ShapeUtil::ElementIsIntegral(array.shape());
}

bool AreNear(const LiteralPiece& expected, const LiteralPiece& actual,
             const ErrorSpec& error) {
  if (AllowsOne(expected, error)) {
    return AllMatch(expected, actual,
                    [&](const char* a, const char* b, int64_t count) {
                      return internal::FindFirstBeyondOne(
                          expected.shape().element_type(), a, b, count);
                    });
  }
  if (!IsInexact(expected)) return internal::SameBits(expected, actual);
  const internal::NearRule rule(expected.shape().element_type(), error);
  return AllMatch(expected, actual,
                  [&rule](const char* a, const char* b, int64_t count) {
                    return rule.FindFirstFar(a, b, count);
                  });
}

// Fills `mask`, if given, with a pred array of the current sizes.
MismatchReport ExplainFar(const LiteralPiece& expected,
                          const LiteralPiece& actual, const ErrorSpec& error,
                          std::optional<bool> detailed, Literal* mask) {
  const ArrayView a = internal::ViewOf(expected);
  const ArrayView b = internal::ViewOf(actual);
  bool* cells = nullptr;
  if (mask != nullptr) {
    *mask = Literal(ShapeUtil::MakeShape(PRED, a.extents));
    cells = mask->data<bool>().data();
  }
  if (!IsInexact(expected)) {
    return ReportUnequal(a, b, cells, AllowsOne(expected, error));
  }
  return ReportFar(a, b, error, detailed.value_or(a.count() >= kDetailedFrom),
                   cells);
}

}  // namespace

absl::Status EqualShapes(const Shape& expected, const Shape& actual) {
  ShapeIndex index;
  return CompareShapes(expected, actual, index);
}

absl::Status EqualDynamicShapesAndDimensions(const LiteralSlice& expected,
                                             const LiteralSlice& actual) {
  TF_RETURN_IF_ERROR(EqualShapes(expected.shape(), actual.shape()));
  return ForEachPair(expected, actual, CompareSizes);
}

absl::Status Equal(const LiteralSlice& expected, const LiteralSlice& actual) {
  absl::Status status = EqualDynamicShapesAndDimensions(expected, actual);
  if (status.ok()) {
    status = ForEachPair(
        expected, actual,
        [](const LiteralPiece& a, const LiteralPiece& b,
           const ShapeIndex& index) {
          TF_RETURN_IF_ERROR(CheckValues(a, b, index));
          if (internal::SameBits(a, b)) return absl::OkStatus();
          return Invalid(InMember(index),
                         ReportUnequal(ViewOf(a), ViewOf(b), nullptr).text);
        });
  }
  return status.ok() ? status
                     : WithBothLiterals(status.message(), expected, actual);
}

absl::Status Near(const LiteralSlice& expected, const LiteralSlice& actual,
                  const ErrorSpec& error, std::optional<bool> detailed_message,
                  const MiscompareCallback& miscompare_callback) {
  std::vector<std::string> reports;
  const auto compare = [&](const LiteralPiece& a, const LiteralPiece& b,
                           const ShapeIndex& index) {
    TF_RETURN_IF_ERROR(CheckValues(a, b, index));
    if (AreNear(a, b, error)) return absl::OkStatus();
    Literal mask;
    const MismatchReport report = ExplainFar(
        a, b, error, detailed_message, miscompare_callback ? &mask : nullptr);
    reports.push_back(InMember(index) + report.text);
    if (miscompare_callback) {
      miscompare_callback(
          LiteralSlice(expected, index), LiteralSlice(actual, index), mask,
          index,
          ErrorBuckets(report.abs_error_buckets, report.rel_error_buckets));
    }
    return absl::OkStatus();
  };
  absl::Status status = EqualDynamicShapesAndDimensions(expected, actual);
  if (status.ok()) status = ForEachPair(expected, actual, compare);
  if (!status.ok()) reports.emplace_back(status.message());
  if (reports.empty()) return absl::OkStatus();
  return WithBothLiterals(absl::StrJoin(reports, "\n\n"), expected, actual);
}

std::string ToStringTruncated(const LiteralSlice& literal) {
  // An array without elements still prints a pair of braces for each row.
  int64_t cells = 0;
  LiteralAccess::Root(literal).ForEachArray(
      [&cells](const LiteralPiece& array) {
        int64_t count = 1;
        for (const int64_t extent : array.extents()) {
          if (extent == 0) break;
          count = std::min(count * std::min(extent, kTruncatedFrom),
                           kTruncatedFrom);
        }
        cells += count;
      });
  if (cells < kTruncatedFrom) return literal.ToString();
  return absl::StrCat(Brief(literal.shape()), ", too large to show");
}

}  // namespace xla::literal_comparison
