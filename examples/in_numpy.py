"""Ulpine's functions as ufuncs, and a kernel on a Dask array."""

import numpy as np

import ulpine


@ulpine.trace
def mish(x):
    return x * np.tanh(ulpine.softplus(x))


def on_workers(array):
    """Computes a Dask array in two processes. It also counts those that took part."""
    from distributed import Client, get_task_stream

    local = {"host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, **local), get_task_stream() as tasks:
        result = array.compute()
    return result, len({task["worker"] for task in tasks.data})


if __name__ == "__main__":
    import dask.array

    print(ulpine.gelu([-1, 0, 1]), ulpine.hypot(np.float32([3, 5]), [[4], [12]]))
    x = np.linspace(-9, 9, 1_000_000, dtype=np.float32)
    spread, workers = on_workers(dask.array.from_array(x, 50_000).map_blocks(mish))
    assert spread.tobytes() == mish(x).tobytes()
    print(f"{workers} processes gave the bits of one call")
