load("//xla:build_defs.bzl", "xlit_formats")

# Indexed text, LiteralProto and raw elements.
xlit_formats(
    name = "basic",
    test_deps = [
        "//xla/io",
    ],
    deps = [
        "//xla:text_literal",
        "//xla/io:archive",
    ],
)
