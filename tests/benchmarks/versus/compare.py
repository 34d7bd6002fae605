"""Times xlit beside XLA, NumPy, JAX and Arrow. `./run versus [REGEX]` calls it.

Usage: compare.py XLIT_PREFIX XLA_PREFIX [REGEX]
Prints a Markdown table of the rows that match; by default, those without a `/`. A REGEX that
starts with `fold` picks among the jobs of fold_jobs.py, as `fold/matmul` does.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from subprocess import PIPE

import fold_jobs
import jax
import ml_dtypes
import numpy as np
import pyarrow
import pyarrow.csv

HERE = Path(__file__).resolve().parent
COMPILER = ["g++", "-std=c++17", "-O2", "-DNDEBUG", "-w", f"-idirafter{HERE.parents[2]}"]
Work = Callable[[], object]
Timer = Callable[[], float]


def run(*command: object, **variables: str) -> list[str]:
    environment = {**os.environ, **variables}
    return subprocess.check_output(list(map(str, command)), text=True, env=environment).split()


def best_seconds(work: Work) -> float:
    times: list[float] = []
    while sum(times) < 0.02:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def take_turns(timers: list[Timer]) -> list[float]:
    """The best time of each. In turns, all meet the same moods of a shared machine."""
    rounds = [[timer() for timer in timers]]
    while len(rounds) < 7 and sum(map(sum, rounds)) < 20:
        rounds.append([timer() for timer in timers])
    return [min(times) for times in zip(*rounds, strict=True)]


class Library:
    """work.cc or fold.cc, built against xlit or XLA."""

    def __init__(self, source: str, program: Path, cflags: list[str], libs: list[str]) -> None:
        self.program, self.cflags = program, cflags
        run(*COMPILER, *cflags, HERE / source, *libs, "-o", program)

    def compile_seconds(self) -> float:
        source, output = HERE / "one_file.cc", self.program.with_suffix(".o")
        return best_seconds(lambda: run(*COMPILER, *self.cflags, "-c", source, "-o", output))


class Worker:
    """A running Library, which times rows on request."""

    def __init__(self, library: Library, scratch_file: Path, **variables: str) -> None:
        self.library = library
        environment = {**os.environ, "TF_CPP_MIN_LOG_LEVEL": "2", **variables}
        process = subprocess.Popen(
            [library.program, scratch_file], stdin=PIPE, stdout=PIPE, text=True, env=environment
        )
        assert process.stdin and process.stdout
        self.requests, self.answers = process.stdin, process.stdout
        self.rows = [*self.answers.readline().split(), "compile"]

    def seconds(self, row: str) -> float:
        if row == "compile":
            return self.library.compile_seconds()
        print(row, file=self.requests, flush=True)
        return float(self.answers.readline())


def build_xlit(source: str, prefix: str, folder: Path) -> Library:
    search = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"}
    cflags, libs = (run("pkg-config", kind, "xlit", **search) for kind in ("--cflags", "--libs"))
    return Library(source, folder / "xlit", cflags, libs)


def build_xla(source: str, prefix: str, folder: Path) -> Library:
    third_party = f"{prefix}/include/tensorflow/third_party"
    roots = [f"{prefix}/include", f"{third_party}/xla", f"{third_party}/xla/third_party/tsl"]
    # The package has the text reader and writer only as sources.
    libs = [f"{third_party}/xla/xla/text_literal_{name}.cc" for name in ("reader", "writer")]
    libs += [f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-ltensorflow_cc"]
    libs += [
        "-ltensorflow_framework",
        "-lprotobuf",
        *map(str, Path(prefix).glob("lib/libabsl_*.so")),
    ]
    cflags = ["-DXLA_ITSELF", *(f"-I{root}" for root in [*roots, third_party])]
    return Library(source, folder / "xla", cflags, libs)


def other_peers(scratch: Path) -> dict[str, dict[str, Work]]:
    """The same work as the headline rows of work.cc, by row and then by peer."""
    random = np.random.default_rng(7)
    cube = random.standard_normal((64, 256, 256), np.float32)
    matrix = random.standard_normal((2048, 2048), np.float32)

    def both(function: Callable[..., object], *arrays: np.ndarray) -> dict[str, Work]:
        jitted = jax.jit(lambda *inputs: function(jax.numpy, *inputs))
        on_device = [jax.numpy.asarray(array) for array in arrays]
        return {
            "NumPy": lambda: function(np, *arrays),
            "JAX": lambda: jitted(*on_device).block_until_ready(),
        }

    # Arrow has no indexed text, so it gets the same cells as CSV.
    columns = [*np.indices(cube.shape).reshape(3, -1), cube.ravel()]
    table, csv = pyarrow.table(columns, names=list("ijkv")), scratch / "cells.csv"
    pyarrow.csv.write_csv(table, csv)
    types = pyarrow.csv.ConvertOptions(column_types=table.schema)
    return {
        "read_text": {"Arrow": lambda: pyarrow.csv.read_csv(csv, convert_options=types)},
        "write_text": {"Arrow": lambda: pyarrow.csv.write_csv(table, csv)},
        "relayout_2d": both(lambda _, x: x.T.copy(), matrix),
        "relayout_3d": both(lambda _, x: x.transpose(2, 0, 1).copy(), cube),
        "slice": both(lambda _, x: x[1:-1, 1:-1].copy(), matrix),
        "broadcast": both(lambda lib, x: lib.broadcast_to(x, matrix.shape).copy(), matrix[0]),
        "to_f8": both(lambda _, x: x.astype(ml_dtypes.float8_e4m3fn), matrix),
        "to_bf16": both(lambda _, x: x.astype(ml_dtypes.bfloat16), matrix),
        "to_f32": both(lambda _, x: x.astype(np.float32), matrix.astype(ml_dtypes.bfloat16)),
        "equal": both(lambda lib, x, y: lib.array_equal(x, y), matrix, matrix.copy()),
        "near": both(lambda lib, x, y: lib.allclose(x, y, 1e-4, 1e-4), matrix, matrix * 1.000001),
    }


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def ratio(value: float) -> str:
    return f"{value:.{2 if value < 2 else 1 if value < 10 else 0}f}"


def compare_work(xlit: Library, xla: Library, scratch: Path, pattern: str) -> None:
    workers = [
        Worker(xlit, scratch / "ours.txt"),
        Worker(xlit, scratch / "alone.txt", XLIT_THREADS="1"),
        Worker(xla, scratch / "theirs.txt"),
    ]
    peers = other_peers(scratch)
    print("| Work | xlit | Times XLA | On one thread | Times the fastest other |")
    print("| --- | --: | --: | --: | --- |")
    for row in filter(re.compile(pattern).search, workers[0].rows):
        rivals = peers.get(row, {})
        ours, alone, theirs, *times = take_turns(
            [partial(worker.seconds, row) for worker in workers]
            + [partial(best_seconds, work) for work in rivals.values()]
        )
        others = sorted(zip(times, rivals, strict=True))
        other = f"{ratio(others[0][0] / ours)} {others[0][1]}" if others else ""
        cells = [row, duration(ours), ratio(theirs / ours), ratio(theirs / alone), other]
        print("|", " | ".join(cells), "|", flush=True)


def write_job(name: str, scratch: Path) -> tuple[Work, Work]:
    """Writes the files that fold.cc reads. Returns the same work for NumPy and for JAX."""
    function, shapes = fold_jobs.JOBS[name]
    random = np.random.default_rng(7)
    arguments = [fold_jobs.draw(shape, random) for shape in shapes]
    for number, argument in enumerate(arguments):
        argument.tofile(scratch / f"{name}.{number}")
    with jax.enable_x64(shapes[0].startswith("f64")):
        lowered = jax.jit(partial(function, jax.numpy)).lower(*arguments)
        compiled, on_device = lowered.compile(), list(map(jax.numpy.asarray, arguments))
    (scratch / f"{name}.hlo").write_text(lowered.as_text(dialect="hlo"))
    return partial(function, np, *arguments), lambda: compiled(*on_device).block_until_ready()


def compare_folding(xlit: Library, xla: Library, scratch: Path, pattern: str) -> None:
    names = [name for name in fold_jobs.JOBS if re.search(pattern, f"fold/{name}")]
    peers = {name: write_job(name, scratch) for name in names}
    workers = [Worker(xlit, scratch), Worker(xla, scratch)]
    print("| Job | xlit | Times XLA's evaluator | Times NumPy | Times JAX |")
    print("| --- | --: | --: | --: | --: |")
    table = []
    for name in names:
        ours, *theirs = take_turns(
            [partial(worker.seconds, name) for worker in workers]
            + [partial(best_seconds, work) for work in peers[name]]
        )
        expected = np.ravel(np.asarray(peers[name][0]()))
        result = np.fromfile(scratch / f"{name}.out", expected.dtype)
        np.testing.assert_allclose(result.astype(float), expected.astype(float), 2e-3, 2e-3)
        table.append([seconds / ours for seconds in theirs])
        print("|", " | ".join([name, duration(ours), *map(ratio, table[-1])]), "|", flush=True)
    means = [ratio(statistics.geometric_mean(column)) for column in zip(*table, strict=True)]
    print("| Geometric mean | |", " | ".join(means), "|")


def main(xlit_prefix: str, xla_prefix: str, pattern: str = "^[^/]*$") -> None:
    folds = pattern.startswith("fold")
    source, compare = ("fold.cc", compare_folding) if folds else ("work.cc", compare_work)
    # Data files stay in memory, so that no disk is timed.
    with tempfile.TemporaryDirectory() as out, tempfile.TemporaryDirectory(dir="/dev/shm") as data:
        xlit = build_xlit(source, xlit_prefix, Path(out))
        compare(xlit, build_xla(source, xla_prefix, Path(out)), Path(data), pattern)


if __name__ == "__main__":
    main(*sys.argv[1:])
