"""NumPy and JAX exchange arrays with xlit through DLPack."""

import ctypes
import sys

import jax.numpy as jnp
import numpy as np
import peers

BRIDGE = ctypes.PyDLL(peers.build("//tests/interop:dlpack_bridge.so"))
BRIDGE.ExportText.restype = ctypes.c_void_p
BRIDGE.ImportAsText.restype = ctypes.c_char_p
API = ctypes.pythonapi
API.PyCapsule_New.restype = ctypes.py_object
API.PyCapsule_GetPointer.restype = ctypes.c_void_p
# A capsule keeps a pointer to its name.
FRESH, USED = b"dltensor", b"used_dltensor"


class Exported:
    def __init__(self, text):
        self.text = text.encode()

    def __dlpack__(self, **_):
        return API.PyCapsule_New(ctypes.c_void_p(BRIDGE.ExportText(self.text)), FRESH, None)

    def __dlpack_device__(self):
        return (1, 0)


def imported(array):
    """The literal's text, and the address of its elements."""
    capsule = ctypes.py_object(array.__dlpack__())
    tensor = ctypes.c_void_p(API.PyCapsule_GetPointer(capsule, FRESH))
    API.PyCapsule_SetName(capsule, USED)
    elements = ctypes.c_void_p()
    return BRIDGE.ImportAsText(tensor, ctypes.byref(elements)).decode(), elements.value


class DLPackCheck(peers.Check):
    def test_numpy_takes_a_literal(self):
        array = np.from_dlpack(Exported("s16[2,3]{0,1} {{1,2,3},{4,5,6}}"))
        self.assert_same(array, np.arange(1, 7, dtype="i2").reshape(2, 3))
        self.assertTrue(array.flags.f_contiguous)
        self.assert_same(np.from_dlpack(Exported("pred[2] {1,0}")), np.array([True, False]))
        self.assert_same(np.from_dlpack(Exported("c64[] (1,2)")), np.array(1 + 2j, "c8"))

    def test_numpy_lends_its_memory_and_gets_it_back(self):
        array = np.arange(4.0).reshape(2, 2).T
        references = sys.getrefcount(array)
        self.assertEqual(
            imported(array), ("f64[2,2]{0,1} { { 0, 2 }, { 1, 3 } }", array.ctypes.data)
        )
        self.assertEqual(sys.getrefcount(array), references)
        self.assertEqual(imported(np.arange(5)[::-2])[0], "s64[3]{0} {4, 2, 0}")

    def test_narrow_floats_both_ways_with_jax(self):
        for ours, dtype in {
            "bf16": jnp.bfloat16,
            "f8e3m4": jnp.float8_e3m4,
            "f8e4m3": jnp.float8_e4m3,
            "f8e4m3b11fnuz": jnp.float8_e4m3b11fnuz,
            "f8e4m3fn": jnp.float8_e4m3fn,
            "f8e4m3fnuz": jnp.float8_e4m3fnuz,
            "f8e5m2": jnp.float8_e5m2,
            "f8e5m2fnuz": jnp.float8_e5m2fnuz,
            "f8e8m0fnu": jnp.float8_e8m0fnu,
        }.items():
            text, array = ours + "[2]{0} {0.5, 2}", jnp.array([0.5, 2], dtype)
            self.assertEqual(imported(array)[0], text)
            self.assert_same(np.asarray(jnp.from_dlpack(Exported(text))), np.asarray(array))


if __name__ == "__main__":
    peers.main()
