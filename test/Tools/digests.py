"""Holds the report on standard input to the stored certificates."""

import json
import sys
from pathlib import Path

(swept,) = json.load(sys.stdin)["certificates"]
stored = json.loads(Path(sys.argv[1]).read_text())["certificates"]
# The worst case of a search may follow the host's libm. The digest does not.
KEYS = ("function", "recipe", "fingerprint", "rounding", "method", "inputs", "digest")
(same,) = (c for c in stored if all(c.get(key) == swept[key] for key in KEYS))
assert abs(same["worst_ulp"] - swept["worst_ulp"]) < 0.02, (same, swept)
