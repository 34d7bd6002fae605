load("//xla:build_defs.bzl", "xlit_library")

# The operations of the StableHLO specification, one element at a time.
xlit_library(
    name = "reference",
    testonly = True,
    srcs = ["reference.cc"],
    hdrs = ["reference.h"],
    visibility = ["//xla/ops:__pkg__"],
    deps = ["//xla:literal"],
)
