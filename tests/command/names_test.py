"""A name in a file is data: it reaches no terminal raw, and chooses no path."""

import json
import os
import re
import subprocess
from pathlib import Path

import samples
from harness import XLIT, CommandTest

# Clears the screen, sets the title, rings, returns the carriage, deletes; then the one-character
# form of ESC [, and a right-to-left override.
CONTROLS = "a\x1b[2J\x1b]0;t\x07\r\x7f\x9b\u202eb"
# Those that the name of a zip member can have.
ZIP_CONTROLS = CONTROLS.replace("\x1b", "").replace("\x07", "")
RAW = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u202e]")


def every_file():
    return {str(path) for path in Path().rglob("*") if path.is_file()}


class NamesTest(CommandTest):
    def said(self, *args):
        """All that a run prints, which must be UTF-8 without control characters."""
        result = subprocess.run([XLIT, *args], capture_output=True, timeout=120)
        self.assertIn(result.returncode, (0, 1, 2), args)
        text = (result.stdout + result.stderr).decode()
        self.assertNotRegex(text, RAW, args)
        return text

    def assert_escaped(self, *args):
        self.assertRegex(self.said(*args), r"\\x(1b|0d)", args)

    def show_in_every_way(self, path, *flags):
        self.write("other.hlo", "f32[2,3] {{0, 0, 0}, {0, 0, 0}}")
        sided = [flag.replace("--", "--expected-") for flag in flags]
        self.assert_escaped("info", path, "--stats", *flags)
        self.assert_escaped("print", path, *flags)
        self.said("diff", path, "other.hlo", *sided)
        self.assert_escaped("convert", path, "out.npy", "--slice=9,9", *flags)
        self.assert_escaped("info", path + ":missing", *flags)
        self.said("info", path, "--json", *flags)
        self.said("diff", path, "other.hlo", "--json", *sided)
        self.said("diff", path, "other.hlo", "--html=-", *sided)

    def test_control_characters_in_the_name_of_an_entry(self):
        for build in samples.WITH_NAMES:
            with self.subTest(build.__name__):
                name = ZIP_CONTROLS if build is samples.npz else CONTROLS
                self.show_in_every_way(*self.write_sample(build, name=name.encode()))

    def test_a_name_is_written_only_if_it_can_be_read_back(self):
        source = self.write_sample(samples.safetensors, name=CONTROLS.encode())[0]
        self.assertIn("without control characters", self.refusal("convert", source, "out.npz"))
        for form in ("safetensors", "tk", "tk_map", "summary", "checkpoint"):
            # Some warn that they have no place for the metadata.
            self.assertNotIn(
                "\x1b", self.run_xlit("convert", source, f"out-{form}", "--to", form).stderr
            )
            (row,) = json.loads(self.xlit("info", f"out-{form}", "--from", form, "--json"))
            self.assertEqual(row["name"], CONTROLS)

    def test_the_name_of_a_zip_member_is_read_as_python_reads_it(self):
        archive = samples.zipped({"e\x1b.npy": samples.npy()["in.npy"]})
        for stored, name in ((b"e\x1b", "e\x1b"), (b"e\x81", "e\xfc")):
            self.write("a.npz", archive.replace(b"e\x1b.npy", stored + b".npy"))
            (row,) = json.loads(self.xlit("info", "a.npz", "--json"))
            self.assertEqual(row["name"], name)

    def test_control_characters_in_the_name_of_a_file(self):
        path = self.write(os.fsdecode(CONTROLS.encode() + b"\xff.npy"), samples.npy()["in.npy"])
        self.show_in_every_way(path)
        self.assert_escaped("plot", path, path)
        self.assert_escaped("assemble", "-", "--shape=f32[9,3]", path + "@0,1:-")
        self.assert_escaped("tensorboard", "log", path, path)
        self.assert_escaped("tensorboard", "mesh", path, "--tag=t", "--vertices", path)
        self.assert_escaped("shape", CONTROLS)
        self.assert_escaped(CONTROLS)

    def test_control_characters_among_several_entries_and_in_warnings(self):
        array = samples.npy()["in.npy"]
        name = ZIP_CONTROLS
        members = {name + ".npy": array, name: array, "notes" + name: "", "b.npy": array}
        self.write("a.npz", samples.zipped(members))
        self.write("b.npz", samples.zipped({"b.npy": array}))
        for style in ("numpy", "xla", "grid", "indexed"):
            self.assert_escaped("print", "a.npz", "--style", style)
        self.assert_escaped("diff", "a.npz", "b.npz")
        self.assert_escaped("diff", "a.npz", "a.npz")
        self.assert_escaped("tensorboard", "log", "logs", "a.npz")
        self.assert_escaped("plot", "a.npz", "a.png")

    def test_control_characters_in_text(self):
        for name, text in (
            ("a.txt", f"s8[]\n(): {CONTROLS}\n"),
            ("a.hlo", f"s8[] {CONTROLS[1:]}"),
            ("a.pbtxt", 'shape { element_type: "\x1b[2J" }'),
            ("a.safetensors.index.json", json.dumps({"weight_map": {"x": CONTROLS}})),
            ("a.npy", samples.npy_header((1,), descr="\x1b[2J")),
            ("a.snapshot.pb", samples.snapshot()["in.snapshot.pb"] + samples.message(4, b"\x1b")),
            ("checkpoint", r'model_checkpoint_path: "\033[2J"'),
        ):
            with self.subTest(name):
                self.assert_escaped("info", self.write(name, text))

    def test_a_name_chooses_no_output_path(self):
        os.makedirs("top/work/out")
        for name in ("../../escaped", os.path.abspath("escaped")):
            os.chdir("top/work")
            source = self.write_sample(samples.safetensors, name=name.encode())[0]
            for form in samples.WRITABLE:
                self.run_xlit("convert", source, f"out/file-{form}", "--to", form)
            self.xlit("diff", source, source, "--html=out/file.html")
            self.xlit("plot", source, "out/file.png")
            self.xlit("tensorboard", "log", "out", source)
            self.xlit("tensorboard", "log", "out", source, "--tag", name)
            self.xlit("tensorboard", "mesh", "out", "--vertices", source, "--tag", name)
            os.chdir("../..")
            for path in every_file():
                self.assertRegex(path, r"^top/work/(in\.safetensors$|out/(file|events\.out))")
                self.assertNotIn("escaped", path)

    def test_a_name_is_no_markup_in_a_page(self):
        source = self.write_sample(samples.safetensors, name=b"</script><img src=x>")[0]
        self.assertNotIn("<img", self.xlit("diff", source, source, "--html=-"))

    def test_an_index_reaches_no_shard_outside_its_folder(self):
        outside = self.write_sample(samples.safetensors)[0]
        os.mkdir("model")
        for shard in ("../" + outside, "a/../../" + outside, os.path.abspath(outside)):
            index = json.dumps({"weight_map": {"x": shard}})
            message = self.refusal("info", self.write("model/m.safetensors.index.json", index))
            self.assertIn("within the folder", message)

    def test_a_list_of_checkpoints_reaches_none_outside_its_folder(self):
        self.write_sample(samples.checkpoint)
        os.mkdir("model")
        for prefix, cause in (
            ("../in", "outside"),
            (os.path.abspath("in"), "model/in.index: cannot"),
        ):
            self.write("model/checkpoint", f'model_checkpoint_path: "{prefix}"')
            self.assertIn(cause, self.refusal("info", "model"))
