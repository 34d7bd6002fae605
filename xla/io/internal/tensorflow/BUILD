load("//xla:build_defs.bzl", "xlit_formats", "xlit_library")

xlit_library(
    name = "message_file",
    srcs = ["message_file.cc"],
    hdrs = ["message_file.h"],
    visibility = ["//xla/tensorboard:__pkg__"],
    deps = ["//xla/io:archive"],
)

# TensorProto, checkpoints, summaries and event files.
xlit_formats(
    name = "tensorflow",
    exclude = ["message_file.*"],
    test_deps = [
        "//xla/io",
        "//xla/tensorboard",
    ],
    deps = [
        ":message_file",
        "//xla/tensorflow:checkpoint_writer",
        "//xla/tensorflow:events",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)
