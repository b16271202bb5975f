"""The hashes of each kernel of golden.json, for each LLVM version.

Run this file, through scripts/refresh-golden, to write them anew.
"""

import hashlib
import json

from support import HERE, read_cases

import ulpine

VERSIONS = range(19, 24)


def digest(output):
    data = output.encode() if isinstance(output, str) else output
    return hashlib.sha256(data).hexdigest()[:16]


def hashes_of(case):
    kernel = ulpine.kernel(case["name"], **case["options"])
    return {
        str(version): digest(kernel.emit("llvm", llvm_version=version))
        for version in VERSIONS
        if (kernel.target, version) != ("gfx950", 19)
    }


if __name__ == "__main__":
    rows = [
        f' {{"name": "{case["name"]}", "options": {json.dumps(case["options"])},\n'
        f'  "llvm": {json.dumps(hashes_of(case))}}}'
        for case in read_cases("golden.json")
    ]
    (HERE / "golden.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")
