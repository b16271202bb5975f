"""What a framework would do with the mock driver."""

import contextlib
import ctypes

import numpy as np
import pytest
from support import MOCK
from tensors import CUDA, ROCM

on_both = pytest.mark.parametrize("target, device", [("sm_90", CUDA), ("gfx942", ROCM)])
SIDE, OTHER = 0x1000, 0x2000


def driver():
    return ctypes.CDLL(MOCK)


def arrays():
    """An input and an output."""
    return np.arange(1, 9, dtype=np.float32), np.zeros(8, np.float32)


def synchronize(stream):
    assert driver().hipStreamSynchronize(ctypes.c_void_p(stream)) == 0


def current_device():
    ordinal = ctypes.c_int()
    assert driver().hipGetDevice(ctypes.byref(ordinal)) == 0
    return ordinal.value


class Graph:
    def __init__(self):
        self.handle = ctypes.c_void_p()

    def replay(self):
        assert driver().hipGraphLaunch(self.handle, None) == 0

    def destroy(self):
        assert driver().hipGraphDestroy(self.handle) == 0


@contextlib.contextmanager
def capture(stream):
    """Fails if any call of the driver has voided the graph."""
    graph, handle = Graph(), ctypes.c_void_p(stream)
    assert driver().hipStreamBeginCapture(handle, 0) == 0
    try:
        yield graph
    finally:
        status = driver().hipStreamEndCapture(handle, ctypes.byref(graph.handle))
    assert status == 0
