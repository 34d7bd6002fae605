load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

# The thin headers that code written for XLA includes beside XLA's own.
cc_library(
    name = "tsl",
    srcs = glob(["platform/*.cc"]),
    hdrs = glob(
        ["**/*.h"],
        exclude = ["lib/core/status_test_util.h"],
    ),
    deps = [
        "//xla/base",
        "//xla/base:files",
        "@com_google_protobuf//:protobuf",
    ],
)

cc_library(
    name = "status_test_util",
    testonly = True,
    hdrs = ["lib/core/status_test_util.h"],
    deps = [
        ":tsl",
        "@com_google_googletest//:gtest",
    ],
)
