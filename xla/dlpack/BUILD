load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "xlit_test")

cc_library(
    name = "dlpack",
    srcs = [
        "export.cc",
        "import.cc",
        "internal/data_type.cc",
        "internal/data_type.h",
    ],
    hdrs = ["dlpack.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//xla:literal",
        "@dlpack",
    ],
)

xlit_test(
    name = "dlpack_test",
    deps = [
        ":dlpack",
        "//xla/hlo/parser:literal_parser",
    ],
)
