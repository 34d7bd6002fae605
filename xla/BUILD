load("@rules_cc//cc:defs.bzl", "cc_library")
load(":build_defs.bzl", "aliases", "sources_in", "xlit_library", "xlit_proto", "xlit_tests")

package(default_visibility = ["//visibility:public"])

exports_files([
    "tensor_slice.proto",
    "xla_data.proto",
])

xlit_proto(
    name = "xla_data_proto",
    src = "xla_data.proto",
)

cc_library(
    name = "types",
    hdrs = ["types.h"],
    deps = ["//xla/numeric:narrow_types"],
)

# What every reader of files takes.
cc_library(
    name = "input_options",
    srcs = ["input_options.cc"],
    hdrs = ["input_options.h"],
    deps = ["//xla/base:files"],
)

# Shapes, layouts and arrays.
xlit_library(
    name = "shape_util",
    srcs = sources_in("shape"),
    hdrs = glob(["shape/*.h"]) + [
        "array.h",
        "array2d.h",
        "array3d.h",
        "array4d.h",
        "bit_cast.h",
        "comparison_util.h",
        "fp_util.h",
        "index_util.h",
        "layout.h",
        "layout_tile.h",
        "layout_util.h",
        "overflow_util.h",
        "permutation_util.h",
        "primitive_util.h",
        "primitive_util_native.h",
        "printer.h",
        "shape.h",
        "shape_index.h",
        "shape_layout.h",
        "shape_tree.h",
        "shape_util.h",
        "status_macros.h",
        "thread_limit.h",
        "util.h",
        "util_errors.h",
        "util_float.h",
        "util_index.h",
        "util_logging.h",
        "util_math.h",
        "window_util.h",
    ],
    kind = "core",
    deps = [
        ":types",
        ":xla_data_proto_cc",
        "//tsl/platform",
        "//xla/base",
        "//xla/kernels:bit_packing",
        "//xla/numeric:element_type",
        "//xla/numeric:number_text",
        "//xla/tsl/lib/core:bitmap",
    ],
)

# Literals and their comparison.
xlit_library(
    name = "literal",
    srcs = sources_in("literal"),
    hdrs = glob(["literal/*.h"]) + [
        "error_spec.h",
        "literal.h",
        "literal_comparison.h",
        "literal_pool.h",
        "literal_util.h",
        "literal_util_fake.h",
        "packed_literal_reader.h",
    ],
    kind = "core",
    deps = [
        ":shape_util",
        "//xla/kernels:bit_packing",
        "//xla/kernels:compare",
        "//xla/kernels:convert",
        "//xla/kernels:copy",
        "//xla/kernels:format",
        "//xla/numeric:number_text",
        "//xla/view",
    ],
)

# Indexed text.
xlit_library(
    name = "text_literal",
    srcs = sources_in("text"),
    hdrs = glob(["text/*.h"]) + [
        "text_literal_reader.h",
        "text_literal_writer.h",
    ],
    deps = [
        ":input_options",
        ":literal",
        "//xla/base:gzip",
        "//xla/hlo/parser:hlo_parser",
        "//xla/kernels:inner_loops",
        "@com_googlesource_code_re2//:re2",
    ],
)

xlit_proto(
    name = "tensor_slice_proto",
    src = "tensor_slice.proto",
)

# Slices and shards.
xlit_library(
    name = "tensor_slice",
    srcs = sources_in("slice"),
    hdrs = glob(["slice/*.h"]) + [
        "tensor_slice.h",
        "tensor_slice_util.h",
    ],
    deps = [
        ":literal",
        ":tensor_slice_proto_cc",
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
        "bit_cast",
        "comparison_util",
        "fp_util",
        "overflow_util",
        "permutation_util",
        "printer",
        "shape_layout",
        "shape_tree",
        "status_macros",
        "util",
        "window_util",
    ],
)

aliases(
    actual = ":literal",
    names = [
        "error_spec",
        "literal_comparison",
        "literal_pool",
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
    glob(["shape/*_test.cc"]),
    deps = [
        ":map_util",
        ":shape_util",
        "//tests/support:shapes",
    ],
)

xlit_tests(
    glob(["literal/*_test.cc"]),
    deps = [
        ":literal",
        ":text_literal",
        "//tests/support:shapes",
    ],
)

xlit_tests(
    glob([
        "slice/*_test.cc",
        "text/*_test.cc",
    ]),
    deps = [
        ":tensor_slice",
        ":text_literal",
        "//xla/kernels:test_support",
    ],
)
