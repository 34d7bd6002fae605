"""Builds a small file of each format byte by byte, so that its sizes can lie.

Each builder returns files by name, the one to open first. They hold the six floats of VALUES under
the dimensions that `dims` claims. `length` replaces the field that counts the bytes of the values
or of the header.
"""

import io
import json
import math
import struct
import zipfile
import zlib

VALUES = (1.5, -2, 3, 4.25, 5, 6)
DATA = struct.pack("<6f", *VALUES)
DIMS = (2, 3)
NAME = b"x"


def varint(number):
    number %= 1 << 64
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def integer(field, number):
    return varint(field << 3) + varint(number)


def message(field, body, length=None):
    return varint(field << 3 | 2) + varint(length or len(body)) + body


def masked_crc(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x82F63B78 if crc & 1 else 0)
    crc ^= 0xFFFFFFFF
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) % (1 << 32))


def shape_text(dims):
    return f"f32[{','.join(map(str, dims))}]"


def text(dims=DIMS):
    lines = [shape_text(dims)]
    for i, value in enumerate(VALUES):
        index = ([0] * len(dims) + list(divmod(i, 3)))[-len(dims) :]
        lines.append(f"({', '.join(map(str, index))}): {value}")
    return {"in.txt": "\n".join([*lines, ""]).encode()}


def hlo(dims=DIMS):
    return {"in.hlo": shape_text(dims).encode() + b" {{1.5, -2, 3}, {4.25, 5, 6}}\n"}


def pbtxt(dims=DIMS):
    order = list(reversed(range(len(dims))))
    shape = f"element_type: F32 dimensions: {list(dims)} layout {{ minor_to_major: {order} }}"
    return {"in.pbtxt": f"shape {{ {shape} }}\nf32s: {list(VALUES)}\n".encode()}


def raw(dims=DIMS):
    return {"in.raw": DATA}


def shape_proto(dims):
    layout = message(5, message(1, bytes(reversed(range(len(dims))))))
    return integer(2, 11) + message(3, b"".join(map(varint, dims))) + layout


def literal_proto(dims, length=None):
    return message(1, shape_proto(dims)) + message(8, DATA, length)


def proto(dims=DIMS, length=None):
    return {"in.pb": literal_proto(dims, length)}


def snapshot(dims=DIMS, length=None):
    return {"in.snapshot.pb": message(3, literal_proto(dims, length))}


def module_of(literal, name=NAME):
    constant = message(1, name) + message(2, b"constant") + message(3, integer(2, 11))
    computation = message(1, b"main") + message(2, constant + message(8, literal))
    return message(1, b"m") + message(3, computation)


def hlo_proto(dims=DIMS, length=None, name=NAME):
    return {"in.pb": module_of(literal_proto(dims, length), name)}


def onnx_header(dims, name=NAME):
    return b"".join(integer(1, size) for size in dims) + integer(2, 1) + message(8, name)


def onnx_tensor(dims=DIMS, length=None):
    return {"in.pb": onnx_header(dims, b"") + message(9, DATA, length)}


def onnx_model(*initializers):
    return integer(1, 8) + message(7, b"".join(message(5, one) for one in initializers))


def onnx(dims=DIMS, length=None, name=NAME):
    return {"in.onnx": onnx_model(onnx_header(dims, name) + message(9, DATA, length))}


def serialized(dims=DIMS, length=None):
    shape = shape_proto(dims)
    return {"in.bin": struct.pack("<Q", length or len(shape)) + shape + DATA}


def npy_header(dims, length=None, descr="<f4"):
    header = f"{{'descr': '{descr}', 'fortran_order': False, 'shape': {dims}}}\n".encode()
    return b"\x93NUMPY\2\0" + struct.pack("<I", min(length or len(header), 2**32 - 1)) + header


def npy(dims=DIMS, length=None):
    return {"in.npy": npy_header(dims, length) + DATA}


def zipped(members, method=zipfile.ZIP_STORED, length=None):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
        archive.filelist[0].file_size = length or archive.filelist[0].file_size
    return buffer.getvalue()


