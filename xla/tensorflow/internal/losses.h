// What TensorFlow's files say about an array beyond its values. An entry that
// is written as it was stored keeps it. For any other, a reader's note in the
// entry's metadata lets the writer warn of the loss.

#ifndef XLA_TENSORFLOW_INTERNAL_LOSSES_H_
#define XLA_TENSORFLOW_INTERNAL_LOSSES_H_

#include "absl/strings/string_view.h"
#include "xla/io/archive.h"
#include "xla/io/options.h"
#include "xla/tensorflow/summary.pb.h"

namespace xla::internal {

// Notes `dtype` if it is quantized.
void NoteDataType(tf::DataType dtype, io::Entry& entry);

void NoteSums(const tf::HistogramProto& histogram, io::Entry& entry);

// One warning for each kind of note, however many entries have it.
void WarnOfLosses(const io::Archive& archive, absl::string_view file_name,
                  const io::WriteOptions& options);

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_LOSSES_H_
