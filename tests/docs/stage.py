"""Makes the files that the examples name, in the working directory."""

import itertools
import json
import random
import shutil
import subprocess
from pathlib import Path

from harness import DATA, XLIT

FROM_OTHER_PROGRAMS = {
    "foreign.bin": "tk/basic.bin",
    "from_jax.npy": "numpy/ml_bf16.npy",
    "model.onnx": "onnx/model.onnx",
    "run.snapshot.pb": "jax/mixed_types.snapshot.pb",
    "state.ckpt": "torch/nested.ckpt",
}


def save(location, sizes, value_at, element_type="f32"):
    lines = [f"{element_type}{list(sizes)}"]
    lines += [f"{index}: {value_at(*index)}" for index in itertools.product(*map(range, sizes))]
    subprocess.run(
        [XLIT, "convert", "-", location], input="\n".join([*lines, ""]).encode(), check=True
    )


def make_model():
    for model in ("model.npz", "model.safetensors"):
        save(f"{model}:weights", (8, 6), lambda i, j: i - j / 4)
        save(f"{model}:bias", (6,), lambda i: i / 2)
    save("bias.txt", (6,), lambda i: i / 2)
    index = {"weight_map": dict.fromkeys(("weights", "bias"), "model.safetensors")}
    Path("model.safetensors.index.json").write_text(json.dumps(index))


def make_test_data():
    Path("nn/testdata").mkdir(parents=True)
    save("nn/testdata/input.npy", (8, 128), lambda i, j: i)
    save("nn/testdata/softmax.txt", (8, 128), lambda i, j: 1 / 128)
    save("nn/testdata/result.npy", (3,), lambda i: i + 1, "s32")


def make_differences():
    draw = random.Random(1).random
    noise = [[round(6 * draw() - 3, 3) for _ in range(64)] for _ in range(64)]
    save("expected.npy", (64, 64), lambda i, j: noise[i][j])
    save("actual.npy", (64, 64), lambda i, j: noise[i][j] if j < 60 else 0)
    for archive in ("reference.npz", "run.npz"):
        save(f"{archive}:embed", (64, 64), lambda i, j: noise[i][j])
    save("reference.npz:query", (32, 64), lambda i, j: noise[i][j])
    save("run.npz:query", (64, 32), lambda i, j: noise[j][i])
    save("reference.npz:scores", (8, 8), lambda i, j: noise[i][j])
    save("run.npz:scores", (8, 8), lambda i, j: noise[i][j] / 8)
    save("reference.npz:bias", (64,), lambda i: noise[0][i])


def make_files():
    make_model()
    make_test_data()
    make_differences()
    for name, source in FROM_OTHER_PROGRAMS.items():
        shutil.copyfile(DATA / source, name)
