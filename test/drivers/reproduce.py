#!/usr/bin/env python3
"""reproduce.py REPRODUCERS RUN...: checks that the table blames drivers rightly.

Each row's reproducer must fail on its drivers with no clmend, and pass on PoCL, which shows that
the reproducer itself is sound. RUN names every run that there is.
"""

import resource
import sys
from pathlib import Path

import gtest
import table

WITH_DRIVER = str(Path(__file__).parents[1] / "tools" / "with-driver")


def main(program: str, *runs: str) -> int:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    rows = table.read()
    errors = [f"there is no run {run}" for row in rows for run in row.runs if run not in runs]
    rows = [row for row in rows if row.kind != "clmend"]
    named = {row.reproducer for row in rows}
    present = set(gtest.list_tests([program], "*"))
    errors += [f"there is no reproducer {name}" for name in named - present]
    errors += [f"no row names {name}" for name in present - named]

    blamed = {
        (driver, row.reproducer)
        for row in rows
        for driver in row.drivers()
        if row.outcome != "random"
    }
    for driver, name in sorted(blamed):
        result = gtest.run_alone([WITH_DRIVER, driver, program], name, table.PATIENCE)
        print(f"== {driver}\n{result.output}", flush=True)
        if result.test != name or result.passed:
            errors.append(f"{name} should run and fail on {driver}")

    sound = sorted(named - {row.reproducer for row in rows if "pocl" in row.drivers()})
    for result in gtest.run_batch([WITH_DRIVER, "pocl", program], sound, table.PATIENCE):
        if not result.passed:
            print(f"== pocl\n{result.output}", flush=True)
            errors.append(f"{result.test} should pass on pocl")
    for error in errors:
        print(f"error: {error}")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
