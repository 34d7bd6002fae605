load("//xla:build_defs.bzl", "xlit_library", "xlit_test")

package(default_visibility = ["//visibility:public"])

xlit_library(
    name = "literal_test_util",
    testonly = True,
    srcs = ["literal_test_util.cc"],
    hdrs = ["literal_test_util.h"],
    deps = [
        "//xla:literal",
        "//xla/hlo/testlib:test_helpers",
        "@com_google_googletest//:gtest",
    ],
)

xlit_library(
    name = "constraint_state",
    hdrs = ["constraint_state.h"],
    deps = ["//xla:literal"],
)

xlit_test(
    name = "literal_test_util_test",
    deps = [":literal_test_util"],
)
