#!/usr/bin/env python3
"""Runs host tests, and passes if exactly those fail that the table lists for this run."""

import argparse
import resource
import sys
from collections import Counter
from pathlib import Path

import gtest
import table


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, default=table.PATH)
    parser.add_argument("--filter", default="*", help="as for --gtest_filter")
    parser.add_argument("--unlisted-only", action="store_true", help="do not confirm the table")
    parser.add_argument("run", help="SETUP/DRIVER, as in the table")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    rows = [row for row in table.read(arguments.table) if arguments.run in row.runs]
    tests = gtest.list_tests(arguments.command, arguments.filter)
    listed = {test: row for row in rows for test in tests if row.lists(test)}
    errors = [f"{each} matches no test" for row in rows for each in row.unmatched(tests)]
    if not tests:
        errors.append("the filter matches no test")

    counts = Counter()
    others = [test for test in tests if test not in listed]
    for result in gtest.run_batch(arguments.command, others, table.PATIENCE):
        if result.passed:
            counts["passed"] += 1
        else:
            print(result.output, flush=True)
            errors.append(f"{result.test} fails, and is not in the table")

    # A fault may damage its process, so each listed test has its own.
    for test, row in () if arguments.unlisted_only else listed.items():
        result = gtest.run_alone(arguments.command, test, row.patience())
        if row.outcome == "random":
            counts["random"] += 1
        elif result.test != test:
            print(result.output, flush=True)
            errors.append(f"{test} did not start")
        elif result.passed:
            errors.append(f"{test} passes, but the table says: {row.reason}")
        else:
            counts[row.kind] += 1

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    summary = ", ".join(f"{count} {name}" for name, count in counts.items())
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{arguments.run}: {len(tests)} tests: {summary}; {seconds:.0f} CPU seconds")
    for error in errors:
        print(f"error: {error}")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
