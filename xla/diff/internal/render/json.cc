// The report as JSON, on its own or as the data of the web page.

#include "nlohmann/json.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "xla/base/status_macros.h"
#include "xla/diff/internal/render/heat_map.h"
#include "xla/diff/internal/render/page.h"
#include "xla/diff/internal/render/summary.h"
#include "xla/diff/report.h"
#include "xla/primitive_util.h"

namespace xla::diff {
namespace {

namespace diffing = internal::diffing;

using Json = nlohmann::ordered_json;

// A page lists at most so many entries, and its chart has as many bars.
constexpr size_t kEntriesOnPage = 1000;

// JSON has no infinite number.
Json ErrorJson(double error) {
  return std::isinf(error) ? Json(error > 0 ? "inf" : "-inf") : Json(error);
}

// Between integers the ULPs are the absolute error, without a double's loss.
Json AbsErrorJson(const EntryReport& entry, const Errors& errors) {
  const bool are_integers =
      primitive_util::IsIntegralType(entry.expected_shape->element_type()) &&
      primitive_util::IsIntegralType(entry.actual_shape->element_type());
  return are_integers && errors.ulps < UINT64_MAX ? Json(errors.ulps)
                                                  : ErrorJson(errors.abs);
}

void AddErrors(const EntryReport& entry, const std::optional<Errors>& errors,
               const std::string& prefix, Json& object) {
  object[prefix + "abs_error"] = errors ? AbsErrorJson(entry, *errors) : Json();
  object[prefix + "rel_error"] = errors ? ErrorJson(errors->rel) : Json();
  object[prefix + "ulps"] = errors ? Json(errors->ulps) : Json();
}

Json ShapeJson(const std::optional<Shape>& shape) {
  return shape ? Json(shape->ToString()) : Json();
}

Json EntryJson(const EntryReport& entry) {
  constexpr const char* kOutcomes[] = {"equal",          "values_differ",
                                       "shapes_differ",  "only_in_expected",
                                       "only_in_actual", "bytes_differ"};
  Json object;
  object["name"] = entry.name;
  if (!entry.actual_name.empty()) object["actual_name"] = entry.actual_name;
  object["equal"] = entry.equal();
  object["outcome"] = kOutcomes[static_cast<size_t>(entry.outcome)];
  object["expected_shape"] = ShapeJson(entry.expected_shape);
  object["actual_shape"] = ShapeJson(entry.actual_shape);
  object["elements"] = entry.elements;
  object["mismatches"] = entry.mismatches;
  object["non_finite_mismatches"] = entry.non_finite_mismatches;
  if (entry.first_different_byte) {
    object["first_different_byte"] = *entry.first_different_byte;
  }
  AddErrors(entry, entry.max_errors, "max_", object);
  const std::optional<Similarity>& similarity = entry.similarity;
  object["relative_l2_error"] =
      similarity ? ErrorJson(similarity->relative_l2) : Json();
  object["cosine"] =
      similarity && similarity->cosine ? Json(*similarity->cosine) : Json();
  object["snr_db"] = similarity ? ErrorJson(similarity->snr_db()) : Json();
  const std::optional<Tolerance>& passing = entry.passing_tolerance;
  object["passing_tolerance"] =
      passing ? Json({{"atol", passing->atol}, {"rtol", passing->rtol}})
              : Json();
  object["worst_index"] =
      entry.worst.empty() ? Json::array() : Json(entry.worst[0].index);
  Json& causes = object["causes"] = Json::array();
  for (const Cause& cause : entry.causes) {
    causes.push_back({{"kind", std::string(CauseKindName(cause.kind))},
                      {"text", cause.text}});
  }
  Json& worst = object["worst"] = Json::array();
  for (const Mismatch& mismatch : entry.worst) {
    worst.push_back({{"index", mismatch.index},
                     {"expected", mismatch.expected},
                     {"actual", mismatch.actual}});
    AddErrors(entry, mismatch.errors, "", worst.back());
  }
  return object;
}

Json HeatMapJson(const diffing::HeatMap& map) {
  return {{"origin", map.origin},
          {"extents", map.extents},
          {"cell_extents", map.cell_extents},
          {"noise", map.noise},
          {"offsets", map.offsets},
          {"expected", map.expected},
          {"actual", map.actual},
          {"errors", map.errors},
          {"marks", map.marks}};
}

Json PageEntryJson(const EntryReport& entry, size_t number) {
  Json object = EntryJson(entry);
  object.erase("actual_name");
  object.erase("expected_shape");
  object.erase("actual_shape");
  object["number"] = number;
  object["name"] = diffing::NameText(entry);
  object["shapes"] = diffing::ShapesText(entry);
  object["summary"] = diffing::OutcomeText(entry);
  object["reshape"] = diffing::ReshapeText(entry);
  object["is_noise"] = entry.is_noise();
  Json& histogram = object["histogram"] = Json::array();
  for (const HistogramBin& bin : entry.histogram) {
    histogram.push_back({{"range", absl::StrCat(bin.from, " to ", bin.to)},
                         {"count", bin.count}});
  }
  Json& maps = object["maps"] = Json::array();
  for (const auto& map : entry.heat_maps) maps.push_back(HeatMapJson(*map));
  return object;
}

// The numbers of the entries that a page lists, rising. The first divergence
// and its neighbours are preferred, then the faults, then what is only noise.
std::vector<size_t> ListedEntries(const Report& report,
                                  const EntryReport* first) {
  constexpr int64_t kNeighbours = 20;
  const auto rank = [&](size_t i) {
    const EntryReport& entry = report.entries[i];
    if (first != nullptr && std::abs(&entry - first) <= kNeighbours) return 0;
    return entry.equal() ? 3 : entry.is_noise() ? 2 : 1;
  };
  std::vector<size_t> numbers(report.entries.size());
  absl::c_iota(numbers, 0);
  absl::c_stable_sort(numbers,
                      [&](size_t a, size_t b) { return rank(a) < rank(b); });
  numbers.resize(std::min(numbers.size(), kEntriesOnPage));
  absl::c_sort(numbers);
  return numbers;
}

// A bar for each entry, or for the worst of each few.
Json ChartJson(const Report& report) {
  const size_t count = report.entries.size();
  const size_t step = (count + kEntriesOnPage - 1) / kEntriesOnPage;
  Json bars = Json::array();
  for (size_t begin = 0; begin < count; begin += step) {
    double error = 0;
    int severity = 0;
    for (size_t i = begin; i < std::min(count, begin + step); ++i) {
      const EntryReport& entry = report.entries[i];
      const bool is_measured =
          entry.similarity && entry.non_finite_mismatches == 0;
      error = std::max(error, is_measured     ? entry.similarity->relative_l2
                              : entry.equal() ? 0
                                              : HUGE_VAL);
      severity = std::max(severity, entry.equal()      ? 0
                                    : entry.is_noise() ? 1
                                                       : 2);
    }
    bars.push_back({{"error", ErrorJson(error)}, {"severity", severity}});
  }
  return {{"step", step}, {"bars", std::move(bars)}};
}

// In ASCII alone; bytes of a name that are not UTF-8 become U+FFFD.
std::string Dump(const Json& json, int indent) {
  return json.dump(indent, ' ', /*ensure_ascii=*/true,
                   Json::error_handler_t::replace);
}

}  // namespace

absl::Status Report::WriteJson(
    absl::FunctionRef<absl::Status(absl::string_view)> write) const {
  constexpr size_t kPieceBytes = 1 << 16;
  const EntryReport* const first = FirstDivergence();
  std::string piece = absl::StrCat(
      "{\n  \"equal\": ", equal() ? "true" : "false",
      ",\n  \"first_divergence\": ",
      Dump(first ? Json(first->name) : Json(), -1), ",\n  \"order\": \"",
      is_in_name_order ? "name" : "file", "\",\n  \"entries\": [");
  for (const EntryReport& entry : entries) {
    absl::StrAppend(
        &piece, &entry == entries.data() ? "" : ",",
        absl::StrReplaceAll("\n" + Dump(EntryJson(entry), /*indent=*/2),
                            {{"\n", "\n    "}}));
    if (piece.size() < kPieceBytes) continue;
    TF_RETURN_IF_ERROR(write(piece));
    piece.clear();
  }
  return write(piece + "\n  ]\n}\n");
}

std::string Report::ToJson() const {
  std::string json;
  WriteJson([&](absl::string_view piece) {
    absl::StrAppend(&json, piece);
    return absl::OkStatus();
  }).IgnoreError();
  return json;
}

std::string Report::ToHtml() const {
  const EntryReport* const first = FirstDivergence();
  Json json = {
      {"equal", equal()},
      {"expected", expected_name},
      {"actual", actual_name},
      {"tolerance",
       (entries.size() == 1 ? entries[0].tolerance : tolerance).ToString()},
      {"totals", diffing::TotalsText(*this)},
      {"count", entries.size()},
      {"divergence", diffing::DivergenceText(*this)},
      {"first", first ? Json(first - entries.data()) : Json()},
      {"chart", ChartJson(*this)},
      {"entries", Json::array()}};
  for (const size_t number : ListedEntries(*this, first)) {
    json["entries"].push_back(PageEntryJson(entries[number], number));
  }
  // Without "<", no name can end the element that holds the data.
  const std::string data =
      absl::StrReplaceAll(Dump(json, /*indent=*/-1), {{"<", "\\u003c"}});
  return absl::StrReplaceAll(diffing::kPageHtml,
                             {{"@STYLE@", diffing::kPageCss},
                              {"@SCRIPT@", diffing::kPageJs},
                              {"@DATA@", data}});
}

}  // namespace xla::diff
