load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "parse_text_proto",
    hdrs = ["parse_text_proto.h"],
    deps = ["//xla/tsl/platform"],
)
