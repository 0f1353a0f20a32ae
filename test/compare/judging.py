"""Runs a case on both sides, and decides what each difference means."""
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from pathlib import Path

from running import Broken, Side

RUNS_BEFORE_BLAME = 6


class Grade(IntEnum):
    CRASH = 0
    FAIL = 1
    SKIP = 2
    PASS = 3


@dataclass(frozen=True)
class Outcome:
    grade: Grade
    value: str = ""  # What must be equal on both sides, such as a hash of the output.

    def __str__(self) -> str:
        return f"{self.grade.name.lower()} {self.value}".strip()


Results = dict[str, Outcome]  # A case may have parts. The name of the whole is "".
NOT_REACHED = Outcome(Grade.CRASH)


@dataclass(frozen=True)
class Case:
    name: str
    observe: Callable[[Side], Results]
    builds_source: bool = True
    tests_a_build: bool = False  # Then even a change for the better needs a rewrite to explain it.
    cured_by: str | None = None  # That rewrite. It counts only if the dump shows it.
    offer: str = ""  # For `clmend run --offer`. What is offered must work, however the case fares alone.


@dataclass(frozen=True)
class Selection:
    quick: bool
    every: int
    offset: int
    downloads: Path


class Verdict(Enum):
    SAME = "pass both"
    NEITHER = "pass neither"
    BETTER = "better"
    CURED = "cured"
    UNSTABLE = "unstable"
    HARM = "HARM"


@dataclass
class Report:
    verdicts: list[Verdict] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    programs: list[list[str]] = field(default_factory=list)


def verdict_of(alone: list[Outcome], mended: Outcome, case: Case, rewrites: set[str]) -> Verdict:
    worst = min(outcome.grade for outcome in alone)
    if case.cured_by in rewrites and {worst, mended.grade} == {Grade.PASS, Grade.FAIL}:
        return Verdict.CURED
    if mended.grade < (Grade.PASS if case.offer else worst):
        return Verdict.HARM
    if len(set(alone)) > 1:
        return Verdict.UNSTABLE
    if mended.grade > worst and not case.tests_a_build:
        return Verdict.BETTER
    if mended != alone[0]:
        return Verdict.HARM
    return Verdict.SAME if worst == Grade.PASS else Verdict.NEITHER


def judge(case: Case, clmend: Path, driver: str, folder: Path) -> Report:
    def side(name: str) -> Side:
        (folder / name).mkdir(parents=True)
        return Side(clmend, driver, name == "mended", folder / name, case.offer)

    shutil.rmtree(folder, ignore_errors=True)
    alone = [case.observe(side("alone"))]
    mended_side = side("mended")
    mended = case.observe(mended_side)
    rewrites = mended_side.rewrites()

    def outcomes(part: str) -> tuple[list[Outcome], Outcome]:
        return [run.get(part, NOT_REACHED) for run in alone], mended.get(part, NOT_REACHED)

    def verdicts() -> dict[str, Verdict]:
        found = {part: verdict_of(*outcomes(part), case, rewrites) for part in alone[0] | mended}
        # A driver that crashes at a random point alone may do so one subtest earlier under clmend.
        if found.get("") == Verdict.UNSTABLE and not rewrites:
            found |= {part: Verdict.UNSTABLE for part in found if part not in mended}
        return found

    # Only the run alone is repeated, so a fault that clmend shows now and then is never retried away.
    while (len(alone) < RUNS_BEFORE_BLAME and Verdict.HARM in verdicts().values()
           or len(alone) < 2 and Verdict.BETTER in verdicts().values()):
        alone.append(case.observe(side(f"alone-{len(alone) + 1}")))

    report = Report(list(verdicts().values()), programs=mended_side.programs())
    if case.builds_source and not report.programs and Verdict.SAME in report.verdicts:
        raise Broken("it passed, but clmend saw no build")
    with open(folder / "results", "w") as record:
        for part, verdict in verdicts().items():
            before, after = outcomes(part)
            line = (f"{verdict.value}: {driver} {case.name} {part}".strip() +
                    f": alone {' or '.join(map(str, dict.fromkeys(before)))}; with clmend {after}" +
                    f" ({', '.join(sorted(rewrites))})" * bool(rewrites))
            print(line, file=record)
            if verdict not in (Verdict.SAME, Verdict.NEITHER):
                report.remarks.append(line)
    return report
