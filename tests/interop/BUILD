load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "dlpack_bridge.so",
    testonly = True,
    srcs = ["dlpack_bridge.cc"],
    linkshared = True,
    tags = ["manual"],
    deps = [
        "//xla/dlpack",
        "//xla/hlo/parser:literal_parser",
    ],
)

cc_binary(
    name = "write_sliced_checkpoint",
    testonly = True,
    srcs = ["write_sliced_checkpoint.cc"],
    tags = ["manual"],
    deps = [
        "//xla/io",
        "//xla/tensorflow:checkpoint_writer",
    ],
)

cc_binary(
    name = "time_load",
    testonly = True,
    srcs = ["time_load.cc"],
    tags = ["manual"],
    deps = ["//xla/io"],
)
