"""`xlit tensorboard mesh` and `xlit tensorboard log`."""

import json
import os
import resource
import struct
from pathlib import Path

from harness import DATA, CommandTest, limit

GOLDEN = DATA / "tensorboard"


class TensorBoardTest(CommandTest):
    def write_rows(self, name, element_type, rows):
        cells = [f"({i},{j}): {x}\n" for i, row in enumerate(rows) for j, x in enumerate(row)]
        return self.write(name, f"{element_type}[{len(rows)},3]\n" + "".join(cells))

    def tetrahedron(self, last_index=2):
        vertices = [[1, 1, 1], [-1, -1, 1], [1, -1, -1], [-1, 1, -1]]
        faces = [[0, 2, 3], [0, 3, 1], [0, 1, 2], [1, 3, last_index]]
        colors = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 0, 255]]
        return [
            "--tag=my_mesh",
            "--vertices=" + self.write_rows("v.txt", "f32", vertices),
            "--faces=" + self.write_rows("f.txt", "s64", faces),
            "--colors=" + self.write_rows("c.txt", "u8", colors),
        ]

    def shapes_in(self, location):
        return {
            row["name"]: row["shape"] for row in json.loads(self.xlit("info", location, "--json"))
        }

    def test_bare_mesh_equals_pytorchs(self):
        for name in ("mesh_tetrahedron.pb", "mesh_tetrahedron.pbtxt"):
            self.xlit("tensorboard", "mesh", name, *self.tetrahedron())
            self.assertEqual(Path(name).read_bytes(), (GOLDEN / name).read_bytes())

    def test_integer_form_equals_tensorboards(self):
        text = self.xlit("tensorboard", "mesh", "-", "--integer-form", *self.tetrahedron())
        self.assertEqual(text, (GOLDEN / "mesh_tetrahedron_tensorboard.pbtxt").read_text())

    def test_mesh_goes_into_a_new_folder_at_its_step(self):
        self.xlit("tensorboard", "mesh", "logs/run", "--step=7", *self.tetrahedron())
        self.assertEqual(
            self.shapes_in("logs/run"),
            {f"my_mesh_{part}@7": "f32[1,4,3]" for part in ("VERTEX", "FACE", "COLOR")},
        )

    def test_bad_mesh_names_the_element_and_makes_no_folder(self):
        message = self.refusal("tensorboard", "mesh", "logs", *self.tetrahedron(last_index=4))
        self.assertIn("faces[3,2] is 4", message)
        self.assertFalse(os.path.exists("logs"))

    def test_log_shows_each_entry(self):
        self.xlit(
            "tensorboard", "log", "logs", DATA / "tensorflow/ckpt/basic", "--tag=m", "--step=2"
        )
        shapes = self.shapes_in("logs")
        self.assertEqual(shapes["m/global_step@2"], "f32[]")
        self.assertEqual(shapes["m/embedding/image@2"], "u8[9,5,1]")
        self.assertRegex(shapes["m/grid@2"], r"f64\[\d+,3\]")

    def test_log_of_many_entries_needs_little_memory(self):
        count = 10_000
        header = {
            f"w{i}": {"dtype": "F32", "shape": [4], "data_offsets": [16 * i, 16 * i + 16]}
            for i in range(count)
        }
        text = json.dumps(header).encode()
        values = struct.pack("<4f", -2, -0.1, 0.3, 2) * count
        self.write("many.safetensors", struct.pack("<Q", len(text)) + text + values)
        little = limit(resource.RLIMIT_AS, 96 << 20)
        self.xlit("tensorboard", "log", "logs", "many.safetensors", **little)
        self.assertEqual(len(self.shapes_in("logs")), count)

    def test_log_passes_over_strings_with_a_warning(self):
        result = self.run_xlit("tensorboard", "log", "logs", DATA / "tensorflow/ckpt/all_types")
        self.assertIn("strings: a literal cannot hold DT_STRING; it is left out", result.stderr)

    def test_tag_alone_is_its_last_step(self):
        self.assertIn("1.27", self.xlit("print", GOLDEN / "logs/pytorch:train/loss"))

    def test_cut_record_is_normal_but_a_bad_checksum_is_not(self):
        self.assertIn("loss@1", self.shapes_in(GOLDEN / "damaged/truncated.tfrecord"))
        self.assertIn("offset 88", self.refusal("info", GOLDEN / "damaged/data_crc.tfrecord"))

    def log_loss(self, file, value, step):
        self.xlit("convert", self.write("loss.hlo", f"f32[] {value}"), f"run/{file}:loss@{step}")

    def test_the_files_of_a_run_are_one_log_in_which_the_later_counts(self):
        os.makedirs("run/events.out.tfevents.folder")
        self.log_loss("events.out.tfevents.2.gz", 30, step=1)
        self.log_loss("events.out.tfevents.1", 10, step=0)
        self.assertEqual(list(self.shapes_in("run")), ["loss@0", "loss@1"])
        self.log_loss("events.out.tfevents.1", 20, step=1)
        result = self.run_xlit("print", "run:loss", "--style=xla")
        self.assertEqual(result.stdout, b"f32[] 30\n")
        self.assertIn('run: "loss@1" is repeated', result.stderr)

    def test_a_damaged_file_of_a_run_is_named_and_spares_the_others(self):
        os.mkdir("run")
        self.write("run/events.out.tfevents.1", "not the record of an event")
        self.log_loss("events.out.tfevents.2", 30, step=1)
        result = self.run_xlit("print", "run:loss@1", "--style=xla")
        self.assertEqual(result.stdout, b"f32[] 30\n")
        self.assertIn("run/events.out.tfevents.1: the record at offset 0", result.stderr)
        self.run_xlit("print", "run:loss", code=2)
