"""Has a real TensorBoard, on loopback, serve what xlit logs.

usage: tensorboard_check.py XLIT
"""

import io
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request

import numpy as np
import peers
from PIL import Image

ARRAYS = {
    "vertices": np.array([[1, 1, 1], [-1, -1, 1], [1, -1, -1], [-1, 1, -1]], np.float32) / 3,
    "faces": np.array([[0, 2, 3], [0, 3, 1], [0, 1, 2], [1, 3, 2]], np.int32),
    "colors": np.array([[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 0, 255]], np.uint8),
    "weights": np.random.default_rng(1).normal(size=1000).astype(np.float32),
    "picture": np.random.default_rng(2).integers(0, 256, (4, 5, 3), np.uint8),
}
LOSSES = [2.5, 0.0, -1.25]
PATIENCE_SECONDS = 120


def write_log(folder):
    """Fills `folder`/logs/run, by the command alone."""

    def run(*arguments):
        subprocess.run([peers.XLIT, "tensorboard", *arguments], cwd=folder, check=True)

    for name, array in ARRAYS.items():
        np.save(folder / f"{name}.npy", array)
    parts = [f"--{part}={part}.npy" for part in ("vertices", "faces", "colors")]
    run("mesh", "logs/run", "--tag=floats", "--step=3", *parts)
    run("mesh", "logs/run", "--tag=integers", "--step=3", "--integer-form", *parts)
    run("log", "logs/run", "weights.npy")
    run("log", "logs/run", "picture.npy")
    for step, loss in enumerate(LOSSES):
        np.save(folder / "loss.npy", np.float32(loss))
        run("log", "logs/run", "loss.npy", f"--step={step}")


def wait_for(probe):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError("TensorBoard did not load the log")
        time.sleep(0.2)
    return result


class TensorBoardCheck(peers.Check):
    @classmethod
    def setUpClass(cls):
        folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_log(folder)
        messages = folder / "server.txt"
        # Only the Python loader verifies the checksum of each record's data.
        command = [sys.executable, "-m", "tensorboard.main", "--load_fast=false"]
        command += ["--logdir=logs", "--host=127.0.0.1", "--port=0"]
        with messages.open("w") as stream:
            server = subprocess.Popen(command, cwd=folder, stderr=stream)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.terminate)

        def address():
            if server.poll() is not None:
                raise RuntimeError(messages.read_text())
            return re.search(r"http://127\.0\.0\.1:\d+/", messages.read_text())

        cls.url = wait_for(address).group()
        wait_for(lambda: "loss" in cls.get_json("scalars/tags").get("run", {}))
        wait_for(lambda: len(cls.get_json("scalars/scalars", tag="loss")) == len(LOSSES))

    @classmethod
    def get(cls, route, **query):
        query = urllib.parse.urlencode({"run": "run", **query})
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{cls.url}data/plugin/{route}?{query}", timeout=30) as answer:
            return answer.read()

    @classmethod
    def get_json(cls, route, **query):
        return json.loads(cls.get(route, **query))

    def test_meshes_of_both_forms(self):
        for tag in ("floats", "integers"):
            listed = self.get_json("mesh/meshes", tag=tag)
            facts = [(part["step"], part["components"], part["data_shape"]) for part in listed]
            self.assertEqual(facts, [(3, 14, [1, 4, 3])] * 3)
            for part, name in {"VERTEX": "vertices", "FACE": "faces", "COLOR": "colors"}.items():
                served = self.get("mesh/data", tag=tag, content_type=part, sample=0, step=3)
                self.assertEqual(served, ARRAYS[name].tobytes())

    def test_scalars(self):
        served = self.get_json("scalars/scalars", tag="loss")
        self.assertEqual([(step, value) for _, step, value in served], list(enumerate(LOSSES)))

    def test_histogram(self):
        [(_, _, buckets)] = self.get_json("histograms/histograms", tag="weights")
        edges = [left for left, _, _ in buckets] + [buckets[-1][1]]
        expected, _ = np.histogram(ARRAYS["weights"], edges)
        self.assertEqual([count for _, _, count in buckets], expected.tolist())
        self.assertEqual(expected.sum(), ARRAYS["weights"].size)

    def test_image(self):
        [image] = self.get_json("images/images", tag="picture/image", sample=0)
        png = self.get("images/individualImage", **dict(urllib.parse.parse_qsl(image["query"])))
        np.testing.assert_array_equal(Image.open(io.BytesIO(png)), ARRAYS["picture"])


if __name__ == "__main__":
    peers.main()
