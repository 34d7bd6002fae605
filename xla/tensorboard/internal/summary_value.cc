#include "xla/tensorboard/internal/summary_value.h"

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/utf8.h"
#include "xla/io/internal/containers/png.h"
#include "xla/literal/literal_view.h"
#include "xla/literal_util.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/tensor_proto.h"

namespace xla::internal {
namespace {

using Value = tf::Summary::Value;

// The buckets from the first that has a value to the last, which are those that
// TensorBoard shows.
struct UsedBuckets {
  int begin = 0;
  int end = 0;
};

UsedBuckets UsedBucketsOf(const tf::HistogramProto& histogram) {
  UsedBuckets used = {0, histogram.bucket_size()};
  while (used.end > 0 && histogram.bucket(used.end - 1) == 0) --used.end;
  while (used.begin < used.end && histogram.bucket(used.begin) == 0) {
    ++used.begin;
  }
  return used;
}

absl::StatusOr<Shape> ShapeOfHistogram(const tf::HistogramProto& histogram) {
  if (histogram.bucket_limit_size() != histogram.bucket_size()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the histogram has ", Counted(histogram.bucket_size(), "bucket"),
        " but ", Counted(histogram.bucket_limit_size(), "limit")));
  }
  const UsedBuckets used = UsedBucketsOf(histogram);
  return ShapeUtil::MakeShape(F64, {used.end - used.begin, 3});
}

Literal ReadHistogram(const tf::HistogramProto& histogram, const Shape& shape) {
  const auto [begin, end] = UsedBucketsOf(histogram);
  Literal rows(shape);
  double* out = rows.data<double>().data();
  for (int i = begin; i < end; ++i) {
    *out++ = i == begin ? histogram.min() : histogram.bucket_limit(i - 1);
    *out++ = i + 1 == end ? histogram.max() : histogram.bucket_limit(i);
    *out++ = histogram.bucket(i);
  }
  return rows;
}

// TensorFlow 2 logs images as strings: width, height, then each picture.
constexpr int kSizeStrings = 2;

bool IsImageBatch(const Value& value, absl::string_view plugin) {
  return plugin == kImagesPlugin &&
         value.tensor().string_val_size() > kSizeStrings;
}

std::vector<absl::string_view> PngsOf(const Value& value) {
  if (value.has_image()) return {value.image().encoded_image_string()};
  const auto& strings = value.tensor().string_val();
  return {strings.begin() + kSizeStrings, strings.end()};
}

absl::StatusOr<Shape> ShapeOfImages(const Value& value) {
  const std::vector<absl::string_view> pngs = PngsOf(value);
  // These are no damage: PyTorch logs each video as a GIF.
  if (absl::StartsWith(pngs.front(), "GIF8") ||
      absl::StartsWith(pngs.front(), "\xff\xd8\xff")) {
    return absl::UnimplementedError(
        "the image is a GIF or JPEG; only PNG is read");
  }
  TF_ASSIGN_OR_RETURN(const Image first, DecodePngHeader(pngs.front()));
  DimensionVector dimensions = {first.height, first.width, first.channels};
  if (!value.has_image()) dimensions.insert(dimensions.begin(), pngs.size());
  return ShapeUtil::MakeValidatedShape(U8, dimensions);
}

absl::StatusOr<Literal> ReadImages(const Value& value, const Shape& shape,
                                   int64_t max_expansion_bytes) {
  const int64_t size = ShapeUtil::ByteSizeOf(shape);
  if (size - static_cast<int64_t>(value.ByteSizeLong()) > max_expansion_bytes) {
    return ExpansionError("the image " + shape.ToString(), max_expansion_bytes);
  }
  TF_ASSIGN_OR_RETURN(Literal pixels, Literal::Make(shape));
  uint8_t* out = pixels.data<uint8_t>().data();
  for (const absl::string_view png : PngsOf(value)) {
    TF_ASSIGN_OR_RETURN(const Image image, DecodePng(png, size));
    if (shape.dimensions().last(3) !=
        DimensionVector{image.height, image.width, image.channels}) {
      return absl::InvalidArgumentError("the images differ in size");
    }
    out = std::copy(image.pixels.begin(), image.pixels.end(), out);
  }
  return pixels;
}

}  // namespace

