load("//xla:build_defs.bzl", "xlit_formats")

# What PyTorch's torch.save writes.
xlit_formats(
    name = "torch",
    test_deps = [
        "//tests/support:formats",
        "//xla/io/internal/containers:zip",
    ],
    deps = [
        "//xla/io:archive",
        "//xla/io/internal/containers:zip",
        "//xla/io/internal/numpy",
    ],
)
