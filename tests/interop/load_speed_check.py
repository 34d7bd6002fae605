"""Loading a large array takes xlit no longer than the format's own library, in one run."""

import json
import subprocess
import timeit

import numpy as np
import peers
import safetensors.numpy

# As in load_benchmark.cc: the mean of this many loads of normal random values.
LOADS = 10


def their_milliseconds(path, save, load, rows=8192):
    save(path, np.random.default_rng(1).standard_normal((rows, 8192), dtype=np.float32))
    return timeit.timeit(lambda: load(path), number=LOADS) / LOADS * 1e3


class LoadSpeedCheck(peers.Check):
    def compare(self, name, *peer, **size):
        program = peers.build("//tests/benchmarks:load_benchmark")
        flags = [f"--benchmark_filter=Load/{name}/", "--benchmark_format=json"]
        ours = json.loads(subprocess.check_output([program, *flags]))["benchmarks"][0]["real_time"]
        theirs = their_milliseconds(*peer, **size)
        print(f"{name:14} xlit {ours:6.1f} ms, its own library {theirs:6.1f} ms")
        self.assertLessEqual(ours, theirs)

    def test_npy(self):
        self.compare("npy", "a.npy", np.save, np.load)

    def test_npz(self):
        self.compare("npz", "a.npz", np.savez, lambda path: np.load(path)["arr_0"])

    def test_deflated_npz(self):
        self.compare(
            "npz_deflated",
            "a.npz",
            np.savez_compressed,
            lambda path: np.load(path)["arr_0"],
            rows=512,
        )

    def test_safetensors(self):
        def save(path, array):
            safetensors.numpy.save_file({"a": array}, path)

        self.compare("safetensors", "a.safetensors", save, safetensors.numpy.load_file)


if __name__ == "__main__":
    peers.main()
