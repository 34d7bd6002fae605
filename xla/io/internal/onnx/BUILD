load("//xla:build_defs.bzl", "xlit_formats")

# ONNX's tensors and models.
xlit_formats(
    name = "onnx",
    test_deps = ["//tests/support:formats"],
    deps = [
        "//xla/io:archive",
        "//xla/io/internal/containers:protos",
    ],
)
