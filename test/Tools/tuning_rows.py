"""Holds some functions' tunings to their rows in the whole table.

Usage: tuning_rows.py SOME ALL
"""

import re
import sys
from pathlib import Path

some, every = (
    re.findall(r'^({"(\w+)".*?}},)$(?!\n )', Path(path).read_text(), re.M | re.S)
    for path in sys.argv[1:]
)
names = {name for _, name in some}
assert some and some == [row for row in every if row[1] in names]
