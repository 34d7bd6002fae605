load("//xla:build_defs.bzl", "xlit_formats")

# Indexed text, LiteralProto and raw elements.
xlit_formats(
    name = "basic",
    test_deps = [
        "//xla:tiling",
        "//xla/io",
    ],
    deps = [
        "//xla:tiling",
        "//xla/io:archive",
    ],
)
