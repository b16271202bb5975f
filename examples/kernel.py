from pathlib import Path

import numpy as np

import ulpine


@ulpine.trace
def capped_swiglu(gate, up, *, cap):
    return ulpine.silu(gate) * (cap * ulpine.tanh(up / cap))


x = np.linspace(-4, 4, 5, dtype=np.float32)
print(capped_swiglu(x, x, cap=3.0))  # One fused loop on this CPU.

gelu = ulpine.kernel("gelu", type="bf16", vec=8, block=256, target="gfx950")
Path("gelu.hsaco").write_bytes(gelu.emit("obj"))
