load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "xlit_proto", "xlit_tests")

xlit_proto(
    name = "snapshot_proto_cc",
    src = "snapshot.proto",
    imports = ["//xla:xla_data.proto"],
    deps = ["//xla:xla_data_proto_cc"],
)

# What XLA leaves behind: HLO text, snapshots and serialized literals.
cc_library(
    name = "dumps",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//xla/io:__pkg__"],
    deps = [
        ":snapshot_proto_cc",
        "//xla/hlo/parser:literal_parser",
        "//xla/io:archive",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        ":snapshot_proto_cc",
        "//tests/support:formats",
    ],
)
