"""xlit reads the modules and snapshots that JAX dumps."""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import peers

WEIGHTS = np.random.default_rng(1).standard_normal((5, 7), dtype=np.float32)
INPUT = np.arange(15, dtype=np.float32).reshape(3, 5)


def layer(x):
    y = jax.lax.fori_loop(0, 3, lambda i, y: jnp.tanh(y) + i, x @ WEIGHTS)
    return y, jnp.argsort(y)


class JaxCheck(peers.Check):
    def dump(self, **options):
        options |= {"xla_dump_to": str(Path.cwd()), "xla_dump_hlo_as_text": True}
        return jax.jit(layer).lower(INPUT).compile(compiler_options=options)

    def test_constants_of_every_pass(self):
        self.dump(xla_dump_large_constants=True, xla_dump_hlo_pass_re=".*")
        modules = [
            path for path in Path().glob("*.txt") if path.read_text().startswith("HloModule")
        ]
        self.assertGreater(len(modules), 5)
        for path in modules:
            self.xlit("convert", path, "constants.npz")
            constants = np.load("constants.npz").values()
            self.assertEqual(len(constants), path.read_text().count(" constant("))
            [weights] = [array for array in constants if array.shape == WEIGHTS.shape]
            self.assert_same(weights, WEIGHTS)

    def test_values_left_out(self):
        self.dump(xla_dump_large_constants=False)
        [path] = Path().glob("*.before_optimizations.txt")
        error = self.xlit("convert", path, "constants.npz", code=2)
        self.assertIn(b"--xla_dump_large_constants", error)

    def test_snapshot(self):
        results = self.dump(xla_dump_hlo_snapshots=True)(INPUT)
        jax.block_until_ready(results)
        [path] = Path().glob("*.snapshot*.pb")
        for name, array in {
            "argument0": INPUT,
            "result{0}": results[0],
            "result{1}": results[1],
        }.items():
            self.xlit("convert", f"{path}:{name}", "value.npy")
            self.assert_same(np.load("value.npy"), np.asarray(array))


if __name__ == "__main__":
    peers.main()
