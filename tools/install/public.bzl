"""What xlit offers to other projects."""

# With their dependencies, these are all the public libraries.
LIBRARIES = [
    "//tsl/platform:bfloat16",
    "//tsl/platform:init_main",
    "//tsl/platform:macros",
    "//tsl/platform:ml_dtypes",
    "//tsl/platform:protobuf",
    "//xla:literal",
    "//xla:map_util",
    "//xla:shape_util",
    "//xla:tensor_slice",
    "//xla:text_literal",
    "//xla:version",
    "//xla/diff",
    "//xla/dlpack",
    "//xla/eval",
    "//xla/hlo/parser:hlo_parser",
    "//xla/hlo/parser:literal_parser",
    "//xla/io",
    "//xla/io:listing",
    "//xla/mlir:dense_attribute",
    "//xla/ops",
    "//xla/print",
    "//xla/print:plot",
    "//xla/tensorboard",
    "//xla/tensorflow:checkpoint_writer",
    "//xla/tensorflow:tensor_proto",
    "//xla/testing:random",
    "//xla/tests:constraint_state",
    "//xla/tsl/lib/gtl:iterator_range",
    "//xla/tsl/platform:status_macros",
    "//xla/tsl/util:safe_reinterpret_cast",
    "//xla/tsl/util/proto:parse_text_proto",
]

# Those that need GoogleTest.
TESTING_LIBRARIES = [
    "//tsl/lib/core:status_test_util",
    "//tsl/platform:status_matchers",
    "//tsl/platform:test",
    "//xla:test",
    "//xla:test_helpers",
    "//xla/testing",
    "//xla/tests:literal_test_util",
]

_INTERNAL_FOLDERS = ["/internal/"] + [
    "xla/{}/".format(folder)
    for folder in ["base", "kernels", "literal", "numeric", "shape", "slice", "text", "view"]
]

def is_internal(header):
    """Whether the file `header` may change in any release."""
    return any([folder in header.short_path for folder in _INTERNAL_FOLDERS])
