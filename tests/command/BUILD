# End-to-end tests of the `xlit` command, in Python's unittest.

[
    sh_test(
        name = source[:-len(".py")],
        srcs = ["run_test.sh"],
        args = ["$(location %s)" % source],
        data = [
            "harness.py",
            source,
            "//:manual",
            "//tests/compatibility",
            "//tests/data",
            "//xla/tools:xlit",
        ],
    )
    for source in glob(["*_test.py"])
]
