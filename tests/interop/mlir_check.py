"""xlit and MLIR read each other's constants: a released mlir-opt, and the newer MLIR in JAX."""

import json
import os
import subprocess
import timeit
from pathlib import Path

import jax
import ml_dtypes
import numpy as np
import peers
from jax.extend.mlir import ir

MLIR_OPT = Path(os.environ["MLIR_PREFIX"], "bin/mlir-opt")
FLOATS = """bf16 f16 f32 f64 c64 c128 f8e3m4 f8e4m3 f8e4m3fn f8e4m3fnuz f8e4m3b11fnuz f8e5m2
    f8e5m2fnuz f8e8m0fnu f6e2m3fn f6e3m2fn f4e2m1fn""".split()
INTEGERS = ["pred", *(f"{sign}{bits}" for sign in "su" for bits in (1, 2, 4, 8, 16, 32, 64))]
PRINTING = [
    ["--mlir-print-elementsattrs-with-hex-if-larger=-1"],
    ["--mlir-print-elementsattrs-with-hex-if-larger=0", "--mlir-print-debuginfo"],
    ["--mlir-print-op-generic"],
]


def random_bytes(element_type, count):
    """Any bit patterns, NaNs among them."""
    digits = element_type.lstrip("bcfsu").split("e")[0]
    bits = 1 if element_type == "pred" else int(digits)
    draw = np.random.default_rng(1).integers
    return draw(1 << min(bits, 8), size=count * max(bits // 8, 1), dtype=np.uint8).tobytes()


def mlir_opt(text, *flags):
    command = [MLIR_OPT, "--allow-unregistered-dialect", *flags]
    return subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True).stdout


class MlirCheck(peers.Check):
    def constants(self, text):
        """Each as its shape and bytes."""
        Path("a.mlir").write_text(text)
        return {
            entry["name"]: (
                entry["shape"],
                self.xlit("convert", f"a.mlir:{entry['name']}", "-", "--to", "raw"),
            )
            for entry in json.loads(self.xlit("info", "--json", "a.mlir"))
        }

    def test_every_type_there_and_back(self):
        arrays, lines = [], []
        for element_type in FLOATS + INTEGERS:
            for sizes in ((), (0, 2), (4, 25), (3, 7, 97)):
                shape = f"{element_type}[{','.join(map(str, sizes))}]"
                data = random_bytes(element_type, int(np.prod(sizes)))
                Path("a.raw").write_bytes(data)
                text = self.xlit("convert", "a.raw", "-", "--shape", shape, "--to", "mlir").decode()
                lines.append(f'"test.hold"() {{value = {text}}} : () -> ()')
                arrays.append((shape, data))
        module = "\n".join(lines)
        with ir.Context() as context:
            context.allow_unregistered_dialects = True
            printed = [str(ir.Module.parse(module))]
        for text in printed + [mlir_opt(module, *flags) for flags in PRINTING]:
            for found, expected in zip(self.constants(text).values(), arrays, strict=True):
                self.assertEqual(found, expected)

    def test_globals_resources_and_numbers(self):
        module = """
        memref.global "private" constant @table : memref<2xi16> = dense<[1, 65535]> {alignment = 8}
        func.func @f() {
          %0 = arith.constant dense_resource<weights> : tensor<2xi8>
          %1 = arith.constant 2.0 : f16
          %2 = arith.constant dense<3> : vector<2xindex>
          return
        }
        {-# dialect_resources: { builtin: { weights: "0x01000000AB07" } } #-}
        """
        expected = [
            ("s16[2]", b"\1\0\xff\xff"),
            ("s8[2]", b"\xab\7"),
            ("f16[]", np.float16(2).tobytes()),
            ("s64[2]", np.int64([3, 3]).tobytes()),
        ]
        for flags in PRINTING:
            found = self.constants(mlir_opt(module, *flags))
            self.assertEqual(list(found.values()), expected)
            self.assertIn("table", found)
        for flag in ("elementsattrs", "resource-strings"):
            Path("a.mlir").write_text(mlir_opt(module, f"--mlir-elide-{flag}-if-larger=1"))
            self.assertIn(b"elided", self.xlit("convert", "a.mlir", "a.npz", code=2))

    def test_what_jax_lowers(self):
        values = np.random.default_rng(1).standard_normal((11, 13))
        arrays = [values.astype(np.float32), values.astype(ml_dtypes.bfloat16), values > 0]
        lowered = jax.jit(lambda: arrays).lower()
        for text in (lowered.as_text(), lowered.as_text(debug_info=True)):
            found = [data for _, data in self.constants(text).values()]
            self.assertEqual(found, [array.tobytes() for array in arrays])
            self.xlit("info", Path("a.mlir").rename("dump.txt"))

    def test_speed(self):
        values = np.random.default_rng(1).standard_normal((4096, 4096), dtype=np.float32)
        texts = {
            "hex": f'dense<"0x{values.tobytes().hex()}"> : tensor<4096x4096xf32>',
            "lists": f"dense<[{', '.join(f'{x:e}' for x in values[:256].flat)}]> : "
            "tensor<1048576xf32>",
        }

        def parse():
            with ir.Context():
                ir.Attribute.parse(Path("a.mlir").read_text())

        for form, text in texts.items():
            Path("a.mlir").write_text(text)
            ours = peers.load_milliseconds("a.mlir")
            theirs = min(timeit.repeat(parse, number=1, repeat=3)) * 1e3
            print(f"{form}: xlit {ours:.0f} ms, MLIR {theirs:.0f} ms")
            self.assertLessEqual(ours, theirs)


if __name__ == "__main__":
    peers.main()
