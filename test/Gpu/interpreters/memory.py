"""A device's memory, which knows what a kernel may touch."""

import numpy as np


class Fault(Exception):
    """The kernel did what a GPU forbids, or what the interpreter does not know."""


class Memory:
    """One arena. Its addresses are the host's, and only the arrays placed in it may
    be touched."""

    GUARD, READ, WRITE = 512, 1, 2

    def __init__(self, size):
        self.bytes = np.full(size, 0xCD, np.uint8)
        self.rights = np.zeros(size, np.uint8)
        self.base, self.used = self.bytes.ctypes.data, 0

    def place(self, array, rights, skew=0):
        """Returns the address of a copy that starts `skew` bytes past a 256-byte
        boundary, and the copy."""
        start = self.used + self.GUARD
        start += -(self.base + start) % 256 + skew
        self.used = start + array.nbytes
        self.bytes[start : self.used] = array.view(np.uint8)
        self.rights[start : self.used] = rights
        return self.base + start, self.bytes[start : self.used].view(array.dtype)

    def _index(self, addresses, size, align, right):
        first = (addresses - np.uint64(self.base)).astype(np.int64)
        index = first[:, None] + np.arange(size)
        is_outside = ((index < 0) | (index >= self.bytes.size)).any()
        if is_outside or not (self.rights[index] & right).all():
            raise Fault("access out of bounds")
        if (addresses % np.uint64(align)).any():
            raise Fault("misaligned access")
        return index

    def load(self, addresses, size, align):
        """One row of `size` bytes for each address."""
        return self.bytes[self._index(addresses, size, align, self.READ)]

    def store(self, addresses, rows, align):
        rows = np.ascontiguousarray(rows).view(np.uint8).reshape(len(addresses), -1)
        self.bytes[self._index(addresses, rows.shape[1], align, self.WRITE)] = rows
