"""Files that claim more than they hold are refused in every format, and in little memory."""

import gzip
import resource
import struct
import zipfile
from pathlib import Path

import samples
from harness import CommandTest, limit

SMALL_MACHINE = limit(resource.RLIMIT_AS, 256 << 20)
FALSE_DIMENSIONS = {
    "4 PB": (10**9, 10**6),
    "800 MB": (20000, 10000),
    "one row too many": (3, 3),
    "elements wrap to 6": (2**63 - 1, 2**63 - 1, 6),
    "elements wrap to 0": (2**32, 2**32),
    "bytes wrap to 24": (2**62 + 6,),
    "negative": (-2, -3),
    "rank 65": (1,) * 63 + (2, 3),
}
FALSE_LENGTHS = (4, 10**4, 2**31 - 1, 2**32 - 2, 2**63 - 1, 2**64 - 1)
DEPTH = 100_000
MIB = 1 << 20


def nested(prefix, field, leaf):
    """`leaf` within DEPTH messages, each `prefix` and then the next as `field`."""
    heads, size = [], len(leaf)
    for _ in range(DEPTH):
        heads.append(prefix + samples.message(field, b"", size))
        size += len(heads[-1])
    return b"".join(reversed(heads)) + leaf


def deep_files():
    tuple_shape = nested(samples.integer(2, 13), 4, samples.integer(2, 11))
    tuple_text = b"(" * DEPTH + b"f32[]" + b")" * DEPTH
    array = samples.npy_header("(" * 4000 + ")" * 4000)
    objects = b'{"a":' * DEPTH
    # Field 15 is unknown to all of TensorFlow's messages, and a parser must skip its groups.
    groups = b"\x7b" * DEPTH + b"\x7c" * DEPTH
    yield "text", tuple_text + b"\n"
    yield "hlo", tuple_text
    yield "hlo", b"f32[1] " + b"{" * DEPTH
    yield "hlo", b"HloModule m ENTRY e { c = " + tuple_text + b" constant(1) }"
    yield "pbtxt", b"tuple_literals {" * DEPTH
    yield "proto", samples.message(1, tuple_shape)
    yield "proto", nested(b"", 10, b"\x10\1")
    yield "snapshot", samples.message(3, samples.message(1, tuple_shape))
    yield "hlo_proto", b"computations {" * DEPTH
    yield "onnx_tensor", nested(samples.integer(2, 3), 5, samples.integer(2, 1))
    yield "serialized", struct.pack("<Q", len(tuple_shape)) + tuple_shape
    yield "npy", array
    yield "npz", samples.zipped({"x.npy": array})
    yield "safetensors", struct.pack("<Q", len(objects)) + objects
    yield "safetensors_index", objects
    yield "tk", samples.flat_tensor(["(" * DEPTH], None, b"")
    yield "torch", b"L119547037146038801333356L\n.I1001\n.}.N" + b"\x85" * DEPTH + b".]."
    yield "mlir", b"x.y " + b"{" * DEPTH
    yield "mlir", b"dense<" + b"[" * DEPTH + b"> : tensor<1xf32>"
    yield "tensor_proto", groups
    yield "tensor_proto", b"tensor_shape {" * DEPTH
    yield "summary", groups
    yield "summary", b"value {" * DEPTH
    yield "events", samples.log_of(b"\x7b" * 1000 + b"\x7c" * 1000)
    yield "checkpoint", samples.sorted_table({b"": b"\x7b" * 1000 + b"\x7c" * 1000})


def zeros(size):
    return samples.npy_header((size,), descr="|u1") + bytes(size)


