"""Drives a Python host that needs a type which the driver lacks, and checks its own results."""

from dataclasses import dataclass, replace

from judging import Case, Results, Selection
from running import Side
from suites.cached import Host


@dataclass(frozen=True)
class OfferedHost(Host):
    offer: str

    def cases(self, selection: Selection) -> list[Case]:
        return [replace(case, offer=self.offer) for case in super().cases(selection)]

    def observe(self, group: str, side: Side) -> Results:
        return self.run(group, side, side.folder / "binaries")[0]
