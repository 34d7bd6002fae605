load("//xla:build_defs.bzl", "xlit_formats", "xlit_proto")

xlit_proto(
    name = "snapshot_proto",
    src = "snapshot.proto",
    deps = ["//xla:xla_data_proto"],
)

# What XLA leaves behind: HLO as text and protos, snapshots and serialized literals.
xlit_formats(
    name = "dumps",
    test_deps = [
        ":snapshot_proto_cc",
        "//tests/support:formats",
    ],
    deps = [
        ":snapshot_proto_cc",
        "//xla/hlo/parser:literal_parser",
        "//xla/io:archive",
        "//xla/io/internal/containers:protos",
        "@com_googlesource_code_re2//:re2",
    ],
)
