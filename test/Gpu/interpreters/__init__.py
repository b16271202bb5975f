"""Interpreters for the HSACOs and the PTX that Ulpine emits.

A hardware estimate gives the nearest result. `launch` runs a program.
"""

from .amd import AmdProgram
from .memory import Fault as Fault
from .memory import Memory as Memory
from .ptx import PtxProgram


def load(target, emit):
    """`emit` takes "asm" or "obj", and gives that form of one kernel."""
    if target.startswith("sm_"):
        return PtxProgram(emit("asm"))
    return AmdProgram(emit("obj"), target)
