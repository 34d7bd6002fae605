load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "xlit_tests")

cc_library(
    name = "message_file",
    srcs = ["message_file.cc"],
    hdrs = ["message_file.h"],
    visibility = ["//xla:__subpackages__"],
    deps = ["//xla/io:archive"],
)

# TensorProto, checkpoints, summaries and event files.
cc_library(
    name = "tensorflow",
    srcs = glob(["*_format.cc"]) + [
        "checkpoint_variable.cc",
        "checkpoint_variable.h",
        "summary_entry.cc",
        "summary_entry.h",
    ],
    hdrs = ["formats.h"],
    visibility = ["//xla/io:__pkg__"],
    deps = [
        ":message_file",
        "//xla/tensorflow:checkpoint_writer",
        "//xla/tensorflow:events",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        "//xla/io",
        "//xla/tensorboard",
    ],
)
