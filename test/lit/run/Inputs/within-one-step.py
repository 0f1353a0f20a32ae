"""Fails unless two files have the same length and no byte differs by more than 1."""

import sys
from pathlib import Path

expected, actual = (Path(name).read_bytes() for name in sys.argv[1:])
if not expected or len(expected) != len(actual):
    sys.exit(f"the lengths are {len(expected)} and {len(actual)}")
largest = max(abs(one - other) for one, other in zip(expected, actual))
if largest > 1:
    sys.exit(f"bytes differ by up to {largest}")
