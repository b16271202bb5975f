"""Runs a kernel on PyTorch's tensors."""

from collections.abc import Sequence
from typing import Any

import torch

from . import _core
from ._core import Error
from ._instance import Instance
from ._program import Program, find_architecture
from ._records import BYTES

DTYPES: dict[str, torch.dtype] = {
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f32": torch.float32,
    "f64": torch.float64,
    "bool": torch.bool,
    "i32": torch.int32,
    "c64": torch.complex64,
    "c128": torch.complex128,
} | {type: getattr(torch, name) for type, name in BYTES.items() if hasattr(torch, name)}
TYPES = {dtype: type for type, dtype in DTYPES.items()}


def is_number(x: torch.Tensor) -> bool:
    return x.dim() == 0 and x.device.type == "cpu"


def _find_device(instance: Instance, operands: Sequence[torch.Tensor]) -> torch.device:
    devices = {x.device for x in operands if not is_number(x)}
    if len(devices) > 1:
        listed = " and ".join(sorted(map(str, devices)))
        raise Error(f"{instance.name}: got tensors on {listed}; needs one device")
    return devices.pop() if devices else torch.device("cpu")


def allocate(
    instance: Instance, operands: Sequence[torch.Tensor]
) -> list[torch.Tensor]:
    """The results. They are laid out as the first operand that has their shape."""
    device = _find_device(instance, operands)
    shape = operands[0].shape
    if any(x.shape != shape for x in operands[1:] if x.dim() > 0):
        shape = torch.broadcast_shapes(*(x.shape for x in operands))
    model = next((x for x in operands if x.shape == shape), None)
    if model is None:
        model = torch.empty((), device="meta").expand(shape)
    return [
        torch.empty_like(model, dtype=DTYPES[own], device=device)
        for own in instance.output_types
    ]


def _locate(device: torch.device) -> tuple[str, int, int]:
    """The target, and a GPU's ordinal and current stream."""
    if device.type == "cpu":
        return "native", 0, 0
    target = find_architecture("hip" if torch.version.hip else "cuda", device.index)
    return target, device.index, torch.cuda.current_stream(device).cuda_stream


def _describe(
    arguments: Sequence[torch.Tensor | float], model: torch.Tensor
) -> tuple[list[int], list[Any]]:
    """The shape and the views, with the axes in the order of `model`'s memory."""
    axes = sorted(range(model.dim()), key=model.stride, reverse=True)

    def view(x: torch.Tensor) -> tuple[int, list[int]]:
        strides = (x if x.shape == model.shape else x.expand(model.shape)).stride()
        return x.data_ptr(), [strides[axis] * x.element_size() for axis in axes]

    views = [x if isinstance(x, float) else view(x) for x in arguments]
    return [model.shape[axis] for axis in axes], views


def _launch(
    program: Program, arguments: list[torch.Tensor | float], ordinal: int, stream: int
) -> None:
    model = arguments[-1]
    assert isinstance(model, torch.Tensor)

    def is_dense(x: torch.Tensor | float) -> bool:
        return isinstance(x, float) or (x.shape, x.stride()) == layout

    layout = model.shape, model.stride()
    if not all(map(is_dense, arguments)):
        shape, views = _describe(arguments, model)
        if _core.forms_rows(program.kernel, shape, views):
            program.on_gpu(ordinal, for_rows=True).launch_rows(shape, views, stream)
            return
    # The allocator gives a copy's memory only to later work of the same stream.
    arguments = [
        x
        if isinstance(x, float) or is_dense(x)
        else torch.empty_like(model, dtype=x.dtype).copy_(x)
        for x in arguments
    ]
    dense = [
        x if isinstance(x, float) else (x.data_ptr(), x.numel(), TYPES[x.dtype])
        for x in arguments
    ]
    program.on_gpu(ordinal).launch(dense, stream)


def _keep_until_read(operands: Sequence[torch.Tensor], device: torch.device) -> None:
    """The allocator would reuse at once what another stream had allocated."""
    # What a CUDA graph reads must in any case live as long as the graph.
    if not torch.cuda.is_current_stream_capturing():
        stream = torch.cuda.current_stream(device)
        for x in operands:
            if x.is_cuda:
                x.record_stream(stream)


def run(instance: Instance, operands: Sequence[torch.Tensor]) -> list[torch.Tensor]:
    results = allocate(instance, operands)
    if results[0].numel() == 0:
        return results
    device = results[0].device
    target, ordinal, stream = _locate(device)
    scalars = tuple(i for i, x in enumerate(operands) if is_number(x))
    program = instance.kernel(scalars, target)._program
    arguments: list[torch.Tensor | float] = [
        float(x.item()) if is_number(x) else x.to(DTYPES[own])
        for x, own in zip(operands, instance.input_types, strict=True)
    ]
    arguments += results
    if target == "native":
        shape, views = _describe(arguments, results[0])
        program.on_cpu().run_strided(shape, views, torch.get_num_threads())
    else:
        _launch(program, arguments, ordinal, stream)
    if device.type == "cuda":
        _keep_until_read(operands, device)
    return results
