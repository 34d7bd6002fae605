load("@rules_cc//cc:defs.bzl", "cc_test")

# Takes minutes. For every 1009th value instead:
#   bazel test //tests/exhaustive:f32_test --test_arg=1009
cc_test(
    name = "f32_test",
    timeout = "eternal",
    srcs = ["f32_test.cc"],
    tags = ["manual"],
    deps = [
        "//xla:text_literal",
        "//xla/base",
        "//xla/kernels:format",
        "//xla/kernels:inner_loops",
        "//xla/kernels:test_support",
        "//xla/numeric:element_type",
        "//xla/numeric:number_text",
        "@com_google_googletest//:gtest",
    ],
)
