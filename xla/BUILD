load("@rules_cc//cc:defs.bzl", "cc_library")
load(":build_defs.bzl", "xlit_proto", "xlit_tests")

package(default_visibility = ["//visibility:public"])

exports_files(["xla_data.proto"])

xlit_proto(
    name = "xla_data_proto_cc",
    src = "xla_data.proto",
)

cc_library(
    name = "types",
    hdrs = ["types.h"],
    deps = ["//xla/numeric:narrow_types"],
)

# Each layer is the files whose names start like this.
SHAPE = [
    "array",
    "index_util",
    "internal/shape_",
    "layout",
    "overflow_util",
    "permutation_util",
    "primitive_util",
    "printer",
    "shape",
    "status_macros",
    "thread_limit",
    "util",
]

LITERAL = [
    "error_spec",
    "internal/literal_",
    "literal",
    "packed_literal_reader",
]

TEXT = [
    "internal/text_",
    "text_literal_",
]

cc_library(
    name = "shape_util",
    srcs = glob(
        [start + "*.cc" for start in SHAPE],
        exclude = ["**/*_test.cc"],
    ),
    hdrs = glob([start + "*.h" for start in SHAPE]),
    deps = [
        ":types",
        ":xla_data_proto_cc",
        "//tsl",
        "//xla/base",
        "//xla/numeric:element_type",
    ],
)

cc_library(
    name = "literal",
    srcs = glob(
        [start + "*.cc" for start in LITERAL],
        exclude = ["**/*_test.cc"],
    ),
    hdrs = glob([start + "*.h" for start in LITERAL]),
    deps = [
        ":shape_util",
        "//xla/kernels:bit_packing",
        "//xla/kernels:compare",
        "//xla/kernels:convert",
        "//xla/kernels:copy",
        "//xla/numeric:number_text",
    ],
)

xlit_tests(
    glob([start + "*_test.cc" for start in SHAPE]),
    deps = [
        ":shape_util",
        "//xla/hlo/parser:hlo_parser",
    ],
)

xlit_tests(
    glob([start + "*_test.cc" for start in LITERAL]),
    deps = [
        ":literal",
        "//xla/hlo/parser:hlo_parser",
    ],
)
