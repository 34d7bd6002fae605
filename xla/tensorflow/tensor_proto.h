// Literals to and from TensorFlow's TensorProto, without linking TensorFlow:
//
//   tf::TensorProto proto;
//   proto.ParseFromString(bytes);
//   TF_ASSIGN_OR_RETURN(Literal values, tf::FromTensorProto(proto));
//
// tf::TensorProto has the bytes of tensorflow::TensorProto, so a program that
// has both passes one to the other as a string.

#ifndef XLA_TENSORFLOW_TENSOR_PROTO_H_
#define XLA_TENSORFLOW_TENSOR_PROTO_H_

#include "absl/status/statusor.h"
#include "xla/input_options.h"
#include "xla/literal.h"
#include "xla/tensorflow/tensor.pb.h"  // IWYU pragma: export

namespace xla::tf {

enum class TensorEncoding {
  kContent,     // Raw bytes in `tensor_content`.
  kTypedField,  // Every value in `float_val`, `int_val` or the like.
};

// Fails on a tuple, on a type that TensorFlow lacks, and above 2 GiB. A dynamic
// array is written at its current sizes.
absl::StatusOr<TensorProto> ToTensorProto(
    const LiteralBase& array,
    TensorEncoding encoding = TensorEncoding::kContent);

// Gives the values that TensorFlow gives. A typed field that is too short
// repeats its last value, and an empty one means zeros; what is so added may
// take `options.max_expansion_bytes` at most. Values that TensorFlow would drop
// or wrap without a word are reported to `options.on_warning`.
absl::StatusOr<Literal> FromTensorProto(const TensorProto& proto,
                                        const InputOptions& options = {});

}  // namespace xla::tf

#endif  // XLA_TENSORFLOW_TENSOR_PROTO_H_
