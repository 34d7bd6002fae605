load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "safe_reinterpret_cast",
    hdrs = ["safe_reinterpret_cast.h"],
)
