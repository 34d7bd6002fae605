load(":install_tree.bzl", "install_tree")

# What `./run install` copies into the prefix.
install_tree(
    name = "tree",
    testonly = True,
    command = "//xla/tools:xlit",
    libraries = [
        "//tsl/platform:macros",
        "//tsl/platform:ml_dtypes",
        "//tsl/platform:protobuf",
        "//xla:literal",
        "//xla:map_util",
        "//xla:shape_util",
        "//xla:tensor_slice",
        "//xla:text_literal",
        "//xla:version",
        "//xla/dlpack",
        "//xla/hlo/parser:hlo_parser",
        "//xla/hlo/parser:literal_parser",
        "//xla/io",
        "//xla/io:listing",
        "//xla/print",
        "//xla/print:plot",
        "//xla/tensorboard",
    ],
    plain_files = {
        "//:LICENSE": "share/doc/xlit",
        "//xla:tensor_slice.proto": "include/xla",
        "//xla:xla_data.proto": "include/xla",
        "//xla/tensorflow:summary.proto": "include/xla/tensorflow",
        "//xla/tensorflow:tensor.proto": "include/xla/tensorflow",
    },
    templates = {
        "xlit-config-version.cmake.in": "lib/cmake/xlit",
        "xlit-config.cmake.in": "lib/cmake/xlit",
        "xlit-testing.pc.in": "lib/pkgconfig",
        "xlit.pc.in": "lib/pkgconfig",
    },
    testing_libraries = [
        "//tsl/lib/core:status_test_util",
        "//tsl/platform:status_matchers",
        "//tsl/platform:test",
        "//xla:test",
        "//xla:test_helpers",
        "//xla/tests:literal_test_util",
    ],
)
