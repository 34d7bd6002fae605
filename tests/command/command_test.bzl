"""A macro for tests of the command, which are written in Python's unittest."""

load("@rules_shell//shell:sh_test.bzl", "sh_test")

# buildifier: disable=unnamed-macro
def command_test(src, data = [], **attributes):
    """Runs the file `src` under harness.py, and is named after it."""
    sh_test(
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
