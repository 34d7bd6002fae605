load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "xlit_library", "xlit_test")

package(default_visibility = ["//visibility:public"])

# Needs no GoogleTest. A fused multiply-add would change the bits.
cc_library(
    name = "random",
    srcs = ["random.cc"],
    hdrs = ["random.h"],
    copts = [
        "-ffp-contract=off",
        "-fno-fast-math",
    ],
    deps = ["//xla:literal"],
)

# Fixtures, matchers and random literals.
xlit_library(
    name = "testing",
    testonly = True,
    srcs = [
        "fixture.cc",
        "matchers.cc",
    ] + glob(["internal/*"]),
    hdrs = [
        "fixture.h",
        "matchers.h",
        "source_line.h",
    ],
    deps = [
        ":random",
        "//xla/diff",
        "//xla/hlo/parser:hlo_parser",
        "//xla/io",
        "@com_google_googletest//:gtest",
    ],
)

xlit_test(
    name = "random_test",
    deps = [
        ":random",
        "//xla/hlo/parser:hlo_parser",
    ],
)

xlit_test(
    name = "fixture_test",
    data = glob(["testdata/*"]),
    deps = [":testing"],
)

xlit_test(
    name = "matchers_test",
    deps = [":testing"],
)

xlit_test(
    name = "runfiles_test",
    deps = [":testing"],
)
