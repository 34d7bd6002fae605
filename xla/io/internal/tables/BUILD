load("//xla:build_defs.bzl", "xlit_formats")

# CSV, TSV and what numpy.savetxt writes.
xlit_formats(
    name = "tables",
    test_deps = ["//tests/support:formats"],
    deps = [
        "//xla:text_literal",
        "//xla/io:archive",
        "//xla/io/internal/basic",
        "@com_googlesource_code_re2//:re2",
    ],
)
