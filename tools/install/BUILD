load(":install_tree.bzl", "install_tree")
load(":public.bzl", "LIBRARIES", "TESTING_LIBRARIES")

# What `./run install` copies into the prefix.
install_tree(
    name = "tree",
    testonly = True,
    command = "//xla/tools:xlit",
    libraries = LIBRARIES,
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
    testing_libraries = TESTING_LIBRARIES,
)
