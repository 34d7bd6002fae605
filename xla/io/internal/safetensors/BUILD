load("//xla:build_defs.bzl", "xlit_formats")

# safetensors files, and the index of a model in several of them.
xlit_formats(
    name = "safetensors",
    test_deps = [
        "//tests/support:formats",
    ],
    deps = [
        "//xla/base:utf8",
        "//xla/io:archive",
        "//xla/io/internal/containers:json",
    ],
)
