"""xlit reads what torch.save writes, and loads a tensor as fast as torch.load."""

import argparse
import collections
import json
import subprocess
import sys
import timeit
import warnings

import numpy as np
import peers
import torch

DTYPES = {
    "pred": torch.bool,
    **{f"s{bits}": getattr(torch, f"int{bits}") for bits in (8, 16, 32, 64)},
    **{f"u{bits}": getattr(torch, f"uint{bits}") for bits in (8, 16, 32, 64)},
    **{f"f{bits}": getattr(torch, f"float{bits}") for bits in (16, 32, 64)},
    **{f"c{bits}": getattr(torch, f"complex{bits}") for bits in (64, 128)},
    **{
        f"f8{name}": getattr(torch, f"float8_{name}")
        for name in ("e4m3fn", "e4m3fnuz", "e5m2", "e5m2fnuz", "e8m0fnu")
    },
    "bf16": torch.bfloat16,
}
NAMES = {dtype: name for name, dtype in DTYPES.items()}
WAYS = [
    {"pickle_protocol": protocol, "_use_new_zipfile_serialization": zipped}
    for protocol, zipped in ((2, True), (2, False), (1, True), (1, False), (4, False), (5, True))
]


def bytes_of(tensor):
    plain = torch.empty(tensor.shape, dtype=tensor.dtype).copy_(tensor.detach())
    return plain.reshape(-1).view(torch.uint8).numpy().tobytes()


def network():
    layers = torch.nn.Linear(3, 4), torch.nn.BatchNorm1d(4), torch.nn.Sequential(torch.nn.PReLU())
    return torch.nn.Sequential(*layers)


