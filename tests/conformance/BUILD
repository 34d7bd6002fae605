load("//xla:build_defs.bzl", "xlit_tests")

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
    glob(["shape*_test.cc"]),
    data = ["//tests/data"],
    deps = [
        "//tests/support:json_lines",
        "//xla/hlo/parser:hlo_parser",
    ],
)

xlit_tests(
    glob(["literal*_test.cc"]),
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
        "//tests/support:json_lines",
        "//xla/io",
        "//xla/print",
    ],
)
