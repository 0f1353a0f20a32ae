#!/usr/bin/python3
"""Checks double and half on the first OpenCL device against MPFR and the specification's bounds.

Start it under `clmend run --enable emulate-fp16,emulate-fp64`, or alone with --native.
"""

import argparse
import importlib
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from checks import Check, Effort, judge
from device import Device, source
from formats import DOUBLE, HALF

# How many lanes of each group go in one kernel: a driver's time grows faster than a kernel's size.
GROUPS = {"arithmetic": 32, "conversions": 64, "exact": 16, "elementary": 6, "common": 16}
SHOWN_FAULTS = 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--group", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--only", default="", metavar="REGEX", help="as in 'double (sin|cos)$'")
    parser.add_argument("--width", nargs="+", type=int, choices=[1, 2, 3, 4, 8, 16], default=[1])
    parser.add_argument("--quick", action="store_true", help="try fewer edge values and halves")
    parser.add_argument("--count", type=int, default=20000, help="random inputs for each check")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--native", action="store_true", help="do not insist on the emulation")
    parser.add_argument("--print", action="store_true", help="print the kernels, and run nothing")
    return parser.parse_args()


def batches(options: argparse.Namespace) -> Iterator[list[Check]]:
    for width in options.width:
        for group in options.group:
            module = importlib.import_module(f"groups.{group}")
            size = max(1, GROUPS[group] // width)
            for type in DOUBLE, HALF:
                checks = [c for c in module.checks(type) if re.search(options.only, c.name)]
                if width > 1:
                    checks = [check.widened(width) for check in checks if check.is_elementwise]
                yield from (checks[i : i + size] for i in range(0, len(checks), size))


def main() -> int:
    options = parse_arguments()
    if options.print:
        print(*map(source, batches(options)), sep="\n")
        return 0
    effort = Effort(options.seed, options.count, not options.quick)
    dump = TemporaryDirectory()
    device, totals = Device(None if options.native else Path(dump.name)), Counter()
    for checks in batches(options):
        inputs = [check.rows(effort) for check in checks]
        for check, given, got in zip(checks, inputs, device.run(checks, inputs), strict=True):
            tally = judge(check, given, got)
            has_failed = bool(tally.faults) or not tally.judged
            totals.update(checks=1, results=tally.judged, failed=int(has_failed))
            line = f"{'FAIL' if has_failed else 'pass'} {check.title:40} {tally.judged:7} results"
            line += f", at most {tally.worst:.2f} of {check.ulps} ULP" * bool(check.ulps)
            line += f"; {len(tally.faults)} wrong" * has_failed
            print(line, *tally.faults[:SHOWN_FAULTS], sep="\n    ", flush=True)
    print(f"{totals['checks']} checks of {totals['results']:,} results; {totals['failed']} failed")
    return int(totals["failed"] > 0 or not totals["checks"])


if __name__ == "__main__":
    sys.exit(main())
