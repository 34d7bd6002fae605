"""The public libraries that xlit 0.2.0 added or extended. Frozen: see ../README.md."""

LABELS = [
    "//xla:bit_cast",
    "//xla:comparison_util",
    "//xla:fp_util",
    "//xla:literal_pool",
    "//xla:literal_util",
    "//xla:window_util",
    "//xla/diff",
    "//xla/eval",
    "//xla/hlo/parser:hlo_parser",
    "//xla/io",
    "//xla/mlir:dense_attribute",
    "//xla/ops",
    "//xla/tsl/platform:status_macros",
]
