"""Times xlit beside XLA, NumPy, JAX and Arrow. `./run versus [REGEX]` calls it.

Usage: compare.py XLIT_PREFIX XLA_PREFIX [REGEX]
Prints a Markdown table of the rows that match; by default, those without a `/`.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from subprocess import PIPE

import jax
import ml_dtypes
import numpy as np
import pyarrow
import pyarrow.csv

HERE = Path(__file__).parent
COMPILER = ["g++", "-std=c++17", "-O2", "-DNDEBUG", "-w"]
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
    """work.cc, built against xlit or XLA."""

    def __init__(self, program: Path, cflags: list[str], libs: list[str]) -> None:
        self.program, self.cflags = program, cflags
        run(*COMPILER, *cflags, HERE / "work.cc", *libs, "-o", program)

    def compile_seconds(self) -> float:
        source, output = HERE / "one_file.cc", self.program.with_suffix(".o")
        return best_seconds(lambda: run(*COMPILER, *self.cflags, "-c", source, "-o", output))


class Worker:
    """A running work.cc, which times rows on request."""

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


def build_xlit(prefix: str, folder: Path) -> Library:
    search = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"}
    cflags, libs = (run("pkg-config", kind, "xlit", **search) for kind in ("--cflags", "--libs"))
    return Library(folder / "xlit", cflags, libs)


def build_xla(prefix: str, folder: Path) -> Library:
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
    return Library(folder / "xla", [f"-I{root}" for root in [*roots, third_party]], libs)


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


def main(xlit_prefix: str, xla_prefix: str, pattern: str = "^[^/]*$") -> None:
    # Data files stay in memory, so that no disk is timed.
    with tempfile.TemporaryDirectory() as out, tempfile.TemporaryDirectory(dir="/dev/shm") as data:
        scratch = Path(data)
        xlit, xla = build_xlit(xlit_prefix, Path(out)), build_xla(xla_prefix, Path(out))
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


if __name__ == "__main__":
    main(*sys.argv[1:])
