# The thin headers that code written for XLA includes beside XLA's own.

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "aliases", "xlit_test")

package(default_visibility = ["//visibility:public"])

# The headers that the library itself includes.
CORE = [
    "env",
    "errors",
    "logging",
    "status",
    "statusor",
]

cc_library(
    name = "platform",
    srcs = ["env.cc"],
    hdrs = [name + ".h" for name in CORE],
    deps = [
        "//xla/base",
        "//xla/base:files",
        "@protobuf",
    ],
)

aliases(
    actual = ":platform",
    names = CORE,
)

cc_library(
    name = "status_macros",
    hdrs = ["status_macros.h"],
    deps = ["//xla/base"],
)

cc_library(
    name = "macros",
    hdrs = ["macros.h"],
    deps = ["@com_google_absl//absl/base:core_headers"],
)

cc_library(
    name = "ml_dtypes",
    hdrs = ["ml_dtypes.h"],
    deps = ["//xla:types"],
)

cc_library(
    name = "protobuf",
    hdrs = ["protobuf.h"],
    deps = ["@protobuf"],
)

cc_library(
    name = "test",
    testonly = True,
    hdrs = ["test.h"],
    deps = [
        ":platform",
        "@com_google_googletest//:gtest",
    ],
)

cc_library(
    name = "status_matchers",
    testonly = True,
    hdrs = ["status_matchers.h"],
    deps = [
        ":test",
        "//xla/base",
    ],
)

xlit_test(
    name = "status_matchers_test",
    deps = [
        ":status_macros",
        ":status_matchers",
        "//xla:test_helpers",
    ],
)
