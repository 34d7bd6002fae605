load("//xla:build_defs.bzl", "xlit_formats")

# The constants of MLIR modules, and bare attributes.
xlit_formats(
    name = "mlir",
    test_deps = ["//tests/support:formats"],
    deps = [
        "//xla/io:archive",
        "//xla/mlir:dense_attribute",
        "@com_googlesource_code_re2//:re2",
    ],
)
