#!/usr/bin/env python3
"""Runs generated programs as written and rewritten, and fails unless the results are identical."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from program import HERE, generate

FORCED = ("copy-struct-arguments,expand-initialisers,expand-variadic-macros,infer-address-spaces,"
          "lower-c11-atomics,narrow-double-literals,rename-rgba-swizzles,supply-builtins,"
          "supply-work-group-functions")
EXPECTED = FORCED.split(",") + """align-vector-access cast-mismatched-pointers compare-conditions
    convert-vector-operands declare-missing-names define-inline-functions drop-storage-classes
    evaluate-sampler-enumerators fix-parameter-qualifiers hoist-local-variables index-vector-lanes
    lower-images move-to-constant rename-builtin-collisions rename-reserved-names
    resolve-ambiguous-calls spell-vector-constructors strip-access-qualifiers""".split()


@dataclass(frozen=True)
class Way:
    """One way to rewrite a program and run it."""

    driver: str
    command: str
    flags: tuple[str, ...] = ()


# Rusticl is missing because its compiler aborts on many of these programs as they are written.
WAYS = {
    "pocl": Way("pocl", "run", ("--enable", FORCED + ",lower-images")),
    "oclgrind": Way("oclgrind", "rewrite", ("--target", "cl1.1", "--enable", FORCED)),
    "clover": Way("clover", "run"),
    # Clover miscompiles some large programs. This tells its faults from those of the rewrites for it.
    "clover-on-pocl": Way("pocl", "run", ("--target", "clover")),
}
BEYOND_OCLGRIND = "Unsupported constant int size"


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Trial:
    """One program, in a folder of its own."""

    clmend: Path
    folder: Path
    functions: int

    def execute(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        # Generated programs never come again, so they stay out of the user's caches.
        environment = os.environ | {"POCL_CACHE_DIR": str(self.folder / "cache"), "MESA_SHADER_CACHE_DISABLE": "1"}
        try:
            result = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True,
                                    text=True, errors="replace", timeout=180)
        except subprocess.TimeoutExpired as error:
            raise Failure("it ran out of time") from error
        if result.returncode != 0:
            lines = result.stderr.splitlines()
            errors = [line[:240] for line in [line for line in lines if "error:" in line] or lines[-6:]]
            raise Failure("\n    ".join([f"status {result.returncode} from", " ".join(map(str, command)), *errors[:6]]))
        return result

    def launch(self, driver: str, file: str, *launcher: str | Path) -> list[str]:
        return self.execute(HERE.parent / "tools/with-driver", driver, *launcher, sys.executable, "-B",
                            HERE / "host.py", file, "-w", str(self.functions)).stdout.splitlines()

    def check(self, way: Way, expected: list[str]) -> set[str]:
        """Returns the rewrites that fired."""
        if way.command == "rewrite":
            output = f"{way.driver}.cl"
            report = self.execute(self.clmend, "rewrite", *way.flags, "written.cl", "-o", output).stderr
            actual = self.launch(way.driver, output)
        else:
            dump = tempfile.mkdtemp(prefix=f"{way.driver}-", dir=self.folder)
            actual = self.launch(way.driver, "written.cl", self.clmend, "run", *way.flags, "--dump", dump, "--")
            report = "".join(path.read_text() for path in Path(dump).glob("*.txt"))
        if wrong := [number for number, line in enumerate(expected) if [line] != actual[number:number + 1]]:
            raise Failure(f"other results in functions {wrong}; see one alone with --only")
        return set(re.findall(r"warning: .* \[([a-z0-9-]+)\]$", report, re.MULTILINE))


def passes(seed: int, options: argparse.Namespace, fired: Counter[str]) -> bool:
    program = generate(seed, options.only or list(range(options.functions)))
    trial = Trial(options.clmend.resolve(), Path(tempfile.mkdtemp(prefix=f"clmend-seed-{seed}-")), options.functions)
    (trial.folder / "written.cl").write_text(program.written)
    (trial.folder / "reference.cl").write_text(program.reference)
    failures = []
    try:
        expected = trial.launch("pocl", "reference.cl")
        if len(expected) != options.functions:
            raise Failure("it gave no results")
    except Failure as failure:
        failures.append(f"without clmend: {failure}")
    else:
        for name in options.ways:
            try:
                fired.update(trial.check(WAYS[name], expected))
            except Failure as failure:
                if BEYOND_OCLGRIND in str(failure):
                    print(f"seed {seed} is skipped on Oclgrind, which cannot run its own optimiser's integers")
                else:
                    failures.append(f"{name}: {failure}")
    if failures:
        print(f"seed {seed} failed; its files are in {trial.folder}", *failures, sep="\n  ", flush=True)
    else:
        shutil.rmtree(trial.folder)
    return not failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clmend", type=Path, help="the tool")
    parser.add_argument("--seed", type=int, nargs="+", required=True, help="the seeds; even ones need no mend")
    parser.add_argument("--count", type=int, default=1, help="run this many seeds from each one on")
    parser.add_argument("--functions", type=int, default=12, help="the number of functions in a program")
    parser.add_argument("--only", type=int, nargs="+", help="leave out all functions but these")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=["pocl", "oclgrind", "clover"],
                        help="the drivers to compare on")
    options = parser.parse_args()

    fired: Counter[str] = Counter()
    seeds = [first + offset for first in options.seed for offset in range(options.count)]
    failed = sum(not passes(seed, options, fired) for seed in seeds)
    for name in sorted({*EXPECTED, *fired}):
        print(f"{fired[name]:6} runs with {name}")
    print(f"{len(seeds)} programs of {options.functions} functions, {failed} failed")
    # One seed is a failure being looked at, and cannot be expected to need every rewrite.
    idle = [name for name in EXPECTED if not fired[name] and len(seeds) > 1]
    if idle:
        print("never fired:", *idle)
    return 1 if failed or idle else 0


if __name__ == "__main__":
    sys.exit(main())
