"""An HSACO, loaded and launched as the HSA runtime does it."""

import re
import struct
import subprocess
import tempfile

import numpy as np

from .memory import Fault, Memory


def llvm_tool(name, *arguments):
    return subprocess.run(
        [f"{name}-22", *arguments], capture_output=True, text=True, check=True
    ).stdout


class CodeObject:
    """It goes by the kernel's descriptor and metadata. A subclass has `run`."""

    def __init__(self, elf, target):
        self.target, self.image = target, np.zeros(1 << 19, np.uint8)
        with tempfile.NamedTemporaryFile() as file:
            file.write(elf)
            file.flush()
            self.listing = llvm_tool("llvm-objdump", "-d", "-z", file.name)
            notes = llvm_tool(
                "llvm-readelf", "--notes", "--dyn-syms", "--relocs", file.name
            )
        table, count = struct.unpack_from("<Q16xH", elf, 32)
        for i in range(count):
            kind, _, offset, address, _, size = struct.unpack_from(
                "<IIQQQQ", elf, table + 56 * i
            )
            if kind == 1:
                self.image[address : address + size] = np.frombuffer(
                    elf, np.uint8, size, offset
                )
        self.slots = [
            (int(o), int(s), kind)
            for o, s, kind in re.findall(
                r"\.offset: +(\d+)\s+\.size: +(\d+)\s+"
                r"(?:\.type_name:.*\s+)?\.value_kind: +(\w+)",
                notes,
            )
        ]
        descriptor = int(re.search(r": ([0-9a-f]{16}) .*\.kd$", notes, re.M)[1], 16)
        lds, self.kernarg_size, entry, rsrc1, rsrc2, properties, preload = (
            struct.unpack_from("<I4xI4xq24xIIHH", self.image, descriptor)
        )
        if lds or preload or properties & 0x7F != 8 or "R_AMDGPU" in notes:
            raise Fault("needs more than a kernarg pointer")
        if rsrc1 >> 12 & 0xFF != 0xF0:
            raise Fault(f"float mode {rsrc1 >> 12 & 0xFF:#x}")
        self.entry, self.user_sgprs = descriptor + entry, rsrc2 >> 1 & 31
        self.lanes = 32 if properties >> 10 & 1 else 64
        self.vgprs = ((rsrc1 & 63) + 1) * 8
        self.agprs = 1 + max(
            map(int, re.findall(r"\ba(?:\[\d+:)?(\d+)\b(?=.*//)", self.listing)),
            default=-1,
        )
        self.ieee = bool(rsrc1 >> 23 & 1) and not target.startswith("gfx12")
        lines = re.findall(r"^\t(\S.*?)\s*// ([0-9A-F]+):", self.listing, re.M)
        self.text = {int(address, 16): text for text, address in lines}

    def launch(self, memory, arguments, blocks, threads):
        kernarg = np.zeros(-(-self.kernarg_size // 64) * 64, np.uint8)
        arguments = iter(arguments)
        hidden = {
            "block_count_x": blocks,
            "group_size_x": threads,
            "grid_dims": 1,
            **{
                f"{what}_{axis}": 1
                for what in ("block_count", "group_size")
                for axis in "yz"
            },
        }
        for offset, size, kind in self.slots:
            value = (
                np.array([hidden.get(kind[7:], 0)], f"u{size}")
                if kind.startswith("hidden")
                else next(arguments)
            )
            kernarg[offset : offset + size] = value.view(np.uint8)
        user = np.zeros(self.user_sgprs, np.uint32)
        user[:2] = np.array([memory.place(kernarg, Memory.READ)[0]], np.uint64).view(
            np.uint32
        )
        self.run(
            memory, memory.place(self.image, Memory.READ)[0], user, blocks, threads
        )
