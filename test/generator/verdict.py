"""Runs one program through clmend on one driver and, if that goes wrong, finds who is to blame."""

import re
from dataclasses import dataclass, field, replace

from bench import Bench, Run
from program import Program

ORACLE = "oclgrind"
DRIVERS = ("pocl", "rusticl", "clover")
FORCED = (
    "copy-struct-arguments,expand-initialisers,expand-variadic-macros,infer-address-spaces,"
    "lower-c11-atomics,narrow-double-literals,rename-rgba-swizzles,supply-builtins,"
    "supply-work-group-functions"
)
MEANINGS = {
    "right": "the oracle's results",
    "guarded": "a build with other macros stopped at a guard, and one with the same is right",
    "refused": "clmend gave a located error, and the driver alone is not right either",
    "harm": "the driver alone is right, and through clmend it is not",
    "miswritten": "the driver alone fails too, but clmend's rewritten source fails on the oracle",
    "missed": "the source fails on the oracle too, and clmend neither mended nor refused it",
    "uncured": "the driver's own fault: what it got from clmend is right on the oracle",
    "unjudged": "the generator's fault, or the oracle's: the reference has no agreed results",
}
PASSES = ("right", "guarded", "refused")
GUARD = re.compile(r"clmend made this file|macro redefined")
CAUSE = re.compile(r"(Assertion|LLVM ERROR|panicked at|Invalid|Unsupported|\w+-write data race).*")
REFUSAL = re.compile(r"^clmend:$.*?^[^\n]*:\d+:\d+: error: ([^\n]*)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Verdict:
    name: str
    symptom: str = ""
    """The same for failures that look alike."""
    fired: frozenset[str] = frozenset()
    files: dict[str, str] = field(default_factory=dict)
    """The evidence."""


def flags_for(program: Program) -> tuple[str, ...]:
    if "demoted" in program.features:
        return ("--enable", "demote-fp64")
    if "forced" in program.features:
        return ("--enable", FORCED + ("" if "macros" in program.features else ",lower-images"))
    return ()


def symptom(run: Run, expected: Run) -> str:
    """Empty if the run is right."""
    if run.memory:
        return "" if run.memory == expected.memory else "wrong"
    if run.has_crashed:
        cause = CAUSE.search(run.log)
        kind, message = "crashed", cause[0] if cause else run.log.splitlines()[-1]
    elif refusal := REFUSAL.search(run.log):
        kind, message = "refused", refusal[1]
    else:
        error = re.search(r"error: (.*)", run.log, re.IGNORECASE)
        kind, message = "unbuilt", error[1] if error else run.log.strip().partition("\n")[0]
    return f"{kind}: " + re.sub(r"'[^']*'( \(aka [^)]*\))?|0x\w+", "_", message)[:100]


def describe(run: Run, expected: Run) -> str:
    if not (run.memory and expected.memory):
        return run.log
    differences = [
        f"{name}[{index}] is {actual}, not {wanted}"
        for name, values in expected.memory.items()
        for index, (actual, wanted) in enumerate(zip(run.memory[name], values, strict=True))
        if actual != wanted
    ]
    return "\n".join(differences[:8]) or "right"


class Trial:
    """One program, whose reference is run only once for all drivers."""

    def __init__(self, bench: Bench, program: Program) -> None:
        self.bench = bench
        self.program = program
        self.references: dict[tuple[str, str], Run] = {}

    def reference(self, options: str, driver: str = ORACLE) -> Run:
        if (driver, options) not in self.references:
            account, self.bench.account = self.bench.account, "oracle"
            run = self.bench.run(driver, self.program, self.program.reference, options)
            self.references[driver, options], self.bench.account = run, account
        return self.references[driver, options]

    def judge(self, driver: str) -> Verdict:
        program, self.bench.account = self.program, driver
        if "macros" in program.features:
            return self.judge_ahead_of_time(driver)
        options = f"{program.dialect} {program.options}"
        run = self.bench.run(driver, program, program.written, options, flags_for(program))
        return self.blame(driver, run, program.options)

    def judge_ahead_of_time(self, driver: str) -> Verdict:
        made = self.bench.rewrite(driver, self.program, flags_for(self.program))
        if made.rewritten is None:
            return self.blame(driver, made, self.program.options)

        def build(options: str) -> Run:
            # `rewrite` cannot pass the option that `run` would.
            options += " -no-opaque-pointers" if driver == "clover" else ""
            run = self.bench.run(driver, self.program, made.rewritten, options)
            return replace(run, report=made.report, rewritten=made.rewritten)

        run = build(self.program.other_options)
        if run.memory or not GUARD.search(run.log):
            return self.blame(driver, run, self.program.other_options)
        verdict = self.blame(driver, build(self.program.options), self.program.options)
        return replace(verdict, name="guarded") if verdict.name == "right" else verdict

    def blame(self, driver: str, run: Run, options: str) -> Verdict:
        program, expected = self.program, self.reference(options)
        if not expected.memory:
            return Verdict("unjudged", symptom(expected, expected), files={"log": expected.log})
        if not (seen := symptom(run, expected)):
            fired = re.findall(r"warning: .* \[([a-z0-9-]+)\]$", run.report, re.MULTILINE)
            return Verdict("right", fired=frozenset(fired))

        self.bench.account = "blame"
        runs = {"through clmend": run}
        dialect = program.dialect
        runs["alone"] = self.bench.run(driver, program, program.written, f"{dialect} {options}")
        if not symptom(runs["alone"], expected):
            name = "harm"
        elif seen.startswith("refused"):
            return Verdict("refused", seen)
        else:
            runs["elsewhere"] = self.run_elsewhere(driver, run, options)
            is_changed = run.rewritten not in (None, program.written)
            name = "miswritten" if is_changed else "missed"
            if not (there := symptom(runs["elsewhere"], expected)):
                name = "uncured"
            elif there != seen:
                seen += f"; on the oracle {there}"
        if seen == "wrong" and name in ("miswritten", "missed", "uncured"):
            second = self.reference(options, second_opinion(driver))
            name = "unjudged" if second.memory == run.memory else name

        log = [f"== {title}\n{describe(each, expected)}\n" for title, each in runs.items()]
        files = {"log": "\n".join([f"Built with: {options}\n", *log, run.report])}
        files |= {"rewritten.cl": run.rewritten} if run.rewritten else {}
        return Verdict(name, seen, files=files)

    def run_elsewhere(self, driver: str, run: Run, options: str) -> Run:
        """What the driver got, on the oracle; or on a third driver if it is beyond the oracle."""
        source = run.rewritten or self.program.written
        options = options if run.rewritten else f"{self.program.dialect} {options}"
        # Lowered images need the runtime, which builds such a source as it is.
        flags = ("--enable", "lower-images") if "clmend-manifest" in source else None
        there = self.bench.run(ORACLE, self.program, source, options, flags)
        if there.memory or "Invalid" in there.log:
            return there
        third = self.bench.run(second_opinion(driver), self.program, source, options, flags)
        return third if third.memory else there


def second_opinion(driver: str) -> str:
    return "rusticl" if driver == "pocl" else "pocl"
