load("//xla:build_defs.bzl", "xlit_library", "xlit_tests")

xlit_library(
    name = "eval",
    srcs = ["program.cc"] + glob(["internal/*"]),
    hdrs = ["program.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//xla/base:gzip",
        "//xla/hlo/parser:hlo_parser",
        "//xla/hlo/parser:literal_parser",
        "//xla/ops",
        "@com_googlesource_code_re2//:re2",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        ":eval",
        "//xla/hlo/parser:literal_parser",
    ],
)
