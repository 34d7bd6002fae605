"""A macro for tests of the command, which are written in Python's unittest."""

# buildifier: disable=unnamed-macro
def command_test(src, data = [], **attributes):
    """Runs the file `src` under harness.py, and is named after it."""
    native.sh_test(
        name = src[:-len(".py")],
        srcs = ["//tests/command:run_test.sh"],
        args = ["$(location %s)" % src],
        data = data + [
            src,
            "//tests/command:harness.py",
            "//tests/command:samples.py",
            "//xla/tools:xlit",
        ],
        **attributes
    )
