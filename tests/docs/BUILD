load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tests/command:command_test.bzl", "command_test")
load("//tools/install:public.bzl", "LIBRARIES", "TESTING_LIBRARIES")
load("//xla:build_defs.bzl", "COPTS")
load(":examples.bzl", "examples_source")

package(default_testonly = True)

filegroup(
    name = "generator",
    srcs = [
        "blocks.py",
        "generate.py",
    ],
)

examples_source(
    name = "examples_source",
    out = "examples.cc",
    libraries = LIBRARIES + TESTING_LIBRARIES,
    pages = ["//:manual"],
)

# Not a test of its own: docs_test runs each example among the files of its page.
cc_binary(
    name = "examples",
    srcs = [
        "examples.cc",
        "surroundings.h",
    ],
    copts = COPTS["test"],
    deps = LIBRARIES + TESTING_LIBRARIES + ["@com_google_googletest//:gtest_main"],
)

command_test(
    src = "docs_test.py",
    data = [
        "stage.py",
        ":examples",
        ":generator",
        "//:manual",
        "//:quoted",
        "//examples/failing_test:quoted",
        "//examples/passes:quoted",
        "//tests/data",
        "//xla/io/internal/tk:tensor.fbs",
    ],
)
