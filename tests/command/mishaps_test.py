"""What the command does, in every format, when the machine and not the file goes wrong."""

import array
import contextlib
import json
import os
import pty
import random
import resource
import signal
import subprocess
import unittest
from pathlib import Path

import samples
from harness import SANITIZED, XLIT, CommandTest, limit

STREAMED = [name for name in samples.WRITABLE if name != "checkpoint"]
# These are parsed whole before any output. The others are read as the output asks for them.
PARSED = ("text", "hlo", "pbtxt", "proto", "serialized", "tensor_proto", "summary")
PARSED += samples.TABLES
MIB = 1 << 20


def has_written(child):
    """Whether it has put values into an output file that has no name yet."""
    with contextlib.suppress(OSError):
        files = Path(f"/proc/{child.pid}/fd").iterdir()
        outputs = [file.stat() for file in files if "/out/" in os.readlink(file)]
        return any(facts.st_size > 4096 and facts.st_nlink == 0 for facts in outputs)


def stop_when(child, condition):
    """Stops `child` at a moment when `condition` holds. False if it ends before one is seen."""
    while child.poll() is None:
        if not condition():
            continue
        child.send_signal(signal.SIGSTOP)
        if child.returncode is None:
            os.waitid(os.P_PID, child.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            if condition():
                return True
        child.send_signal(signal.SIGCONT)
    return False


def output_folder():
    return {file.name: file.read_bytes() for file in Path("out").iterdir()}


class MishapsTest(CommandTest):
    def setUp(self):
        super().setUp()
        os.mkdir("out")

    def zeros(self, size):
        """A file of `size` bytes of floats, which takes no room on the disk."""
        header = samples.npy_header((size // 4,)).ljust(128)
        header = header[:8] + (128 - 12).to_bytes(4, "little") + header[12:]
        # One other value, or MLIR would hold them all in a few bytes.
        os.truncate(self.write("zeros.npy", header + samples.DATA[:4]), len(header) + size)
        return "zeros.npy"

    def old_output(self, name):
        """Empties `out` but for an earlier result in the format `name`, and returns that."""
        for file in Path("out").iterdir():
            file.unlink()
        self.xlit("convert", *self.write_sample(samples.npy), "out/file", "--to", name)
        return output_folder()

    def start(self, *args, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        child = self.enterContext(subprocess.Popen([XLIT, *args], **options))
        self.addCleanup(child.kill)
        return child

    def test_full_disk_leaves_the_old_file(self):
        source = self.zeros(100_000)
        for name, ending in [*((name, "") for name in samples.WRITABLE), ("text", ".gz")]:
            self.xlit("convert", source, f"whole-{name}{ending}", "--to", name)
            size = max(file.stat().st_size for file in Path().glob(f"whole-{name}{ending}*"))
            old = self.old_output(name)
            for room in (size // 2, size - 1):
                with self.subTest(name + ending, room=room):
                    args = ("convert", source, "out/file" + ending, "--to", name)
                    message = self.refusal(*args, **limit(resource.RLIMIT_FSIZE, room))
                    self.assertRegex(message, "^out/file.*: cannot write")
                    self.assertEqual(output_folder(), old)

    def test_full_disk_leaves_no_part_of_a_report_plot_or_log(self):
        source = self.zeros(400)
        for args in (
            ("diff", source, source, "--html=out/page.html"),
            ("plot", source, "out/plot.png"),
            ("tensorboard", "log", "out", source),
            ("assemble", "out/all.npy", "--shape=f32[100]", source + "@-"),
        ):
            with self.subTest(args[0]):
                message = self.refusal(*args, **limit(resource.RLIMIT_FSIZE, 100))
                self.assertRegex(message, "^out/.*: cannot write")
                self.assertEqual(output_folder(), {})

    def test_full_disk_under_a_working_copy_is_reported(self):
        message = self.refusal("info", "-", stdin=bytes(3 * MIB), **limit(resource.RLIMIT_FSIZE, 9))
        self.assertIn("<stdin>: cannot keep a working copy", message)

    def test_kill_in_mid_write_leaves_the_old_file(self):
        for name in samples.WRITABLE:
            with self.subTest(name):
                # On a busy machine a write can end unseen; a longer one is tried then.
                for size in (MIB, 4 * MIB, 16 * MIB, 64 * MIB, 256 * MIB):
                    old = self.old_output(name)
                    child = self.start("convert", self.zeros(size), "out/file", "--to", name)
                    if stop_when(child, lambda c=child: has_written(c)):
                        break
                child.kill()
                self.assertEqual(child.wait(), -signal.SIGKILL)
                self.assertEqual(output_folder(), old)

    def test_closed_pipe_ends_the_command_quietly(self):
        source = self.zeros(MIB)
        commands = [("convert", source, "-", "--to", name) for name in STREAMED]
        commands += [("print", source), ("info", source), ("diff", source, source), ("--help",)]
        commands += [("plot", source, "-"), ("shape", "f32[2]")]
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for args in commands:
            with self.subTest(args):
                child = self.start(*args, stdout=writer)
                self.assertEqual((child.stderr.read(), child.wait()), (b"", 2))

    def test_file_that_shrinks_while_it_is_copied_is_named(self):
        child = self.start("convert", self.zeros(MIB), "-", "--to=raw")
        child.stdout.read(1)
        os.truncate("zeros.npy", 0)
        self.assertRegex(child.communicate()[1], b"^zeros.npy: the file shrank")
        self.assertEqual(child.returncode, 2)

    def test_file_that_shrinks_after_it_is_opened_is_named_or_no_longer_needed(self):
        source = self.zeros(MIB // 4)
        self.write("big.safetensors.index.json", json.dumps({"weight_map": {"arr_0": "big"}}))
        for name in samples.FORMATS:
            with self.subTest(name):
                path, victim = self.big_input(source, name)
                os.mkfifo(gate := f"{name}.gate")
                flags = ("--expected-from", name, "--expected-shape", f"f32[{MIB // 16}]")
                child = self.start("diff", path, gate, *flags)
                # The command opens its second file once it has opened the first.
                with open(gate, "wb") as second:
                    os.truncate(victim, 0)
                    second.write(Path(source).read_bytes())
                message = child.communicate()[1].decode()
                if name in (*PARSED, "snapshot", "events"):
                    self.assertEqual((message, child.returncode), ("", 0))
                else:
                    self.assertRegex(message, f"{victim}: the file shrank")
                    self.assertEqual(child.returncode, 2)

    def big_input(self, source, name):
        """`source` in the format `name`: the path to open, and the file that has the values."""
        stored_as = {"snapshot": "proto", "safetensors_index": "safetensors"}.get(name, name)
        stored_as = {"hlo_proto": "proto", "onnx": "onnx_tensor", "torch": "raw"}.get(
            name, stored_as
        )
        Path("big").unlink(missing_ok=True)
        self.xlit("convert", source, "big", "--to", stored_as)
        if name == "snapshot":
            self.write("big", samples.message(3, Path("big").read_bytes()))
        if name == "hlo_proto":
            self.write("big", samples.module_of(Path("big").read_bytes()))
        if name == "onnx":
            self.write("big", samples.onnx_model(Path("big").read_bytes()))
        if name == "torch":
            data = Path("big").read_bytes()
            self.write("big", samples.torch((len(data) // 4,), data=data)["in.pt"])
        if name == "checkpoint":
            return "big.index", "big.data-00000-of-00001"
        return ("big.safetensors.index.json" if name == "safetensors_index" else "big"), "big"

    @unittest.skipIf(SANITIZED, "needs a limit on memory")
    def test_lack_of_memory_for_an_array_is_reported(self):
        self.write("huge.txt", "f64[1000000000]\n(0): 1\n")
        args = ("convert", "huge.txt", "out/file.txt", "--fill=0")
        message = self.refusal(*args, **limit(resource.RLIMIT_AS, 1 << 30))
        self.assertRegex(message, "^huge.txt:1: .*not enough memory")
        self.assertEqual(output_folder(), {})

    def least_memory(self):
        """About what the command needs for a tiny file."""
        for amount in range(8 * MIB, 256 * MIB, MIB):
            options = {"capture_output": True, **limit(resource.RLIMIT_AS, amount)}
            if subprocess.run([XLIT, "info", self.zeros(4)], **options).returncode == 0:
                return amount
        self.fail("the command does not start")

    @unittest.skipIf(SANITIZED, "needs a limit on memory")
    def test_lack_of_memory_at_any_stage_is_reported(self):
        least = self.least_memory()
        source = self.zeros(2 * MIB)
        self.write("big.safetensors.index.json", json.dumps({"weight_map": {"arr_0": "big"}}))
        for name in samples.FORMATS:
            to = name if name in samples.WRITABLE else "npy"
            args = (self.big_input(source, name)[0], "--from", name, f"--shape=f32[{MIB // 2}]")
            command = [XLIT, "convert", *args, "out/file", "--to", to, "--type=f32"]
            old = self.old_output(to)
            # With ever more memory, each allocation in turn is the one that fails.
            for spare in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 256):
                options = {"capture_output": True, **limit(resource.RLIMIT_AS, least + spare * MIB)}
                result = subprocess.run(command, timeout=120, **options)
                if result.returncode == 0:
                    break
                with self.subTest(name, spare=spare):
                    self.assertEqual(result.returncode, 2, result.stderr)
                    self.assertRegex(result.stderr, rb"^(big|out/).* memory.*\n$")
                    self.assertEqual(output_folder(), old)
            self.assertEqual(result.returncode, 0, name)
            # The others may pass from file to file in blocks.
            self.assertTrue(spare > 1 or name not in PARSED, name)

    @unittest.skipIf(SANITIZED, "needs a limit on memory")
    def test_lack_of_memory_for_progress_does_not_stop_the_work(self):
        options = limit(resource.RLIMIT_AS, self.least_memory() + MIB)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        child = self.start("info", self.zeros(4), stderr=terminal, **options)
        self.assertIn(b"f32[1]", child.communicate()[0])
        self.assertEqual(child.returncode, 0)

    @unittest.skipIf(SANITIZED, "a sanitizer enlarges every frame")
    def test_every_subcommand_works_on_a_small_stack(self):
        small = limit(resource.RLIMIT_STACK, 128 << 10)
        generator = random.Random(1)
        self.write(
            "in.raw", array.array("f", (generator.gauss(0, 1) for _ in range(512 * 512))).tobytes()
        )
        self.xlit("convert", "in.raw", "a.npy", "--shape=f32[512,512]", **small)
        self.xlit("convert", "in.raw", "turned.npy", "--shape=f32[512,512]{0,1}", **small)
        self.xlit("convert", "a.npy", "rounded.npy", "--type=f16", **small)
        for name in ("a", "turned", "rounded"):
            self.xlit("convert", f"{name}.npy", f"{name}-complex.npy", "--type=c64", **small)
        for other in ("turned", "rounded", "turned-complex", "rounded-complex"):
            for first in ("a.npy", "a-complex.npy"):
                args = ("diff", first, f"{other}.npy", "--abs=0")
                self.xlit(*args, "--html=out.html", code=1, **small)
        for name in samples.WRITABLE:
            self.xlit("convert", "turned.npy", f"out/{name}", "--to", name, **small)
            flags = ("--from", name, *(("--shape=f32[512,512]",) if name == "raw" else ()))
            self.xlit("info", f"out/{name}", *flags, "--stats", **small)
        for args in (
            ("print", "turned.npy", "--all"),
            ("plot", "turned.npy", "out.png"),
            ("shape", "f32[100,300]{1,0:T(8,128)}"),
            ("assemble", "all.npy", "--shape=f32[512,512]", "turned.npy@-:-"),
            ("tensorboard", "log", "logs", "turned.npy"),
        ):
            self.xlit(*args, **small)

    def test_long_work_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        child = self.start("info", "-", stdin=subprocess.PIPE, stderr=terminal)
        self.assertIn(b"reading -", os.read(screen, 100))
        self.assertIn(b"s8[]", child.communicate(b"s8[]\n(): 1\n")[0])
