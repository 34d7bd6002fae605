"""No command loses what has no other copy."""

import io
import json
import struct
import subprocess
import zipfile
from pathlib import Path

import samples
from harness import XLIT, CommandTest
from samples import array_of, floats, integer, message, record, scalar_event, tensors, zipped

LABELS = array_of("<U1", (1,), b"a\0\0\0")
MODULE = "HloModule m\nENTRY e {\n c = f32[] constant(1)\n ROOT r = f32[] add(c, c)\n}\n"
PBTXT = "shape { element_type: F32 layout {} }\nf32s: 1\n"


def with_zip_comment():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("w.npy", floats(1))
        archive.comment = b"Trained on Monday."
    return buffer.getvalue()


class RewritesTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("v.npy", floats(7))

    def shapes(self, path):
        return {
            e["name"]: e["shape"] for e in json.loads(self.run_xlit("info", path, "--json").stdout)
        }

    def test_input_is_not_replaced_by_less_than_it_held(self):
        two = zipped({"w.npy": floats(1, 2), "b.npy": floats(3)})
        for name, contents, *args in (
            ("m.npz", two, "convert", "m.npz:w", "m.npz"),
            ("m.npz", two, "convert", "m.npz:w", "./m.npz:w", "--slice=0,1"),
            ("m.npz", two, "assemble", "m.npz", "--shape=f32[2]", "m.npz:w@-"),
            ("m.npz", two, "assemble", "m.npz:w", "--shape=f32[1]", "m.npz:w@-", "--slice=0,1"),
            (
                "m.npy",
                floats(1) + b"x",
                "assemble",
                "m.npy",
                "--shape=f32[2]",
                "m.npy@0,1",
                "v.npy@1,1",
            ),
            ("m.npy", floats(1, 2), "convert", "m.npy", "m.npy", "--slice=0,1"),
            ("m.npy", floats(1) + floats(2), "convert", "m.npy", "m.npy", "--type=f64"),
            ("m.npy", floats(1), "diff", "v.npy", "m.npy", "--html=m.npy"),
            ("m.png", floats(1), "plot", "m.png", "m.png"),
            ("m.hlo", MODULE, "convert", "m.hlo", "m.hlo"),
            ("m.hlo", "(f32[] 1, f32[] 2)", "convert", "m.hlo:{0}", "m.hlo"),
            ("m.hlo", "f32[] 1 // By hand.\n", "convert", "m.hlo", "m.hlo"),
            ("m.txt", "f32[]\n(): 1 # By hand.\n", "convert", "m.txt", "m.txt"),
            ("m.txt", "Title\nf32[]\n(): 1\n", "convert", "m.txt", "m.txt", "--to=npy"),
            ("m.pbtxt", PBTXT + "# By hand.\n", "convert", "m.pbtxt", "m.pbtxt"),
            (
                "m.npz",
                zipped({"w.npy": floats(1), "s.npy": LABELS}),
                "convert",
                "m.npz",
                "m.npz",
                "--to=safetensors",
            ),
            (
                "m.bin",
                tensors({"k": "v"}, w=("U8", [1], b"x")),
                "convert",
                "m.bin",
                "m.bin",
                "--to=npz",
            ),
            ("m.npz", with_zip_comment(), "convert", "v.npy", "m.npz:v"),
            ("m.npz", zipped({"w": floats(1), "w.npy": floats(2)}), "convert", "v.npy", "m.npz:v"),
            ("m.tfevents", scalar_event(b"a", 1, 1) + b"cut", "convert", "v.npy", "m.tfevents:v"),
        ):
            with self.subTest(args):
                before = Path(self.write(name, contents)).read_bytes()
                self.assertRegex(self.run_xlit(*args, code=2).stderr, f"{name}: not (re)?written")
                self.assertEqual(Path(name).read_bytes(), before)

    def test_link_to_the_input_is_the_input(self):
        self.write("m.npz", zipped({"w.npy": floats(1), "b.npy": floats(3)}))
        Path("link.npz").symlink_to("m.npz")
        self.assertIn("would lose", self.refusal("convert", "m.npz:w", "link.npz"))

    def test_type_changes_in_place_and_the_rest_stays(self):
        ids = array_of("<i8", (1,), struct.pack("<q", 50257))
        self.write(
            "m.npz", zipped({"w.npy": floats(1), "ids.npy": ids, "s.npy": LABELS, "notes": b"x"})
        )
        self.xlit("convert", "m.npz", "m.npz", "--type=bf16")
        self.assertEqual(
            self.shapes("m.npz"), {"w": "bf16[1]", "ids": "s64[1]", "s": None, "notes": None}
        )
        with zipfile.ZipFile("m.npz") as archive:
            self.assertEqual((archive.read("s.npy"), archive.read("notes")), (LABELS, b"x"))

    def test_title_stays_above_the_new_values(self):
        for name, body in ("m.txt", "f32[]\n(): 1\n"), ("m.hlo", "f32[] 1\n"), ("m.pbtxt", PBTXT):
            with self.subTest(name):
                self.xlit("convert", self.write(name, "# Table 3\n" + body), name, "--type=f64")
                self.assertTrue(Path(name).read_text().startswith("# Table 3\n"))
                self.assertEqual(self.shapes(name), {"": "f64[]"})

    def test_saving_into_a_file_keeps_all_else(self):
        log = b"".join((
            samples.log_of(samples.png_summary(1, 1, b"\0\7")),
            record(message(4, b"GRAPH")),
            scalar_event(b"loss", 1, 1),
            scalar_event(b"loss", 1, 2),
            scalar_event(b"loss", 2, 3),
            record(integer(2, 2) + message(7, integer(1, 1))),
            scalar_event(b"loss", 2, 4),
        ))  # fmt: skip
        for make in (
            lambda p: {p + ".npz": zipped({"w.npy": floats(1) + b"more", "s.npy": LABELS})},
            lambda p: {p + ".safetensors": tensors({"k": "v"}, q=("F6_E2M3", [2, 2], b"abc"))},
            lambda p: {p + ".tfevents": log},
            lambda p: samples.string_checkpoint(p, b"text"),
        ):
            old, new = ([self.write(*file) for file in make(p).items()][0] for p in ("old", "new"))
            with self.subTest(new):
                self.xlit("convert", "v.npy", new + ":v@0")
                report = json.loads(self.run_xlit("diff", old, new, "--json", code=1).stdout)
                self.assertEqual([e["name"] for e in report["entries"] if not e["equal"]], ["v@0"])

    def test_assembling_onto_a_shard_keeps_its_title(self):
        self.write("m.txt", "Title\nf32[1]\n(0): 1\n")
        self.xlit("assemble", "m.txt", "--shape=f32[2]", "m.txt@0,1", "v.npy@1,1")
        self.assertEqual(Path("m.txt").read_text(), "Title\nf32[2]\n(0): 1\n(1): 7\n")

    def test_rewritten_file_keeps_its_format(self):
        self.xlit("convert", "v.npy", "t.pb", "--to=tensor_proto")
        self.xlit("convert", "t.pb", "t.pb", "--from=tensor_proto", "--type=f16")
        self.assertIn("f16[1]", self.xlit("info", "t.pb", "--from=tensor_proto"))

    def test_bare_tag_does_not_replace_the_first_step_of_several(self):
        self.write("a.tfevents", scalar_event(b"loss", 0, 9) + scalar_event(b"loss", 5, 1))
        self.assertIn("which step", self.refusal("convert", "a.tfevents:loss", "a.tfevents:loss"))

    def test_parallel_saves_all_arrive(self):
        self.write("big.npy", array_of("<f4", (250_000,), bytes(1_000_000)))
        saves = [subprocess.Popen([XLIT, "convert", "big.npy", f"m.npz:e{i}"]) for i in range(8)]
        self.assertEqual([save.wait() for save in saves], [0] * 8)
        self.assertEqual(len(self.shapes("m.npz")), 8)

    def test_metadata_that_a_copy_lacks_is_named(self):
        self.write("m.safetensors", tensors({"format": "pt"}, w=("U8", [1], b"x")))
        self.assertIn(
            'metadata "format"', self.run_xlit("convert", "m.safetensors", "m.npz").stderr
        )
