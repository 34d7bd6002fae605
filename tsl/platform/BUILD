# The headers of //xla/tsl/platform at their older paths.

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "aliases")

package(default_visibility = ["//visibility:public"])

# The headers that the library itself includes.
CORE = [
    "env",
    "errors",
    "logging",
    "status",
    "statusor",
]

cc_library(
    name = "platform",
    hdrs = [name + ".h" for name in CORE],
    deps = ["//xla/tsl/platform"],
)

aliases(
    actual = ":platform",
    names = CORE,
)

[
    cc_library(
        name = name,
        testonly = name in [
            "status_matchers",
            "test",
        ],
        hdrs = [name + ".h"],
        deps = ["//xla/tsl/platform:" + name],
    )
    for name in [
        "macros",
        "ml_dtypes",
        "protobuf",
        "status_matchers",
        "test",
    ]
]

cc_library(
    name = "bfloat16",
    hdrs = ["bfloat16.h"],
    deps = ["//xla:types"],
)

cc_library(
    name = "init_main",
    hdrs = ["init_main.h"],
)
