load("//xla:build_defs.bzl", "xlit_library", "xlit_proto", "xlit_tests")

package(default_visibility = [
    "//tests:__subpackages__",
    "//xla/io:__pkg__",
    "//xla/tensorboard:__pkg__",
])

exports_files([
    "summary.proto",
    "tensor.proto",
])

xlit_proto(
    name = "tensor_schema",
    src = "tensor.proto",
)

xlit_proto(
    name = "summary_schema",
    src = "summary.proto",
    deps = [":tensor_schema"],
)

xlit_proto(
    name = "bundle_schema",
    src = "internal/bundle.proto",
    deps = [
        ":tensor_schema",
        "//xla:tensor_slice_proto",
    ],
)

xlit_library(
    name = "tensor_proto",
    srcs = [
        "internal/data_type.cc",
        "tensor_proto.cc",
    ],
    hdrs = [
        "internal/data_type.h",
        "tensor_proto.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":tensor_schema_cc",
        "//xla:input_options",
        "//xla:literal",
    ],
)

xlit_library(
    name = "crc32c",
    hdrs = ["internal/crc32c.h"],
    deps = ["//xla/kernels:crc"],
)

xlit_library(
    name = "checkpoint_writer",
    srcs = [
        "checkpoint_writer.cc",
        "internal/bundle_names.cc",
        "internal/sorted_table.cc",
    ],
    hdrs = [
        "checkpoint_writer.h",
        "internal/bundle_names.h",
        "internal/sorted_table.h",
        "internal/stored_variable.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":bundle_schema_cc",
        ":crc32c",
        ":tensor_proto",
        "//xla:tensor_slice",
        "@com_google_absl//absl/numeric:int128",
        "@com_googlesource_code_re2//:re2",
        "@snappy",
    ],
)

# What these formats share with TensorBoard's.
xlit_library(
    name = "messages",
    srcs = [
        "internal/losses.cc",
        "internal/message_file.cc",
        "internal/python_text.cc",
    ],
    hdrs = [
        "internal/losses.h",
        "internal/message_file.h",
        "internal/python_text.h",
    ],
    deps = [
        ":summary_schema_cc",
        ":tensor_proto",
        "//xla/base:utf8",
        "//xla/io:archive",
    ],
)

# Checkpoints and TensorProto, for //xla/io to list.
xlit_library(
    name = "formats",
    srcs = [
        "internal/checkpoint_format.cc",
        "internal/checkpoint_list.cc",
        "internal/checkpoint_variable.cc",
        "internal/checkpoint_variable.h",
        "internal/tensor_proto_format.cc",
    ],
    hdrs = [
        "internal/checkpoint_list.h",
        "internal/formats.h",
    ],
    deps = [
        ":checkpoint_writer",
        ":messages",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

xlit_tests(
    glob(["**/*_test.cc"]),
    deps = ["//xla/io"],
)
