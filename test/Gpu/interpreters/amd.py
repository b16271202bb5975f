"""Executes an HSACO from llvm-objdump's listing, by AMD's ISA manuals.

All waves run as one NumPy array. An unknown opcode or modifier, a stray access,
and a float mode other than "nearest, with subnormals" are faults.
"""

import functools
import json
import re

import numpy as np

from .amd_registers import DTYPES, SCALARS
from .amd_scalar import ScalarUnit
from .code_object import CodeObject
from .memory import Fault

MODIFIERS = {
    "op_sel",
    "op_sel_hi",
    "neg_lo",
    "neg_hi",
    "dst_sel",
    "dst_unused",
    "src0_sel",
    "src1_sel",
    "bitop3",
    "offset",
    "clamp",
}
ACCESS_BYTES = {
    **dict.fromkeys(("byte", "ubyte", "sbyte", "b8", "u8", "i8"), 1),
    **dict.fromkeys(("short", "ushort", "sshort", "b16", "u16", "i16"), 2),
    "dword": 4,
    **{f"dwordx{n}": 4 * n for n in (2, 3, 4)},
    **{f"b{32 * n}": 4 * n for n in (1, 2, 3, 4)},
}
WAITS = (
    "s_nop",
    "s_wait",
    "s_delay_alu",
    "s_clause",
    "s_sendmsg",
    "s_set_inst_prefetch",
)


@functools.cache
def parse(text):
    """The opcode under the name that RDNA and CDNA share, the operands, and the
    modifiers."""
    opcode, *words = re.findall(r"(?:\[.*?\]|[^\s,])+", text)
    pairs = [w.partition(":") for w in words if re.match(r"\w+:|clamp$", w)]
    if unknown := {key for key, _, _ in pairs} - MODIFIERS:
        raise Fault(f"modifier {unknown}")
    opcode = (
        re.sub(r"_(e32|e64|sdwa)$|_dual|_nc|_iflag", "", opcode)
        .replace("and_not1", "andn2")
        .replace("or_not1", "orn2")
    )
    opcode = (
        opcode.replace("add_co_ci", "addc_co")
        .replace("sub_co_ci", "subb_co")
        .replace("subrev_co_ci", "subbrev_co")
    )
    return (
        re.sub(r"accvgpr_(read|write|mov)", "mov", opcode),
        words[: len(words) - len(pairs)],
        {k: json.loads(v) if v[:1] == "[" else v for k, _, v in pairs},
    )


class AmdProgram(CodeObject, ScalarUnit):
    def run(self, memory, base, user, blocks, threads):
        self.memory, self.base, waves = memory, base, blocks * -(-threads // self.lanes)
        ids = np.arange(waves * self.lanes, dtype=np.uint32).reshape(waves, self.lanes)
        block, thread = np.divmod(ids, ids.size // blocks)
        # Not zero, so that a read before a write shows. Scalar 128 is SCC.
        s = np.full((129, waves, 1), 0xA5A5A5A5, np.uint32)
        v = np.full((self.vgprs + self.agprs, *ids.shape), 0xA5A5A5A5, np.uint32)
        s[: user.size], v[0] = user[:, None, None], thread
        present = np.packbits(thread < threads, 1, bitorder="little").view("u4")
        s[126 : 126 + self.lanes // 32] = present.T[:, :, None]
        block_id = SCALARS["ttmp9"] if self.target.startswith("gfx12") else user.size
        s[block_id] = block[:, :1]
        addresses = list(self.text)
        following, end = dict(zip(addresses, addresses[1:], strict=False)), 1 << 40
        pcs = np.full(waves, self.entry)
        # The waves that are furthest behind run to their next branch.
        while (pc := int(pcs.min())) < end:
            group = np.flatnonzero(pcs == pc)
            self.s, self.v, self.active = s[:, group], v[:, group], None
            while not self.text[pc].startswith(("s_branch", "s_cbranch", "s_endpgm")):
                self.step(pc)
                pc = following[pc]
            s[:, group], v[:, group] = self.s, self.v
            opcode, operands, _ = parse(self.text[pc])
            if opcode == "s_endpgm":
                pcs[group] = end
            else:
                words = (int(operands[0]) ^ 0x8000) - 0x8000
                pcs[group] = pc + 4 + self.taken(opcode) * 4 * words

    def taken(self, opcode):
        if opcode == "s_branch":
            return 1
        what, want = re.fullmatch(
            r"s_cbranch_(scc|vcc|exec)(0|1|z|nz)", opcode
        ).groups()
        return (self.s[128] if what == "scc" else self.mask(what)).any(1) == (
            want in ("1", "nz")
        )

    def step(self, pc):
        self.pc, self.writes, text = pc, [], self.text[pc]
        if text.startswith(WAITS):
            return
        if self.active is None:
            self.active = self.mask("exec")
        try:
            # Both halves of a dual issue read before either writes.
            for part in text.split("::"):
                opcode, self.operands, self.modifiers = parse(part.strip())
                unit, name = opcode.split("_", 1)
                {"s": self.scalar, "v": self.vector, "global": self.access}[unit](name)
        except (Fault, KeyError) as error:
            raise Fault(f"{error}: {text}") from None
        active = self.active
        for file, index, value in [(f, i, np.array(x)) for f, i, x in self.writes]:
            np.copyto(file[index], value, where=active if file is self.v else True)
            if file is self.s and index in (126, 127):
                self.active = None

    def access(self, opcode):
        """Under HSA a global access needs no alignment."""
        loads = opcode.startswith("load")
        data, address, base = (
            self.operands if loads else [self.operands[i] for i in (1, 0, 2)]
        )
        kind = re.sub(r"^(load|store)|_d16|_hi|_", "", opcode)
        size = ACCESS_BYTES[kind]
        u64 = DTYPES["u64"]
        offset = np.uint64(int(self.modifiers.get("offset", "0"), 0) % 2**64)
        addresses = (
            self.raw(address, u64)
            if base == "off"
            else self.raw(base, u64) + self.raw(address, DTYPES["u32"])
        )
        addresses = (addresses + offset)[self.active]
        index, shift = self.locate(data)[1], 16 * ("_hi" in opcode)
        words = -(-size // 4)
        if not addresses.size:
            return
        if not loads:
            rows = np.stack(
                [self.v[index + i][self.active] >> shift for i in range(words)], 1
            )
            return self.memory.store(addresses, rows.view("u1")[:, :size], 1)
        sign = "i" if kind in ("sbyte", "sshort", "i8", "i16") else "u"
        rows = self.memory.load(addresses, size, 1).view(f"{sign}{min(size, 4)}")
        rows = rows.astype("u2" if "d16" in opcode else "u4").astype("u4")
        for i in range(words):
            kept = (
                self.v[index + i][self.active] & 0xFFFF0000 >> shift
                if "d16" in opcode
                else 0
            )
            self.v[index + i][self.active] = rows[:, i] << shift | kept
