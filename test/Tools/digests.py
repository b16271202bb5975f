"""Holds the report on standard input to the stored certificates."""

import json
import sys
from pathlib import Path

(swept,) = json.load(sys.stdin)["certificates"]
stored = json.loads(Path(sys.argv[1]).read_text())["certificates"]
assert swept["digest"] and swept in stored, swept
