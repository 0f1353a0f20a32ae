"""Runs the tests of a GoogleTest program, and outlives those that crash or hang."""

import contextlib
import os
import re
import select
import signal
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

AT_EXIT = "(outside any test)"
MARK = re.compile(r"\[ +(RUN|OK|FAILED|SKIPPED) +\] ([\w./]+)")


@dataclass
class Result:
    test: str
    passed: bool
    output: str


def list_tests(command: list[str], selection: str) -> list[str]:
    arguments = [*command, "--gtest_list_tests", f"--gtest_filter={selection}"]
    listing = subprocess.run(arguments, check=True, stdout=subprocess.PIPE, text=True).stdout
    tests, suite = [], ""
    for line in listing.splitlines():
        if line.startswith("  "):
            tests.append(suite + line.split()[0])
        elif line:
            suite = line.split()[0]
    return tests


def output_of(process: subprocess.Popen, patience: float) -> Iterator[str]:
    """Yields lines until the output ends, or stays silent for `patience` seconds."""
    rest = b""
    while select.select([process.stdout], [], [], patience)[0]:
        piece = os.read(process.stdout.fileno(), 1 << 16)
        if not piece:
            yield rest.decode(errors="replace")
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(patience)
            return
        *lines, rest = (rest + piece).split(b"\n")
        yield from (line.decode(errors="replace") + "\n" for line in lines)


def run_process(command: list[str], tests: list[str], patience: float) -> list[Result]:
    """Gives a result for each test that one process reached."""
    results, current, output = [], None, ""
    with subprocess.Popen(
        [*command, "--gtest_color=no", "--gtest_filter=" + ":".join(tests)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            for line in output_of(process, patience):
                output += line
                mark, test = found.groups() if (found := MARK.search(line)) else (None, None)
                if mark == "RUN" and not current:
                    current, output = test, line
                elif mark and test == current:
                    results.append(Result(test, mark == "OK", output))
                    current, output = None, ""
            status = process.poll()
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    output += f"Silent for {patience} s.\n" if status is None else f"Exit status {status}.\n"
    if current:
        results.append(Result(current, False, output))
    elif not results or (status != 0 and all(result.passed for result in results)):
        results.append(Result(AT_EXIT, False, output))
    return results


def run_batch(command: list[str], tests: list[str], patience: float) -> Iterator[Result]:
    """Starts another process after each that dies. The last result may belong to no test."""
    while tests:
        results = run_process(command, tests, patience)
        yield from results
        reached = {result.test for result in results}
        if reached.isdisjoint(tests):
            return
        tests = [test for test in tests if test not in reached]


def run_alone(command: list[str], test: str, patience: float) -> Result:
    """The test also answers for how its process ends."""
    results = run_process(command, [test], patience)
    if results[0].test != test:
        return results[0]
    output = "".join(result.output for result in results)
    return Result(test, all(result.passed for result in results), output)
