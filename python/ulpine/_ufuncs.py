"""The functions as real ufuncs, whose loops are kernels."""

import functools
from typing import Any

import numpy as np

from . import _core
from ._arrays import NUMPY_API, dtype_of
from ._expr import UFUNC_PREFIX
from ._family import FUNCTIONS
from ._records import COMPLEX, FLOATS, RECORDS

# A budget is part of the name, with no dot: pickle would split the name there.
_WITHIN = "_within_"
_made: dict[object, Any] = {}


def _load(name: str, type: str, max_ulp: float | None) -> _core.CpuKernel:
    return FUNCTIONS[name].kernel(type, max_ulp)._program.on_cpu()


def _make(name: str, max_ulp: float | None) -> Any:
    family, record = FUNCTIONS[name], RECORDS.get(name)
    loops = []
    for type in [*FLOATS, *(COMPLEX if record and record.takes_complex else ())]:
        outputs = ["bool" if record and record.results == "b" else type]
        if name == "abs":
            outputs = [COMPLEX.get(type, type)]
        types = family.find_types(type) + outputs * family.num_outputs
        # NumPy's usual integers would not convert to int32.
        dtypes = [np.dtype(np.int64) if t == "i32" else dtype_of(t) for t in types]
        load = functools.partial(_load, name, type, max_ulp)
        loops.append(([dtype.num for dtype in dtypes], load))
    if max_ulp is not None:
        name += _WITHIN + str(max_ulp).replace(".", "_")
    doc = record.definition if record else name
    return _core.make_ufunc(
        NUMPY_API._UFUNC_API, UFUNC_PREFIX + name, doc, len(family.types), loops
    )


def find(name: str, max_ulp: float | None) -> Any:
    key = name, max_ulp
    return _made.get(key) or _made.setdefault(key, _make(name, max_ulp))


def __getattr__(name: str) -> Any:
    """Pickle finds a ufunc by its name."""
    function, _, budget = name.removeprefix(UFUNC_PREFIX).partition(_WITHIN)
    if not name.startswith(UFUNC_PREFIX) or function not in FUNCTIONS:
        raise AttributeError(name)
    return find(function, float(budget.replace("_", ".")) if budget else None)