def npz(dims=DIMS, length=None, name=NAME):
    members = {name.decode() + ".npy": npy_header(dims) + DATA}
    return {"in.npz": zipped(members, zipfile.ZIP_DEFLATED, length)}


def safetensors(dims=DIMS, length=None, name=NAME):
    tensor = {"dtype": "F32", "shape": dims, "data_offsets": [0, len(DATA)]}
    header = json.dumps({name.decode(): tensor, "__metadata__": {name.decode(): name.decode()}})
    return {"in.safetensors": struct.pack("<Q", length or len(header)) + header.encode() + DATA}


def safetensors_index(dims=DIMS, length=None, name=NAME):
    index = json.dumps({"weight_map": {name.decode(): "in.safetensors"}})
    return {"in.safetensors.index.json": index.encode(), **safetensors(dims, length, name)}


def flat_table(*fields):
    """A root offset, a vtable and a table whose `fields` are None or what they point at."""
    present = [field for field in fields if field is not None]
    slots = iter(range(4, 99, 4))
    places = [0 if field is None else next(slots) for field in fields]
    vtable = struct.pack(f"<{len(fields) + 2}H", 4 + 2 * len(fields), 4 + 4 * len(present), *places)
    vtable += bytes(-len(vtable) % 4)
    table, targets = struct.pack("<i", len(vtable)), b""
    for i, field in enumerate(present):
        table += struct.pack("<I", 4 * (len(present) - i) + len(targets))
        targets += field + bytes(-len(field) % 4)
    return struct.pack("<I", 4 + len(vtable)) + vtable + table + targets


def flat_tensor(dims, length, name):
    strings = (name, b"xlit:" + shape_text(dims).encode())
    data = struct.pack("<I", min(length or len(VALUES), 2**32 - 1)) + DATA
    return flat_table(*(struct.pack("<I", len(s)) + s + b"\0" for s in strings), None, None, data)


def tk(dims=DIMS, length=None, name=NAME):
    return {"in.bin": flat_tensor(dims, length, name)}


def tk_map(dims=DIMS, length=None, name=NAME):
    return {
        "in.bin": flat_table(None, None, struct.pack("<I", 1) + flat_tensor(dims, length, name))
    }


def tensor_header(dims):
    return integer(1, 1) + message(2, b"".join(message(2, integer(1, size)) for size in dims))


def tensor(dims, length=None):
    return tensor_header(dims) + message(4, DATA, length)


def tensor_proto(dims=DIMS, length=None):
    return {"in.bin": tensor(dims, length)}


def summary_of(value, name=NAME):
    return message(1, message(1, name) + value)


def summary(dims=DIMS, length=None, name=NAME):
    return {"in.bin": summary_of(message(8, tensor(dims, length)), name)}


def record(event):
    size = struct.pack("<Q", len(event))
    return size + masked_crc(size) + event + masked_crc(event)


def log_of(summary_bytes):
    return record(message(3, b"brain.Event:2")) + record(message(5, summary_bytes))


def scalar_event(tag, step, value):
    return record(
        integer(2, step) + message(5, summary_of(b"\x15" + struct.pack("<f", value), tag))
    )


def array_of(descr, dims, data):
    """An .npy file of any dtype."""
    header = f"{ {'descr': descr, 'fortran_order': False, 'shape': dims} }\n".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data


def floats(*values):
    return array_of("<f4", (len(values),), struct.pack(f"<{len(values)}f", *values))


def tensors(metadata=None, **typed_bytes):
    """A safetensors file. Each tensor is given as its dtype, dimensions and bytes."""
    header, body = ({"__metadata__": metadata} if metadata else {}), b""
    for name, (dtype, dims, data) in typed_bytes.items():
        offsets = [len(body), len(body) + len(data)]
        header[name] = {"dtype": dtype, "shape": dims, "data_offsets": offsets}
        body += data
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + body