class TorchCheck(peers.Check):
    def setUp(self):
        super().setUp()
        torch.manual_seed(1)
        warnings.simplefilter("ignore")

    def listing(self, path="a.pt"):
        return {entry["name"]: entry for entry in json.loads(self.xlit("info", "--json", path))}

    def assert_holds(self, tensors, path="a.pt"):
        listing = self.listing(path)
        for name, tensor in tensors.items():
            with self.subTest(name=name):
                shape = f"{NAMES[tensor.dtype]}[{','.join(map(str, tensor.shape))}]"
                self.assertEqual(listing[name]["shape"], shape)
                raw = self.xlit("convert", f"{path}:{name}", "-", "--to", "raw")
                self.assertEqual(raw, bytes_of(tensor))

    def assert_saved_in_every_way(self, saved, tensors):
        for way in WAYS:
            with self.subTest(**way):
                torch.save(saved, "a.pt", **way)
                self.assert_holds(tensors)

    def test_every_type(self):
        tensors = {name: (torch.rand(3, 5) * 2.5 + 0.5).to(dtype) for name, dtype in DTYPES.items()}
        self.assert_saved_in_every_way(tensors, tensors)

    def test_views(self):
        base, waves = torch.randn(6, 8, 10), torch.randn(4, 5, dtype=torch.complex64)
        views = {
            "permuted": base.permute(2, 0, 1),
            "stepped": base[1::2, 3:, ::3],
            "expanded": base[2, :, 4:5].expand(3, 8, 7),
            "windows": base[0, 0].unfold(0, 4, 2),
            "diagonal": base[3].diagonal(),
            "scalar": base[5, 7, 9],
            "empty": base[:, 8:],
            "channels_last": torch.randn(2, 3, 4, 5).to(memory_format=torch.channels_last),
            "conjugate": waves.conj(),
            "adjoint": waves.mH[1:],
            "negative": torch.randn(5, dtype=torch.complex64).conj().imag,
            "parameter": torch.nn.Parameter(base[1]),
            "buffer": torch.nn.Buffer(base[2]),
        }
        self.assert_saved_in_every_way(views, views)
        part = self.xlit("convert", "a.pt:stepped", "-", "--to", "raw", "--slice", "1,2:2,3:1,2")
        self.assertEqual(part, bytes_of(views["stepped"][1:3, 2:5, 1:3]))

    def test_checkpoint_of_a_training_run(self):
        model = network()
        optimizer = torch.optim.Adam(model.parameters(), lr=0.25)
        model(torch.randn(5, 3)).sum().backward()
        optimizer.step()
        saved = {
            "model": model.state_dict(),
            "optimizer": optimizer.state_dict(),
            "args": argparse.Namespace(name="run", mask=torch.ones(2)),
            "epoch": 7,
            "history": collections.defaultdict(list, loss=[0.5, 0.25]),
            "top": torch.randn(3, 4).max(dim=0),
        }
        expected = {f"model/{name}": tensor for name, tensor in model.state_dict().items()} | {
            "optimizer/state/1/exp_avg": optimizer.state_dict()["state"][1]["exp_avg"],
            "optimizer/param_groups/0/lr": torch.tensor(0.25, dtype=torch.float64),
            "args/mask": torch.ones(2),
            "epoch": torch.tensor(7),
            "history/loss": torch.tensor([0.5, 0.25], dtype=torch.float64),
            "top/0/1": saved["top"].indices,
        }
        self.assert_saved_in_every_way(saved, expected)
        self.assertEqual(self.listing()["args"]["kind"], "opaque")
        torch.save(saved, "b.pt")
        self.xlit("diff", "a.pt", "b.pt")
        saved["args"].name = "other"
        torch.save(saved, "b.pt")
        self.xlit("diff", "a.pt", "b.pt", code=1)

    def test_whole_models_have_the_names_of_their_state_dict(self):
        model = network()
        self.assert_saved_in_every_way(model, model.state_dict())
        torch.jit.script(model).save("a.pt")
        self.assert_holds(model.state_dict())

    def test_numpy_values(self):
        matrix = np.random.default_rng(1).standard_normal((40, 30))
        arrays = {"c": matrix, "f": np.asfortranarray(matrix), "empty": np.zeros((0, 2), np.int16)}
        arrays |= {"big": matrix.astype(">f4"), "scalar": np.float32(1.5), "mask": matrix > 0}
        arrays["permuted"] = matrix.reshape(4, 10, 30).transpose(1, 0, 2)
        native = {k: np.array(a, a.dtype.newbyteorder("=")) for k, a in arrays.items()}
        self.assert_saved_in_every_way(arrays, {k: torch.tensor(a) for k, a in native.items()})

    def test_parts_of_sparse_and_quantized_tensors(self):
        dense = torch.randn(3, 4).relu()
        coo, csr = dense.to_sparse(), dense.to_sparse_csr()
        scales, zeros = torch.tensor([0.1, 0.2, 0.3], dtype=torch.float64), torch.tensor([1, 2, 3])
        quantized = torch.quantize_per_channel(dense, scales, zeros, 0, torch.qint8)
        parts = {"coo/indices": coo.indices(), "coo/values": coo.values()}
        parts |= {"coo/size": torch.tensor([3, 4]), "csr/col_indices": csr.col_indices()}
        parts |= {"q/int_repr": quantized.int_repr(), "q/scale": scales, "q/zero_point": zeros}
        self.assert_saved_in_every_way({"coo": coo, "csr": csr, "q": quantized}, parts)

    def test_pairs_of_f4(self):
        pairs = torch.tensor([[0x21, 0x43, 0x65], [0xA9, 0xCB, 0xED]], dtype=torch.uint8)
        torch.save(pairs.view(torch.float4_e2m1fn_x2)[:, 1:], "a.pt")
        self.assertEqual(self.listing()[""]["shape"], "f4e2m1fn[2,4]")
        raw = self.xlit("convert", "a.pt", "-", "--to", "raw")
        self.assertEqual(list(raw), [3, 4, 5, 6, 11, 12, 13, 14])

    def test_without_checksums(self):
        tensors = {"w": torch.randn(5)}
        self.addCleanup(torch.serialization.set_crc32_options, True)
        torch.serialization.set_crc32_options(False)
        torch.save(tensors, "a.pt")
        self.assert_holds(tensors)

    def test_large_file_lists_at_once(self):
        torch.save({f"layer{i}": torch.zeros(1024, 2048) for i in range(256)}, "a.pt")
        # A child of this process would count the memory of PyTorch.
        measure = (
            "import os, sys; pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ); "
            "use = os.wait4(pid, 0)[2]; print(use.ru_utime + use.ru_stime, use.ru_maxrss)"
        )
        command = [sys.executable, "-S", "-c", measure, peers.XLIT, "info", "a.pt"]
        *lines, cost = subprocess.check_output(command, text=True).splitlines()
        seconds, kilobytes = map(float, cost.split())
        print(f"2 GiB listed in {seconds * 1e3:.0f} ms and {kilobytes / 1024:.0f} MiB")
        self.assertEqual(len(lines), 1 + 256)
        self.assertLess(seconds, 0.05)
        self.assertLess(kilobytes, 32 << 10)

    def test_speed(self):
        for way in WAYS[:2]:
            torch.save(torch.randn(8192, 8192), "a.pt", **way)
            ours = peers.load_milliseconds("a.pt")
            theirs = min(timeit.repeat(lambda: torch.load("a.pt"), number=1, repeat=7)) * 1e3
            print(f"{way}: xlit {ours:.0f} ms, torch.load {theirs:.0f} ms")
            self.assertLessEqual(ours, theirs)


if __name__ == "__main__":
    peers.main()
