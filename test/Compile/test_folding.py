"""A math op of constants gets the bits of its recipe."""

import numpy as np
import pytest

import ulpine


@pytest.mark.parametrize("target", ["x86-64-v3", "sm_90"])
@pytest.mark.parametrize("name", ["sin", "exp"])
def test_nothing_is_folded_by_the_hosts_libm(name, target):
    """Tensors bring upstream's canonicaliser in, and a CPU expands `sin` late."""
    x = np.random.default_rng(0).uniform(1, 10, 4096).astype("f4")
    ours = ulpine.kernel(name)(x)
    # Where Ulpine does not round correctly, a libm nearly always does.
    index = np.flatnonzero(ours != getattr(np, name)(x.astype("f8")).astype("f4"))[0]
    text = f"""func.func @f() -> f32 {{
        %x = arith.constant dense<{x[index]:.9e}> : tensor<f32>
        %y = math.{name} %x : tensor<f32>
        %z = tensor.extract %y[] : tensor<f32>
        return %z : f32 }}"""
    bits = ours[index].astype("f8").view("u8")
    assert f"ret float 0x{bits:016X}" in ulpine.expand(text, target=target, emit="llvm")
