# End-to-end tests of the `xlit` command.

load(":command_test.bzl", "command_test")

exports_files(
    [
        "harness.py",
        "run_test.sh",
        "samples.py",
    ],
    visibility = ["//tests:__subpackages__"],
)

[
    command_test(
        src = source,
        data = [
            "//:manual",
            "//tests/compatibility",
            "//tests/data",
        ],
    )
    for source in glob(["*_test.py"])
]
