load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "test",
    testonly = True,
    hdrs = ["test.h"],
    deps = ["//xla/tsl/platform:test"],
)

cc_library(
    name = "test_helpers",
    testonly = True,
    hdrs = ["test_helpers.h"],
    deps = ["//xla/tsl/platform:status_matchers"],
)
