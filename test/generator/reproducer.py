"""Shrinks a failing program, and leaves it in a folder with the command that repeats it."""

import shlex
from pathlib import Path

from bench import HERE, Bench
from program import Program, generate
from verdict import MEANINGS, Trial, Verdict, flags_for


def shrink(
    bench: Bench, program: Program, driver: str, verdict: Verdict, tries: int
) -> tuple[Program, Verdict]:
    """Drops statements and operands, the largest first, for as long as the failure stays."""
    kept: set[str] = set()
    while tries and (paths := [path for path in program.paths if path not in kept]):
        path = min(paths, key=lambda path: path.count("."))
        kept.add(path)
        smaller = generate(program.seed, program.dropped | {path})
        if smaller.written == program.written:
            program = smaller
        elif len(smaller.written) < len(program.written):
            tries -= 1
            found = Trial(bench, smaller).judge(driver)
            if (found.name, found.symptom) == (verdict.name, verdict.symptom):
                program, verdict = smaller, found
    return program, verdict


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
