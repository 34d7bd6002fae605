load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "COPTS", "xlit_tests")

package(default_visibility = [
    "//tests:__subpackages__",
    "//xla:__pkg__",
    "//xla/diff:__pkg__",
    "//xla/hlo/parser:__pkg__",
    "//xla/io:__subpackages__",
    "//xla/ops:__pkg__",
    "//xla/tensorflow:__pkg__",
    "//xla/view:__pkg__",
])

DEPS = [
    "//xla/base",
    "//xla/numeric:element_type",
]

cc_library(
    name = "inner_loops",
    srcs = [
        "plain_loops.cc",
        "vector_loops.cc",
    ],
    hdrs = [
        "inner_loops.h",
        "search.h",
        "vectorized.h",
    ],
    copts = COPTS["vectorised"],
    textual_hdrs = [
        "compare.h",
        "copy-inl.h",
        "crc-inl.h",
        "floats-inl.h",
        "format-inl.h",
        "scan-inl.h",
    ],
    deps = DEPS + [
        "//xla/numeric:number_text",
        "@com_google_highway//:hwy",
    ],
)

cc_library(
    name = "copy",
    srcs = [
        "copy.cc",
        "copy_block.cc",
        "copy_block.h",
        "strided_view.cc",
    ],
    hdrs = [
        "copy.h",
        "strided_view.h",
    ],
    copts = COPTS["vectorised"],
    deps = DEPS + [":inner_loops"],
)

cc_library(
    name = "convert",
    srcs = [
        "convert.cc",
        "convert_one.h",
        "convert_range.cc",
    ],
    hdrs = ["convert.h"],
    copts = COPTS["vectorised"],
    deps = DEPS + [
        ":copy",
        ":inner_loops",
    ],
)

cc_library(
    name = "compare",
    srcs = ["compare.cc"],
    hdrs = ["compare.h"],
    copts = COPTS["vectorised"],
    deps = DEPS + [":inner_loops"],
)

cc_library(
    name = "crc",
    srcs = ["crc.cc"],
    hdrs = ["crc.h"],
    copts = COPTS["vectorised"],
    deps = DEPS + [":inner_loops"],
)

cc_library(
    name = "format",
    srcs = ["format.cc"],
    hdrs = ["format.h"],
    copts = COPTS["vectorised"],
    deps = DEPS + [
        ":inner_loops",
        "//xla/numeric:number_text",
    ],
)

cc_library(
    name = "statistics",
    srcs = ["statistics.cc"],
    hdrs = ["statistics.h"],
    copts = COPTS["core"],
    deps = DEPS + [":convert"],
)

cc_library(
    name = "bit_packing",
    srcs = ["bit_packing.cc"],
    hdrs = ["bit_packing.h"],
    copts = COPTS["vectorised"],
    deps = DEPS,
)

cc_library(
    name = "test_support",
    testonly = True,
    hdrs = ["test_support.h"],
    deps = [
        ":inner_loops",
        "@com_google_googletest//:gtest",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        ":bit_packing",
        ":compare",
        ":convert",
        ":copy",
        ":crc",
        ":format",
        ":statistics",
        ":test_support",
        "//xla:types",
    ],
)
