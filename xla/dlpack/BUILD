load("//xla:build_defs.bzl", "xlit_library", "xlit_test")

xlit_library(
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
