#!/usr/bin/env python3
"""Runs other people's programs alone and under clmend, and fails if clmend does any harm.

Each result, such as a subtest or a frame, is counted as one of:
  pass both     it passes on both sides, with the same output
  pass neither  it fails, crashes or skips in the same way on both sides
  better        it gets further with clmend
  cured         its build fails alone, and the rewrite that is listed for it mended that build
  unstable      the sides differ, and so do repeated runs alone; clmend is no worse than the worst
  HARM          it does worse with clmend, gives another output, builds with no listed cure,
                or fails with what --offer promised

"programs" counts the sources that clmend saw, and "rewritten" those that it changed. A case is
"broken" if it could not be compared. Harm, a broken case or a suite in which nothing passes gives
status 1. Each case's folder has its results, and each side's log and dumps.
"""
import argparse
import importlib
import os
import re
import resource
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from judging import Case, Report, Selection, Verdict, judge
from running import Broken

SUITES = ["piglit", "opencv", "ffmpeg", "pyopencl", "darktable", "float64", "clblast"]
COLUMNS = ["cases", *(verdict.value for verdict in Verdict), "programs", "rewritten", "broken"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binaries", type=Path, help="the folder that holds clmend")
    parser.add_argument("--quick", action="store_true", help="run a fixed sample of each suite")
    parser.add_argument("--suite", action="append", choices=SUITES, help="may be repeated; all by default")
    parser.add_argument("--driver", action="append", help="pocl or rusticl; for darktable, any recorded target")
    parser.add_argument("--only", default="", metavar="REGEX", help="run the cases whose names match")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth of piglit's execute tests")
    parser.add_argument("--offset", type=int, default=0, metavar="K", help="and start at the Kth, from 0")
    parser.add_argument("-j", "--jobs", type=int, default=1, metavar="N", help="run this many cases at once")
    parser.add_argument("--work", type=Path, metavar="DIR", help="for logs, dumps and caches; BINARIES/../compare")
    arguments = parser.parse_args()
    if arguments.every < 1 or arguments.jobs < 1 or not 0 <= arguments.offset < arguments.every:
        parser.error("--every and --jobs must be positive, and --offset less than --every")
    arguments.clmend = (arguments.binaries / "clmend").resolve()
    if not arguments.clmend.is_file():
        parser.error(f"{arguments.clmend} does not exist")
    arguments.work = (arguments.work or arguments.binaries / ".." / "compare").resolve()
    return arguments


def run_cases(suite: str, driver: str, cases: list[Case], arguments: argparse.Namespace) -> Counter[str]:
    def attempt(case: Case) -> Report | str:
        folder = arguments.work / suite / driver / re.sub(r"[^\w@+.-]", "_", case.name)
        try:
            return judge(case, arguments.clmend, driver, folder)
        except Broken as error:
            return f"broken: {driver} {case.name}: {error}"

    counts = Counter(cases=len(cases))
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for report in pool.map(attempt, cases):
            if isinstance(report, str):
                counts["broken"] += 1
                print(report, flush=True)
                continue
            counts.update(verdict.value for verdict in report.verdicts)
            counts.update(programs=len(report.programs), rewritten=sum(map(bool, report.programs)))
            for remark in report.remarks:
                print(remark, flush=True)
    if not any(counts[verdict.value] for verdict in (Verdict.SAME, Verdict.BETTER, Verdict.CURED, Verdict.HARM)):
        counts["broken"] += 1
        print(f"broken: nothing of {suite} passed on {driver}", flush=True)
    return counts


def main() -> int:
    arguments = parse_arguments()
    for name in [name for name in os.environ if name.startswith("CLMEND_") or name == "OPENCL_LAYERS"]:
        del os.environ[name]
    os.environ["XDG_CACHE_HOME"] = str(arguments.work / "cache")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    selection = Selection(arguments.quick, arguments.every, arguments.offset, arguments.work / "downloads")

    rows: dict[str, Counter[str]] = {}
    for suite in arguments.suite or SUITES:
        module = importlib.import_module(f"suites.{suite}")
        try:
            cases = [case for case in module.cases(selection) if re.search(arguments.only, case.name)]
        except Broken as error:
            print(f"broken: {suite}: {error}", flush=True)
            rows[suite] = Counter(broken=1)
            continue
        drivers = [driver for driver in module.DRIVERS if driver in (arguments.driver or module.DRIVERS)]
        if not drivers:
            print(f"broken: {suite} runs only on {', '.join(module.DRIVERS)}")
            rows[suite] = Counter(broken=1)
        for driver in drivers:
            print(f"== {suite} on {driver}: {len(cases)} cases", flush=True)
            rows[f"{suite} {driver}"] = run_cases(suite, driver, cases, arguments)

    print(f"\n{'':20}", *COLUMNS, sep="  ")
    for name, counts in rows.items():
        print(f"{name:20}", *(f"{counts[column]:{len(column)}}" for column in COLUMNS), sep="  ")
    print(f"Logs and dumps are in {arguments.work}")
    return int(any(counts[Verdict.HARM.value] or counts["broken"] for counts in rows.values()))


if __name__ == "__main__":
    sys.exit(main())
