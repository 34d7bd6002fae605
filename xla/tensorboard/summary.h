// Makes the Summary messages that TensorBoard's dashboards show:
//
//   TF_ASSIGN_OR_RETURN(auto writer, tensorboard::EventWriter::Create("logs"));
//   TF_ASSIGN_OR_RETURN(tensorboard::Summary spread,
//                       tensorboard::HistogramSummary("weights", weights));
//   return writer.Write(spread, /*step=*/100);
//
// Each has the form that PyTorch's SummaryWriter gives it. A tag is UTF-8 and
// not empty, and TensorBoard wants only one kind of value under it. Arrays may
// have any layout. mesh.h has meshes, and event_file.h the writer.

#ifndef XLA_TENSORBOARD_SUMMARY_H_
#define XLA_TENSORBOARD_SUMMARY_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/literal.h"
#include "xla/tensorflow/summary.pb.h"  // IWYU pragma: export

namespace xla::tensorboard {

using Summary = tf::Summary;

// The value is rounded to f32.
absl::StatusOr<Summary> ScalarSummary(absl::string_view tag, double value);

// Counts the finite elements of an array of any real type, which must have one.
// Each bucket's edge is a tenth further from zero than the one before.
absl::StatusOr<Summary> HistogramSummary(absl::string_view tag,
                                         const LiteralBase& values);

enum class ImageRange {
  // Integers run from 0 to 255, floats and pred from 0 to 1. An element outside
  // is an error that names it.
  kStandard,
  // The least finite element is black and the greatest white. NaN is black.
  kStretched,
};

// `pixels` is [height,width] for grey, or [height,width,channels] for grey,
// grey with alpha, RGB or RGBA.
absl::StatusOr<Summary> ImageSummary(absl::string_view tag,
                                     const LiteralBase& pixels,
                                     ImageRange range = ImageRange::kStandard);

// TensorBoard renders `text` as Markdown, under the tag TAG/text_summary.
absl::StatusOr<Summary> TextSummary(absl::string_view tag,
                                    absl::string_view text);

// What Python prints for the message, byte for byte.
std::string ToPythonText(const Summary& summary);

// Writes the bare message, replacing the file in one step: as Python's text if
// `path` ends in .pbtxt or is "-", and otherwise in binary.
absl::Status SaveSummary(const Summary& summary, const std::string& path);

// Reads such a file, in either form.
absl::StatusOr<Summary> LoadSummary(const std::string& path);

}  // namespace xla::tensorboard

#endif  // XLA_TENSORBOARD_SUMMARY_H_
