"""DLPack tensors, as a framework would give them, and guarded memory."""

import ctypes
import mmap

import ml_dtypes
import numpy as np
import pytest

CPU, CUDA, ROCM = 1, 2, 10
BFLOAT = 4

libc = ctypes.CDLL(None)
get_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Header(ctypes.Structure):
    """The start of a DLTensor."""

    _fields_ = [
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32),
        ("ordinal", ctypes.c_int32),
        ("axes", ctypes.c_int32),
        ("type_code", ctypes.c_uint8),
    ]

    @classmethod
    def of(cls, capsule):
        if "dltensor_versioned" not in repr(capsule):  # From a NumPy before 2.1.
            return cls.from_address(get_pointer(capsule, b"dltensor"))
        # A version, an owner, a deleter and flags come first.
        return cls.from_address(get_pointer(capsule, b"dltensor_versioned") + 32)


class Tensor:
    """A NumPy array's memory, which claims to be on `device`."""

    def __init__(self, array, device=CPU, ordinal=0):
        self.array, self.device, self.ordinal = array, device, ordinal

    def __dlpack_device__(self):
        return self.device, self.ordinal

    def __dlpack__(self, stream="not given", **options):
        self.stream = stream
        if (
            not self.array.flags.writeable
            and np.lib.NumpyVersion(np.__version__) < "2.1.0"
        ):
            pytest.skip("this NumPy exports no read-only array")
        is_brain = self.array.dtype == ml_dtypes.bfloat16
        array = self.array.view(np.uint16) if is_brain else self.array
        capsule = array.__dlpack__(**options)
        header = Header.of(capsule)
        header.device, header.ordinal = self.device, self.ordinal
        if is_brain:
            header.type_code = BFLOAT
        return capsule


class OldTensor:
    """From before DLPack had versions."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()


class ImmutableTensor(OldTensor):
    """Like JAX's, it knows of versions, but answers in the old form."""

    def __dlpack__(self, **options):
        return super().__dlpack__()


class Guarded:
    """A copy of an array between guard bytes. After `gap` bytes more comes a page
    that cannot even be read."""

    FILL = 0xA5

    def __init__(self, array, gap):
        page = mmap.PAGESIZE
        end = (array.nbytes + gap) // page * page + 2 * page
        memory = np.frombuffer(mmap.mmap(-1, end + page), np.uint8)
        assert libc.mprotect(ctypes.c_void_p(memory.ctypes.data + end), page, 0) == 0
        memory[:end] = self.FILL
        start = end - gap - array.nbytes
        self.guards = memory[:start], memory[end - gap : end]
        self.array = memory[start : end - gap].view(array.dtype).reshape(array.shape)
        self.array[...] = array

    def is_intact(self):
        return all((guard == self.FILL).all() for guard in self.guards)
