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
    "untouched": "other macros reach code that was not mended, and that fails as it does alone",
    "harm": "the driver alone is right, and through clmend it is not",
    "miswritten": "the driver alone fails too, but clmend's rewritten source fails on the oracle",
    "missed": "the source fails on the oracle too, and clmend neither mended nor refused it",
    "avoidable": "the oracle finds no fault in what the driver got, yet the valid twin is right",
    "silenced": "the oracle finds no fault, but a driver that alone stops now gives a wrong answer",
    "uncured": "the driver's own fault: the oracle finds none, and the valid twin fails too",
    "unjudged": "the generator's fault, or the oracle's: the reference has no agreed results",
}
PASSES = ("right", "guarded", "refused", "untouched")
# Source for PoCL or Rusticl may call these, which the oracle lacks. Launches have one dimension.
NEWER_BUILTINS = """#define get_local_linear_id() get_local_id(0)
#define get_enqueued_local_size get_local_size
#define work_group_barrier(flags, ...) barrier(flags)
"""
GUARD = re.compile(r"clmend made this file|macro redefined")
CAUSE = re.compile(r"(Assertion|LLVM ERROR|panicked at|Invalid|Unsupported|\w+-write data race).*")
ERROR = re.compile(r"(?:error: \S+:\d+:\d+|:\d+:\d+: error): (.*)")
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
    features, names = program.features, []
    if "demoted" in features:
        names.append("demote-fp64")
    if "forced" in features:
        names += FORCED.split(",") + ["lower-images"] * ("macros" not in features)
        # Narrowing by name is a request to change what a program with doubles computes.
        if features & {"doubles", "macros"}:
            names.remove("narrow-double-literals")
    if "emulated" in features:
        names += ["emulate-fp64"] * ("doubles" in features)
        names += ["emulate-fp16"] * ("halves" in features)
    limit = ("--target", f"group_size={program.group_limit}") if "limited" in features else ()
    return (*limit, "--enable", ",".join(names)) if names else limit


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
        error = re.search(r"error: (?:\S+:\d+:\d+: )?(.*)", run.log, re.IGNORECASE)
        kind, message = "unbuilt", error[1] if error else run.log.strip().partition("\n")[0]
    return f"{kind}: " + re.sub(r"'[^']*'( \(aka [^)]*\))?|0x\w+|No\.\d+", "_", message)[:100]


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


@dataclass(frozen=True)
class Attempt:
    """A run through clmend, beside the oracle's with the same macros."""

    run: Run
    expected: Run
    options: str
    was_guarded: bool = False

    @property
    def symptom(self) -> str:
        return symptom(self.run, self.expected)


