// Prints the dtype, dimensions and bytes of each named variable of a
// checkpoint, as TensorFlow reads it. checkpoint_check.py builds this against
// TensorFlow.
//
//   usage: bundle_reader PREFIX NAME...

#include <iostream>

#include "absl/strings/escaping.h"
#include "tensorflow/core/util/tensor_bundle/tensor_bundle.h"

int main(int argc, char** argv) {
  tensorflow::BundleReader reader(tensorflow::Env::Default(), argv[1]);
  TF_CHECK_OK(reader.status());
  for (int i = 2; i < argc; ++i) {
    tensorflow::DataType dtype = tensorflow::DT_INVALID;
    tensorflow::TensorShape shape;
    TF_CHECK_OK(reader.LookupDtypeAndShape(argv[i], &dtype, &shape));
    tensorflow::Tensor tensor(dtype, shape);
    TF_CHECK_OK(reader.Lookup(argv[i], &tensor));
    std::cout << tensorflow::DataTypeString(dtype) << " " << shape.DebugString()
              << " " << absl::BytesToHexString(tensor.tensor_data()) << "\n";
  }
}
