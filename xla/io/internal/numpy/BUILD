load("//xla:build_defs.bzl", "xlit_formats")

# NumPy's .npy and .npz.
xlit_formats(
    name = "numpy",
    test_deps = [
        ":numpy",
        "//tests/support:formats",
    ],
    deps = [
        "//xla/base:utf8",
        "//xla/io:archive",
        "//xla/io/internal/containers:zip",
    ],
)
