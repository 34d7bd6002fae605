load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "xlit_library")

package(
    default_testonly = True,
    default_visibility = ["//:__subpackages__"],
)

xlit_library(
    name = "support",
    srcs = ["support.cc"],
    hdrs = ["support.h"],
    kind = "test",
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

xlit_library(
    name = "json_lines",
    srcs = ["json_lines.cc"],
    hdrs = ["json_lines.h"],
    kind = "test",
    deps = [
        ":support",
        "@nlohmann_json//:json",
    ],
)

xlit_library(
    name = "formats",
    srcs = ["formats.cc"],
    hdrs = ["formats.h"],
    kind = "test",
    deps = [
        ":support",
        "//xla/hlo/parser:literal_parser",
        "//xla/io",
    ],
)
