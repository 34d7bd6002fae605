"""NumPy, safetensors, XLA dumps and tk through the command."""

import io
import json
import zipfile
from pathlib import Path

from harness import DATA, CommandTest
from samples import npy_header

MATRIX = "f32[2,3] {\n  { 1.5, -2, 3 },\n  { 4, 5, -0 }\n}\n"
SNAPSHOT = DATA / "jax/mixed_types.snapshot.pb"


class ForeignFormatsTest(CommandTest):
    def shapes(self, *args):
        listing = json.loads(self.xlit("info", "--json", *args))
        return {entry["name"]: entry.get("shape") for entry in listing}

    def text(self, *args, **options):
        return self.xlit("convert", args[0], "-", "--to", "hlo", *args[1:], **options)

    def test_every_format_goes_through_a_pipe(self):
        self.write("in.hlo", MATRIX)
        for name in ("npy", "npz", "safetensors", "hlo", "serialized", "tk", "tk_map"):
            data = self.run_xlit("convert", "in.hlo", "-", "--to", name).stdout
            self.assertEqual(self.text("-", "--from", name, stdin=data), MATRIX)

    def test_magic_wins_over_the_extension(self):
        self.write("in.hlo", MATRIX)
        for name in ("npy", "npz", "safetensors"):
            self.xlit("convert", "in.hlo", "out.txt.gz", "--to", name)
            self.assertEqual(self.text("out.txt.gz"), MATRIX)

    def test_writing_one_entry_keeps_the_others(self):
        self.write("in.hlo", MATRIX)
        for source in (DATA / "numpy/deflated.npz", DATA / "safetensors/model.safetensors"):
            before = self.shapes(self.write(source.name, source.read_bytes()))
            self.xlit("convert", "in.hlo", f"{source.name}:new")
            self.assertEqual(self.shapes(source.name), before | {"new": "f32[2,3]"})

    def test_writing_one_entry_keeps_the_compression_of_its_file(self):
        files = {"deflated.npz": zipfile.ZIP_DEFLATED, "stored.npz": zipfile.ZIP_STORED}
        for name in files:
            self.write(name, (DATA / "numpy" / name).read_bytes())
        self.xlit("convert", self.write("in.hlo", MATRIX), "in.npz", "--compress")
        for name, method in (files | {"new.npz": zipfile.ZIP_STORED}).items():
            self.xlit("convert", "in.npz", f"{name}:new")
            with zipfile.ZipFile(name) as archive:
                self.assertEqual({member.compress_type for member in archive.infolist()}, {method})

    def test_what_does_not_fit_names_a_format_that_can(self):
        self.assertRegex(self.refusal("convert", DATA / "numpy/stored.npz", "a.npy"), "can: npz")
        self.assertRegex(
            self.refusal("convert", DATA / "numpy/c128.npy", "a.safetensors"), "c128.*npy"
        )
        self.assertEqual(list(Path().iterdir()), [])

    def test_untyped_bytes_need_as(self):
        path = DATA / "numpy/ml_bf16.npy"
        self.assertIn("--as", self.refusal("print", path))
        self.assertEqual(self.shapes(path, "--as", "bf16"), {"": "bf16[2,5]"})

    def test_damaged_member_is_not_shown(self):
        self.assertIn("CRC", self.refusal("print", f"{DATA}/numpy/bad_crc.npz:w"))

    def test_compressed_npz_is_an_ordinary_zip_archive(self):
        source = DATA / "numpy/stored.npz"
        data = self.run_xlit("convert", source, "-", "--to", "npz", "--compress").stdout
        with zipfile.ZipFile(io.BytesIO(data)) as ours, zipfile.ZipFile(source) as theirs:
            self.assertEqual(ours.namelist(), theirs.namelist())
            for member in ours.infolist():
                self.assertEqual(member.compress_type, zipfile.ZIP_DEFLATED)
                self.assertEqual(ours.read(member), theirs.read(member.filename))

    def test_zip_bomb_can_be_listed_and_sliced_but_not_loaded(self):
        with zipfile.ZipFile("bomb.npz", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.npy", npy_header((8 << 20,), descr="|u1") + bytes(8 << 20))
        limit = ("--max-expansion", "1M")
        self.assertEqual(self.shapes("bomb.npz", *limit), {"a": "u8[8388608]"})
        self.assertEqual(self.text("bomb.npz", "--slice", "8000000,2", *limit), "u8[2] {0, 0}\n")
        self.assertIn("--max-expansion", self.refusal("convert", "bomb.npz", "a.npy", *limit))

    def test_module_in_a_txt_file(self):
        self.write(
            "dump.txt",
            "HloModule m\nENTRY e {\n %a = s8[2]{0} constant({1, 2})\n"
            " %b = f32[99] constant({...})\n}\n",
        )
        self.assertEqual(self.shapes("dump.txt"), {"a": "s8[2]", "b": "f32[99]"})
        self.assertEqual(self.text("dump.txt:a"), "s8[2] {1, 2}\n")
        self.assertRegex(
            self.refusal("convert", "dump.txt", "a.npz"),
            "^dump.txt:4: .*--xla_dump_large_constants",
        )

    def test_member_of_a_snapshot_result(self):
        self.assertEqual(self.text(f"{SNAPSHOT}:result{{3}}"), "s4[5] {-4, -1, 0, 1, 3}\n")

    def test_foreign_tk_tensor_is_a_vector_unless_given_a_shape(self):
        path = DATA / "tk/basic.bin"
        self.assertEqual(self.shapes(path, "--from", "tk"), {"w512": "f32[6]"})
        self.assertEqual(
            self.shapes(path, "--from", "tk", "--shape", "f32[3,2]"), {"w512": "f32[3,2]"}
        )
