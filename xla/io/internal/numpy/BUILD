load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "xlit_tests")

# NumPy's .npy and .npz.
cc_library(
    name = "numpy",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = [
        "//tests/fuzz:__pkg__",
        "//xla/io:__pkg__",
    ],
    deps = [
        "//xla/base:utf8",
        "//xla/io:archive",
        "@isa_l",
        "@libzip",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        ":numpy",
        "//tests/support:formats",
    ],
)
