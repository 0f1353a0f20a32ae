#!/usr/bin/env python3
"""Runs generated programs through clmend, and compares them with valid twins on another driver."""

import argparse
import itertools
import sys
import tempfile
import threading
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from random import Random

from bench import Bench
from program import FEATURE_NAMES, choose_features, generate
from reproducer import save, shrink
from verdict import DRIVERS, FORCED, MEANINGS, PASSES, Trial

EXPECTED = (
    FORCED + ",align-vector-access,cast-mismatched-pointers,compare-conditions,"
    "convert-vector-operands,declare-missing-names,define-inline-functions,demote-fp64,"
    "drop-storage-classes,emulate-fp16,emulate-fp64,evaluate-sampler-enumerators,"
    "fix-parameter-qualifiers,"
    "hoist-local-variables,index-vector-lanes,lower-images,move-to-constant,"
    "rename-builtin-collisions,rename-reserved-names,resolve-ambiguous-calls,"
    "spell-vector-constructors,strip-access-qualifiers,supply-vendor-builtins"
).split(",")


class Campaign:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.benches = [Bench(options.clmend, scratch / str(job)) for job in range(options.jobs)]
        self.idle: SimpleQueue[Bench] = SimpleQueue()
        for bench in self.benches:
            self.idle.put(bench)
        self.lock = threading.Lock()
        self.seeds: dict[tuple[str, str, str], list[int]] = defaultdict(list)
        """By verdict, driver and symptom."""
        self.fired: Counter[str] = Counter()

    def try_seed(self, seed: int) -> None:
        bench = self.idle.get()
        try:
            trial = Trial(bench, generate(seed, frozenset(self.options.drop)))
            for driver in self.options.drivers:
                self.try_driver(trial, driver)
        finally:
            self.idle.put(bench)

    def try_driver(self, trial: Trial, driver: str) -> None:
        program, verdict = trial.program, trial.judge(driver, trial.attempt(driver))
        with self.lock:
            self.fired.update(verdict.fired)
            alike = self.seeds[verdict.name, driver, verdict.symptom]
            is_first = not alike
            alike.append(program.seed)
        if verdict.name in PASSES:
            return
        if is_first or verdict.name != "uncured":
            program, verdict = shrink(trial.bench, program, driver, verdict, self.options.shrink)
        folder = self.options.failures / f"{verdict.name}-{driver}-{program.seed}"
        save(folder, self.options.clmend, program, driver, verdict)
        print(f"{folder}: {verdict.symptom}", flush=True)

    def run(self, seeds: list[int]) -> None:
        pool = ThreadPoolExecutor(self.options.jobs)
        try:
            list(pool.map(self.try_seed, seeds))
        finally:
            pool.shutdown(cancel_futures=True)
            for bench in self.benches:
                bench.close()

    def report(self, programs: int) -> None:
        for (name, driver, symptom), seeds in sorted(self.seeds.items()):
            if symptom:
                print(f"{len(seeds):5} {name} on {driver}, as seed {seeds[0]}: {symptom}")
        print()
        for name in sorted({*EXPECTED, *self.fired}):
            print(f"{self.fired[name]:5} right with {name}")
        print(f"\n{'':10}", *(f"{driver:>7}" for driver in self.options.drivers))
        for name, meaning in MEANINGS.items():
            counts = (self.count(name, driver) for driver in self.options.drivers)
            print(f"{name:10}", *(f"{count:7}" for count in counts), f" {meaning}")
        seconds = sum((bench.seconds for bench in self.benches), Counter())
        costs = ", ".join(f"{name} {total / programs:.2f}" for name, total in seconds.items())
        print(f"\n{programs} programs; CPU seconds for each: {costs}")

    def count(self, name: str, driver: str) -> int:
        return sum(len(seeds) for key, seeds in self.seeds.items() if key[:2] == (name, driver))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("clmend", type=lambda text: Path(text).resolve(), help="the tool")
    add("--seed", type=int, nargs="+", required=True, help="the seeds")
    add("--count", type=int, default=1, help="run this many seeds from each one on")
    add(
        "--having",
        nargs="+",
        choices=FEATURE_NAMES,
        default=[],
        help="skip seeds that lack these",
    )
    add("--drivers", nargs="+", choices=DRIVERS, default=DRIVERS, help="the drivers to try")
    add("--jobs", type=int, default=1, help="run this many programs at once")
    add("--failures", type=Path, default=Path("failures"), help="the folder for reproducers")
    add("--shrink", type=int, default=0, metavar="TRIES", help="shrink failures, by these tries")
    add("--drop", nargs="+", default=[], metavar="PATH", help="leave out these nodes")
    add("--strict", action="store_true", help="also fail for a driver's own fault")
    add("--all-rewrites", action="store_true", help="also fail unless each rewrite was seen right")
    return parser.parse_args()


def seeds_from(first: int, options: argparse.Namespace) -> list[int]:
    wanted = set(options.having)
    seeds = (
        seed
        for seed in range(first, first + 10**6)
        if wanted <= choose_features(Random(seed), seed)
    )
    return list(itertools.islice(seeds, options.count))


def main() -> int:
    options = parse_options()
    seeds = [seed for first in options.seed for seed in seeds_from(first, options)]
    with tempfile.TemporaryDirectory(prefix="clmend-generator-") as scratch:
        campaign = Campaign(options, Path(scratch))
        campaign.run(seeds)
    campaign.report(len(seeds))
    allowed = PASSES if options.strict else (*PASSES, "uncured")
    has_failed = any(name not in allowed for name, _, _ in campaign.seeds)
    if idle := [name for name in EXPECTED if not campaign.fired[name] and options.all_rewrites]:
        print("never fired in a right program:", *idle)
    return 1 if has_failed or idle else 0


if __name__ == "__main__":
    sys.exit(main())
