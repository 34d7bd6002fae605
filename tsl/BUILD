load("@rules_cc//cc:defs.bzl", "cc_library")

# The headers of //xla/tsl at their older paths.
cc_library(
    name = "tsl",
    hdrs = glob(["platform/*.h"]),
    visibility = ["//visibility:public"],
    deps = ["//xla/tsl"],
)
