"""Scripts written against what the command gained in xlit 0.2.0. Frozen: see ../README.md."""

import json
import shlex
from pathlib import Path

from harness import CommandTest

FOLDER = Path(__file__).absolute().parent
FORMATS = """checkpoint csv events hlo mlir npy npz onnx_tensor pbtxt proto raw safetensors savetxt
    serialized summary tensor_proto text tk tk_map tsv""".split()
UNTYPED = {"csv", "raw", "savetxt", "tsv"}
MODULE = "ENTRY e {\n x = f32[2] parameter(0)\n ROOT y = f32[2] add(x, x)\n}\n"


class ScriptTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("x.hlo", "f32[2] {1, 2}\n")
        self.write("near.hlo", "f32[2] {1.004, 1.99}\n")

    def call(self, line, **options):
        return self.run_xlit(*shlex.split(line), **options).stdout.decode()

    def test_files_still_open_and_can_be_written(self):
        for name in FORMATS:
            hint = ("--shape", "f32[2,3]") if name in UNTYPED else ()
            self.xlit("convert", FOLDER / "text", f"out-{name}", "--from", "text", "--to", name)
            for path in (FOLDER / name, f"out-{name}"):
                with self.subTest(path=path):
                    text = self.xlit("convert", path, "-", "--from", name, *hint)
                    self.assertEqual(text, (FOLDER / "text").read_text())

    def test_run(self):
        self.write("double.hlo", MODULE)
        self.call("run double.hlo x.hlo -o y.npy --trace trace.npz")
        self.assertEqual(self.call("convert y.npy - --to hlo"), "f32[2] {2, 4}\n")
        self.call("diff trace.npz:y y.npy")
        self.call("run double.hlo --random -o y.npy")

    def test_diff_tolerances(self):
        self.call("diff x.hlo near.hlo --by-type", code=1)
        self.call("diff x.hlo near.hlo --allow-noise", code=1)
        self.call("diff x.hlo near.hlo --allow-noise --computed-in bf16")

    def test_diff_of_archives_and_folders(self):
        Path("port").mkdir()
        self.call("convert x.hlo a.npz:w")
        self.call("convert near.hlo port/v.npy")
        self.call("diff a.npz port --rename v=w --tolerance w:rtol=0.01")
        report = json.loads(self.call("diff a.npz port --pair order --json", code=1))
        self.assertEqual((report["first_divergence"], report["order"]), ("w", "file"))
        keys = {"actual_name", "relative_l2_error", "cosine", "snr_db", "passing_tolerance"}
        self.assertLessEqual(keys, set(report["entries"][0]))
