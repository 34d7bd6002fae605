load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "COPTS", "xlit_library", "xlit_tests")

# The loops that know element types, and nothing of literals.
LOOPS = [
    "internal/" + name
    for name in [
        "arithmetic_rows.cc",
        "complex_math.cc",
        "complex_math.h",
        "fast_math.h",
        "fast_math_f64.h",
        "function_rows.cc",
        "kernel.cc",
        "kernel.h",
        "loops.h",
        "matmul.cc",
        "matmul.h",
        "precise_math.cc",
        "precise_math.h",
        "series.h",
        "walk.cc",
        "walk.h",
        "wide.h",
    ]
]

cc_library(
    name = "loops",
    srcs = [name for name in LOOPS if name.endswith(".cc")],
    hdrs = [name for name in LOOPS if name.endswith(".h")] + ["opcode.h"],
    copts = COPTS["vectorised"] + ["-fno-math-errno"],
    deps = [
        "//xla/kernels:convert",
        "//xla/kernels:inner_loops",
        "//xla/view",
    ],
)

xlit_library(
    name = "ops",
    srcs = glob(
        [
            "*.cc",
            "internal/*.cc",
        ],
        exclude = LOOPS + ["*_test.cc"],
    ),
    hdrs = glob(
        [
            "*.h",
            "internal/*.h",
        ],
        exclude = LOOPS,
    ),
    visibility = ["//visibility:public"],
    deps = [
        ":loops",
        "//xla:literal",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        ":ops",
        "//tests/reference",
        "//xla/hlo/parser:hlo_parser",
        "//xla/hlo/parser:literal_parser",
        "//xla/kernels:test_support",
    ],
)
