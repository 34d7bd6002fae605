"""What the checks against outside programs share. Each gets the path of xlit as its argument."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
XLIT = os.path.abspath(sys.argv[1])


class Check(unittest.TestCase):
    """Runs each test in a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def xlit(self, *args, code=0):
        """Returns standard output, or standard error if `code` is that of a failure."""
        result = subprocess.run([XLIT, *map(str, args)], capture_output=True)
        self.assertEqual(result.returncode, code, result.stderr)
        return result.stdout if code == 0 else result.stderr

    def assert_same(self, actual, expected):
        """For NumPy arrays: the same type, dimensions and bits."""
        self.assertEqual((actual.dtype, actual.shape), (expected.dtype, expected.shape))
        self.assertEqual(actual.tobytes(), expected.tobytes())


def build(target):
    """Builds //PACKAGE:NAME and returns the path of the result."""
    subprocess.run(["bazel", "build", target], cwd=ROOT, check=True, capture_output=True)
    return ROOT / "bazel-bin" / target[2:].replace(":", "/")


def load_milliseconds(location):
    """The least time that io::Load takes."""
    return float(subprocess.check_output([build("//tests/interop:time_load"), location]))


def main():
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
