load("//xla:build_defs.bzl", "xlit_test")

xlit_test(
    name = "threads_test",
    deps = [
        "//tests/support:formats",
        "//xla/diff",
        "//xla/hlo/parser:hlo_parser",
        "//xla/testing:random",
    ],
)

# The other tests that start threads. `./run sanitize thread` runs this package.
test_suite(
    name = "others",
    tests = [
        "//tests/command:mishaps_test",
        "//tests/property:property_test",
        "//xla:literal/literal_print_test",
        "//xla:shape/shape_util_for_each_test",
        "//xla:text/text_literal_reader_test",
        "//xla:text/text_literal_writer_test",
        "//xla/base:file_lock_test",
        "//xla/base:files_test",
        "//xla/base:ordered_output_test",
        "//xla/base:parallel_test",
        "//xla/io:io_test",
        "//xla/kernels:statistics_test",
        "//xla/ops:properties_test",
        "//xla/tensorboard:event_file_test",
    ],
)
