load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "UNFUSED", "xlit_tests")

package(default_visibility = [
    "//tests:__subpackages__",
    "//xla:__pkg__",
    "//xla/kernels:__pkg__",
])

cc_library(
    name = "narrow_types",
    hdrs = [
        "float_format.h",
        "narrow_float.h",
        "narrow_int.h",
    ],
    deps = ["@com_google_absl//absl/base"],
)

cc_library(
    name = "element_type",
    hdrs = [
        "element_type.h",
        "type_table.h",
        "unaligned.h",
    ],
    deps = [
        ":narrow_types",
        "//xla:xla_data_proto_cc",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "number_text",
    srcs = [
        "float_parsing.cc",
        "float_printing.cc",
        "integer_text.cc",
        "number_text.cc",
        "numeral.cc",
    ],
    hdrs = [
        "digits.h",
        "float_parsing.h",
        "float_printing.h",
        "integer_text.h",
        "number_text.h",
        "numeral.h",
        "powers_of_ten.h",
    ],
    # These functions run once for each element and want every register.
    copts = UNFUSED + ["-fomit-frame-pointer"],
    deps = [
        ":element_type",
        "//xla/base",
        "@fast_float",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        ":number_text",
        "//xla:types",
    ],
)
