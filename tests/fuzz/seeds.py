"""Makes the first inputs of each fuzz target from the files that tests read.

An input ends in a byte that picks a variant of its target in targets.cc.
"""

import itertools
import json
import struct
import zipfile
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent


def files(*patterns):
    return [path for pattern in patterns for path in sorted(TESTS.glob(pattern))]


def contents(format_name, *patterns):
    """The matching files of data/, and what each version wrote in the format."""
    paths = files(f"compatibility/*/{format_name}", *(f"data/{p}" for p in patterns))
    return [path.read_bytes() for path in paths]


def rows(name):
    return [json.loads(line) for line in (TESTS / "data" / name).read_text().splitlines()]


def column(name, key):
    values = [row[key] for row in rows(name) if isinstance(row.get(key), str)]
    return [bytes.fromhex(v) if key.endswith("_hex") else v.encode() for v in values]


def variant(number, inputs):
    return [data + bytes([number]) for data in inputs]


def parts(*pieces):
    return b"<part>".join(pieces)


def field(number, payload):
    """A protobuf field of under 16 KiB."""
    return bytes([number << 3 | 2, len(payload) & 127 | 128, len(payload) >> 7]) + payload


def shape():
    shapes = column("xla/shapes.jsonl", "input")
    layouts = [text[text.find(b"{") :] for text in shapes if b"{" in text]
    slices = column("tensorflow/slices.jsonl", "input")
    raw = [parts(b"s4[3,5]{0,1:T(2,2)E(4)}", bytes(range(12))), *shapes]
    return variant(0, shapes) + variant(1, layouts) + variant(2, slices) + variant(3, raw)


def text():
    texts = contents("text", "text_inputs/*.txt*") + column("xla/literals.jsonl", "indexed_text")
    numbers = {line.rpartition(b" ")[2] for data in texts for line in data.splitlines()[:20]}
    return variant(0, texts) + variant(1, texts) + variant(2, numbers) + variant(3, texts)


def hlo():
    inputs = contents("hlo") + column("xla/literals.jsonl", "to_string_with_layout")
    for row in rows("jax/constants.jsonl"):
        shape_text, values = row["shape"].encode(), row["text"].encode()
        inputs.append(parts(shape_text, values))
        inputs.append(
            b"HloModule m, is_scheduled=true\n\nENTRY %%main (p: f32[]) -> f32[] {\n"
            b'  %%p = f32[] parameter(0), metadata={op_name="a"} /* c */\n'
            b"  ROOT %%c.1 = %s constant(%s)\n}\n" % (shape_text, values)
        )
    computation = b"f {\n k = s8[2] constant({1, 2})\n}"
    inputs += [computation + b"\n// -----\n" + computation, computation[4:-1]]
    return variant(0, inputs)


def program():
    texts = [row["hlo"].encode() for row in rows("jax/programs.jsonl")]
    return variant(0, [text for text in texts if len(text) < 4000])


def literal():
    protos = contents("proto") + column("xla/literals.jsonl", "proto_hex")
    serialized = contents("serialized") + column("xla/literals.jsonl", "serialized_hex")
    texts = contents("pbtxt") + [
        b"shape { element_type: TUPLE tuple_shapes { element_type: S4 dimensions: 2 "
        b"is_dynamic_dimension: true layout { minor_to_major: 0 } } } "
        b'tuple_literals { shape { element_type: S4 dimensions: 2 } s4s: "\\1\\2" }'
    ]
    snapshots = [field(2, proto) + field(3, proto) for proto in protos if len(proto) < 100]
    return variant(0, protos) + variant(1, texts) + variant(2, serialized) + variant(3, snapshots)


def numpy():
    arrays = contents("npy", "numpy/*.npy")
    arrays += [b"".join(pair) for pair in itertools.pairwise(arrays[:9])]
    members = [parts(b"a.npy", array) for array in arrays]
    for path in files("data/numpy/*.npz"):
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                members.append(parts(*(parts(n.encode(), arrays[0]) for n in archive.namelist())))
    archives = contents("npz", "numpy/*.npz")
    return variant(0, arrays) + variant(1, archives) + variant(2, members) + variant(3, members)


def safetensors():
    whole = contents("safetensors", "safetensors/*.safetensors")
    split, indexes = [], []
    for data in whole:
        end = 8 + int.from_bytes(data[:8], "little")
        split.append(parts(data[8:end], data[end:]))
        names = data[8:end].split(b'":{"dtype"')[:-1]
        places = b",".join(b'"%s":"shard"' % name.rpartition(b'"')[2] for name in names)
        indexes.append(parts(b'{"metadata":{"total_size":4},"weight_map":{%s}}' % places, data))
    return variant(0, whole) + variant(1, indexes) + variant(2, split)


def torch():
    whole, members = [], []
    for path in files("data/torch/*.pt*", "data/torch/*.ckpt", "data/torch/*.bin"):
        whole.append(path.read_bytes())
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                members.append(
                    parts(*(parts(n.encode(), archive.read(n)) for n in archive.namelist()))
                )
    return variant(0, whole) + variant(2, members) + variant(3, members)


