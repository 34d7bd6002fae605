load("//xla:build_defs.bzl", "xlit_formats")

# The FlatBuffers tables of TensorKit.
xlit_formats(
    name = "tk",
    test_deps = ["//tests/support:formats"],
    deps = ["//xla/io:archive"],
)

exports_files(
    ["tensor.fbs"],
    visibility = ["//tests/docs:__pkg__"],
)
