"""A folder is an archive of the files in and below it."""

import json
import os
from pathlib import Path

from harness import DATA, CommandTest
from samples import floats, safetensors, safetensors_index, scalar_event, text, zipped


class FoldersTest(CommandTest):
    def fill(self, folder, files):
        for name, contents in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            self.write(f"{folder}/{name}", contents)

    def rows(self, *args):
        return {row["name"]: row for row in json.loads(self.xlit("info", *args, "--json"))}

    def value(self, location):
        return self.xlit("convert", location, "-", "--to=hlo").strip()

    def test_names_are_paths_without_endings_and_numbers_sort_as_numbers(self):
        names = ["a", "a/b", "a-b", "l002", "l2", "l2/x", "l2.5", "l10", "l" + "9" * 30]
        self.fill("d", {name + ".npy": floats(i) for i, name in enumerate(names)})
        self.fill("d", {"m.npz": zipped({"z.npy": floats(1), "a.npy": floats(2)})})
        self.fill("d", {"step.10": floats(3), "t.TXT": text()["in.txt"]})
        for spelling in "d", "d/", "./d//":
            self.assertEqual(list(self.rows(spelling)), [*names, "m/z", "m/a", "step.10", "t"])
        self.assertEqual(self.value("d:l2/x"), "f32[1] {5}")
        self.assertEqual(self.value("d:m.npz/a"), "f32[1] {2}")
        self.assertIn('it has "a", "a/b"', self.refusal("info", "d:nothing"))

    def test_files_that_would_share_a_name_keep_their_endings(self):
        self.fill("d", {"a.npy": floats(1), "a.hlo": "(s8[] 2)", "b.npy": floats(3), "b.md": "#"})
        self.fill("d", {"c.npz": zipped({"x.npy": floats(4)}), "c/x.npy": floats(5)})
        self.assertEqual(list(self.rows("d")), ["a.hlo", "a.npy", "b", "c.npz/x", "c/x.npy"])
        self.assertEqual(self.value("d:a.hlo{0}"), "s8[] 2")
        self.assertEqual(self.value("d:b"), "f32[1] {3}")
        self.assertIn('"a.hlo", "a.npy"', self.refusal("info", "d:a"))

    def test_other_files_are_listed_compared_and_missed_in_a_conversion(self):
        others = {"README.txt": "See x[1].", "._a.npy": b"\0\5", ".git/b.npy": floats(2)}
        for folder in "de":
            self.fill(folder, {"a.npy": floats(1), **others})
        listing = self.xlit("info", "d")
        for name in others:
            self.assertIn(f"(file {name})", listing)
        self.xlit("diff", "d", "e")
        self.write("e/README.txt", "Other.")
        self.assertIn("(file README.txt)", self.xlit("diff", "d", "e", code=1))
        for out in "all.npz", "only.npy":
            self.assertIn("and 2 more", self.run_xlit("convert", "d", out).stderr)
        self.assertIn("d/README.txt: no header", self.refusal("info", "d:README"))

    def test_a_file_of_arrays_that_does_not_open_is_a_damaged_entry(self):
        pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n"
        bad = {"cut.npy": floats(1)[:-1], "gap.txt": "s8[2]\n(0): 1\n", "big.bin": pointer}
        self.fill("d", {"good.npy": floats(1), "bare.raw": b"\1\2", **bad})
        os.symlink("nowhere", "d/gone.npy")
        os.mkfifo("d/pipe.npy")
        kinds = {name: row["kind"] for name, row in self.rows("d").items()}
        self.assertEqual(kinds.pop("good"), "array")
        damaged = ("bare", "big", "cut", "gap", "gone", "pipe")
        self.assertEqual(kinds, dict.fromkeys(damaged, "damaged"))
        self.refusal("diff", "d", "d")
        self.refusal("convert", "d", "all.npz")
        self.assertEqual(self.value("d:good"), "f32[1] {1}")

    def test_options_reach_the_files_that_need_them(self):
        self.fill("d", {"a.raw": b"\1\2", "b.bin": b"\3\4", "c.npy": floats(1)})
        shapes = [row["shape"] for row in self.rows("d", "--shape=u8[2]").values()]
        self.assertEqual(shapes, ["u8[2]", "u8[2]", "f32[1]"])
        self.assertIn("--fill", self.refusal("info", "d", "--fill=0"))
        self.xlit("convert", "d/c.npy", "d/b.bin", "--to=tk")
        self.assertEqual(list(self.rows("d", "--from=tk")), ["b"])

    def test_shards_with_an_index_equal_the_single_file(self):
        self.fill("one", safetensors())
        files = safetensors_index()
        index = files["in.safetensors.index.json"].replace(b"in.safe", b"in-1-of-1.safe")
        self.fill("many", {"in.safetensors.index.json": index})
        self.fill("many", {"in-1-of-1.safetensors": files["in.safetensors"]})
        self.assertEqual(list(self.rows("many")), ["in/x"])
        self.xlit("diff", "one", "many/")

    def test_data_files_belong_to_their_model_or_checkpoint(self):
        self.fill(
            "d", {name: (DATA / "onnx" / name).read_bytes() for name in ("external.onnx", "data")}
        )
        os.mkdir("d/variables")
        self.xlit(
            "convert", self.write("v.npy", floats(1)), "d/variables/variables:v", "--to=checkpoint"
        )
        self.write("d/variables/checkpoint", 'model_checkpoint_path: "variables"')
        self.assertEqual(list(self.rows("d"))[-2:], ["external/w", "variables/variables/v"])
        self.assertIn(
            "holds: (external/graph), (file variables/checkpoint)\n", self.xlit("info", "d")
        )

    def test_runs_below_a_folder_are_logs(self):
        events = {f"train/events.out.tfevents.{n}": scalar_event(b"loss", n, n) for n in (1, 2)}
        self.fill("logs", events)
        self.assertEqual(list(self.rows("logs")), ["train/loss@1", "train/loss@2"])
        self.assertEqual(self.value("logs:train/loss"), "f32[] 2")

    def test_no_file_is_replaced_by_its_folder(self):
        self.fill("d", {"a.npz": zipped({"x.npy": floats(1)}), "b.npy": floats(2)})
        self.assertIn("a file of the input", self.refusal("convert", "d", "d/a.npz"))
        self.assertIn("a file of the input", self.refusal("convert", "d:a/x", "d/a.npz"))

    def test_a_folder_without_arrays_says_what_it_has(self):
        self.fill("d", {"README.md": "# Model", "model.gguf": b"GGUF\3\0\0\0"})
        self.assertRegex(
            self.refusal("info", "d"), "without any file of arrays: d/model.gguf.*GGUF"
        )
