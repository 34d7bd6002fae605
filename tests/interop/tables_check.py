"""xlit and NumPy read each other's tables."""

import functools
import timeit

import numpy as np
import peers

VALUES = np.random.default_rng(1).standard_normal((20, 7))
SEPARATORS = {"a.txt": " ", "a.csv": ",", "a.tsv": "\t"}


class TablesCheck(peers.Check):
    def test_what_savetxt_writes(self):
        for array in (VALUES, VALUES[:, 0], VALUES[:1], VALUES + 1j * VALUES[::-1]):
            for path, separator in SEPARATORS.items():
                np.savetxt(path, array, delimiter=separator, header="a\nb", footer="end")
                flags = ("--as", "c128") if array.dtype == complex else ()
                self.xlit("convert", path, "a.npy", *flags)
                self.assert_same(np.load("a.npy"), np.squeeze(array))

    def test_loadtxt_reads_the_very_values(self):
        for array in (VALUES, VALUES.astype(np.float32), VALUES > 0, VALUES + 1j * VALUES[::-1]):
            np.save("a.npy", array)
            wide = array.astype(np.result_type(array, float))
            for path, separator in SEPARATORS.items():
                self.xlit("convert", "a.npy", path, "--to", path[2:].replace("txt", "savetxt"))
                self.assert_same(np.loadtxt(path, wide.dtype, delimiter=separator), wide)

    def test_speed(self):
        values = np.random.default_rng(1).standard_normal((2048, 1024))
        for path, separator, digits in (("a.txt", " ", "%.18e"), ("a.csv", ",", "%.4f")):
            np.savetxt(path, values, digits, separator)
            ours = peers.load_milliseconds(path)
            load = functools.partial(np.loadtxt, path, delimiter=separator)
            theirs = min(timeit.repeat(load, number=1, repeat=3)) * 1e3
            print(f"{digits}: xlit {ours:.0f} ms, numpy.loadtxt {theirs:.0f} ms")
            self.assertLessEqual(ours, theirs)


if __name__ == "__main__":
    peers.main()
