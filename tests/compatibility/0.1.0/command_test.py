"""Scripts written against the command of xlit 0.1.0. Frozen: see ../README.md.

They check what a script can rely on: values, files, exit codes and JSON keys, and not the
words of a message or a report.
"""

import json
import shlex
import zipfile
from pathlib import Path

from harness import CommandTest

FOLDER = Path(__file__).absolute().parent
FORMATS = """checkpoint events hlo npy npz pbtxt proto raw safetensors serialized summary
    tensor_proto text tk tk_map""".split()
MATRIX = "f32[2,3]\n(0, 0): 1\n(0, 1): 2\n(0, 2): 3\n(1, 0): 4\n(1, 1): 5\n(1, 2): 6\n"
# Each of these reads as MATRIX.
INPUTS = {
    "m.txt": "--max-expansion 1M",
    "m.bin": "--from raw --shape f32[2,3]",
    "m.raw": "--as f32 --shape f32[2,3]",
    "gap.txt": "--fill 6",
    "wide.hlo": "--slice=-:0,3",
}


class ScriptTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("m.txt", MATRIX)
        self.write("gap.txt", MATRIX.replace("(1, 2): 6\n", ""))
        self.write("wide.hlo", "f32[2,4] {{1, 2, 3, 0}, {4, 5, 6, 0}}\n")
        self.call("convert m.txt m.raw")
        self.call("convert m.txt m.bin --to raw")

    def call(self, line, **options):
        return self.run_xlit(*shlex.split(line), **options).stdout.decode()

    def test_files_still_open(self):
        for name in FORMATS:
            hint = ("--shape", "f32[2,3]") if name == "raw" else ()
            with self.subTest(format=name):
                text = self.xlit("convert", FOLDER / name, "-", "--from", name, *hint)
                self.assertEqual(text, (FOLDER / "text").read_text())

    def test_formats_can_still_be_written(self):
        for name in FORMATS:
            with self.subTest(format=name):
                self.call(f"convert m.txt out-{name} --to {name}")
                back = self.call(f"convert out-{name} - --from {name} --shape f32[2,3]")
                self.assertEqual(back, MATRIX)

    def test_version_help_and_errors(self):
        self.assertRegex(self.call("--version"), r"^xlit \d+\.\d+\.\d+")
        self.assertIn("convert", self.call("--help") + self.call("-h"))
        self.call("info missing.txt", code=2)
        self.call("info m.txt --no-such-flag", code=2)

    def test_every_command_takes_the_flags_of_an_input(self):
        for name, flags in INPUTS.items():
            with self.subTest(flags=flags):
                self.assertEqual(self.call(f"convert {name} - {flags}"), MATRIX)
                self.assertEqual(self.call(f"print {name} --style indexed {flags}"), MATRIX)
                self.assertIn("f32[2,3]", self.call(f"info {name} {flags}"))
                whole = "" if "--shape" in flags else "--shape f32[2,3]"
                self.assertEqual(self.call(f"assemble - {name}@-:- {whole} {flags}"), MATRIX)
                self.call(f"diff {name} {name} {flags}")
                self.call(f"plot {name} m.png {flags}")
                self.call(f"tensorboard log logs {name} {flags}")
                self.call(f"tensorboard mesh logs --tag t --vertices {name} {flags}")

    def test_locations(self):
        self.call("convert m.txt a.npz:x")
        self.call("convert - a.npz:y", stdin=MATRIX.encode())
        self.assertEqual(self.call("convert a.npz:x -"), MATRIX)
        self.write("pair.hlo", "(s8[] 1, s8[] 2)\n")
        self.assertEqual(self.call("convert pair.hlo:{1} -"), "s8[]\n(): 2\n")
        self.call("convert m.txt m.txt.gz")
        self.assertEqual(self.call("convert m.txt.gz -"), MATRIX)

    def test_info(self):
        self.call("convert m.txt a.npz:x")
        [entry] = json.loads(self.call("info a.npz --json --stats"))
        expected = dict(name="x", shape="f32[2,3]", shape_with_layout="f32[2,3]{1,0}", elements=6)
        expected |= dict(bytes=24, min=1, max=6, mean=3.5, nan_count=0, inf_count=0)
        self.assertEqual(entry | expected, entry)

    def test_convert(self):
        self.call("convert m.txt m.pb --type s8 --layout 0,1")
        self.assertTrue(self.call("convert m.pb - --to hlo").startswith("s8[2,3]{0,1} {"))
        self.call("convert m.txt - --type u2", code=2)
        self.assertIn("(1, 2): 3\n", self.call("convert m.txt - --type u2 --lossy"))
        for line in ("convert m.txt out", "assemble out --shape f32[2,3] m.txt@-:-"):
            self.call(f"{line} --to npz --compress")
            with zipfile.ZipFile("out") as archive:
                self.assertEqual(archive.infolist()[0].compress_type, zipfile.ZIP_DEFLATED)

    def test_print(self):
        self.write("v.hlo", "f32[3] {0.00001, 1.26, 30}\n")
        for line, ending in {
            "m.txt --style numpy": "[[1. 2. 3.]\n [4. 5. 6.]]\n",
            "m.txt --threshold 1 --edge-items 1": "[[1. ... 3.]\n [4. ... 6.]]\n",
            "m.txt --threshold 1 --edge-items 1 --all": "[4. 5. 6.]]\n",
            "v.hlo --suppress --precision 1 --line-width 12": "[ 0.   1.3\n 30. ]\n",
            "m.txt --style xla": "f32[2,3] {\n  { 1, 2, 3 },\n  { 4, 5, 6 }\n}\n",
            "v.hlo --style grid --precision 2 --no-align": "1e-05 1.3 30 \n\n",
            "v.hlo --style grid --precision full": "1.25999999             30 \n\n",
            "m.txt --style grid --element-delim , --row-delim ';'": "1,2,3,;4,5,6,;;",
            "m.txt --style grid --channels 3": "1 2 3 4 5 6 \n\n",
            "m.txt --style grid --padding 0,0,1,1 --region no-padding": "2 3 \n\n",
            "m.txt --style grid --padding 0,0,1,1 --region full": "4 5 6 \n\n",
            "m.txt --style grid --valid-region 0,1,2,1 --region valid": "4 5 \n\n",
            "m.txt --style grid --title T --limit 7": "T:\n1 2 3 \n4 5 6 \n\n",
        }.items():
            with self.subTest(line=line):
                self.assertEqual(self.call(f"print {line}")[-len(ending) :], ending)

    def test_diff_tolerances(self):
        self.write("near.txt", MATRIX.replace(": 6", ": 6.000001"))
        self.call("diff m.txt near.txt", code=1)
        for flag in ("--abs", "--rel", "--atol", "--rtol"):
            self.call(f"diff m.txt near.txt {flag} 1e-5")
            self.call(f"diff m.txt near.txt {flag} 1e-9", code=1)
        self.call("diff m.txt near.txt --ulps 2")
        self.call("diff m.txt near.txt --outliers 0.2")
        self.call("convert m.txt wider.npy --type f64")
        self.call("diff m.txt wider.npy")
        self.call("diff m.txt wider.npy --bitwise", code=1)

    def test_diff_flags_of_one_side(self):
        for name, flags in list(INPUTS.items())[1:]:
            self.call(f"diff {name} m.txt {flags.replace('--', '--expected-')}")
            self.call(f"diff m.txt {name} {flags.replace('--', '--actual-')}")

    def test_diff_reports(self):
        for line in ("m.txt a.npz:x", "m.txt a.npz:y", "m.txt b.npz:x", "gap.txt b.npz:y --fill 9"):
            self.call(f"convert {line}")
        self.call("diff a.npz b.npz --only x")
        report = json.loads(self.call("diff a.npz b.npz --json --html r.html", code=1))
        self.assertIn("<html", Path("r.html").read_text())
        self.assertFalse(report["equal"])
        entry = report["entries"][1]
        expected = dict(name="y", equal=False, outcome="values_differ", elements=6, mismatches=1)
        expected |= dict(expected_shape="f32[2,3]", actual_shape="f32[2,3]", worst_index=[1, 2])
        expected |= dict(non_finite_mismatches=0, max_abs_error=3, max_rel_error=0.5)
        self.assertEqual(entry | expected, entry)
        self.assertLessEqual({"max_ulps", "causes"}, set(entry))
        keys = {"index", "expected", "actual", "abs_error", "rel_error", "ulps"}
        self.assertLessEqual(keys, set(entry["worst"][0]))

    def test_shape(self):
        self.assertIn("4101", self.call("shape bf16[100,300]{1,0:T(8,128)(2,1)} --index 9,130"))

    def test_plot(self):
        pictures = set()
        for flags in ("", "--histogram", "--bins 3", "--min 0", "--max 9", "--title T"):
            self.call(f"plot m.txt m.png {flags}")
            pictures.add(Path("m.png").read_bytes())
        self.assertEqual([picture[:4] for picture in pictures], [b"\x89PNG"] * 6)

    def test_assemble(self):
        self.call("convert m.txt left.npy --slice=-:0,1")
        self.call("convert m.txt right.pb --slice=-:1,2")
        self.assertEqual(
            self.call("assemble - --shape f32[2,3] right.pb@-:1,2 left.npy@-:0,1"), MATRIX
        )

    def test_tensorboard(self):
        self.write("loss.txt", "f32[]\n(): 0.5\n")
        self.call("tensorboard log scalars loss.txt --tag loss --step 7")
        self.assertEqual(self.call("convert scalars:loss@7 -"), "f32[]\n(): 0.5\n")
        self.write("faces.hlo", "s32[1,3] {{0, 1, 0}}\n")
        mesh = "--tag m --vertices m.txt --faces faces.hlo --colors m.txt --integer-form"
        self.call(f"tensorboard mesh meshes {mesh} --step 3")
        self.assertIn("u8[1,2,3]", self.call("info meshes:m_COLOR@3"))
        self.assertIn(
            "camera", self.call(f"""tensorboard mesh - {mesh} --config '{{"camera":1}}'""")
        )
