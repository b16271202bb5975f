"""Turns the math in Triton's IR into calls of Ulpine's device functions."""

import re
from typing import Any

from triton._C.libtriton import ir, passes

from . import _triton_library as library
from ._records import FLOATS, RECORDS
from ._triton_library import Accuracy, Request

# The MLIR op that does the work of each of Triton's. NVIDIA's own division is
# not IEEE's, and libdevice is set to flush subnormals, even in `floor`.
_OPS = {record.op: record.op for record in RECORDS.values()} | {
    "arith.divf": "arith.divf",
    "tt.approx_divf": "arith.divf",
    "tt.precise_divf": "arith.divf",
    "tt.precise_sqrt": "math.sqrt",
}
# Triton's AMD back end writes these itself. They mean what libdevice's do.
_HIP_ROUTINES = {
    ("__triton_hip_fast_expf", "f32"): "__nv_fast_expf",
    ("__triton_hip_fast_tanhf", "f32"): "__nv_fast_tanhf",
    ("__triton_hip_fast_fdividef", "f32"): "__nv_fast_fdividef",
}
# The ops that can spell an instruction, and the attribute that does.
_WRITTEN_OUT = {
    "tt.elementwise_inline_asm": "asm_string",
    "tt.extern_elementwise": "symbol",
}
_ESTIMATE = re.compile(
    r"\b[\w.]+\.(?:approx|full)\b[\w.]*"
    r"|\b(?:v_|llvm\.amdgcn\.)(?:exp2?|log|rcp|rsq|sqrt|sin|cos|tanh)(?![a-z])[\w.]*"
)


def _element_of(value: Any) -> str:
    return re.sub(r"^tensor<(?:\d+x)*(\w+).*", r"\1", str(value.get_type()))


def _operands_of(op: Any) -> list[Any]:
    return [op.get_operand(i) for i in range(op.get_num_operands())]


def _find_request(op: Any, accuracy: Accuracy, options: Any) -> Request | None:
    name = op.get_name()
    if name not in _OPS and name != "tt.extern_elementwise":
        return None
    operands = [_element_of(operand) for operand in _operands_of(op)]
    result = _element_of(op.get_result(0))
    if name in _OPS:
        # In the f8 types, Triton has nothing but `abs`.
        if operands[0] not in FLOATS:
            return None
        return library.of_op(_OPS[name], operands, [result], 0, accuracy, options)
    symbol = op.get_str_attr("symbol")
    symbol = _HIP_ROUTINES.get((symbol, result), symbol)
    if not symbol.startswith(("__nv_", "__ocml_")):
        return None
    return library.of_routine(symbol, operands, result, accuracy, options)


def _find_estimates(op: Any) -> list[str]:
    """Those that the kernel's author has named, and so may rely on."""
    attribute = _WRITTEN_OUT.get(op.get_name())
    text = op.get_str_attr(attribute) if attribute else ""
    return [
        f"{name} is a hardware estimate, and stays as it is written."
        " Call the function that it stands for, such as tl.exp2"
        for name in _ESTIMATE.findall(text)
    ]


def rewrite(module: Any, accuracy: Accuracy, options: Any) -> list[str]:
    """Changes `module`, and adds what it now calls to the libraries in `options`.

    Returns a sentence for each piece of math that stays the vendor's.
    """
    ops: list[Any] = []
    module.walk(ops.append)
    builder, left = ir.builder(module.context), []
    for op in ops:
        request = _find_request(op, accuracy, options)
        if request is None:
            left += _find_estimates(op)
            continue
        if obstacle := library.find_obstacle(request):
            left.append(f"{obstacle}. The vendor's routine stays")
            continue
        symbol = library.link(request, options)
        old = op.get_result(0)
        builder.set_insertion_point_after(op)
        builder.set_loc(old.get_loc())
        new = builder.create_extern_elementwise(
            "", "", symbol, _operands_of(op), old.get_type(), True
        )
        old.replace_all_uses_with(new)
    # This erases the ops that have lost their uses.
    manager = ir.pass_manager(module.context)
    passes.common.add_cse(manager)
    manager.run(module, "ulpine")
    return list(dict.fromkeys(left))
