"""Runs tests of the command: harness.py FILE_test.py, from the root of the checkout.

A test file defines subclasses of CommandTest and needs no main of its own.
"""

import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import samples

XLIT = os.path.abspath(os.environ.get("XLIT", "xla/tools/xlit"))
DATA = Path("tests/data").absolute()
# A sanitizer reserves terabytes of addresses, and cannot start under a limit on them.
SANITIZED = "XLIT_SANITIZER" in os.environ


def limit(kind, amount):
    """Options for a run under one of the limits in `resource`."""
    if SANITIZED and kind == resource.RLIMIT_AS:
        return {}

    def apply():
        resource.setrlimit(kind, (amount, amount))
        # The limit would also cut the counts that `./run coverage` collects.
        os.unsetenv("LLVM_PROFILE_FILE")

    return {"preexec_fn": apply}


class CommandTest(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory(dir=os.environ.get("TEST_TMPDIR")))
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder)

    def write(self, name, contents):
        Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def write_sample(self, build, **claims):
        """Writes the files of a builder in samples.py, and gives the arguments that read them."""
        names = [self.write(name, contents) for name, contents in build(**claims).items()]
        shape = ("--shape", samples.shape_text(claims.get("dims", samples.DIMS)))
        has_shape = build.__name__ not in ("raw", *samples.TABLES)
        return (names[0], "--from", build.__name__, *(() if has_shape else shape))

    def run_xlit(self, *args, code=0, stdin=b"", **options):
        """Checks the exit code. The result has `stdout` as bytes and `stderr` as text."""
        command = [XLIT, *map(str, args)]
        result = subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)
        result.stderr = result.stderr.decode()
        self.assertEqual(result.returncode, code, result.stderr)
        return result

    def xlit(self, *args, **options):
        """The output, as text, of a run that has nothing to say on standard error."""
        result = self.run_xlit(*args, **options)
        self.assertEqual(result.stderr, "")
        return result.stdout.decode()

    def refusal(self, *args, **options):
        """The message of a run that must fail with one short line."""
        message = self.run_xlit(*args, code=2, **options).stderr
        self.assertEqual(message.count("\n"), 1, message)
        self.assertLess(len(message), 1000)
        return message


def cases_of(suite):
    for test in suite:
        yield from cases_of(test) if isinstance(test, unittest.TestSuite) else [test]


def main(source):
    sys.path.append(str(Path(source).parent.absolute()))
    suite = unittest.defaultTestLoader.loadTestsFromName(Path(source).stem)
    names = [case.id() for case in cases_of(suite)]
    result = unittest.TextTestRunner().run(suite)
    failed = {getattr(case, "test_case", case).id() for case, _ in result.failures + result.errors}
    skipped = {case.id() for case, _ in result.skipped}
    report = ElementTree.Element("testsuite", name=source)
    for name in names:
        case = ElementTree.SubElement(report, "testcase", name=name)
        if name in failed or name in skipped:
            ElementTree.SubElement(case, "failure" if name in failed else "skipped")
    if "XML_OUTPUT_FILE" in os.environ:
        ElementTree.ElementTree(report).write(os.environ["XML_OUTPUT_FILE"])
    return 0 if names and result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
