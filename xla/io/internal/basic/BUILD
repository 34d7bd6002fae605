load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "xlit_tests")

# Indexed text, LiteralProto and raw elements.
cc_library(
    name = "basic",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//xla/io:__pkg__"],
    deps = [
        "//xla:tiling",
        "//xla/io:archive",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        "//xla:tiling",
        "//xla/io",
    ],
)
