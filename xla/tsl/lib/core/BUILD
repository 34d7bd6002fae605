load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "bitmap",
    hdrs = ["bitmap.h"],
    deps = ["//xla/base"],
)

cc_library(
    name = "status_test_util",
    testonly = True,
    hdrs = ["status_test_util.h"],
    deps = ["//xla/tsl/platform:test"],
)
