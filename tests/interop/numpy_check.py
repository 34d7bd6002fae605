"""NumPy and safetensors read what xlit writes, and xlit reads what they write."""

import io
import json
import zipfile
from pathlib import Path

import ml_dtypes
import numpy as np
import peers
import safetensors
import safetensors.numpy

PLAIN = "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split()
NAMED = {
    "bf16": "bfloat16",
    "f8e3m4": "float8_e3m4",
    "f8e4m3": "float8_e4m3",
    "f8e4m3fn": "float8_e4m3fn",
    "f8e4m3fnuz": "float8_e4m3fnuz",
    "f8e4m3b11fnuz": "float8_e4m3b11fnuz",
    "f8e5m2": "float8_e5m2",
    "f8e5m2fnuz": "float8_e5m2fnuz",
    "f8e8m0fnu": "float8_e8m0fnu",
    "f4e2m1fn": "float4_e2m1fn",
    "f6e2m3fn": "float6_e2m3fn",
    "f6e3m2fn": "float6_e3m2fn",
    "s1": "int1",
    "u1": "uint1",
    "s2": "int2",
    "s4": "int4",
    "u2": "uint2",
    "u4": "uint4",
}


def sample(dtype, shape=(3, 4, 5)):
    values = np.random.default_rng(1).integers(0, 100, shape)
    return np.asarray(values % 2 if dtype == "?" else values).astype(dtype)


def model(dtypes):
    return {f"größe/{i}": sample(dtype) for i, dtype in enumerate(dtypes)}


class NumPyCheck(peers.Check):
    def test_npy_has_the_bytes_that_numpy_writes(self):
        for dtype in PLAIN:
            for shape in ((), (0, 2), (7,), (3, 4, 5)):
                for order in "CF":
                    array = np.array(sample(dtype, shape), order=order)
                    np.save("theirs.npy", array)
                    np.save("swapped.npy", array.astype(array.dtype.newbyteorder(">")))
                    self.xlit("convert", "swapped.npy", "middle.hlo")
                    self.xlit("convert", "middle.hlo", "ours.npy")
                    self.assertEqual(Path("ours.npy").read_bytes(), Path("theirs.npy").read_bytes())

    def test_ml_dtypes_keep_their_type(self):
        for ours, name in NAMED.items():
            array = np.array([1, -1, 2, 0.5]).astype(getattr(ml_dtypes, name))
            np.save("opaque.npy", array)
            self.xlit("convert", "opaque.npy", "named.npy", "--as", ours)
            self.assert_same(np.load("named.npy"), array)

    def test_npz_both_ways_also_through_a_pipe(self):
        arrays = model(PLAIN) | {"large": np.asfortranarray(sample("f4", (900, 700)))}
        for save, flags in ((np.savez, ["--compress"]), (np.savez_compressed, [])):
            save("theirs.npz", **arrays)
            ours = self.xlit("convert", "theirs.npz", "-", "--to", "npz", *flags)
            self.assertIsNone(zipfile.ZipFile(io.BytesIO(ours)).testzip())
            loaded = np.load(io.BytesIO(ours))
            self.assertEqual(loaded.files, list(arrays))
            for name, array in arrays.items():
                self.assert_same(loaded[name], array)

    def test_npz_with_more_members_than_plain_zip_counts(self):
        safetensors.numpy.save_file({str(i): np.array(i) for i in range(70000)}, "a.safetensors")
        self.xlit("convert", "a.safetensors", "ours.npz")
        self.assertEqual(len(np.load("ours.npz").files), 70000)
        self.assertEqual(
            self.xlit("convert", "ours.npz:69999", "-", "--to", "hlo"), b"s64[] 69999\n"
        )

    def test_safetensors_has_the_bytes_that_its_library_writes(self):
        arrays = model(PLAIN[:-1] + [ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn])
        safetensors.numpy.save_file(arrays, "theirs.safetensors", {"note": 'a "b"\n'})
        self.xlit("convert", "theirs.safetensors", "ours.safetensors")
        self.assertEqual(
            Path("ours.safetensors").read_bytes(), Path("theirs.safetensors").read_bytes()
        )

    def test_safetensors_reads_what_came_from_npz(self):
        arrays = {name: np.asfortranarray(array) for name, array in model(PLAIN[:-1]).items()}
        np.savez("model.npz", **arrays)
        self.xlit("convert", "model.npz", "ours.safetensors")
        loaded = safetensors.numpy.load_file("ours.safetensors")
        for name, array in arrays.items():
            self.assert_same(loaded[name], array)

    def test_safetensors_accepts_packed_floats(self):
        Path("a.hlo").write_text("f4e2m1fn[2,2] {{0.5, 1}, {6, -6}}")
        self.xlit("convert", "a.hlo", "a.safetensors")
        [(_, tensor)] = safetensors.deserialize(Path("a.safetensors").read_bytes())
        self.assertEqual(tensor, {"dtype": "F4", "shape": [2, 2], "data": b"\x21\xf7"})

    def test_sharded_model(self):
        arrays = model(["f4", "i8", "u1"])
        files = {name: f"model-{i}.safetensors" for i, name in enumerate(arrays)}
        for name, file in files.items():
            safetensors.numpy.save_file({name: arrays[name]}, file)
        Path("model.safetensors.index.json").write_text(json.dumps({"weight_map": files}, indent=2))
        self.xlit("convert", "model.safetensors.index.json", "whole.npz")
        for name, array in arrays.items():
            self.assert_same(np.load("whole.npz")[name], array)


if __name__ == "__main__":
    peers.main()
