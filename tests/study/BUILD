load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//xla:build_defs.bzl", "xlit_library", "xlit_test")

package(default_testonly = True)

xlit_library(
    name = "scenarios",
    srcs = [
        "sample.cc",
        "sample.h",
        "scenarios.cc",
    ],
    hdrs = ["scenarios.h"],
    deps = [
        "//xla/diff",
        "//xla/testing:random",
    ],
)

# Prints the rates that docs/diff.md quotes.
cc_binary(
    name = "cause_study",
    srcs = ["cause_study.cc"],
    tags = ["manual"],
    deps = [":scenarios"],
)

xlit_test(
    name = "cause_study_test",
    timeout = "long",
    deps = [":scenarios"],
)
