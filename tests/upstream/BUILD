load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//xla:build_defs.bzl", "COPTS")

# XLA's own tests. The script `run` links their sources into sources/, which
# git ignores, so that a checkout on its own has no tests here.

cc_library(
    name = "shims",
    testonly = True,
    hdrs = glob(["shims/**"]),
    includes = ["shims"],
    deps = [
        "//tsl/platform:macros",
        "//tsl/platform:ml_dtypes",
        "//tsl/platform:protobuf",
        "//tsl/platform:status_matchers",
        "//tsl/platform:test",
        "//xla:shape_util",
        "//xla/hlo/testlib:test",
        "//xla/hlo/testlib:test_helpers",
        "@com_github_google_benchmark//:benchmark",
        "@com_google_absl//absl/random",
    ],
)

# What a test needs beyond shapes.
SUBJECTS = {
    "literal_comparison_test": ["//xla:literal"],
    "literal_test": ["//xla:literal"],
    "literal_test_util_test": ["//xla/tests:literal_test_util"],
    "text_literal_reader_test": ["//xla:text_literal"],
    "text_literal_writer_test": ["//xla:text_literal"],
}

# No precompiled header, which would hide an #include that XLA has and xlit lacks.
[
    cc_test(
        name = source[len("sources/"):-len(".cc")],
        srcs = [source],
        copts = COPTS["test"] + [
            "-w",
            "-includeprelude.h",
        ],
        tags = ["manual"],
        deps = [
            ":shims",
            "//tests/support",
            "@com_google_googletest//:gtest_main",
        ] + SUBJECTS.get(
            source[len("sources/"):-len(".cc")],
            [],
        ),
    )
    for source in glob(
        ["sources/*.cc"],
        allow_empty = True,
    )
]
