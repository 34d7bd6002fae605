"""Constants that compilers fold. Each job takes NumPy or jax.numpy, and then its arguments."""

from collections.abc import Callable
from typing import Any

import jax
import ml_dtypes
import numpy as np

Array = Any
JOBS: dict[str, tuple[Callable[..., Array], tuple[str, ...]]] = {}
TYPES = {"f32": np.float32, "f64": np.float64, "bf16": ml_dtypes.bfloat16}
TYPES |= {"f16": np.float16, "s8": np.int8, "s32": np.int32}


def draw(shape: str, random: np.random.Generator) -> np.ndarray:
    """Normal floats, or integers from 0 to 99, for a shape such as `f32[2,3]`."""
    name, sizes = shape.rstrip("]").split("[")
    dimensions = [int(size) for size in sizes.split(",") if size]
    values = (
        random.integers(0, 100, dimensions) if name[0] == "s" else random.normal(size=dimensions)
    )
    return np.asarray(values).astype(TYPES[name])


def job(*shapes: str) -> Callable[[Callable[..., Array]], None]:
    return lambda function: JOBS.update({function.__name__: (function, shapes)})


def short(name: str, function: Callable[..., Array], *shapes: str) -> None:
    JOBS[name] = function, shapes


SQUARE = "f32[2048,2048]"
short("add", lambda _, x, y: x + y, SQUARE, SQUARE)
short("multiply_bf16", lambda _, x, y: x * y, "bf16[2048,2048]", "bf16[2048,2048]")
short("tanh", lambda lib, x: lib.tanh(x), SQUARE)
short("exp_f16", lambda lib, x: lib.exp(x), "f16[1001,999]")
short("transpose_to_f8", lambda _, x: (4 * x).T.astype(ml_dtypes.float8_e4m3fn), SQUARE)
short("sum_rows", lambda _, x: x.sum(1), SQUARE)
short("sum_columns", lambda _, x: x.sum(0), SQUARE)
short("sum_middle_f64", lambda _, x: x.sum(1), "f64[100,300,70]")
short("argmax", lambda _, x: x.argmax(1).astype(np.int32), "f32[512,1024]")
short("cumsum", lambda _, x: x.cumsum(dtype=np.int32), "s32[4096]")
short("pad_and_reverse", lambda lib, x: lib.pad(x, 3)[::-1].copy(), SQUARE)
short("gather_rows", lambda _, x, rows: x[rows], "f32[100,256]", "s32[4096]")
short("sort_rows", lambda lib, x: lib.sort(x), "f32[64,1024]")
short("matmul", lambda _, x, y: x @ y, "f32[512,512]", "f32[512,512]")
short("matmul_s32", lambda _, x, y: x @ y, "s32[300,200]", "s32[200,250]")
short("batch_matmul", lambda _, x, y: x @ y, "f32[8,128,64]", "f32[8,64,128]")
short("scalars", lambda _, x, y: x * y + x - y, "s32[]", "s32[]")


@job(SQUARE)
def quantize(lib: Any, weights: Array) -> Array:
    step = abs(weights).max(1, keepdims=True) / 127
    return lib.rint(weights / step).clip(-127, 127).astype(np.int8)


@job("s8[2048,2048]", "f32[2048,1]")
def dequantize(_: Any, codes: Array, steps: Array) -> Array:
    return (steps * codes).astype(ml_dtypes.bfloat16)


@job("f32[3,3,512,512]", "f32[512]", "f32[512]")
def fold_batch_norm(lib: Any, kernel: Array, gamma: Array, variance: Array) -> Array:
    return gamma / lib.sqrt(abs(variance) + 1e-3) * kernel


@job("f32[64]")
def rotary_table(lib: Any, rates: Array) -> Array:
    angles = lib.outer(lib.arange(8192, dtype=np.float32), rates)
    return lib.hstack([lib.sin(angles), lib.cos(angles)])


@job("f32[]")
def causal_mask(lib: Any, fill: Array) -> Array:
    return lib.where(lib.tri(2048, dtype=bool), np.float32(0), fill)


@job("f32[1024,1024]")
def softmax(lib: Any, logits: Array) -> Array:
    powers = lib.exp(logits - logits.max(1, keepdims=True))
    return powers / powers.sum(1, keepdims=True)


@job("f32[100,128]", "s32[4096]", "f32[4096,128]")
def scatter_add(lib: Any, table: Array, rows: Array, updates: Array) -> Array:
    if lib is not np:
        return table.at[rows].add(updates)
    np.add.at(total := table.copy(), rows, updates)
    return total


@job("f32[1,34,34,32]", "f32[3,3,32,64]")
def convolution(lib: Any, image: Array, kernel: Array) -> Array:
    if lib is not np:
        order = ("NHWC", "HWIO", "NHWC")
        return jax.lax.conv_general_dilated(image, kernel, (1, 1), "VALID", dimension_numbers=order)
    patches = np.lib.stride_tricks.sliding_window_view(image, (3, 3), (1, 2))
    return np.tensordot(patches, kernel, ((4, 5, 3), (0, 1, 2)))


def pool(lib: Any, image: Array, size: int, is_max: bool) -> Array:
    if lib is not np:
        start, step = (-np.inf, jax.lax.max) if is_max else (0.0, jax.lax.add)
        window = (1, size, size, 1)
        return jax.lax.reduce_window(image, start, step, window, window, "VALID")
    batch, height, width, depth = image.shape
    blocks = image.reshape(batch, height // size, size, width // size, size, depth)
    return blocks.max((2, 4)) if is_max else blocks.sum((2, 4))


short("max_pool", lambda lib, x: pool(lib, x, 2, True), "f32[4,128,128,32]")
short("average_pool", lambda lib, x: pool(lib, x, 3, False) / 9, "f32[3,99,99,24]")
