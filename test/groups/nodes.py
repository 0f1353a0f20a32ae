"""The pieces of a generated kernel. Each spells itself, and runs on a set of work-items at once."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

WORD = 0xFFFFFFFF
Lanes = frozenset[int]
"""The linear ids of the work-items that are running."""
Values = dict[int, int]


@dataclass
class Frame:
    """One call of a function, by any number of work-items."""

    memory: list[int]
    variables: dict[str, Values] = field(default_factory=lambda: defaultdict(dict))
    jumped: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))

    def land(self, target: str) -> Lanes:
        return frozenset(self.jumped.pop(target, ()))


@dataclass
class Expression:
    text: str
    run: Callable[[Frame, Lanes], Values]

    def where_true(self, frame: Frame, lanes: Lanes) -> Lanes:
        return frozenset(lane for lane, value in self.run(frame, lanes).items() if value)


@dataclass
class Statement:
    text: str
    run: Callable[[Frame, Lanes], Lanes]
    """Gives those that reach its end."""


def each(text: str, function: Callable[..., int], *operands: Expression) -> Expression:
    """`function` takes a work-item's id and its operands."""

    def run(frame: Frame, lanes: Lanes) -> Values:
        values = [operand.run(frame, lanes) for operand in operands]
        return {lane: function(lane, *(of[lane] for of in values)) & WORD for lane in lanes}

    return Expression(text.format(*(operand.text for operand in operands)), run)


def together(
    text: str, width: int, function: Callable[[int, Values], int], operand: Expression
) -> Expression:
    """`function` takes a place in a run of `width`, and the operands of all who are there."""

    def run(frame: Frame, lanes: Lanes) -> Values:
        runs: dict[int, Values] = defaultdict(dict)
        for lane, value in sorted(operand.run(frame, lanes).items()):
            runs[lane // width][lane % width] = value
        return {lane: function(lane % width, runs[lane // width]) & WORD for lane in lanes}

    return Expression(text.format(operand.text), run)


def constant(value: int) -> Expression:
    return each(f"{value}u", lambda _: value)


def variable(name: str) -> Expression:
    return Expression(name, lambda frame, lanes: {at: frame.variables[name][at] for at in lanes})


def choice(text: str, condition: Expression, yes: Expression, no: Expression) -> Expression:
    def run(frame: Frame, lanes: Lanes) -> Values:
        chosen = condition.where_true(frame, lanes)
        return yes.run(frame, chosen) | no.run(frame, lanes - chosen)

    return Expression(text.format(condition.text, yes.text, no.text), run)


def call(name: str, body: Statement, first: Expression, second: Expression) -> Expression:
    def run(frame: Frame, lanes: Lanes) -> Values:
        inner = Frame(frame.memory)
        inner.variables.update(a=first.run(frame, lanes), b=second.run(frame, lanes))
        body.run(inner, lanes)
        return inner.variables["result"]

    return Expression(f"{name}({first.text}, {second.text}, mem, in, tile)", run)


def assign(name: str, value: Expression, text: str = "{} = {};") -> Statement:
    def run(frame: Frame, lanes: Lanes) -> Lanes:
        frame.variables[name].update(value.run(frame, lanes))
        return lanes

    return Statement(text.format(name, value.text), run)


def record(value: Expression) -> Statement:
    """Sums do not depend on the order in which operands are evaluated."""

    def run(frame: Frame, lanes: Lanes) -> Lanes:
        for lane, term in value.run(frame, lanes).items():
            frame.memory[lane] = (frame.memory[lane] + term) & WORD
        return lanes

    return Statement(f"add(mem, {value.text});", run)


def jump(text: str, target: str) -> Statement:
    def run(frame: Frame, lanes: Lanes) -> Lanes:
        frame.jumped[target] |= lanes
        return frozenset()

    return Statement(text, run)


def sequence(*statements: Statement, text: str = "{{\n{}\n}}") -> Statement:
    def run(frame: Frame, lanes: Lanes) -> Lanes:
        for statement in statements:
            lanes = statement.run(frame, lanes)
        return lanes

    return Statement(text.format("\n".join(statement.text for statement in statements)), run)


def label(name: str) -> Statement:
    return Statement(f"{name}:;", lambda frame, lanes: lanes | frame.land(name))


def branch(condition: Expression, yes: Statement, no: Statement | None) -> Statement:
    def run(frame: Frame, lanes: Lanes) -> Lanes:
        chosen = condition.where_true(frame, lanes)
        return yes.run(frame, chosen) | (no.run(frame, lanes - chosen) if no else lanes - chosen)

    return Statement(f"if ({condition.text}) {yes.text}" + (f" else {no.text}" if no else ""), run)


def loop(
    text: str, name: str, test: Expression, body: Statement, step: Statement, tests_first: bool
) -> Statement:
    def run(frame: Frame, lanes: Lanes) -> Lanes:
        inside = test.where_true(frame, lanes) if tests_first else lanes
        left = lanes - inside
        while inside:
            again = step.run(frame, body.run(frame, inside) | frame.land(f"continue {name}"))
            inside = test.where_true(frame, again)
            left |= again - inside
        return left | frame.land(f"break {name}")

    return Statement(text, run)


def switch(name: str, value: Expression, arms: dict[int | None, Statement]) -> Statement:
    def run(frame: Frame, lanes: Lanes) -> Lanes:
        keys = {at: key if key in arms else None for at, key in value.run(frame, lanes).items()}
        running: Lanes = frozenset()
        for key, arm in arms.items():
            running = arm.run(frame, running | {at for at in lanes if keys[at] == key})
        return running | frame.land(f"break {name}") | {at for at in lanes if keys[at] not in arms}

    cases = (("default" if key is None else f"case {key}") + f": {arms[key].text}" for key in arms)
    return Statement(f"switch ({value.text}) {{\n" + "\n".join(cases) + "\n}", run)
