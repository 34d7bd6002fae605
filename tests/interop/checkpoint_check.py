"""Has TensorFlow's BundleReader load the checkpoints that xlit writes.

usage: checkpoint_check.py XLIT
"""

import pathlib
import subprocess
import tempfile

import ml_dtypes
import numpy as np
import peers

READER_SOURCE = peers.ROOT / "tests/interop/bundle_reader.cpp"

# From our name of each type that TensorFlow has to NumPy's.
TYPES = {
    "pred": "bool",
    **{f"s{bits}": f"int{bits}" for bits in (4, 8, 16, 32, 64)},
    **{f"u{bits}": f"uint{bits}" for bits in (4, 8, 16, 32, 64)},
    **{f"f8{e}": f"float8_{e}" for e in ("e4m3fn", "e4m3fnuz", "e4m3b11fnuz", "e5m2", "e5m2fnuz")},
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    "bf16": "bfloat16",
    "c64": "complex64",
    "c128": "complex128",
}
TENSORFLOW_NAMES = {"float16": "half", "float32": "float", "float64": "double"}


def build_reader(program):
    script = "source tools/common.sh; xla_peer"
    found = subprocess.check_output(["bash", "-c", script], cwd=peers.ROOT, text=True)
    prefix = pathlib.Path(found.strip())
    others = prefix / "include/tensorflow/third_party"
    includes = [prefix / "include", others, others / "xla", others / "xla/third_party/tsl"]
    lib = prefix / "lib"
    command = ["g++", "-std=c++17", "-w", "-DNDEBUG", READER_SOURCE, "-o", program]
    command += [f"-I{folder}" for folder in includes]
    command += [f"-L{lib}", "-ltensorflow_cc", "-ltensorflow_framework", "-Wl,--as-needed"]
    command += [*lib.glob("libabsl_*.so"), "-lprotobuf", f"-Wl,-rpath,{lib}"]
    subprocess.run(command, check=True)


class CheckpointCheck(peers.Check):
    @classmethod
    def setUpClass(cls):
        cls.reader = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "reader"
        build_reader(cls.reader)

    def expect_loaded(self, prefix, arrays):
        lines = subprocess.check_output([self.reader, prefix, *arrays], text=True).splitlines()
        for line, (name, array) in zip(lines, arrays.items(), strict=True):
            dtype = TENSORFLOW_NAMES.get(array.dtype.name, array.dtype.name)
            dimensions = ",".join(map(str, array.shape))
            self.assertEqual(line, f"{dtype} [{dimensions}] {array.tobytes().hex()}", name)

    def test_every_type(self):
        source = np.arange(6, dtype=np.float32).reshape(2, 3)
        np.save("source.npy", source)
        arrays = {}
        for ours, numpys in TYPES.items():
            place = f"types.ckpt:{ours}"
            self.xlit("convert", "source.npy", place, "--type", ours, "--lossy")
            arrays[ours] = source.astype(getattr(ml_dtypes, numpys, numpys))
        self.expect_loaded("types.ckpt", arrays)

    def test_odd_shapes_and_an_index_of_several_blocks(self):
        arrays = {f"{i}/{'name' * 50}": np.array([i], np.int32) for i in range(2000)}
        arrays["scalar"] = np.array(1.5)
        arrays["empty"] = np.zeros((0, 3), np.float32)
        arrays["größe"] = np.asfortranarray(np.arange(6).reshape(2, 3))
        np.savez("many.npz", **arrays)
        self.xlit("convert", "many.npz", "many.index")
        self.expect_loaded("many", arrays)

    def test_slices_in_two_files(self):
        random = np.random.default_rng(1)
        arrays = {
            "table": random.normal(size=(131, 5)).astype(np.float32),
            "cube": random.integers(-9, 9, (3, 2, 4)),
            "long": random.integers(0, 256, 20000, np.uint8),
        }
        np.savez("whole.npz", **arrays)
        writer = peers.build("//tests/interop:write_sliced_checkpoint")
        subprocess.run([writer, "whole.npz", "cut"], check=True)
        self.expect_loaded("cut", arrays)


if __name__ == "__main__":
    peers.main()
