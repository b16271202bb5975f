"""A fused activation and its fused gradient, in PyTorch."""

import torch

import ulpine


@ulpine.torch.op
@ulpine.trace
def capped_swiglu(gate, up, *, cap=3.0):
    return ulpine.silu(gate) * (cap * ulpine.tanh(up / cap))


device = "cuda" if torch.cuda.is_available() else "cpu"
x = torch.linspace(-4, 4, 8, dtype=torch.bfloat16, device=device, requires_grad=True)
y = capped_swiglu(*x.reshape(2, 4).chunk(2, dim=-1))
ulpine.torch.gelu(y).sum().backward()
print(y, x.grad, sep="\n")
