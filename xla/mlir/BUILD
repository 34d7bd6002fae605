load("//xla:build_defs.bzl", "xlit_library", "xlit_test")

xlit_library(
    name = "dense_attribute",
    srcs = ["dense_attribute.cc"] + glob(["internal/*.cc"]),
    hdrs = ["dense_attribute.h"] + glob(["internal/*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        "//xla:text_literal",
    ],
)

xlit_test(
    name = "dense_attribute_test",
    deps = [
        ":dense_attribute",
        "//xla/hlo/parser:literal_parser",
    ],
)