def string_checkpoint(prefix, text):
    """The files of a checkpoint with the floats of VALUES as `x`, and one string as `s`."""
    floats = tensor_header(DIMS) + integer(5, len(DATA)) + b"\x35" + masked_crc(DATA)
    string = integer(1, 7) + message(2, b"") + integer(4, len(DATA)) + integer(5, len(text))
    index = sorted_table({b"": integer(1, 1), b"s": string, b"x": floats})
    return {f"{prefix}.index": index, f"{prefix}.data-00000-of-00001": DATA + text}


def events(dims=DIMS, length=None, name=NAME):
    return {"in.tfevents": log_of(summary(dims, length, name)["in.bin"])}


def sorted_table(rows):
    """A LevelDB table of one block."""

    def block(pairs):
        body = b"".join(b"\0" + varint(len(k)) + varint(len(v)) + k + v for k, v in pairs.items())
        body += struct.pack("<IIB", 0, 1, 0)
        return body + masked_crc(body)

    def place(start, contents):
        return varint(start) + varint(len(contents) - 5)

    data, meta = block(rows), block({})
    index = block({b"\xff\xff": place(0, data)})
    footer = place(len(data), meta) + place(len(data + meta), index)
    return data + meta + index + footer.ljust(40, b"\0") + struct.pack("<Q", 0xDB4775248B80FB57)


def checkpoint(dims=DIMS, length=None, name=NAME):
    entry = tensor_header(dims) + integer(5, length or len(DATA)) + b"\x35" + masked_crc(DATA)
    index = sorted_table({b"": integer(1, 1), name: entry})
    return {"in.index": index, "in.data-00000-of-00001": DATA}


def torch(dims=DIMS, length=None, name=NAME, data=DATA):
    """A dictionary of one tensor in the legacy format, whose pickles are of protocol 1."""

    def string(contents):
        return b"X" + struct.pack("<I", len(contents)) + contents

    def numbers(values):
        return b"(" + b"".join(b"L%dL\n" % value for value in values) + b"t"

    strides = [math.prod(dims[d + 1 :]) for d in range(len(dims))]
    storage = b"(" + string(b"storage") + b"ctorch\nFloatStorage\n" + string(b"0")
    storage += b"NL%dL\nNtQ" % (len(data) // 4)
    view = storage + b"K\0" + numbers(dims) + numbers(strides)
    saved = b"}" + string(name) + b"ctorch._utils\n_rebuild_tensor\n(" + view + b"tRs."
    storages = b"]" + string(b"0") + b"a." + struct.pack("<Q", length or len(data) // 4) + data
    return {"in.pt": b"L119547037146038801333356L\n.I1001\n.}." + saved + storages}


def mlir(dims=DIMS):
    sizes = "".join(f"{size}x" for size in dims)
    return {"in.mlir": f'dense<"0x{DATA.hex()}"> : tensor<{sizes}f32>\n'.encode()}


def csv(dims=DIMS):
    return {"in.csv": b"1.5,-2,3\n4.25,5,6\n"}


def tsv(dims=DIMS):
    return {"in.tsv": csv()["in.csv"].replace(b",", b"\t")}


def savetxt(dims=DIMS):
    return {"in.txt": csv()["in.csv"].replace(b",", b" ")}


def png_summary(width, height, rows):
    """A Summary of one grey image."""

    def chunk(kind, body):
        crc = zlib.crc32(kind + body)
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", crc)

    png = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">II5B", width, height, 8, 0, 0, 0, 0))
    png += chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return summary_of(message(4, integer(1, height) + integer(2, width) + message(4, png)))


# Each is named for its format.
WITH_NAMES = (npz, safetensors, safetensors_index, tk, tk_map, summary, events, checkpoint)
WITH_NAMES += (onnx, hlo_proto, torch)
WITH_LENGTHS = (*WITH_NAMES, proto, snapshot, serialized, npy, tensor_proto, onnx_tensor)
BUILDERS = (*WITH_LENGTHS, text, hlo, pbtxt, raw, mlir, csv, tsv, savetxt)

FORMATS = [build.__name__ for build in BUILDERS]
READ_ONLY = ("snapshot", "safetensors_index", "onnx", "hlo_proto", "torch")
TABLES = ("csv", "tsv", "savetxt")
WRITABLE = [name for name in FORMATS if name not in READ_ONLY]
