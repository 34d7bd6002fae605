load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "ABSEIL", "xlit_tests")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "base",
    srcs = [
        "buffer.cc",
        "logging.cc",
        "message.cc",
        "parallel.cc",
        "status_macros.cc",
    ],
    hdrs = [
        "buffer.h",
        "checked_math.h",
        "logging.h",
        "message.h",
        "parallel.h",
        "status_macros.h",
    ],
    linkopts = ["-pthread"],
    deps = ABSEIL,
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [":base"],
)
