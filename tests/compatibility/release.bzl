"""The tests of one release's folder."""

load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tests/command:command_test.bzl", "command_test")
load("//xla:build_defs.bzl", "COPTS")

def release_tests(name, labels):
    """Runs the frozen tests in the folder `name`. Its program sees only `labels`."""
    cc_test(
        name = name + "/api_test",
        srcs = [name + "/api_test.cc"],
        copts = COPTS["test"],
        deps = labels + ["@com_google_googletest//:gtest_main"],
    )
    command_test(
        src = name + "/command_test.py",
        data = [":compatibility"],
    )
