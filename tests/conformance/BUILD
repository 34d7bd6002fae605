load("//xla:build_defs.bzl", "xlit_library", "xlit_tests")

# Tests against the recorded answers of the programs that define each format.

xlit_tests(
    ["formats_test.cc"],
    data = ["//tests/data"],
    deps = [
        "//tests/support:formats",
        "//tests/support:json_lines",
        "//xla/hlo/parser:hlo_parser",
    ],
)

xlit_tests(
    ["shape_test.cc"],
    data = ["//tests/data"],
    deps = [
        "//tests/support:json_lines",
        "//xla/hlo/parser:hlo_parser",
    ],
)

xlit_tests(
    ["literal_test.cc"],
    data = ["//tests/data"],
    deps = [
        "//tests/support:json_lines",
        "//xla:literal",
        "//xla/hlo/parser:hlo_parser",
    ],
)

xlit_tests(
    [
        "print_test.cc",
        "text_test.cc",
    ],
    data = ["//tests/data"],
    deps = [
        ":tensor_rows",
        "//xla/io",
        "//xla/print",
    ],
)

xlit_tests(
    ["programs_test.cc"],
    data = ["//tests/data"],
    deps = [
        "//tests/support:json_lines",
        "//xla/diff",
        "//xla/eval",
    ],
)

xlit_library(
    name = "tensor_rows",
    testonly = True,
    srcs = ["tensor_rows.cc"],
    hdrs = ["tensor_rows.h"],
    kind = "test",
    deps = [
        "//tests/support:json_lines",
        "//xla:literal",
    ],
)

xlit_tests(
    [
        "tensorboard_test.cc",
        "tensorflow_test.cc",
    ],
    data = ["//tests/data"],
    deps = [
        ":tensor_rows",
        "//xla/io",
        "//xla/tensorboard",
    ],
)