class Trial:
    """One program, whose reference is run only once for all drivers."""

    def __init__(self, bench: Bench, program: Program) -> None:
        self.bench = bench
        self.program = program
        self.references: dict[str, Run] = {}

    def reference(self, options: str) -> Run:
        if options not in self.references:
            account, self.bench.account = self.bench.account, "oracle"
            run = self.bench.run(ORACLE, self.program, self.program.reference, options)
            self.references[options], self.bench.account = run, account
        return self.references[options]

    def attempt(self, driver: str) -> Attempt:
        program, self.bench.account = self.program, driver
        if "macros" in program.features:
            return self.attempt_ahead_of_time(driver)
        run = self.bench.run(driver, program, program.written, program.dialect, flags_for(program))
        if {"doubles", "emulated"} <= program.features and run.memory and run.rewritten is None:
            run = replace(run, memory=None, log="error: it was left to the driver's own double")
        return Attempt(run, self.reference(""), "")

    def attempt_ahead_of_time(self, driver: str) -> Attempt:
        program = self.program
        made = self.bench.rewrite(driver, program, flags_for(program))
        if made.rewritten is None:
            return Attempt(made, self.reference(program.options), program.options)
        # `rewrite` cannot pass the option that `run` would.
        remedy = " -no-opaque-pointers" if driver == "clover" else ""
        # Nor can it replace the dialect, and it says which one to ask for.
        chosen = re.search(r"built with (-cl-std=\S+)", made.report)
        remedy += f" {chosen[1] if chosen else program.dialect}"
        options = program.other_options
        run = self.bench.run(driver, program, made.rewritten, options + remedy)
        if was_guarded := bool(GUARD.search(run.log)):
            options = program.options
            run = self.bench.run(driver, program, made.rewritten, options + remedy)
        run = replace(run, report=made.report, rewritten=made.rewritten)
        return Attempt(run, self.reference(options), options, was_guarded)

    def judge(self, driver: str, attempt: Attempt) -> Verdict:
        run, expected = attempt.run, attempt.expected
        if not expected.memory:
            return Verdict("unjudged", symptom(expected, expected), files={"log": expected.log})
        if not attempt.symptom:
            fired = re.findall(r"warning: .* \[([a-z0-9-]+)\]$", run.report, re.MULTILINE)
            return Verdict("guarded" if attempt.was_guarded else "right", fired=frozenset(fired))
        self.bench.account = "blame"
        runs = {"through clmend": run}
        name, remark = self.blame(driver, attempt, runs)
        log = [f"== {title}\n{describe(each, expected)}\n" for title, each in runs.items()]
        files = {"log": "\n".join([f"Macros: {attempt.options}\n", *log, run.report])}
        files |= {"rewritten.cl": run.rewritten} if run.rewritten else {}
        return Verdict(name, attempt.symptom + remark, files=files)

    def blame(self, driver: str, attempt: Attempt, runs: dict[str, Run]) -> tuple[str, str]:
        """Gives a verdict's name and a remark. Makes only the runs it needs, and records them."""
        program, run, options = self.program, attempt.run, attempt.options
        expected = attempt.expected

        def failure(title: str, other: Run) -> str:
            runs[title] = other
            return symptom(other, expected)

        alone = self.bench.run(driver, program, program.written, f"{program.dialect} {options}")
        if not failure("the driver alone", alone):
            return "harm", ""
        if attempt.symptom.startswith("refused"):
            return "refused", ""
        is_same = run.rewritten == program.written and attempt.symptom == symptom(alone, expected)
        errors = set(ERROR.findall(run.log))
        if options != program.options and (is_same or errors & set(ERROR.findall(alone.log))):
            return "untouched", ""
        elsewhere = self.run_elsewhere(driver, run, options)
        there = failure("on another driver", elsewhere)
        # That another driver cannot build it says nothing, if this one could.
        if there and (has_run(elsewhere) or attempt.symptom.startswith("unbuilt")):
            name = "missed" if run.rewritten in (None, program.written) else "miswritten"
            remark = "" if there == attempt.symptom else f"; on the oracle {there}"
        elif run.rewritten is None and run.memory:
            name = "uncured" if run.memory == alone.memory else "silenced"
            return name, "; it was left to the driver"
        elif program.reference != program.written and not failure(
            "the twin, through clmend",
            self.bench.run(driver, program, program.reference, options, ()),
        ):
            return "avoidable", ""
        else:
            name, remark = "uncured", "; no other driver runs it" if there else ""
            if run.memory and not alone.memory:
                # Clover alone builds little, and Rusticl has the same back end.
                kin = "rusticl" if driver == "clover" else driver
                bare = self.bench.run(kin, program, program.reference, options)
                failure(f"the twin, on {kin} alone", bare)
                name = "uncured" if bare.memory == run.memory else "silenced"
        if run.memory:
            second = self.bench.run(second_opinion(driver), program, program.reference, options)
            failure("the twin, on a third driver", second)
            name = "unjudged" if second.memory == run.memory else name
        return name, remark

    def run_elsewhere(self, driver: str, run: Run, options: str) -> Run:
        """What the driver got, on the oracle; or on a third driver if it is beyond the oracle."""
        source = run.rewritten or self.program.written
        options = options if run.rewritten else f"{self.program.dialect} {options}"
        # Lowered images need the runtime, which builds such a source as it is.
        flags = ("--enable", "lower-images") if "clmend-manifest" in source else None
        # Mesa is left the misaligned accesses that it gets right, and the oracle would report them.
        # PoCL is left the narrow ones, which are not to blame if it is as wrong without them.
        aligning = ("--enable", "align-vector-access")
        if not flags and (
            driver != "pocl" or self.is_same_with(aligning, driver, run, source, options)
        ):
            flags = aligning
        there = self.bench.run(ORACLE, self.program, NEWER_BUILTINS + source, options, flags)
        # Lowered source is final, and cannot be aligned any more.
        if there.if_tolerant and driver != "pocl" and flags != aligning:
            return Run(there.if_tolerant)
        if has_run(there):
            return there
        # Source for one driver may use what the third lacks, and clmend supplies.
        third = self.bench.run(second_opinion(driver), self.program, source, options, flags or ())
        return third if third.memory else there

    def is_same_with(
        self, flags: tuple[str, ...], driver: str, run: Run, source: str, options: str
    ) -> bool:
        again = self.bench.run(driver, self.program, source, options, flags)
        return bool(run.memory) and run.memory == again.memory


def has_run(run: Run) -> bool:
    """To its end, or to a fault that Oclgrind traces to a work-item."""
    return bool(run.memory) or "\tKernel: " in run.log


def second_opinion(driver: str) -> str:
    return "rusticl" if driver == "pocl" else "pocl"
