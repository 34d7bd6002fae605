""" "Equal" means that everything was compared."""

import json
import os
import struct
import zipfile

from harness import CommandTest
from samples import (
    array_of,
    floats,
    integer,
    log_of,
    message,
    record,
    scalar_event,
    string_checkpoint,
    summary_of,
    tk,
    zipped,
)

MODULE = "HloModule m\nENTRY e {\n c = f32[] constant(1)\n ROOT r = f32[] %s(c, c)\n}\n"
LOSS = scalar_event(b"loss", 1, 0.5)


def histogram(total):
    doubles = {1: 0, 2: 1, 3: 1, 4: total}
    fields = b"".join(bytes([n << 3 | 1]) + struct.pack("<d", v) for n, v in doubles.items())
    one = struct.pack("<d", 1)
    return log_of(summary_of(message(5, fields + message(6, one) + message(7, one))))


# Each makes the same arrays, and something beside them that differs with the byte it is given.
BESIDE_THE_ARRAYS = {
    "strings.npz": lambda b: zipped({"w.npy": floats(1), "s.npy": array_of("|S1", (1,), b)}),
    "long.npz": lambda b: zipped({"z.npy": array_of("<f16", (1,), b * 16)}, zipfile.ZIP_DEFLATED),
    "records.npy": lambda b: array_of([("x", "|u1")], (1,), b),
    "times.npy": lambda b: array_of("<M8[s]" if b == b"a" else "<M8[ms]", (1,), bytes(8)),
    "notes.npz": lambda b: zipped({"w.npy": floats(1), "notes.txt": b}),
    "after.npy": lambda b: floats(1) + b,
    "after.npz": lambda b: zipped({"w.npy": floats(1) + b}),
    "module.hlo": lambda b: MODULE % ("add" if b == b"a" else "multiply"),
    "run.snapshot.pb": lambda b: message(1, b) + message(3, message(1, integer(2, 17))),
    "graph.tfevents": lambda b: LOSS + record(message(4, b)),
    "text.tfevents": lambda b: log_of(summary_of(message(8, integer(1, 7) + message(8, b)))),
    "hparams.tfevents": lambda b: log_of(
        summary_of(
            message(8, integer(1, 1))
            + message(9, message(1, message(1, b"hparams") + message(2, b)))
        )
    ),
    "sums.tfevents": lambda b: histogram(b[0]),
    "replaced.tfevents": lambda b: scalar_event(b"loss", 1, b[0]) + LOSS,
    "unfinished.tfevents": lambda b: LOSS + b,
}


class VerdictsTest(CommandTest):
    def test_whatever_lies_beside_the_arrays_is_compared(self):
        for name, make in BESIDE_THE_ARRAYS.items():
            with self.subTest(name):
                first = self.write("a-" + name, make(b"a"))
                self.run_xlit("diff", first, self.write("copy-" + name, make(b"a")))
                self.run_xlit(
                    "diff", first, self.write("b-" + name, make(b"b")), "--abs=0.5", code=1
                )

    def test_report_names_the_first_byte_that_differs(self):
        self.write("a.npy", array_of("|S3", (1,), b"abc"))
        self.write("b.npy", array_of("|S3", (1,), b"abd"))
        report = self.xlit("diff", "a.npy", "b.npy", code=1)
        self.assertEqual(report, "the stored bytes differ, from byte 2\n")
        (entry,) = json.loads(self.xlit("diff", "a.npy", "b.npy", "--json", code=1))["entries"]
        self.assertEqual((entry["outcome"], entry["first_different_byte"]), ("bytes_differ", 2))

    def test_bytes_after_an_array_count_for_a_picked_entry_too(self):
        self.write("a.npz", zipped({"w.npy": floats(1) + b"more", "v.npy": floats(2)}))
        report = self.run_xlit("diff", "a.npz:w", self.write("b.npy", floats(1)), code=1).stdout
        self.assertRegex(report, rb"w \(bytes after the array\) +missing in actual")

    def test_strings_of_a_checkpoint_are_compared(self):
        for prefix, text in ("a", b"one"), ("b", b"one"), ("c", b"two"):
            for name, contents in string_checkpoint(prefix, text).items():
                self.write(name, contents)
        self.assertIn("equal as bytes", self.xlit("diff", "a", "b"))
        self.xlit("diff", "a", "c", code=1)
        with open("b.data-00000-of-00001", "ab") as data:
            data.write(b"more")
        self.assertIn("bytes after the variables", self.xlit("diff", "a", "b", code=1))

    def test_opaque_entry_against_an_array_is_an_error(self):
        self.write("a.npy", array_of("|S4", (1,), bytes(4)))
        self.assertIn("holds text", self.refusal("diff", "a.npy", self.write("b.npy", floats(0))))

    def test_untyped_numbers_that_differ_ask_for_their_type(self):
        for name in "ab":
            self.write(name + ".npy", array_of("<V2", (1,), name.encode() * 2))
        self.assertIn("(--as)", self.refusal("diff", "a.npy", "b.npy"))

    def test_module_is_equal_whatever_its_comments_and_line_ends(self):
        module = MODULE % "add"
        retyped = "// Notes.\n" + module.replace("\n", "  \r\n")
        self.xlit("diff", self.write("a.hlo", module), self.write("b.hlo", retyped))

    def test_other_files_of_a_folder_are_compared(self):
        for run in "ab":
            os.makedirs(run + "/deep")
            self.write(f"{run}/events.out.tfevents.{run}", LOSS)
            self.write(run + "/deep/weights.bin", b"same")
            os.symlink(".", run + "/latest")
            os.symlink("..", run + "/deep/up")
            os.symlink("nowhere", run + "/dangling")
        self.xlit("diff", "a", "b")
        self.assertIn("input", self.refusal("diff", "a", "b", "--html=a/deep/weights.bin"))
        self.assertIn("input", self.refusal("convert", "a", "a/deep/weights.bin", "--to=npz"))
        self.write("b/deep/weights.bin", b"some")
        report = self.xlit("diff", "a", "b", code=1)
        self.assertRegex(report, r"\(file deep/weights.bin\) +the stored bytes differ, from byte 1")
        self.xlit("diff", "a", "b", "--only=^[^(]")

    def test_warning_that_data_was_dropped_never_ends_in_equal(self):
        tensor = integer(1, 3) + message(2, b"") + message(7, b"\1\2")
        for name, contents, *flags in (
            ("surplus.bin", tensor, "--from=tensor_proto"),
            ("pred.npy", array_of("|b1", (1,), b"\2")),
            ("twice.npz", zipped({"w": floats(1), "w.npy": floats(2)})),
            ("joined.npz", zipped({"w.npy": floats(1)}) + zipped({"q.npy": floats(2, 3)})),
            ("longer.bin", tk()["in.bin"] + b"more", "--from=tk"),
            ("field.tfevents", log_of(summary_of(message(8, integer(1, 1) + message(40, b"x"))))),
            ("field.pb", message(1, integer(2, 17)) + integer(99, 1)),
            ("cut.txt", "f32[1]\n" + "\n" * 5000 + "(0): 1"),
        ):
            with self.subTest(name):
                result = self.run_xlit("diff", name, self.write(name, contents), *flags, code=2)
                self.assertIn("not all was compared", result.stderr)

    def test_message_of_another_kind_is_refused(self):
        onnx = integer(1, 1) + integer(2, 1) + message(9, struct.pack("<f", 5))
        for contents in onnx, integer(1, 1) + integer(40, 5):
            message_text = self.refusal(
                "print", self.write("t.pb", contents), "--from=tensor_proto"
            )
            self.assertIn("another kind of message", message_text)
