load("//xla:build_defs.bzl", "xlit_library", "xlit_test")

xlit_library(
    name = "hlo_parser",
    srcs = [
        "attribute_parser.cc",
        "hlo_parser.cc",
    ],
    hdrs = ["hlo_parser.h"],
    visibility = ["//visibility:public"],
    deps = ["//xla:shape_util"],
)

xlit_library(
    name = "literal_parser",
    srcs = [
        "internal/literal_reader.cc",
        "internal/module_reader.cc",
        "literal_parser.cc",
    ],
    hdrs = [
        "internal/literal_reader.h",
        "internal/module_reader.h",
        "literal_parser.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//xla:text_literal",
        "//xla/kernels:inner_loops",
        "@com_googlesource_code_re2//:re2",
    ],
)

xlit_test(
    name = "literal_parser_test",
    deps = [
        ":hlo_parser",
        ":literal_parser",
    ],
)
