"""Files above 4 GiB go both ways, and a look at one takes under 50 MB. Needs 9 GB of disk."""

import os
import subprocess
import sys

import numpy as np
import peers
import safetensors

ROWS, COLUMNS = 33000, 32768
CORNER = f"--slice={ROWS - 2},2:{COLUMNS - 3},3"
COLUMN = "--slice=-:5,1"

# A child's peak starts at its parent's size, so a small parent does the measuring.
MEASURE = """import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(usage.ru_maxrss * 1024)
sys.exit(status != 0)"""


class LargeFilesCheck(peers.Check):
    def setUp(self):
        super().setUp()
        # Each row repeats its number, which deflates quickly.
        self.array = np.broadcast_to(np.arange(ROWS, dtype="f4")[:, None], (ROWS, COLUMNS))

    def assert_small(self, *args):
        peak = int(
            subprocess.check_output([sys.executable, "-S", "-c", MEASURE, peers.XLIT, *args])
        )
        print(f"{peak / 1e6:5.1f} MB  xlit", *args)
        self.assertLess(peak, 50e6)

    def look_at(self, path):
        self.assert_small("info", path)
        self.assert_small("convert", path, "part.npy", CORNER)
        self.assert_same(np.load("part.npy"), self.array[-2:, -3:])
        self.assert_small("convert", path, "part.npy", COLUMN)
        self.assert_same(np.load("part.npy"), self.array[:, 5:6])

    def assert_whole(self, array):
        self.assertEqual(array.shape, self.array.shape)
        self.assertTrue(np.array_equal(array[:, ::4096], self.array[:, ::4096]))

    def test_stored(self):
        np.save("big.npy", self.array)
        self.look_at("big.npy")
        self.xlit("convert", "big.npy", "big.npz")
        os.remove("big.npy")
        self.look_at("big.npz")
        self.assert_whole(np.load("big.npz")["arr_0"])
        self.xlit("convert", "big.npz", "big.safetensors")
        self.look_at("big.safetensors")
        with safetensors.safe_open("big.safetensors", "np") as file:
            self.assert_same(file.get_slice("arr_0")[ROWS - 1 :, :], self.array[-1:])

    def test_deflated(self):
        np.savez_compressed("theirs.npz", self.array)
        self.look_at("theirs.npz")
        self.xlit("convert", "theirs.npz", "ours.npz", "--compress", "--max-expansion", "5G")
        self.assert_whole(np.load("ours.npz")["arr_0"])


if __name__ == "__main__":
    peers.main()
