"""Reads the manual, and holds what its tests share."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
DOCS = PROJECT / "docs"
WITH_DRIVER = PROJECT / "test/tools/with-driver"

Check = tuple[str, Callable[[], None]]

_BLOCK = re.compile(r"^(?:<!-- ([^\n]*) -->\n)?( *)```(\w*)\n(.*?)^ *```$", re.M | re.S)


class Mismatch(Exception):
    """The manual says something that is not so."""


@dataclass
class Block:
    """A fenced block. `mark` is the HTML comment on the line before it."""

    line: int
    mark: str
    language: str
    text: str


def blocks(page: str) -> list[Block]:
    return [
        Block(page.count("\n", 0, found.start(3)) + 1, found[1] or "", found[3], found[4])
        for found in _BLOCK.finditer(page)
    ]


def run(*command: str | Path, cwd: Path | None = None) -> tuple[int, str]:
    """The exit status, and both output streams together."""
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, text=True, errors="replace", timeout=300, check=False,
    )
    return done.returncode, done.stdout


def output_of(*command: str | Path, cwd: Path | None = None) -> str:
    status, output = run(*command, cwd=cwd)
    require(status == 0, f"{' '.join(map(str, command))} ended with status {status}:\n{output}")
    return output


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Mismatch(complaint)


def judge(checks: Iterable[Check]) -> None:
    """Runs the named checks, and exits with a failure if one fails or there is none."""
    count = failures = 0
    for name, check in checks:
        count += 1
        try:
            check()
        except Mismatch as mismatch:
            failures += 1
            print(f"{name}: {mismatch}", flush=True)
    print(f"{count - failures} passed, {failures} failed")
    sys.exit(failures > 0 or count == 0)
