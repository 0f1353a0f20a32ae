"""Drives a Python host that keeps program binaries on disk. hosts/protocol.py is the other end."""
import re
import shutil
import subprocess
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from judging import Case, Grade, Outcome, Results, Selection
from running import Broken, Side, python_host


@dataclass(frozen=True)
class Host:
    script: str
    package: str
    cache_variable: str
    variables: dict[str, str]

    def cases(self, selection: Selection) -> list[Case]:
        listing = subprocess.run(python_host(self.script), capture_output=True, text=True, timeout=120)
        if listing.returncode != 0:
            raise Broken(f"it needs {self.package}:\n{listing.stderr}")
        groups = ["basics"] if selection.quick else listing.stdout.split()
        return [Case(group, partial(self.observe, group)) for group in groups]

    def observe(self, group: str, side: Side) -> Results:
        cache = side.folder / "binaries"
        cache.mkdir()
        phases = {"cold": self.run(group, side, cache), "warm": self.run(group, side, cache)}
        if phases["cold"][1] or not any(cache.iterdir()) and not side.is_mended:
            raise Broken(f"the host does not keep its binaries in {cache}; see {side.folder / 'log'}")
        if side.is_mended:
            # Neither side may trip over what the other has left in a shared cache.
            foreign = shutil.copytree(side.folder.with_name("alone") / "binaries", side.folder / "foreign")
            phases["after-alone"] = self.run(group, side, foreign)
            phases["then-alone"] = self.run(group, replace(side, is_mended=False), cache)
        elif not any(outcome.value for outcome in phases["cold"][0].values()):
            raise Broken(f"no task ran on the device; see {side.folder / 'log'}")
        else:
            phases["after-alone"] = phases["then-alone"] = phases["cold"]
        results = {f"{task} ({phase})": outcome for phase, (tasks, _) in phases.items()
                   for task, outcome in tasks.items()}
        return results | {"uses its cache": Outcome(Grade.PASS if phases["warm"][1] else Grade.FAIL)}

    def run(self, group: str, side: Side, cache: Path) -> tuple[Results, bool]:
        """Also says whether every program came from the cache. After a crash, goes on with the next task."""
        results: Results = {}
        sources = binaries = 0
        while True:
            finished = side.run([*python_host(self.script), group, str(len(results))], 300,
                                **self.variables, **{self.cache_variable: str(cache)})
            begun = re.findall(r"^@begin (\S+)$", finished.output, re.M)
            ended = re.findall(r"^@end (\S+) (\w+) ?(.*)\n@builds (\d+) (\d+)$", finished.output, re.M)
            results |= {task: Outcome(Grade.CRASH) for task in begun}
            results |= {task: Outcome(Grade[grade], value) for task, grade, value, _, _ in ended}
            for _, grade, _, from_source, from_binary in ended:
                if grade == "PASS":  # A build that fails is never cached.
                    sources += int(from_source)
                    binaries += int(from_binary)
            if len(begun) == len(ended):
                results["exit"] = Outcome(Grade.PASS if finished.status == 0 else Grade.CRASH)
                return results, binaries > 0 and sources == 0
