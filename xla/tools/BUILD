load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//xla:build_defs.bzl", "compiled_as")

compiled_as(
    name = "xlit",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    kind = "library",
    rule = cc_binary,
    visibility = ["//visibility:public"],
    deps = [
        "//xla:version",
        "//xla/diff",
        "//xla/eval",
        "//xla/io",
        "//xla/io:listing",
        "//xla/print",
        "//xla/print:plot",
        "//xla/tensorboard",
        "//xla/testing:random",
        "@cli11",
        "@com_googlesource_code_re2//:re2",
    ],
)
