load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

# Two compiler passes over a toy graph. docs/example-pass.md walks through them.

cc_library(
    name = "passes",
    srcs = [
        "constant_folding.cc",
        "evaluator.cc",
        "graph.cc",
        "layout_assignment.cc",
    ],
    hdrs = [
        "constant_folding.h",
        "evaluator.h",
        "graph.h",
        "layout_assignment.h",
    ],
    deps = [
        "//xla:literal",
        "//xla:permutation_util",
        "//xla:shape_util",
        "//xla:status_macros",
        "//xla:util",
        "//xla/ops",
        "//xla/tsl/platform:statusor",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

cc_test(
    name = "passes_test",
    size = "small",
    srcs = ["passes_test.cc"],
    copts = [
        "-O0",
        "-U_FORTIFY_SOURCE",
        "-UNDEBUG",
    ],
    data = glob(["testdata/*"]),
    deps = [
        ":passes",
        "//xla:literal_util",
        "//xla/testing",
        "//xla/tests:literal_test_util",
        "@com_google_googletest//:gtest_main",
    ],
)

# The manual quotes these files, and its test compares the two.
filegroup(
    name = "quoted",
    srcs = glob(["*"]),
    visibility = ["//tests/docs:__pkg__"],
)
