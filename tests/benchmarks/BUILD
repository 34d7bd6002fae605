load("@rules_cc//cc:defs.bzl", "cc_binary")

# From the start of a benchmark's name to what it times.
SUBJECTS = {
    "diff": [
        "//xla/diff",
        "//xla/testing:random",
    ],
    "checkpoint": [
        "//xla/io",
        "//xla/tensorflow:checkpoint_writer",
    ],
    "kernel": [
        "//xla/kernels:bit_packing",
        "//xla/kernels:compare",
        "//xla/kernels:convert",
        "//xla/kernels:copy",
        "//xla/kernels:statistics",
    ],
    "literal": [
        "//xla:literal",
        "//xla/hlo/parser:hlo_parser",
    ],
    "load": ["//xla/io"],
    "number": [
        "//xla/kernels:convert",
        "//xla/kernels:inner_loops",
        "//xla/numeric:number_text",
    ],
    "shape": ["//xla/hlo/parser:hlo_parser"],
    "text": ["//xla:text_literal"],
}

[
    cc_binary(
        name = source[:-len(".cc")],
        testonly = True,
        srcs = [source],
        deps = deps + ["@com_github_google_benchmark//:benchmark_main"],
    )
    for start, deps in SUBJECTS.items()
    for source in glob([start + "*_benchmark.cc"])
]
