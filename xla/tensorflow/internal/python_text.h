// Protobuf's text format as Python writes it, which differs from C++'s in its
// numbers (`1.0` for `1`) and in leaving UTF-8 as it is.

#ifndef XLA_TENSORFLOW_INTERNAL_PYTHON_TEXT_H_
#define XLA_TENSORFLOW_INTERNAL_PYTHON_TEXT_H_

#include <string>

#include "xla/tensorflow/summary.pb.h"

namespace xla::internal {

// Python's repr().
std::string PythonDouble(double value);

std::string PythonText(const tf::Summary& summary);

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_PYTHON_TEXT_H_
