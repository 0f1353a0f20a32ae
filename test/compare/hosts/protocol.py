"""How a Python host talks to suites/cached.py. It needs the system's Python, as Debian's modules do.

  HOST              lists its groups of tasks
  HOST GROUP FIRST  runs a group's tasks from the FIRSTth on, and prints a line before and after each
"""
import hashlib
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass

import numpy

Task = Callable[[], object]


class Skip(Exception):
    """The task did not use the device."""


@dataclass
class Builds:
    """How many programs the current task made of each."""

    sources: int = 0
    binaries: int = 0


def digest(result: object) -> str:
    if isinstance(result, (tuple, list)):
        data = " ".join(map(digest, result)).encode()
    else:
        array = numpy.asarray(result)
        if array.dtype == object or not array.size:
            raise TypeError(f"there is nothing to compare in {result!r}")
        data = f"{array.dtype}{array.shape}".encode() + array.tobytes()
    return hashlib.sha256(data).hexdigest()[:12]


def serve(groups: dict[str, dict[str, Task]], perform: Callable[[Task], object], builds: Builds) -> None:
    if len(sys.argv) == 1:
        print(*groups)
        return
    for name, task in list(groups[sys.argv[1]].items())[int(sys.argv[2]):]:
        print(f"\n@begin {name}", flush=True)
        builds.sources = builds.binaries = 0
        try:
            outcome = f"PASS {digest(perform(task))}"
        except Skip:
            outcome = "SKIP"
        except Exception:
            traceback.print_exc()
            outcome = "FAIL"
        print(f"\n@end {name} {outcome}\n@builds {builds.sources} {builds.binaries}", flush=True)
