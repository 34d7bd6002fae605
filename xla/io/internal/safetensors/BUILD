load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "xlit_tests")

# safetensors files, and the index of a model in several of them.
cc_library(
    name = "safetensors",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//xla/io:__pkg__"],
    deps = [
        "//xla/base:utf8",
        "//xla/io:archive",
        "@nlohmann_json//:json",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        "//tests/support:formats",
    ],
)
