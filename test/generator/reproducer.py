"""Shrinks a failing program, and leaves it in a folder with the command that repeats it."""

import shlex
from pathlib import Path

from bench import HERE, Bench
from program import Program, generate
from verdict import MEANINGS, Trial, Verdict, flags_for


def shrink(
    bench: Bench, program: Program, driver: str, verdict: Verdict, tries: int
) -> tuple[Program, Verdict]:
    """Drops statements and operands, the outermost first, while the failure stays.

    A hang is left as it is, for each try would cost the whole time limit.
    """

    def fails_alike(smaller: Program) -> bool:
        trial = Trial(bench, smaller)
        attempt = trial.attempt(driver)
        if not attempt.symptom or not verdict.symptom.startswith(attempt.symptom):
            return False
        # Blame is dear, so it waits until the end, but for harm, which is easily lost on the way.
        return verdict.name != "harm" or trial.judge(driver, attempt).name == "harm"

    if "out of time" in verdict.symptom:
        return program, verdict
    smallest = program
    for level in range(max(path.count(".") for path in program.paths) + 1):
        groups = [[path for path in smallest.paths if path.count(".") == level]]
        while groups and tries:
            group = groups.pop()
            smaller = generate(program.seed, smallest.dropped | set(group))
            if len(smaller.written) >= len(smallest.written):
                continue
            tries -= 1
            if fails_alike(smaller):
                smallest = smaller
            elif half := len(group) // 2:
                groups += [group[:half], group[half:]]
    if smallest is program:
        return program, verdict
    trial = Trial(bench, smallest)
    found = trial.judge(driver, trial.attempt(driver))
    return (smallest, found) if found.name == verdict.name else (program, verdict)


def save(folder: Path, clmend: Path, program: Program, driver: str, verdict: Verdict) -> None:
    command = [HERE / "compare.py", clmend, "--seed", program.seed, "--drivers", driver]
    command += ["--drop", *sorted(program.dropped)] if program.dropped else []
    is_ahead = "macros" in program.features
    options = f"{program.dialect} {program.options}".strip()
    summary = [
        f"{verdict.name} on {driver}: {MEANINGS[verdict.name]}",
        f"Symptom:  {verdict.symptom}",
        f"Features: {' '.join(sorted(program.features))}",
        f"Command:  clmend {'rewrite' if is_ahead else 'run'} {' '.join(flags_for(program))}",
        f"Options:  {options}",
        f"Launch:   one group of {program.items}",
        f"Repeat:   {shlex.join(map(str, command))}",
    ]
    files = verdict.files | {"written.cl": program.written, "reference.cl": program.reference}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (files | {"summary": "\n".join(summary) + "\n"}).items():
        (folder / name).write_text(text)
