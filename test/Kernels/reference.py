"""Each named kernel in long double: the families' oracles, and the operators."""

import runpy
from pathlib import Path

import numpy as np
from long_double import LONG, maximum

# Within an ulp.
APPROXIMATED = {}
# The size below which an error is absolute, by function and type.
FLOORS = {}
# Within half an ulp.
ROUNDED = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "copy": np.positive,
    "neg": np.negative,
    "max": maximum,
    "min": lambda x, y: -maximum(-x, -y),
    "relu": lambda x: maximum(x, LONG(0)),
}

for path in Path(__file__).parents[2].glob("lib/Functions/*/oracle.py"):
    family = runpy.run_path(path)
    APPROXIMATED |= family.get("APPROXIMATED", {})
    ROUNDED |= family.get("ROUNDED", {})
    FLOORS |= family.get("FLOORS", {})
