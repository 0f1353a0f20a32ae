"""A check ties a line of OpenCL C to its reference and its inputs."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import gmpy2
from accuracy import WRONG, Anything, demand, exactly, show
from formats import INT, SIGNED, Real, Scalar

ARGUMENTS = "abcdefgh"
RESULTS = "rstu"

# Sums and fused products of doubles are exact at the first; the second is far beyond any bound.
EXACT_PRECISION, APPROXIMATE_PRECISION = 4400, 128


@dataclass(frozen=True)
class Effort:
    seed: int
    count: int  # Of random inputs.
    is_thorough: bool  # Then there are more edge values, and a 16-bit argument takes all of its.


Inputs = Callable[[random.Random, Effort], Iterable[tuple[int, ...]]]


@dataclass(frozen=True)
class Check:
    name: str
    statement: str  # Sets r, s... from a, b... `#` stands for the width of the vectors.
    arguments: tuple[Scalar, ...]
    results: tuple[Scalar, ...]
    reference: Callable  # Returns a number or a demand; for several results, a tuple of them.
    inputs: Inputs
    ulps: float = 0  # 0 is correctly rounded.
    is_elementwise: bool = True
    is_test: bool = False  # Its vector form gives -1 for true, in lanes as wide as its argument's.
    width: int = 1

    @property
    def title(self) -> str:
        return self.name + f" x{self.width}" * (self.width > 1)

    def widened(self, width: int) -> "Check":
        if not self.is_test:
            return replace(self, width=width)
        results = (SIGNED[self.arguments[0].bits],)
        return replace(self, width=width, results=results, reference=negated(self.reference))

    def rows(self, effort: Effort) -> list[tuple[int, ...]]:
        """Seeded by the name, so that a check has the same inputs whichever others run."""
        gmpy2.get_context().precision = APPROXIMATE_PRECISION
        return list(self.inputs(random.Random(f"{effort.seed} {self.title}"), effort))


def negated(reference: Callable) -> Callable:
    return lambda *arguments: exactly(-reference(*arguments))


def test(
    name: str, call: str, type: Real, arity: int, reference: Callable, inputs: Inputs
) -> Check:
    title, arguments = f"{type.name} {name}", (type,) * arity
    return Check(title, f"r = {call}", arguments, (INT,), reference, inputs, is_test=True)


@dataclass
class Tally:
    judged: int = 0  # Results that the specification leaves open do not count.
    worst: float = 0
    faults: list[str] = field(default_factory=list)


def judge(check: Check, inputs: list[tuple[int, ...]], outputs: Iterable[tuple[int, ...]]) -> Tally:
    gmpy2.get_context().precision = APPROXIMATE_PRECISION if check.ulps else EXACT_PRECISION
    tally = Tally()
    for given, results in zip(inputs, outputs, strict=True):
        values = tuple(type.decode(bits) for type, bits in zip(check.arguments, given, strict=True))
        answers = check.reference(*values)
        answers = answers if isinstance(answers, tuple) else (answers,)
        for index, (type, answer) in enumerate(zip(check.results, answers, strict=True)):
            wanted = demand(answer, check.ulps, type, values)
            error = wanted.error(type, results[index])
            tally.judged += not isinstance(wanted, Anything)
            if error is WRONG:
                got = show(type.decode(results[index]))
                tally.faults.append(
                    f"({', '.join(map(show, values))}): {RESULTS[index]} is {got}, not {wanted}"
                )
            else:
                tally.worst = max(tally.worst, error)
    return tally
