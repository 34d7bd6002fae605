load("@rules_cc//cc:defs.bzl", "cc_binary")

# Needs --config=asan, which `./run fuzz` gives.
cc_binary(
    name = "fuzzer",
    testonly = True,
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    copts = ["-O1"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [
        "//xla/eval",
        "//xla/hlo/parser:hlo_parser",
        "//xla/io",
        "//xla/io/internal/numpy",
        "//xla/tensorflow:checkpoint_writer",
        "//xla/testing:random",
        "@com_googlesource_code_re2//:re2",
    ],
)
