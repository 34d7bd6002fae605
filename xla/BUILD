load("@rules_cc//cc:defs.bzl", "cc_library")
load(":build_defs.bzl", "aliases", "xlit_library", "xlit_proto", "xlit_tests")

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

# Shapes, layouts and arrays.
xlit_library(
    name = "shape_util",
    srcs = [
        "index_util.cc",
        "internal/shape_array.cc",
        "internal/shape_parser.cc",
        "internal/shape_scanner.cc",
        "internal/shape_tiling.cc",
        "internal/shape_tree_index.cc",
        "layout.cc",
        "layout_tile.cc",
        "layout_util.cc",
        "permutation_util.cc",
        "primitive_util.cc",
        "shape.cc",
        "shape_layout.cc",
        "shape_print.cc",
        "shape_proto.cc",
        "shape_util.cc",
        "shape_util_bitcast.cc",
        "shape_util_edit.cc",
        "shape_util_for_each.cc",
        "shape_util_make.cc",
        "shape_util_reshape.cc",
        "shape_util_size.cc",
        "shape_util_tuple.cc",
        "shape_util_validate.cc",
        "util.cc",
        "util_index.cc",
    ],
    hdrs = [
        "array.h",
        "array2d.h",
        "array3d.h",
        "array4d.h",
        "index_util.h",
        "internal/nested_list.h",
        "internal/shape_array.h",
        "internal/shape_clone_ptr.h",
        "internal/shape_parser.h",
        "internal/shape_scanner.h",
        "internal/shape_syntax.h",
        "internal/shape_tiling.h",
        "internal/shape_tree_index.h",
        "internal/shape_validation.h",
        "internal/shape_walk.h",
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
        "util_index.h",
        "util_math.h",
    ],
    kind = "core",
    deps = [
        ":types",
        ":xla_data_proto_cc",
        "//tsl/platform",
        "//xla/base",
        "//xla/numeric:element_type",
        "//xla/tsl/lib/core:bitmap",
    ],
)

# Literals and their comparison.
xlit_library(
    name = "literal",
    srcs = [
        "internal/literal_bits.cc",
        "internal/literal_braces.cc",
        "internal/literal_cells.cc",
        "internal/literal_errors.cc",
        "internal/literal_near.cc",
        "internal/literal_number.cc",
        "internal/literal_piece.cc",
        "internal/literal_report.cc",
        "internal/literal_view.cc",
        "literal.cc",
        "literal_comparison.cc",
        "literal_convert.cc",
        "literal_copy.cc",
        "literal_equality.cc",
        "literal_print.cc",
        "literal_proto.cc",
        "literal_rearrange.cc",
        "literal_serialize.cc",
        "literal_util.cc",
        "literal_util_fake.cc",
        "literal_values.cc",
        "packed_literal_reader.cc",
    ],
    hdrs = [
        "error_spec.h",
        "internal/literal_access.h",
        "internal/literal_bits.h",
        "internal/literal_braces.h",
        "internal/literal_cells.h",
        "internal/literal_errors.h",
        "internal/literal_inl.h",
        "internal/literal_near.h",
        "internal/literal_number.h",
        "internal/literal_piece.h",
        "internal/literal_report.h",
        "internal/literal_view.h",
        "literal.h",
        "literal_comparison.h",
        "literal_util.h",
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
    ],
)

# Indexed text.
xlit_library(
    name = "text_literal",
    srcs = [
        "input_options.cc",
        "internal/text_batch.cc",
        "internal/text_header.cc",
        "internal/text_line.cc",
        "internal/text_reader.cc",
        "internal/text_scanner.cc",
        "internal/text_writer.cc",
        "text_literal_reader.cc",
        "text_literal_writer.cc",
    ],
    hdrs = [
        "input_options.h",
        "internal/text_batch.h",
        "internal/text_header.h",
        "internal/text_line.h",
        "internal/text_reader.h",
        "internal/text_scanner.h",
        "internal/text_writer.h",
        "text_literal_reader.h",
        "text_literal_writer.h",
    ],
    deps = [
        ":literal",
        "//xla/base:files",
        "//xla/hlo/parser:hlo_parser",
        "//xla/kernels:inner_loops",
        "@com_googlesource_code_re2//:re2",
    ],
)

xlit_proto(
    name = "tensor_slice_proto_cc",
    src = "tensor_slice.proto",
)

# Slices and shards.
xlit_library(
    name = "tensor_slice",
    srcs = [
        "internal/tensor_slice_boxes.cc",
        "tensor_slice.cc",
        "tensor_slice_util.cc",
    ],
    hdrs = [
        "internal/tensor_slice_boxes.h",
        "tensor_slice.h",
        "tensor_slice_util.h",
    ],
    deps = [
        ":literal",
        ":tensor_slice_proto_cc",
    ],
)

xlit_library(
    name = "tiling",
    srcs = ["internal/tiling.cc"],
    hdrs = ["internal/tiling.h"],
    visibility = [
        "//tests:__subpackages__",
        "//xla/io/internal/basic:__pkg__",
        "//xla/print:__pkg__",
    ],
    deps = [":literal"],
)

xlit_library(
    name = "value_range",
    srcs = ["internal/value_range.cc"],
    hdrs = ["internal/value_range.h"],
    visibility = [
        "//xla/diff:__pkg__",
        "//xla/tensorboard:__pkg__",
    ],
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

SHAPE_TESTS = [
    "array_test.cc",
    "index_util_test.cc",
    "internal/shape_parser_test.cc",
    "layout_util_test.cc",
    "permutation_util_test.cc",
    "primitive_util_test.cc",
    "shape_layout_test.cc",
    "shape_proto_test.cc",
    "shape_test.cc",
    "shape_tree_test.cc",
    "shape_util_bitcast_test.cc",
    "shape_util_for_each_test.cc",
    "shape_util_test.cc",
    "shape_util_validate_test.cc",
    "util_test.cc",
]

LITERAL_TESTS = [
    "internal/literal_view_test.cc",
    "literal_comparison_test.cc",
    "literal_print_test.cc",
    "literal_proto_test.cc",
    "literal_rearrange_test.cc",
    "literal_serialize_test.cc",
    "literal_test.cc",
    "literal_util_test.cc",
    "literal_values_test.cc",
    "packed_literal_reader_test.cc",
]

xlit_tests(
    SHAPE_TESTS,
    deps = [
        ":shape_util",
        "//tests/support:shapes",
    ],
)

xlit_tests(
    LITERAL_TESTS,
    deps = [
        ":literal",
        "//tests/support:shapes",
    ],
)

# All the others, so that a new test cannot be overlooked.
xlit_tests(
    glob(
        ["**/*_test.cc"],
        exclude = SHAPE_TESTS + LITERAL_TESTS,
    ),
    deps = [
        ":map_util",
        ":tensor_slice",
        ":text_literal",
        "//xla/kernels:test_support",
    ],
)
