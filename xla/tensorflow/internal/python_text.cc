#include "xla/tensorflow/internal/python_text.h"

#include <charconv>
#include <cmath>
#include <iterator>
#include <limits>
#include <memory>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/text_format.h"

namespace xla::internal {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::TextFormat;

constexpr int kNumberRoom = 32;

// The double that Python prints for a float field: the float in the fewest
// digits, from six up, that still read back as it.
double Shortened(float value) {
  if (!std::isfinite(value)) return value;
  for (int digits = std::numeric_limits<float>::digits10;; ++digits) {
    char text[kNumberRoom];
    const char* end = std::to_chars(text, std::end(text), double{value},
                                    std::chars_format::general, digits)
                          .ptr;
    double rounded = 0;
    std::from_chars(text, end, rounded);
    if (static_cast<float>(rounded) == value) return rounded;
  }
}

class ValuePrinter final : public TextFormat::FastFieldValuePrinter {
 public:
  explicit ValuePrinter(bool is_text) : is_text_(is_text) {}

  void PrintFloat(float value,
                  TextFormat::BaseTextGenerator* out) const override {
    PrintDouble(Shortened(value), out);
  }

  void PrintDouble(double value,
                   TextFormat::BaseTextGenerator* out) const override {
    out->PrintString(PythonDouble(value));
  }

  void PrintBytes(const std::string& value,
                  TextFormat::BaseTextGenerator* out) const override {
    out->PrintString(absl::StrCat(
        "\"", is_text_ ? absl::Utf8SafeCEscape(value) : absl::CEscape(value),
        "\""));
  }

 private:
  bool is_text_;
};

}  // namespace

std::string PythonDouble(double value) {
  if (std::isnan(value)) return "nan";
  const double size = std::abs(value);
  const bool is_plain = size == 0 || (size >= 1e-4 && size < 1e16);
  char digits[kNumberRoom];
  std::string text(digits,
                   std::to_chars(digits, std::end(digits), value,
                                 is_plain ? std::chars_format::fixed
                                          : std::chars_format::scientific)
                       .ptr);
  if (is_plain && !absl::StrContains(text, '.')) text += ".0";
  return text;
}

std::string PythonText(const tf::Summary& summary) {
  // The fields that TensorFlow declares as `string`.
  const FieldDescriptor* const text_fields[] = {
      tf::Summary::Value::descriptor()->FindFieldByName("tag"),
      tf::Summary::Value::descriptor()->FindFieldByName("node_name"),
      tf::Summary::Audio::descriptor()->FindFieldByName("content_type"),
      tf::SummaryMetadata::descriptor()->FindFieldByName("display_name"),
      tf::SummaryMetadata::descriptor()->FindFieldByName("summary_description"),
      tf::SummaryMetadata::PluginData::descriptor()->FindFieldByName(
          "plugin_name"),
      tf::TensorShapeProto::Dim::descriptor()->FindFieldByName("name"),
  };
  // The printer owns what it is given.
  TextFormat::Printer printer;
  printer.SetHideUnknownFields(true);
  printer.SetDefaultFieldValuePrinter(new ValuePrinter(/*is_text=*/false));
  for (const FieldDescriptor* field : text_fields) {
    printer.RegisterFieldValuePrinter(field,
                                      new ValuePrinter(/*is_text=*/true));
  }
  std::string text;
  [[maybe_unused]] const bool printed = printer.PrintToString(summary, &text);
  return text;
}

}  // namespace xla::internal
