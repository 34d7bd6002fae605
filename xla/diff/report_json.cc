// The report as JSON, on its own or as the data of the web page.

#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "nlohmann/json.hpp"
#include "xla/base/message.h"
#include "xla/diff/internal/heat_map.h"
#include "xla/diff/internal/page.h"
#include "xla/diff/internal/wording.h"
#include "xla/diff/report.h"
#include "xla/primitive_util.h"

namespace xla::diff {
namespace {

namespace diffing = internal::diffing;

using Json = nlohmann::ordered_json;

// JSON has no infinite number.
Json ErrorJson(double error) {
  return std::isinf(error) ? Json("inf") : Json(error);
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

// Each list of cells is one string, which keeps the page small.
Json HeatMapJson(const diffing::HeatMap& map) {
  std::string offsets;
  std::string expected;
  std::string actual;
  std::string errors;
  std::string marks;
  for (const diffing::HeatMap::Cell& cell : map.cells) {
    // Empty fields stand for zero, and for the expected value.
    absl::StrAppend(&offsets, cell.offset == 0 ? "" : absl::StrCat(cell.offset),
                    "|");
    absl::StrAppend(&expected, cell.expected, "|");
    absl::StrAppend(&actual, cell.actual == cell.expected ? "" : cell.actual,
                    "|");
    absl::StrAppend(
        &errors,
        cell.error == 0 ? "" : internal::diffing::NumberText(cell.error, 3),
        "|");
    marks += cell.matches ? '0' : '1';
  }
  return {{"origin", map.origin},
          {"extents", map.extents},
          {"cell_extents", map.cell_extents},
          {"offsets", offsets},
          {"expected", expected},
          {"actual", actual},
          {"errors", errors},
          {"marks", marks}};
}

Json PageEntryJson(const EntryReport& entry) {
  Json object = EntryJson(entry);
  object["name"] = internal::Printable(entry.name);
  object["shapes"] = diffing::ShapesText(entry);
  object["summary"] = diffing::OutcomeText(entry);
  object["is_reshaped"] = entry.is_reshaped;
  Json& histogram = object["histogram"] = Json::array();
  for (const HistogramBin& bin : entry.histogram) {
    histogram.push_back({{"range", absl::StrCat(bin.from, " to ", bin.to)},
                         {"count", bin.count}});
  }
  Json& maps = object["maps"] = Json::array();
  for (const auto& map : entry.heat_maps) maps.push_back(HeatMapJson(*map));
  return object;
}

// In ASCII alone; bytes of a name that are not UTF-8 become U+FFFD.
std::string Dump(const Json& json, int indent) {
  return json.dump(indent, ' ', /*ensure_ascii=*/true,
                   Json::error_handler_t::replace);
}

}  // namespace

std::string Report::ToJson() const {
  Json json = {{"equal", equal()}, {"entries", Json::array()}};
  for (const EntryReport& entry : entries) {
    json["entries"].push_back(EntryJson(entry));
  }
  return Dump(json, /*indent=*/2) + "\n";
}

std::string Report::ToHtml() const {
  Json json = {{"equal", equal()},
               {"expected", expected_name},
               {"actual", actual_name},
               {"tolerance", tolerance.ToString()},
               {"totals", diffing::TotalsText(*this)},
               {"entries", Json::array()}};
  for (const EntryReport& entry : entries) {
    json["entries"].push_back(PageEntryJson(entry));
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
