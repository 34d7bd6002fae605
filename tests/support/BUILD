load("@rules_cc//cc:defs.bzl", "cc_library")

package(
    default_testonly = True,
    default_visibility = ["//:__subpackages__"],
)

cc_library(
    name = "support",
    srcs = ["support.cc"],
    hdrs = ["support.h"],
    deps = [
        "//xla/tsl/lib/core:status_test_util",
        "//xla/tsl/platform:status_matchers",
    ],
)

cc_library(
    name = "shapes",
    hdrs = ["shapes.h"],
    deps = ["//xla/hlo/parser:hlo_parser"],
)

cc_library(
    name = "json_lines",
    srcs = ["json_lines.cc"],
    hdrs = ["json_lines.h"],
    deps = [
        ":support",
        "@nlohmann_json//:json",
    ],
)

cc_library(
    name = "formats",
    srcs = ["formats.cc"],
    hdrs = ["formats.h"],
    deps = [
        ":support",
        "//xla/hlo/parser:literal_parser",
        "//xla/io",
    ],
)