def mlir():
    lines = [line for text in contents("mlir", "mlir/*.mlir") for line in text.splitlines()]
    modules = [b"func.func @f() {\n%s\n}" % line for line in lines if b"dense" in line]
    modules += [
        b"%w = x.c dense_resource<w> : tensor<2xi8> "
        b'{-# dialect_resources: { builtin: { w: "0x010000000102" } } #-}',
        b'!t = memref<9xi1>\nmemref.global @g : !t = dense<"0x0501">',
        b'%0 = "arith.constant"() <{value = 1.5 : f32}> : () -> f32',
    ]
    return variant(0, modules + [line[line.find(b"dense") :] for line in lines])


def tables():
    texts = [
        b'Title,\r\n,\r\n"x",y\r\n1.5,-2\r\n"3,000",#N/A\r\n',
        b"sep=;\n;a;b\n0;1,5;TRUE\n1;1.234,5;nan\n",
        b"# x y\n(1+2j) 3e-2\n4\t5 # z\n",
        b"name\tx\ncat\t1,250\ndog\t9007199254740993\n",
        parts(b"bf16[2]", b"x\n1,5\n2,05\n"),
        parts(b"s8[1,2]{0,1}", b"0,1\n2.0,3.0\n"),
    ]
    return [seed for number in range(4) for seed in variant(number, texts)]


def tk():
    return variant(0, contents("tk", "tk/*.bin")) + variant(1, contents("tk_map", "tk/map*.bin"))


def records(data):
    while len(data) >= 16:
        (size,) = struct.unpack_from("<Q", data)
        yield data[12 : 12 + size]
        data = data[16 + size :]


def tensor_proto():
    tensors = contents("tensor_proto", "tensorflow/protos/*.pb")
    summaries = contents("summary", "tensorboard/*.pb", "tensorboard/*.pbtxt")
    summaries += [field(1, field(1, b"t") + field(8, t)) for t in tensors if len(t) < 200]
    texts = column("tensorflow/expected.jsonl", "text")
    return variant(0, tensors + texts) + variant(1, summaries)


def events():
    logs = contents("events", "tensorboard/logs/*/*", "tensorboard/damaged/*")
    singles = [event for log in logs for event in records(log)]
    pairs = [parts(*pair) for pair in itertools.pairwise(singles)]
    return variant(0, [log[:1000] for log in logs]) + variant(1, singles + pairs)


def varints(data, count):
    """The first `count` numbers, and the bytes behind them."""
    numbers = []
    for _ in range(count):
        length = next(i for i, byte in enumerate(data) if byte < 128) + 1
        numbers.append(sum((byte & 127) << 7 * i for i, byte in enumerate(data[:length])))
        data = data[length:]
    return numbers, data


def keys_and_values(table):
    """Those of an uncompressed LevelDB table with one block of rows."""
    (meta_offset,), _ = varints(table[-48:], 1)
    block = table[: meta_offset - 5]
    restarts = int.from_bytes(block[-4:], "little")
    block, key = block[: -4 * (restarts + 1)], b""
    while block:
        (shared, fresh, size), block = varints(block, 3)
        key = key[:shared] + block[:fresh]
        yield parts(key, block[fresh : fresh + size])
        block = block[fresh + size :]


def checkpoint():
    inputs = []
    for path in files("data/tensorflow/ckpt/*.data-00000-of-00001"):
        data, index = path.read_bytes(), path.with_suffix(".index").read_bytes()
        inputs += variant(0, [parts(data, index)])
        if path.stem in ("aligned64", "all_types", "basic", "odd_slices"):
            header, *entries = keys_and_values(index)
            choices = [entries] + [[entry] for entry in entries]
            inputs += variant(1, [parts(data, header, *chosen) for chosen in choices])
    return inputs


def onnx():
    (data,) = contents("onnx_data", "onnx/data")
    models = [parts(model, data) for model in contents("onnx", "onnx/*.onnx")]
    return variant(0, contents("onnx_tensor", "onnx/*.pb")) + variant(1, models)


def messages():
    literal_text = b"{ shape { element_type: S32 layout {} } s32s: 7 }"
    modules = contents("hlo_proto", "jax/module.pb") + [
        b'computations { name: "f" instructions { name: "k" opcode: "constant" literal %s } }'
        % literal_text
    ]
    runs = contents("snapshot", "jax/unoptimized_snapshot.pb") + [
        b"hlo_module { id: 1 } partitions { arguments %s }" % literal_text,
        b"iterations { reference_result %s }" % literal_text,
        *(field(1, field(2, proto) + field(4, proto)) for proto in contents("proto")),
    ]
    others = contents("proto", "onnx/*", "tensorflow/protos/*.pb", "tensorboard/*.pb")
    every = modules + runs + others
    return variant(0, modules) + variant(1, runs) + variant(2, every) + variant(3, every)


MAKERS = [shape, text, hlo, program, literal, numpy, safetensors, tk]
MAKERS += [torch, mlir, tables]
MAKERS += [tensor_proto, events, checkpoint]
MAKERS += [onnx, messages]
TARGETS = {make.__name__: make for make in MAKERS}