class BadFilesTest(CommandTest):
    def refused(self, name, *flags):
        """The message, which must name the file and a cause other than this machine's size."""
        self.write("out.npz", "old")
        message = self.refusal("convert", name, "out.npz", *flags, **SMALL_MACHINE)
        self.assertRegex(message, rf"^({name}|--shape):")
        self.assertNotIn("memory", message)
        self.assertEqual(Path("out.npz").read_text(), "old")
        return message

    def expands_too_far(self, *args):
        self.assertIn("--max-expansion", self.refused(*args, "--max-expansion=1M"))

    def test_samples_cover_every_format(self):
        listed = self.xlit("--help").split("Formats:")[1].split()
        self.assertCountEqual(samples.FORMATS, listed)

    def test_honest_samples_are_read(self):
        for build in samples.BUILDERS:
            with self.subTest(build.__name__):
                args = ("convert", *self.write_sample(build), "-")
                self.assertEqual(
                    self.xlit(*args, **SMALL_MACHINE), samples.text()["in.txt"].decode()
                )

    def test_false_dimensions(self):
        for build in samples.BUILDERS:
            for lie, dims in FALSE_DIMENSIONS.items():
                with self.subTest(build.__name__, lie=lie):
                    self.refused(*self.write_sample(build, dims=dims))

    def test_false_lengths(self):
        for build in samples.WITH_LENGTHS:
            for length in FALSE_LENGTHS:
                with self.subTest(build.__name__, length=length):
                    self.refused(*self.write_sample(build, length=length))

    def test_deep_nesting(self):
        for name, contents in deep_files():
            with self.subTest(name, start=contents[:20]):
                self.refused(self.write("in", contents), "--from", name)

    def test_gzip_bomb(self):
        self.write("in.gz", gzip.compress(bytes(2 * MIB)))
        for name in samples.FORMATS:
            with self.subTest(name):
                self.expands_too_far("in.gz", "--from", name)

    def test_zip_bomb_of_any_method(self):
        for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2):
            with self.subTest(method=method):
                bomb = samples.zipped({"x.npy": zeros(2 * MIB)}, method)
                self.expands_too_far(self.write("in.npz", bomb))

    def test_zip_within_gzip_gets_one_allowance(self):
        # Neither layer shrinks beyond the ordinary, but together they do.
        runs = b"".join(i.to_bytes(2, "little") + bytes(126) for i in range(512)) * 64
        member = samples.array_of("|u1", (len(runs),), runs)
        archive = samples.zipped({"x.npy": member}, zipfile.ZIP_DEFLATED)
        self.xlit("convert", self.write("in.npz", archive), "out.npz", "--max-expansion=1M")
        self.expands_too_far(self.write("in.npz.gz", gzip.compress(archive)))

    def test_tensor_that_repeats_one_value(self):
        tensor = samples.tensor_header((MIB,)) + samples.message(5, samples.DATA[:4])
        summary = samples.summary_of(samples.message(8, tensor))
        files = {"tensor_proto": tensor, "summary": summary, "events": samples.log_of(summary)}
        for name, contents in files.items():
            with self.subTest(name):
                self.expands_too_far(self.write("in", contents), "--from", name)

    def test_png_bomb(self):
        self.write("in", samples.png_summary(2000, 2000, bytes(2000 * 2001)))
        self.expands_too_far("in", "--from=summary")
        self.write("in", samples.png_summary(100_000, 100_000, b"\0"))
        self.refused("in", "--from=summary")

    def test_line_without_end(self):
        for start in (b"", b"s32[1]\n(0): "):
            self.assertIn("1 MiB", self.refused(self.write("in.txt", start + b"7" * 2 * MIB)))

    def test_huge_dimensions_without_elements_cost_nothing(self):
        self.write("in.npy", samples.npy_header((10**15, 0)))
        little_disk = limit(resource.RLIMIT_FSIZE, MIB)
        self.xlit("diff", "in.npy", "in.npy", "--html=out.html", **little_disk)
        self.xlit("info", "in.npy", "--stats")
        for style in ("numpy", "xla", "grid", "indexed"):
            with self.subTest(style):
                self.xlit("print", "in.npy", "--style", style, **SMALL_MACHINE)
        self.assertIn("empty lists", self.refusal("convert", "in.npy", "out.hlo"))
        for name in samples.TABLES:
            self.assertIn("a row or more", self.refusal("convert", "in.npy", "out", "--to", name))
        for name in set(samples.WRITABLE) - {"hlo", *samples.TABLES}:
            with self.subTest(name):
                self.xlit("convert", "in.npy", f"out-{name}", "--to", name, **little_disk)
