load("//xla:build_defs.bzl", "xlit_library", "xlit_proto", "xlit_test")

package(default_visibility = [
    "//tests:__subpackages__",
    "//xla/io:__subpackages__",
    "//xla/tensorboard:__pkg__",
])

exports_files([
    "summary.proto",
    "tensor.proto",
])

xlit_proto(
    name = "tensor_proto_cc",
    src = "tensor.proto",
)

xlit_proto(
    name = "summary_proto_cc",
    src = "summary.proto",
    imports = ["tensor.proto"],
    deps = [":tensor_proto_cc"],
)

xlit_proto(
    name = "bundle_proto_cc",
    src = "internal/bundle.proto",
    imports = [
        "tensor.proto",
        "//xla:tensor_slice.proto",
    ],
    deps = [
        ":tensor_proto_cc",
        "//xla:tensor_slice_proto_cc",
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
        ":tensor_proto_cc",
        "//xla:input_options",
        "//xla:literal",
    ],
)

xlit_library(
    name = "crc32c",
    srcs = ["internal/crc32c.cc"],
    hdrs = ["internal/crc32c.h"],
    deps = [
        "//xla/base",
        "@isa_l",
    ],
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
        ":bundle_proto_cc",
        ":crc32c",
        ":tensor_proto",
        "//xla:tensor_slice",
        "@com_github_google_leveldb//:leveldb",
        "@com_google_absl//absl/numeric:int128",
        "@com_googlesource_code_re2//:re2",
    ],
)

# What both xla/io and xla/tensorboard need of summaries and event files.
xlit_library(
    name = "events",
    srcs = [
        "internal/event_records.cc",
        "internal/python_text.cc",
        "internal/summary_value.cc",
    ],
    hdrs = [
        "internal/event_records.h",
        "internal/python_text.h",
        "internal/summary_value.h",
    ],
    deps = [
        ":crc32c",
        ":summary_proto_cc",
        ":tensor_proto",
        "//xla/base:utf8",
        "//xla/print:png",
    ],
)

xlit_test(
    name = "tensor_proto_test",
    deps = [":tensor_proto"],
)

xlit_test(
    name = "checkpoint_writer_test",
    deps = [
        ":checkpoint_writer",
        "//xla/io",
    ],
)

xlit_test(
    name = "checkpoint_commit_test",
    deps = [
        ":checkpoint_writer",
        "//xla/io",
    ],
)
