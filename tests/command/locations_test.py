"""How an argument names a file, a stream, an entry and a format."""

import json
import os
from pathlib import Path

from harness import CommandTest

TEXT = "f32[2]\n(0): 1\n(1): 2\n"


class LocationsTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.txt", TEXT)

    def names(self, *args, **options):
        return [row["name"] for row in json.loads(self.xlit("info", "--json", *args, **options))]

    def test_a_named_format_takes_entries_in_a_new_file(self):
        for form in ("tk_map", "checkpoint", "summary"):
            with self.subTest(form):
                self.xlit("convert", "a.txt", f"{form}:layer/w:0", "--to", form)
                self.xlit("convert", "a.txt", f"{form}:x", "--to", form)
                self.assertEqual(self.names(form, "--from", form), ["layer/w:0", "x"])

    def test_a_format_without_names_leaves_a_colon_in_the_path(self):
        self.xlit("convert", "a.txt", "12:30", "--to", "text")
        self.assertEqual(Path("12:30").read_text(), TEXT)

    def test_a_colon_in_a_folder_that_exists_names_no_entry(self):
        os.mkdir("run")
        os.mkdir("run:1")
        self.xlit("convert", "a.txt", "run:1/out.npz:w")
        self.assertEqual(self.names("run:1/out.npz"), ["w"])

    def test_an_entry_goes_into_an_empty_file(self):
        self.xlit("convert", "a.txt", self.write("empty.npz", "") + ":w")
        self.assertEqual(self.names("empty.npz"), ["w"])

    def test_an_entry_goes_into_a_pipe(self):
        os.mkfifo("pipe.npz")
        reader = os.open("pipe.npz", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.xlit("convert", "a.txt", "pipe.npz:w")
        self.assertEqual(self.names("-", stdin=os.read(reader, 4096)), ["w"])

    def test_standard_streams_take_names_and_slices(self):
        archive = self.run_xlit("convert", "a.txt", "-:w", "--to", "npz").stdout
        self.assertEqual(self.xlit("convert", "-:w", "-", stdin=archive), TEXT)
        whole = self.xlit("assemble", "-", "--shape", "f32[2]", "-@0,2", stdin=archive)
        self.assertEqual(whole, TEXT)

    def test_an_empty_value_does_not_take_the_next_argument(self):
        self.write("s.hlo", "s8[] 3")
        self.assertEqual(self.xlit("convert", "--slice=", "s.hlo", "-"), "s8[]\n(): 3\n")

    def test_the_empty_index_is_the_whole_tuple(self):
        self.write("t.hlo", "(s8[] 3)")
        self.assertEqual(self.xlit("print", "t.hlo:{}"), self.xlit("print", "t.hlo"))

    def test_an_ending_wins_over_tfevents_in_the_name(self):
        self.xlit("convert", "a.txt", "events.out.tfevents.1.txt")
        self.assertEqual(Path("events.out.tfevents.1.txt").read_text(), TEXT)

    def test_a_format_that_only_a_flag_can_name_gets_a_hint(self):
        for form in ("serialized", "tk", "tk_map"):
            with self.subTest(form):
                self.xlit("convert", "a.txt", "t.bin", "--to", form)
                self.assertRegex(self.refusal("info", "t.bin"), rf"reads as {form},.*--from")

    def test_warnings_stay_out_of_the_output_when_standard_error_is_closed(self):
        self.write("b.raw", b"\7\0")
        args = ("convert", "b.raw", "b.npy", "--shape", "pred[2]")
        self.xlit(*args, preexec_fn=lambda: os.close(2))
        self.assertIn("[ True False]", self.xlit("print", "b.npy"))

    def test_a_folder_is_its_log_or_else_its_latest_checkpoint(self):
        os.mkdir("run")
        self.assertIn("run: a folder, without", self.refusal("info", "run"))
        self.xlit("convert", "a.txt", "run/model.ckpt-1:old")
        self.xlit("convert", "a.txt", "run/model.ckpt-2:new")
        self.write(
            "run/checkpoint",
            'model_checkpoint_path: "model.ckpt-2"\n'
            'all_model_checkpoint_paths: "model.ckpt-1"\n'
            'all_model_checkpoint_paths: "model.ckpt-2"\n'
            "all_model_checkpoint_timestamps: 1700000000.5\n"
            "last_preserved_timestamp: 1700000000.5\n",
        )
        self.assertEqual(self.names("run"), ["new"])
        self.assertEqual(self.names("run/checkpoint"), ["new"])
        overwrite = ("convert", "a.txt", "run/checkpoint:w")
        self.assertIn("does not tell a format", self.refusal(*overwrite))
        self.assertIn("name a prefix", self.refusal(*overwrite, "--to=checkpoint"))
        self.write("run/tfevents_notes.txt", "No log yet.")
        self.assertIn(b"new", self.run_xlit("info", "run").stdout)
        os.remove("run/tfevents_notes.txt")
        self.xlit("convert", "a.txt", "run/events.out.tfevents.1:w")
        self.assertEqual(self.names("run"), ["w@0"])
        self.assertEqual(self.names("run", "--from=checkpoint"), ["new"])