absl::string_view PluginOf(const Value& value) {
  if (value.has_image()) return kImagesPlugin;
  if (value.has_histo()) return kHistogramsPlugin;
  if (value.value_case() == Value::kSimpleValue) return kScalarsPlugin;
  return value.metadata().plugin_data().plugin_name();
}

absl::StatusOr<Shape> ShapeOfValue(const Value& value,
                                   absl::string_view plugin) {
  if (plugin == kHyperparametersPlugin) {
    return absl::UnimplementedError("a literal cannot hold hyperparameters");
  }
  if (value.has_image() || IsImageBatch(value, plugin)) {
    return ShapeOfImages(value);
  }
  if (value.has_histo()) return ShapeOfHistogram(value.histo());
  if (value.has_tensor()) {
    return ShapeOfTensor(value.tensor().dtype(), value.tensor().tensor_shape());
  }
  if (value.value_case() == Value::kSimpleValue) {
    return ShapeUtil::MakeScalarShape(F32);
  }
  return absl::UnimplementedError(value.has_audio()
                                      ? "a literal cannot hold encoded audio"
                                      : "the tag has no value");
}

absl::StatusOr<Literal> LiteralOfValue(const Value& value,
                                       absl::string_view plugin,
                                       const InputOptions& options) {
  TF_ASSIGN_OR_RETURN(const Shape shape, ShapeOfValue(value, plugin));
  if (value.has_image() || IsImageBatch(value, plugin)) {
    return ReadImages(value, shape, options.max_expansion_bytes);
  }
  if (value.has_histo()) return ReadHistogram(value.histo(), shape);
  if (value.has_tensor()) return tf::FromTensorProto(value.tensor(), options);
  return LiteralUtil::CreateR0(value.simple_value());
}

bool IsImageShape(const Shape& shape) {
  constexpr int64_t kLongestSide = 1000000;  // libpng's own limit.
  const auto is_within = [&](int d, int64_t most) {
    return shape.dimensions(d) >= 1 && shape.dimensions(d) <= most;
  };
  return shape.element_type() == U8 && shape.dimensions().size() == 3 &&
         is_within(0, kLongestSide) && is_within(1, kLongestSide) &&
         is_within(2, 4);
}

absl::StatusOr<tf::Summary::Image> EncodeImage(const LiteralBase& pixels) {
  const ArrayView view = ViewOf(pixels);
  Image image;
  image.height = static_cast<int>(view.extents[0]);
  image.width = static_cast<int>(view.extents[1]);
  image.channels = static_cast<int>(view.extents[2]);
  image.pixels.resize(view.count());
  CopyArray(view, MutableRowMajorView(U8, view.extents, image.pixels.data()));
  tf::Summary::Image encoded;
  encoded.set_height(image.height);
  encoded.set_width(image.width);
  encoded.set_colorspace(image.channels);
  TF_ASSIGN_OR_RETURN(*encoded.mutable_encoded_image_string(),
                      EncodePng(image));
  return encoded;
}

bool IsImageBatchShape(const Shape& shape) {
  return shape.dimensions().size() == 4 && shape.dimensions(0) > 0 &&
         IsImageShape(ShapeUtil::MakeShape(shape.element_type(),
                                           shape.dimensions().subspan(1)));
}

absl::StatusOr<tf::TensorProto> EncodeImageBatch(const LiteralBase& batch) {
  const absl::Span<const int64_t> sizes = batch.shape().dimensions();
  tf::TensorProto strings;
  strings.set_dtype(tf::DT_STRING);
  *strings.mutable_tensor_shape() = TensorShapeOf({kSizeStrings + sizes[0]});
  strings.add_string_val(absl::StrCat(sizes[2]));
  strings.add_string_val(absl::StrCat(sizes[1]));
  for (int64_t i = 0; i < sizes[0]; ++i) {
    TF_ASSIGN_OR_RETURN(
        const Literal pixels,
        batch.Slice({i, 0, 0, 0}, {i + 1, sizes[1], sizes[2], sizes[3]})
            .Reshape(sizes.subspan(1)));
    TF_ASSIGN_OR_RETURN(const tf::Summary::Image image, EncodeImage(pixels));
    strings.add_string_val(image.encoded_image_string());
  }
  return strings;
}

absl::Status CheckTag(absl::string_view tag) {
  if (!tag.empty() && IsUtf8(tag)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "a tag must be UTF-8 and not empty, unlike " + Quoted(tag));
}

}  // namespace xla::internal
