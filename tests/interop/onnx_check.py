"""ONNX and xlit read each other's tensors alike, and xlit is no slower."""

import json
import resource
import subprocess
import time
import timeit
from pathlib import Path

import ml_dtypes  # noqa: F401 (registers the names that xlit writes into .npy headers)
import numpy as np
import onnx
import peers
from onnx import TensorProto, helper, numpy_helper

DEBIAN_DATA = Path("/usr/share/libonnx-testdata/data")
OWN_DATA = Path(onnx.__file__).parent / "backend/test/data"
TYPES = set(TensorProto.DataType.values()) - {TensorProto.UNDEFINED, TensorProto.STRING}
# ONNX's helpers raise a TypeError for a scalar of these.
NO_SCALARS = {TensorProto.FLOAT8E8M0, TensorProto.INT2, TensorProto.UINT2}


def constants_of(graph):
    """Yields the arrays of a graph or a function, in the order of the file."""
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from constants_of(attribute.g)
            elif node.op_type == "Constant" and not attribute.ref_attr_name:
                value = helper.get_attribute_value(attribute)
                if isinstance(value, TensorProto):
                    yield numpy_helper.to_array(value)
                else:
                    yield np.array(value, np.float32 if "float" in attribute.name else np.int64)
    yield from map(numpy_helper.to_array, getattr(graph, "initializer", ()))


def leaves(value):
    if isinstance(value, list):
        return [leaf for member in value for leaf in leaves(member)]
    return [] if value is None else [value]


def arrays_in(path, value_info):
    """The model says which message a file of its test data holds."""
    data = path.read_bytes()
    if value_info.type.HasField("sequence_type"):
        return leaves(numpy_helper.to_list(onnx.SequenceProto.FromString(data)))
    if value_info.type.HasField("optional_type"):
        return leaves(numpy_helper.to_optional(onnx.OptionalProto.FromString(data)))
    return [numpy_helper.to_array(TensorProto.FromString(data))]


def model_of(*initializers):
    return helper.make_model(helper.make_graph([], "g", [], [], initializers))


class OnnxCheck(peers.Check):
    def load(self, location):
        self.xlit("convert", location, "out.npy")
        return np.load("out.npy")

    def test_every_type_in_both_forms_and_both_directions(self):
        for data_type in sorted(TYPES):
            dtype = helper.tensor_dtype_to_np_dtype(data_type)
            for dims in (1,) if data_type in NO_SCALARS else (), (0, 2), (3, 5):
                with self.subTest(str(dtype), dims=dims):
                    values = np.random.default_rng(1).integers(-2, 100, dims).astype(dtype)
                    raw = numpy_helper.from_array(values, "x")
                    fields = helper.make_tensor("x", data_type, dims, values)
                    for tensor in fields, raw:
                        onnx.save_tensor(tensor, "in.pb")
                        self.assert_same(self.load("in.pb"), numpy_helper.to_array(tensor))
                    self.xlit("convert", "in.pb", "back.pb", "--to=onnx_tensor")
                    self.assertEqual(Path("back.pb").read_bytes(), raw.SerializeToString())

    def check_test_folder(self, case, entries):
        """Compares the entries of one folder of test data, and returns their number."""
        model = onnx.load(case / "model.onnx")
        expected = {"model": [a for g in (model.graph, *model.functions) for a in constants_of(g)]}
        # The files are numbered by the inputs that have no initializer.
        given = {tensor.name for tensor in model.graph.initializer}
        inputs = [info for info in model.graph.input if info.name not in given]
        for path in case.glob("test_data_set_*/*.pb"):
            side, number = path.stem.split("_")
            info = (inputs if side == "input" else model.graph.output)[int(number)]
            expected[f"{path.parent.name}/{path.stem}"] = arrays_in(path, info)
        count = 0
        for stem, arrays in expected.items():
            found = [entries[n] for n in entries if n == stem or n.startswith(stem + "/")]
            numbers = [array for array in arrays if array.dtype != object]
            self.assertEqual(len(found), len(numbers), stem)
            for ours, theirs in zip(found, numbers, strict=True):
                self.assert_same(ours, theirs)
            count += len(numbers)
        return count

    def test_all_test_data(self):
        for root in DEBIAN_DATA, OWN_DATA:
            # One archive of all. The strings stay behind, and so do the sequences without arrays.
            by_case = {}
            for group in sorted({model.parents[1] for model in root.glob("*/*/model.onnx")}):
                self.xlit("convert", group, "all.npz")
                with np.load("all.npz") as archive:
                    for name in archive.files:
                        case, rest = name.split("/", 1)
                        by_case.setdefault(group / case, {})[rest] = archive[name]
            count = 0
            for model in sorted(root.glob("*/*/model.onnx")):
                with self.subTest(model.parent.name):
                    count += self.check_test_folder(model.parent, by_case.get(model.parent, {}))
            print(f"{root}: {count} arrays are equal")
            self.assertGreater(count, 3000)

    def test_model_with_external_data_lists_at_once(self):
        weights = [
            numpy_helper.from_array(np.full(512, i, np.float32), f"w{i}") for i in range(500)
        ]
        onnx.save(model_of(*weights), "m.onnx", save_as_external_data=True, location="m.data")
        self.assert_same(self.load("m.onnx:w499"), np.full(512, 499, np.float32))
        model = onnx.load("m.onnx", load_external_data=False)
        for i, tensor in enumerate(model.graph.initializer):
            tensor.dims[:] = [1 << 20]
            tensor.external_data[1].value = str(i << 22)
            tensor.external_data[2].value = str(1 << 22)
        Path("m.onnx").write_bytes(model.SerializeToString())
        with open("m.data", "r+b") as data:
            data.truncate(500 << 22)

        def small_machine():
            resource.setrlimit(resource.RLIMIT_DATA, (16 << 20, 16 << 20))

        start = time.perf_counter()
        command = [peers.XLIT, "info", "m.onnx", "--json"]
        rows = json.loads(subprocess.check_output(command, preexec_fn=small_machine))
        print(f"2 GB of external data listed in {(time.perf_counter() - start) * 1e3:.0f} ms")
        self.assertEqual([row["kind"] for row in rows], ["array"] * 500)

    def test_loading_is_no_slower(self):
        values = np.random.default_rng(1).standard_normal((8192, 8192), dtype=np.float32)
        onnx.save_tensor(numpy_helper.from_array(values), "a.pb")
        program = peers.build("//tests/benchmarks:load_benchmark")
        flags = ["--benchmark_filter=Load/onnx_tensor/", "--benchmark_format=json"]
        ours = json.loads(subprocess.check_output([program, *flags]))["benchmarks"][0]["real_time"]
        theirs = timeit.timeit(lambda: numpy_helper.to_array(onnx.load_tensor("a.pb")), number=5)
        print(f"onnx_tensor    xlit {ours:6.1f} ms, its own library {theirs * 200:6.1f} ms")
        self.assertLessEqual(ours, theirs * 200)


if __name__ == "__main__":
    peers.main()
