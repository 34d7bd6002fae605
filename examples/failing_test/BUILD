load("@rules_cc//cc:defs.bzl", "cc_test")
load("@rules_shell//shell:sh_test.bzl", "sh_test")

# Fails on purpose: bazel test //examples/failing_test:outer_product_test
cc_test(
    name = "outer_product_test",
    srcs = ["outer_product_test.cc"],
    data = ["outer_product.txt"],
    tags = ["manual"],
    deps = [
        "//xla/testing",
        "@com_google_googletest//:gtest_main",
    ],
)

# Checks that it fails as output.txt shows.
sh_test(
    name = "output_test",
    srcs = ["output_test.sh"],
    args = [
        "$(location :outer_product_test)",
        "$(location output.txt)",
    ],
    data = [
        "output.txt",
        ":outer_product_test",
    ],
)

# The manual quotes these files, and its test compares the two.
filegroup(
    name = "quoted",
    srcs = glob(["*"]),
    visibility = ["//tests/docs:__pkg__"],
)
