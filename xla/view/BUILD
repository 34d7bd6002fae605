load("//xla:build_defs.bzl", "xlit_library")

# Typed, strided windows on arrays. Literals and all later layers work on these.
xlit_library(
    name = "view",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    kind = "core",
    visibility = [
        "//tests:__subpackages__",
        "//xla:__subpackages__",
    ],
    deps = [
        "//xla:shape_util",
        "//xla/kernels:convert",
        "//xla/kernels:copy",
        "//xla/kernels:statistics",
    ],
)
