load("@rules_cc//cc:defs.bzl", "cc_library")
load(":build_defs.bzl", "aliases", "xlit_proto", "xlit_tests")

package(default_visibility = ["//visibility:public"])

exports_files([
    "tensor_slice.proto",
    "xla_data.proto",
])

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
    "internal/nested_list",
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
    "input_options",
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
        "//tsl/platform",
        "//xla/base",
        "//xla/numeric:element_type",
        "//xla/tsl/lib/core:bitmap",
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

cc_library(
    name = "text_literal",
    srcs = glob(
        [start + "*.cc" for start in TEXT],
        exclude = ["**/*_test.cc"],
    ),
    hdrs = glob([start + "*.h" for start in TEXT]),
    deps = [
        ":literal",
        "//xla/base:files",
        "//xla/hlo/parser:hlo_parser",
        "@com_googlesource_code_re2//:re2",
    ],
)

xlit_proto(
    name = "tensor_slice_proto_cc",
    src = "tensor_slice.proto",
)

cc_library(
    name = "tensor_slice",
    srcs = glob(
        [
            "internal/tensor_slice*.cc",
            "tensor_slice*.cc",
        ],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob([
        "internal/tensor_slice*.h",
        "tensor_slice*.h",
    ]),
    deps = [
        ":literal",
        ":tensor_slice_proto_cc",
    ],
)

cc_library(
    name = "tiling",
    srcs = ["internal/tiling.cc"],
    hdrs = ["internal/tiling.h"],
    visibility = ["//xla:__subpackages__"],
    deps = [":literal"],
)

cc_library(
    name = "value_range",
    srcs = ["internal/value_range.cc"],
    hdrs = ["internal/value_range.h"],
    visibility = ["//xla:__subpackages__"],
    deps = [
        ":literal",
        "//xla/kernels:statistics",
    ],
)

cc_library(
    name = "version",
    hdrs = ["version.h"],
)

cc_library(
    name = "map_util",
    hdrs = ["map_util.h"],
    deps = ["//xla/base"],
)

cc_library(
    name = "test",
    testonly = True,
    hdrs = ["test.h"],
    deps = ["//xla/hlo/testlib:test"],
)

cc_library(
    name = "test_helpers",
    testonly = True,
    hdrs = ["test_helpers.h"],
    deps = ["//xla/hlo/testlib:test_helpers"],
)

# XLA has a target for nearly every header. Each leads to the layer that holds it.
aliases(
    actual = ":shape_util",
    names = [
        "array",
        "array2d",
        "array3d",
        "array4d",
        "overflow_util",
        "permutation_util",
        "printer",
        "shape_layout",
        "shape_tree",
        "status_macros",
        "util",
    ],
)

aliases(
    actual = ":literal",
    names = [
        "error_spec",
        "literal_comparison",
        "literal_util",
        "packed_literal_reader",
    ],
)

aliases(
    actual = ":text_literal",
    names = [
        "text_literal_reader",
        "text_literal_writer",
    ],
)

xlit_tests(
    glob([start + "*_test.cc" for start in TEXT]),
    deps = [
        ":text_literal",
        "//xla/kernels:test_support",
    ],
)

xlit_tests(
    glob(["tensor_slice*_test.cc"]),
    deps = [":tensor_slice"],
)

xlit_tests(
    glob([start + "*_test.cc" for start in SHAPE]),
    deps = [
        ":shape_util",
        "//tests/support:shapes",
    ],
)

xlit_tests(
    glob([start + "*_test.cc" for start in LITERAL]),
    deps = [
        ":literal",
        "//tests/support:shapes",
    ],
)

xlit_tests(
    ["map_util_test.cc"],
    deps = [":map_util"],
)
