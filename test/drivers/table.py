"""Reads known.toml, the host tests that fail on a driver."""

import tomllib  # isort: skip
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

PATH = Path(__file__).with_name("known.toml")
# A test that is known to hang is not given the time that a slow machine may need.
PATIENCE = 300
SHORT_PATIENCE = 3


@dataclass
class Row:
    runs: list[str]
    tests: list[str]
    kind: str
    reason: str
    reproducer: str
    outcome: str = "fails"

    def __post_init__(self) -> None:
        if not (self.runs and self.tests and self.reason and self.reproducer):
            raise ValueError(f"a field is empty: {self}")
        if self.kind not in ("lacks", "fault", "clmend"):
            raise ValueError(f"unknown kind: {self}")
        if self.outcome not in ("fails", "hangs", "random"):
            raise ValueError(f"unknown outcome: {self}")

    def lists(self, test: str) -> bool:
        return any(fnmatchcase(test, pattern) for pattern in self.tests)

    def unmatched(self, tests: list[str]) -> list[str]:
        return [each for each in self.tests if not any(fnmatchcase(test, each) for test in tests)]

    def drivers(self) -> set[str]:
        return {run.split("/")[-1] for run in self.runs}

    def patience(self) -> int:
        return PATIENCE if self.outcome == "fails" else SHORT_PATIENCE


def read(path: Path = PATH) -> list[Row]:
    return [Row(**fields) for fields in tomllib.loads(path.read_text())["row"]]
