"""The Python runtime of FlatBuffers reads the tk files that xlit writes."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import peers


class FlatBuffersCheck(peers.Check):
    def setUp(self):
        super().setUp()
        schema = peers.ROOT / "xla/io/internal/tk/tensor.fbs"
        subprocess.run(["flatc", "--python", schema], check=True)
        sys.path.insert(0, str(Path.cwd()))

    def test_both_roots(self):
        from xla.internal.tk.Tensor import Tensor
        from xla.internal.tk.TensorMap import TensorMap

        matrix = np.asfortranarray(np.arange(6, dtype="f4").reshape(2, 3))
        vector = np.array([-0.0, np.nan], dtype="f4")
        np.savez("in.npz", matrix=matrix, größe=vector)
        whole = TensorMap.GetRootAs(self.xlit("convert", "in.npz", "-", "--to", "tk_map"))
        alone = Tensor.GetRootAs(self.xlit("convert", "in.npz:matrix", "-", "--to", "tk"))
        self.assertEqual(whole.TensorsLength(), 2)
        for tensor, fields, array in (
            (alone, (b"matrix", b"xlit:f32[2,3]", 2, 6), matrix),
            (whole.Tensors(0), (b"matrix", b"xlit:f32[2,3]", 2, 6), matrix),
            (whole.Tensors(1), ("größe".encode(), None, 1, 2), vector),
        ):
            self.assertEqual((tensor.Name(), tensor.Info(), tensor.Shape(), tensor.Size()), fields)
            self.assert_same(tensor.DataAsNumpy(), array.ravel())


if __name__ == "__main__":
    peers.main()
