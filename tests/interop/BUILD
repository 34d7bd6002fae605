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
