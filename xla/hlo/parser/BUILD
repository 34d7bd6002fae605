load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "hlo_parser",
    srcs = ["hlo_parser.cc"],
    hdrs = ["hlo_parser.h"],
    visibility = ["//visibility:public"],
    deps = ["//xla:shape_util"],
)
