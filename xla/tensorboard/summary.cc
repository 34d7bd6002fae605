#include "xla/tensorboard/summary.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/base/gzip.h"
#include "xla/base/message.h"
#include "xla/base/utf8.h"
#include "xla/io/internal/proto_file.h"
#include "xla/literal/literal_view.h"
#include "xla/tensorboard/internal/real_elements.h"
#include "xla/tensorboard/internal/summary_value.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/message_file.h"
#include "xla/tensorflow/internal/python_text.h"
#include "xla/view/value_range.h"

namespace xla::tensorboard {
namespace {

constexpr double kWhite = 255;

// A Summary whose one value `fill` completes.
absl::StatusOr<Summary> SummaryOf(
    absl::string_view tag,
    absl::FunctionRef<absl::Status(Summary::Value&)> fill) {
  TF_RETURN_IF_ERROR(internal::CheckTag(tag));
  Summary summary;
  Summary::Value& value = *summary.add_value();
  value.set_tag(std::string(tag));
  TF_RETURN_IF_ERROR(internal::WithContext(internal::Quoted(tag), fill(value)));
  return summary;
}

// The right edges of all buckets: TensorBoard's usual ones, and one for the
// values above them.
std::vector<double> BucketLimits() {
  std::vector<double> positive = {1e-12};
  while (positive.back() * 1.1 < 1e20) {
    positive.push_back(positive.back() * 1.1);
  }
  std::vector<double> limits(positive.rbegin(), positive.rend());
  for (double& limit : limits) limit = -limit;
  limits.push_back(0);
  limits.insert(limits.end(), positive.begin(), positive.end());
  limits.push_back(std::numeric_limits<double>::max());
  return limits;
}

absl::Status FillHistogram(const LiteralBase& values,
                           tf::HistogramProto& histogram) {
  TF_RETURN_IF_ERROR(internal::CheckIsReal("a histogram", values.shape()));
  const std::vector<double> limits = BucketLimits();
  const auto bucket_of = [&](double value) {
    return std::upper_bound(limits.begin(), limits.end() - 1, value) -
           limits.begin();
  };
  std::vector<int64_t> counts(limits.size());
  double sum = 0;
  double sum_squares = 0;
  internal::ForEachReal(values, [&](double value) {
    if (!std::isfinite(value)) return true;
    ++counts[bucket_of(value)];
    sum += value;
    sum_squares += value * value;
    return true;
  });
  const internal::ValueRange range =
      internal::RangeOf(internal::ViewOf(values));
  if (range.finite_count == 0) {
    return absl::InvalidArgumentError("a histogram needs a finite value");
  }
  histogram.set_min(range.min);
  histogram.set_max(range.max);
  histogram.set_num(static_cast<double>(range.finite_count));
  histogram.set_sum(sum);
  histogram.set_sum_squares(sum_squares);
  // One empty bucket in front gives the first full one its left edge.
  for (int64_t i = std::max<int64_t>(bucket_of(range.min) - 1, 0);
       i <= bucket_of(range.max); ++i) {
    histogram.add_bucket_limit(limits[i]);
    histogram.add_bucket(static_cast<double>(counts[i]));
  }
  return absl::OkStatus();
}

// The values that are black and white.
absl::StatusOr<std::pair<double, double>> LevelsOf(const LiteralBase& pixels,
                                                   ImageRange range) {
  if (range == ImageRange::kStretched) {
    const internal::ValueRange finite =
        internal::RangeOf(internal::ViewOf(pixels));
    return std::pair(finite.min, finite.max);
  }
  const double white =
      primitive_util::IsIntegralType(pixels.shape().element_type()) ? kWhite
                                                                    : 1;
  TF_RETURN_IF_ERROR(internal::CheckEach(
      "pixels", pixels, [&](double x) { return x >= 0 && x <= white; },
      absl::StrCat("not within 0 to ", white)));
  return std::pair(0.0, white);
}

absl::Status FillImage(const LiteralBase& pixels, ImageRange range,
                       Summary::Image& image) {
  TF_RETURN_IF_ERROR(internal::CheckIsReal("an image", pixels.shape()));
  DimensionVector dimensions = internal::ViewOf(pixels).extents;
  if (dimensions.size() == 2) dimensions.push_back(1);
  const Shape shape = ShapeUtil::MakeShape(U8, dimensions);
  if (!internal::IsImageShape(shape)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "an image is [height,width] or [height,width,channels], with sides of "
        "1 to a million and 1 to 4 channels, not ",
        internal::Abbreviated(pixels.shape().ToString())));
  }
  TF_ASSIGN_OR_RETURN(const auto levels, LevelsOf(pixels, range));
  TF_ASSIGN_OR_RETURN(Literal bytes, Literal::Make(shape));
  uint8_t* out = bytes.data<uint8_t>().data();
  // In halves, so that the difference of any two doubles is finite.
  const double black = levels.first / 2;
  const double span = levels.second / 2 - black;
  internal::ForEachReal(pixels, [&](double value) {
    const double level = std::round((value / 2 - black) / span * kWhite);
    *out++ = level > 0 ? static_cast<uint8_t>(std::min(level, kWhite)) : 0;
    return true;
  });
  TF_ASSIGN_OR_RETURN(image, internal::EncodeImage(bytes));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Summary> ScalarSummary(absl::string_view tag, double value) {
  return SummaryOf(tag, [&](Summary::Value& scalar) {
    scalar.set_simple_value(static_cast<float>(value));
    return absl::OkStatus();
  });
}

absl::StatusOr<Summary> HistogramSummary(absl::string_view tag,
                                         const LiteralBase& values) {
  return SummaryOf(tag, [&](Summary::Value& value) {
    return FillHistogram(values, *value.mutable_histo());
  });
}

absl::StatusOr<Summary> ImageSummary(absl::string_view tag,
                                     const LiteralBase& pixels,
                                     ImageRange range) {
  return SummaryOf(tag, [&](Summary::Value& value) {
    return FillImage(pixels, range, *value.mutable_image());
  });
}

absl::StatusOr<Summary> TextSummary(absl::string_view tag,
                                    absl::string_view text) {
  return SummaryOf(tag, [&](Summary::Value& value) {
    value.mutable_tag()->append("/text_summary");
    value.mutable_metadata()->mutable_plugin_data()->set_plugin_name(
        internal::kTextPlugin);
    tf::TensorProto& tensor = *value.mutable_tensor();
    tensor.set_dtype(tf::DT_STRING);
    *tensor.mutable_tensor_shape() = internal::TensorShapeOf({1});
    tensor.add_string_val(std::string(text));
    return internal::IsUtf8(text)
               ? absl::OkStatus()
               : absl::InvalidArgumentError("the text is not UTF-8");
  });
}

std::string ToPythonText(const Summary& summary) {
  return internal::PythonText(summary);
}

absl::Status SaveSummary(const Summary& summary, const std::string& path) {
  TF_ASSIGN_OR_RETURN(auto file, internal::CreateCompressedByName(path));
  TF_RETURN_IF_ERROR(path == "-" || internal::IsTextProtoName(path)
                         ? file.Write(ToPythonText(summary))
                         : internal::WriteBinaryProto(summary, file));
  return file.Commit();
}

absl::StatusOr<Summary> LoadSummary(const std::string& path) {
  TF_ASSIGN_OR_RETURN(auto file, internal::InputFile::Open(path));
  if (internal::IsGzip(file)) {
    TF_ASSIGN_OR_RETURN(
        file, internal::Gunzip(file, InputOptions().max_expansion_bytes));
  }
  Summary summary;
  TF_RETURN_IF_ERROR(internal::ReadEitherProto(file, summary));
  return summary;
}

}  // namespace xla::tensorboard
