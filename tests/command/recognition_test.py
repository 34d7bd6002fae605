"""A file is told by what it holds, and a refusal names what it is."""

import json
import os
import pickle
import struct
from pathlib import Path

import samples
from harness import DATA, CommandTest
from samples import integer, message

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 4096\n"
GRAPH = message(1, message(1, b"x") + message(2, b"Const"))


class RecognitionTest(CommandTest):
    def entries(self, path):
        names = [row["name"] for row in json.loads(self.xlit("info", path, "--json"))]
        return {n: self.xlit("convert", f"{path}:{n}", "-", "--to=hlo").strip() for n in names}

    def test_every_message_is_told_under_any_name_and_from_a_pipe(self):
        expected = samples.text()["in.txt"].decode()
        builders = "proto pbtxt snapshot hlo_proto onnx onnx_tensor tensor_proto summary"
        for name in builders.split():
            (contents,) = getattr(samples, name)().values()
            with self.subTest(name):
                for path in "x.pb", "x.pbtxt", "x":
                    self.assertEqual(
                        self.xlit("convert", self.write(path, contents), "-"), expected
                    )
                self.assertEqual(self.xlit("convert", "-", "-", stdin=contents), expected)

    def test_literal_whose_elements_are_another_message_is_a_literal(self):
        self.write("in.raw", samples.proto()["in.pb"])
        self.xlit("convert", "in.raw", "x.pb", "--as=u8")
        self.assertIn("u8[", self.xlit("info", "x.pb"))

    def test_message_that_could_be_two_is_refused(self):
        self.write("x.pb", integer(1, 3) + message(2, b"") + message(7, message(2, b"g")))
        self.assertRegex(self.refusal("info", "x.pb"), "ambiguous.*onnx.*tensor_proto.*--from")

    def test_wrong_format_names_the_right_one(self):
        self.write("x.pb", samples.onnx_tensor()["in.pb"])
        for name in "proto", "tensor_proto", "onnx":
            self.assertIn("format onnx_tensor", self.refusal("info", "x.pb", "--from", name))

    def test_files_that_onnx_wrote(self):
        self.assertEqual(self.entries(DATA / "onnx/raw.pb"), {"": "s4[3] {1, -2, 3}"})
        self.assertEqual(self.entries(DATA / "onnx/fields.pb"), {"": "bf16[2] {1.5, -2}"})
        self.assertEqual(
            self.entries(DATA / "onnx/sequence.pb"), {"": "(\ns64[1] {1},\ns64[] 2\n)"}
        )
        expected = {"k": "s64[2] {3, 4}", "s": "f32[3] {0, 5, 0}", "w": "f32[2] {0.5, -1}"}
        self.assertEqual(self.entries(DATA / "onnx/model.onnx"), expected)
        self.xlit("diff", DATA / "onnx/model.onnx", DATA / "onnx/external.onnx", "--bitwise")

    def test_files_that_xla_wrote(self):
        self.assertEqual(list(self.entries(DATA / "jax/module.pb").values()), ["f32[2] {0.5, -1}"])
        self.assertEqual(
            self.entries(DATA / "jax/unoptimized_snapshot.pb"), {"argument0": "f32[2] {3, 4}"}
        )

    def test_pointer_is_named_under_any_name_and_flag(self):
        for name, *flags in (("a.onnx",), ("a.txt",), ("a.raw", "--as=u8"), ("a", "--from=npz")):
            self.assertIn("git lfs pull", self.refusal("info", self.write(name, POINTER), *flags))

    def test_foreign_file_is_named_and_gets_no_flag(self):
        for what, name, contents in (
            ("GGUF", "m.gguf", b"GGUF\3\0\0\0"),
            ("GGUF", "m.safetensors", b"GGUF\3\0\0\0"),
            ("HDF5", "m.h5", b"\x89HDF\r\n\x1a\n\0"),
            ("HDF5", "m.raw", bytes(512) + b"\x89HDF\r\n\x1a\n\0"),
            ("pickle", "m.pkl", pickle.dumps({"a": 1}, 4)),
            ("web page", "m.npy", b"<!DOCTYPE html>"),
            ("GraphDef", "m.pb", GRAPH),
            ("SavedModel", "saved_model.pb", integer(1, 1) + message(2, message(2, GRAPH))),
            ("V1 checkpoint", "m.ckpt", samples.sorted_table({b"": message(1, b"")})),
        ):
            with self.subTest(what, name=name):
                refusal = self.refusal("info", self.write(name, contents))
                self.assertIn(what, refusal)
                self.assertNotIn("--", refusal)

    def test_only_bare_elements_get_the_hint_of_a_shape(self):
        for contents in bytes(8), struct.pack("<2f", 1.5, -2), b"\x80\x3f" * 4:
            self.assertRegex(self.refusal("info", self.write("x", contents)), "8 bytes.*--shape")
        self.assertIn("--shape", self.refusal("info", self.write("x.raw", bytes(8))))
        refusal = self.refusal("info", self.write("x.raw", samples.floats(1)))
        self.assertRegex(refusal, r"starts as npy.*\(--from\)")

    def test_checkpoint_without_its_data_lists_its_shapes(self):
        self.xlit("convert", self.write("v.npy", samples.floats(1, 2)), "m.ckpt:v")
        os.remove("m.ckpt.data-00000-of-00001")
        self.assertRegex(self.xlit("info", "m.ckpt"), r"v +f32\[2\].*m.ckpt.data-00000-of-00001")
        self.assertEqual(json.loads(self.xlit("info", "m.ckpt", "--json"))[0]["kind"], "damaged")
        self.refusal("diff", "m.ckpt", "m.ckpt")
        self.refusal("convert", "m.ckpt", "out.safetensors")
        self.assertFalse(Path("out.safetensors").exists())
