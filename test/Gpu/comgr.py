"""Runs one job of AMD's code object manager, from standard input to output.

Usage: comgr.py LIBRARY isa_of | comgr.py LIBRARY compile TARGET
"""

import ctypes
import sys
from ctypes import byref, c_size_t, c_uint64

BITCODE, EXECUTABLE = 6, 8
CODE_GENERATION, LINKING = 6, 9


class Comgr:
    def __init__(self, path):
        self.library = ctypes.CDLL(path)

    def call(self, name, *arguments):
        if getattr(self.library, f"amd_comgr_{name}")(*arguments):
            raise ValueError(f"{name} failed")

    def get(self, name, *arguments):
        self.call(name, *arguments, byref(handle := c_uint64()))
        return handle

    def read(self, name, handle):
        self.call(name, handle, byref(size := c_size_t()), None)
        self.call(
            name, handle, byref(size), text := ctypes.create_string_buffer(size.value)
        )
        return text.raw

    def wrap(self, kind, contents):
        data = self.get("create_data", kind)
        self.call("set_data", data, c_size_t(len(contents)), contents)
        self.call("set_data_name", data, b"kernel.ll")
        return data

    def isa_of(self, hsaco):
        return self.read("get_data_isa_name", self.wrap(EXECUTABLE, hsaco)).rstrip(
            b"\0"
        )

    def compile(self, ir, target):
        action, files = self.get("create_action_info"), self.get("create_data_set")
        isa = f"amdgcn-amd-amdhsa--{target}".encode()
        self.call("action_info_set_isa_name", action, isa)
        options = (ctypes.c_char_p * 1)(b"-O3")
        self.call("action_info_set_option_list", action, options, c_size_t(1))
        self.call("data_set_add", files, self.wrap(BITCODE, ir))
        for step in CODE_GENERATION, LINKING:
            inputs, files = files, self.get("create_data_set")
            self.call("do_action", step, action, inputs, files)
        return self.read(
            "get_data", self.get("action_data_get_data", files, EXECUTABLE, c_size_t(0))
        )


path, job, *arguments = sys.argv[1:]
sys.stdout.buffer.write(getattr(Comgr(path), job)(sys.stdin.buffer.read(), *arguments))
