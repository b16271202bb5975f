"""Launches on streams of the mock driver, which puts their work off until
something waits for it."""

import ctypes
from types import SimpleNamespace

import pytest
from mock_gpu import OTHER, SIDE, arrays, on_both, synchronize
from support import assert_same_bits
from tensors import CPU, CUDA, ROCM, Header, OldTensor, Tensor

import ulpine

pytestmark = pytest.mark.usefixtures("mock_driver")


@on_both
@pytest.mark.parametrize(
    "stream",
    [
        SIDE,
        SimpleNamespace(cuda_stream=SIDE),
        SimpleNamespace(ptr=SIDE),
        SimpleNamespace(__cuda_stream__=lambda: (0, SIDE)),
    ],
)
def test_a_call_on_a_stream_does_not_wait(target, device, stream):
    (x, out), negate = arrays(), ulpine.kernel("neg", target=target)
    tensors = Tensor(x, device), Tensor(out, device)
    assert negate(tensors[0], out=tensors[1], stream=stream) is tensors[1]
    assert [tensor.stream for tensor in tensors] == [SIDE, SIDE]
    assert not out.any()
    synchronize(SIDE)
    assert_same_bits(out, -x)


@on_both
@pytest.mark.parametrize("consumer", [None, OTHER])
def test_a_result_is_written_before_it_is_read(target, device, consumer):
    (x, out), negate = arrays(), ulpine.kernel("neg", target=target)
    pending = negate(Tensor(x, device), stream=SIDE)
    assert pending.__dlpack_device__() == (device, 0)
    unordered = pending.__dlpack__(stream=-1, max_version=(1, 0))
    assert ctypes.c_float.from_address(Header.of(unordered).data).value != -1
    negate(pending, out=Tensor(out, device), stream=consumer)
    synchronize(consumer)
    assert_same_bits(out, x)


@on_both
def test_memory_and_code_outlive_their_launch(target, device):
    x, out = arrays()
    pending = ulpine.kernel("neg", target=target)(Tensor(x, device), stream=SIDE)
    ulpine.kernel("abs", target=target)(pending, out=Tensor(out, device), stream=SIDE)
    del pending
    synchronize(SIDE)
    assert_same_bits(out, x)


@pytest.mark.parametrize(
    "target, device, wanted",
    [("sm_90", CUDA, 1), ("gfx942", ROCM, 0), ("native", CPU, "not given")],
)
def test_dlpack_names_the_default_stream(target, device, wanted):
    tensor = Tensor(arrays()[0], device)
    ulpine.kernel("neg", target=target)(tensor)
    assert tensor.stream == wanted


def test_a_parameter_may_be_called_stream():
    x, _ = arrays()
    assert_same_bits(ulpine.trace(lambda stream: -stream)(stream=x), -x)


def test_wrong_streams():
    x, _ = arrays()
    for target, given, stream, message in [
        ("sm_90", Tensor(x, CUDA), "side", "got 'side' as the stream"),
        ("sm_90", Tensor(x, CUDA), -1, "got -1 as the stream"),
        ("gfx942", Tensor(x, ROCM), 2, "needs a hip stream"),
        ("sm_90", x, SIDE, "got a stream and host arrays"),
        ("native", x, 0, "got a stream and host arrays"),
        ("sm_90", OldTensor(x), SIDE, "without __dlpack_device__"),
    ]:
        with pytest.raises(ulpine.Error, match=message):
            ulpine.kernel("neg", target=target)(given, stream=stream)
