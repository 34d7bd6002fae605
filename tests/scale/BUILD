load("//xla:build_defs.bzl", "xlit_test")

# Needs 13 GB of memory and 4.3 GB of disk.
xlit_test(
    name = "large_array_test",
    size = "enormous",
    tags = ["manual"],
    deps = [
        "//xla/diff",
        "//xla/io",
    ],
)
