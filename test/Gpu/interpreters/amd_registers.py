"""AMD's operands: registers, constants, selects and masks."""

import re

import numpy as np

from . import floats
from .amd_operations import field
from .floats import bits
from .memory import Fault

DTYPES = floats.FLOATS | {
    f"{k}{8 * n}": np.dtype(f"{c}{n}")
    for k, c in ("bu", "uu", "ii")
    for n in (1, 2, 4, 8)
}
SCALARS = {
    "vcc": 106,
    "vcc_lo": 106,
    "vcc_hi": 107,
    "m0": 125,
    "exec": 126,
    "exec_lo": 126,
    "exec_hi": 127,
    **{f"ttmp{i}": 108 + i for i in range(16)},
}
SELECTS = {
    "DWORD": (0, 32),
    "WORD_0": (0, 16),
    "WORD_1": (16, 16),
    **{f"BYTE_{i}": (8 * i, 8) for i in range(4)},
}


class Registers:
    """`s` is [register, wave, 1] and `v` is [register, wave, lane], for the waves
    that stand at one address. Writes wait in `writes` until the instruction ends."""

    def locate(self, operand):
        if operand in SCALARS:
            return self.s, SCALARS[operand]
        found = re.match(r"([sva])\[?(\d+)", operand)
        if not found:
            return None, None
        # The accumulation registers are counted from the far end of `v`.
        index = int(found[2]) - (self.agprs if found[1] == "a" else 0)
        return self.s if found[1] == "s" else self.v, index

    def raw(self, operand, dtype):
        """The operand's 32 or 64 bits. A constant depends on the type that reads it."""
        file, index = self.locate(operand)
        if file is not None:
            return (
                file[index]
                if dtype.itemsize < 8
                else file[index + 1].astype("u8") << 32 | file[index]
            )
        if "." in operand:
            number = int(
                bits(
                    np.array(
                        [float(operand)],
                        dtype
                        if dtype.kind not in "iu"
                        else f"f{max(dtype.itemsize, 4)}",
                    )
                )[0]
            )
        else:
            number = 0 if operand == "null" else int(operand, 0)
            if operand.startswith("0x") and number < 2**32 and dtype.itemsize == 8:
                number = (
                    number << 32
                    if dtype.kind == "f"
                    else (number ^ 2**31) - 2**31
                    if dtype.kind == "i"
                    else number
                )
        return np.full((1, 1), number % 2**64, "u8").astype(
            f"u{max(dtype.itemsize, 4)}"
        )

    def source(self, i, type, first=1):
        """Source `i`, with its selects and sign modifiers. `first` is the operand
        that is source 0."""
        dtype = DTYPES[type]
        negate, wrapper, absolute, operand = re.fullmatch(
            r"(-(?!\d))?(?:(neg|sext)\()?(\|)?(.*?)\|?\)?", self.operands[first + i]
        ).groups()
        x = self.raw(operand, dtype)
        if select := self.modifiers.get(f"src{i}_sel"):
            x = field(
                x.view("i4") if wrapper == "sext" else x, *np.array(SELECTS[select])
            ).view("u4")
        elif dtype.itemsize == 2 and (
            operand.endswith(".h") or self.modifiers.get("op_sel", [0] * 3)[i]
        ):
            x = x >> 16
        x, sign = (
            x.astype(f"u{dtype.itemsize}", copy=False),
            1 << 8 * dtype.itemsize - 1,
        )
        x = x & sign - 1 if absolute else x
        return (x ^ sign if negate or wrapper == "neg" else x).view(dtype)

    def sources(self, types, first=1):
        return [self.source(i, type, first) for i, type in enumerate(types)]

    def write(self, operand, value, offset=0):
        file, index = self.locate(operand)
        if file is not None:
            self.writes.append((file, index + offset, bits(value).astype("u4")))
            if value.itemsize == 8:
                self.writes.append(
                    (file, index + offset + 1, (bits(value) >> 32).astype("u4"))
                )

    def result(self, value, keep_other_half=False):
        out, m = self.operands[0], self.modifiers
        if "clamp" in m:
            if value.dtype.kind != "f":
                raise Fault("integer clamp")
            value = np.where(value > 0, np.minimum(value, 1), 0).astype(value.dtype)
        start, width, keep = 0, 8 * value.itemsize, False
        if "dst_sel" in m:
            (start, width), keep = (
                SELECTS[m["dst_sel"]],
                {"UNUSED_PAD": False, "UNUSED_PRESERVE": True}[m["dst_unused"]],
            )
        elif width == 16:
            # The scalar unit, and gfx9's older 16-bit opcodes, clear the upper half.
            start = 16 * (out.endswith(".h") or m.get("op_sel", [0])[-1])
            keep = out[0] == "v" and (
                keep_other_half or not self.target.startswith("gfx9")
            )
        if width < 32:
            place = np.uint32((1 << width) - 1 << start)
            value = bits(value).astype("u4") << start & place | (
                self.raw(out, DTYPES["u32"]) & ~place if keep else 0
            )
        self.write(out, value)

    def mask(self, operand):
        word = self.raw(operand, DTYPES[f"u{self.lanes}"])
        return np.unpackbits(
            np.ascontiguousarray(word).view("u1"), 1, bitorder="little"
        ).view(bool)

    def write_mask(self, operand, flags):
        self.write(
            operand,
            np.packbits(flags & self.active, 1, bitorder="little").view(
                f"u{self.lanes // 8}"
            ),
        )

    def set_scc(self, flags):
        self.writes.append((self.s, 128, flags))
