// The values of a Summary as arrays:
//
//   a scalar           f32[]
//   a tensor           itself
//   a histogram        f64[k,3], with rows of left edge, right edge and count
//   an image           u8[height,width,channels]
//   a batch of images  u8[count,height,width,channels]

#ifndef XLA_TENSORBOARD_INTERNAL_SUMMARY_VALUE_H_
#define XLA_TENSORBOARD_INTERNAL_SUMMARY_VALUE_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/input_options.h"
#include "xla/literal.h"
#include "xla/tensorflow/summary.pb.h"

namespace xla::internal {

inline constexpr char kScalarsPlugin[] = "scalars";
inline constexpr char kHistogramsPlugin[] = "histograms";
inline constexpr char kImagesPlugin[] = "images";
inline constexpr char kTextPlugin[] = "text";
inline constexpr char kMeshPlugin[] = "mesh";
// Its values lie in the metadata; a tensor beside them means nothing.
inline constexpr char kHyperparametersPlugin[] = "hparams";

// The plugin that `value` names or that its kind implies; or "".
absl::string_view PluginOf(const tf::Summary::Value& value);

// `plugin` is that of the tag, since a log may name it at the first step only.
absl::StatusOr<Shape> ShapeOfValue(const tf::Summary::Value& value,
                                   absl::string_view plugin);
absl::StatusOr<Literal> LiteralOfValue(const tf::Summary::Value& value,
                                       absl::string_view plugin,
                                       const InputOptions& options);

// Whether `shape` is that of an image above, with 1 to 4 channels.
bool IsImageShape(const Shape& shape);
absl::StatusOr<tf::Summary::Image> EncodeImage(const LiteralBase& pixels);

// The same for a batch of one or more, which becomes TensorFlow 2's strings.
bool IsImageBatchShape(const Shape& shape);
absl::StatusOr<tf::TensorProto> EncodeImageBatch(const LiteralBase& batch);

// TensorBoard's reader gives up on a file with a tag that is not UTF-8.
absl::Status CheckTag(absl::string_view tag);

}  // namespace xla::internal

#endif  // XLA_TENSORBOARD_INTERNAL_SUMMARY_VALUE_H_
