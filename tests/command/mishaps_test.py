"""What the command does when the machine, and not the file, goes wrong."""

import contextlib
import os
import pty
import resource
import subprocess
import time
from pathlib import Path

from harness import XLIT, CommandTest

BIG = ("big.raw", "--shape", "u8[20000000]")


def limit(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


def has_written(child):
    with contextlib.suppress(OSError):
        files = Path(f"/proc/{child.pid}/fd").iterdir()
        return any("/out/" in os.readlink(file) and file.stat().st_size > 0 for file in files)


class MishapsTest(CommandTest):
    def setUp(self):
        super().setUp()
        os.truncate(self.write("big.raw", b""), 20_000_000)
        os.mkdir("out")
        self.write("out/old.txt", "old")

    def start(self, *args, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return self.enterContext(subprocess.Popen([XLIT, *args], **options))

    def assert_old_file_alone(self):
        self.assertEqual(os.listdir("out"), ["old.txt"])
        self.assertEqual(Path("out/old.txt").read_text(), "old")

    def test_full_disk_leaves_the_old_file(self):
        message = self.refusal("convert", *BIG, "out/old.txt", **limit(resource.RLIMIT_FSIZE, 9999))
        self.assertIn("out/old.txt: cannot write", message)
        self.assert_old_file_alone()

    def test_kill_in_mid_write_leaves_the_old_file(self):
        child = self.start("convert", *BIG, "out/old.txt")
        while child.poll() is None and not has_written(child):
            time.sleep(0.001)
        child.kill()
        self.assertLess(child.wait(), 0)
        self.assertEqual(Path("out/old.txt").read_text(), "old")

    def test_closed_pipe_ends_the_command_quietly(self):
        child = self.start("convert", *BIG, "-")
        child.stdout.read(1)
        child.stdout.close()
        self.assertEqual((child.stderr.read(), child.wait()), (b"", 2))

    def test_file_that_shrinks_while_it_is_read_is_named(self):
        child = self.start("convert", *BIG, "-")
        child.stdout.read(1)
        os.truncate("big.raw", 0)
        self.assertIn(b"big.raw: the file shrank", child.communicate()[1])
        self.assertEqual(child.returncode, 2)

    def test_lack_of_memory_is_reported(self):
        self.write("huge.txt", "f64[1000000000]\n(0): 1\n")
        args = ("convert", "huge.txt", "out/old.txt", "--fill=0")
        message = self.refusal(*args, **limit(resource.RLIMIT_AS, 1 << 30))
        self.assertRegex(message, "^huge.txt:1: .*not enough memory")
        self.assert_old_file_alone()

    def test_control_characters_never_reach_the_terminal(self):
        self.write("esc.txt", "s8[]\n(): \x1b[2J\n")
        self.assertIn(r"\x1b[2J", self.refusal("print", "esc.txt"))

    def test_long_work_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        child = self.start("info", "-", stdin=subprocess.PIPE, stderr=terminal)
        self.assertIn(b"reading -", os.read(screen, 100))
        self.assertIn(b"s8[]", child.communicate(b"s8[]\n(): 1\n")[0])
