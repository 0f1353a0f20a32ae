"""Prints a call of each math, common, relational and geometric builtin on one type.

Usage: every_builtin.py HEADER TYPE. Of the vectors it takes only those of three lanes.
"""

import re
import sys
from pathlib import Path

header, scalar = sys.argv[1:]
declaration = re.compile(r"^(\w+) __ovld (?:__cnfn )?(\w+)\(([\w *,]+)\);$", re.MULTILINE)
other_kinds = re.compile("convert_|vload|vstore|group|shuffle|atomic|image|prefetch")

for number, (result, name, listed) in enumerate(declaration.findall(Path(header).read_text())):
    types = listed.split(", ")
    has_type = re.search(rf"\b{scalar}3?\b", f"{result} {listed}")
    is_generic = any("*" in type_ and "__" not in type_ for type_ in types)
    if has_type and not is_generic and not other_kinds.search(name):
        names = [f"my_{index}" for index in range(len(types))]
        parameters = ", ".join(map(" ".join, zip(types, names, strict=True)))
        print(f"{result} my_{name}_{number}({parameters}) {{ return {name}({', '.join(names)}); }}")
