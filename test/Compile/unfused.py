"""Prints a kernel of a product and a sum. Usage: unfused.py TARGET KIND"""

import sys

import ulpine

target, kind = sys.argv[1:]
code = ulpine.trace(target=target)(lambda x, y, z: x * y + z).emit(kind)
sys.stdout.buffer.write(code.encode() if kind == "llvm" else code)
