load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "iterator_range",
    hdrs = ["iterator_range.h"],
)
