"""Grows a program as a tree of rules, each of which may call on any other.

Results are determined because every rule keeps to this:

- An expression writes nothing that another reads. It may add to `*effects` through a call, whose
  order cannot matter, and change a counter that the rest of its statement leaves alone.
- Signed arithmetic cannot overflow, and floats stay exact multiples of a quarter. Half and double
  need not: see `rounding`.
- A work-item has memory of its own, and meets the others only at barriers and commuting atomics.

Text holds two programs at once: see `twin`.
"""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from random import Random

from datatypes import INTEGERS, LANES, UINT, Array, Number, Record, Type, literal, zero

DEEPEST_VALUE = 2


def twin(written: object, reference: object) -> str:
    """What clmend gets, beside its meaning in valid OpenCL C 1.2."""
    return f"<<<{written}|||{reference}>>>"


def side_of(text: str, is_reference: bool) -> str:
    kept, sides = [], []
    for piece in re.split(r"(<<<|\|\|\||>>>)", text):
        if piece == "<<<":
            sides.append(False)
        elif piece == "|||":
            sides[-1] = True
        elif piece == ">>>":
            sides.pop()
        elif all(side == is_reference for side in sides):
            kept.append(piece)
    return "".join(kept)


@dataclass(frozen=True)
class Place:
    """An object, or the first of `span` objects that `text` points to."""

    text: str
    type: Type
    root: str
    """Places can overlap only if they have the same root."""
    is_writable: bool = True
    is_addressable: bool = True
    span: int = 0


@dataclass(frozen=True)
class Arena:
    """Memory to cast pointers into. C lets it be seen as bytes, or as types made of `word`."""

    name: str
    space: str
    base: Number
    word: Number
    size: int
    is_writable: bool = True
    is_generic: bool = False


@dataclass
class Unit:
    """What the parts of one program share."""

    seed: int
    features: frozenset[str]
    dropped: frozenset[str]
    """The paths of the nodes that are left out."""
    items: int
    word: Number
    records: list[Record] = field(default_factory=list)
    """The first is made of `word` alone."""
    outer: dict[str, str] = field(default_factory=dict)
    """Definitions at program scope by name, in order. Those that nothing uses are left out."""
    inner: dict[str, str] = field(default_factory=dict)
    """The same for the top of the kernel."""
    paths: list[str] = field(default_factory=list)
    serial: Iterator[int] = field(default_factory=itertools.count)
    weights: dict[str, float] = field(default_factory=dict)

    def weight(self, rule: "Rule") -> float:
        """Each program has favourites, so that rare rules meet each other."""
        if rule.name not in self.weights:
            favour = Random(f"{self.seed}/{rule.name}").choice([0.2, 1, 1, 4])
            self.weights[rule.name] = rule.weight * favour * (rule.needs <= self.features)
        return self.weights[rule.name]


@dataclass(frozen=True)
class Rule:
    name: str
    weight: float
    needs: frozenset[str]
    make: Callable[..., str | None]
    """Gives None where the rule does not apply."""


RULES: dict[str, list[Rule]] = {"leaf": [], "value": [], "record": [], "simple": [], "block": []}


def rule(kind: str, weight: float = 1, needs: str = "") -> Callable:
    def register(make: Callable) -> Callable:
        RULES[kind].append(Rule(make.__name__, weight, frozenset(needs.split()), make))
        return make

    return register


@dataclass(frozen=True)
class Scope:
    """What one node may use. It has its own random numbers, so others can be dropped around it."""

    unit: Unit
    random: Random
    depth: int
    path: str = ""
    children: Iterator[int] = field(default_factory=itertools.count)
    places: tuple[Place, ...] = ()
    arenas: tuple[Arena, ...] = ()
    counters: list[str] = field(default_factory=list)
    turns: int = 1
    """The most times that one work-item gets here."""
    in_kernel: bool = True
    is_uniform: bool = True
    is_pure: bool = False
    result: Number | Record | None = None
    """What the helper returns."""

    def but(self, **changes: object) -> "Scope":
        return replace(self, **changes)

    def seeing(self, *places: Place) -> "Scope":
        return self.but(places=self.places + places)

    def hiding(self, root: str) -> "Scope":
        places = tuple(place for place in self.places if place.root != root)
        return self.but(places=places, arenas=tuple(a for a in self.arenas if a.name != root))

    def has(self, feature: str) -> bool:
        return feature in self.unit.features

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def pick(self, *choices):
        return self.random.choice(choices)

    def fresh(self, stem: str) -> str:
        return f"{stem}{next(self.unit.serial)}"

    def define(self, name: str, text: str) -> str:
        self.unit.outer.setdefault(name, text)
        return name

    def child(self, depth: int) -> "Scope | None":
        path = f"{self.path}.{next(self.children)}".lstrip(".")
        if path in self.unit.dropped:
            return None
        self.unit.paths.append(path)
        random = Random(f"{self.unit.seed}/{path}")
        return self.but(random=random, depth=depth, path=path, children=itertools.count())

    def apply(self, rules: list[Rule], *arguments: object) -> str:
        weights = [self.unit.weight(rule) for rule in rules]
        while True:
            [index] = self.random.choices(range(len(rules)), weights)
            if (text := rules[index].make(self, *arguments)) is not None:
                return text
            weights[index] = 0

    def value(self, type: Number | Record) -> str:
        """An expression of just this type, which binds at least as tightly as a cast."""
        node = self.child(min(self.depth - 1, DEEPEST_VALUE))
        if isinstance(type, Record):
            return node.apply(RULES["record"], type) if node else f"(({type}){zero(type)})"
        if not node:
            return f"({type})(1)"
        if node.depth < -1:
            return literal(node.random, type)
        return node.apply(RULES["leaf" if node.depth <= 0 or node.chance(0.3) else "value"], type)

    def index(self, length: int) -> str:
        if self.depth <= 0 or self.chance(0.4):
            return self.pick(str(self.random.randrange(length)), f"(id % {length}u)")
        return f"({self.value(UINT)} % {length}u)"

    def statement(self) -> str:
        """One statement, which may stand anywhere."""
        node = self.child(self.depth - 1)
        if not node:
            return ";"
        node = node.but(counters=["n0", "n1"] if self.in_kernel else [])
        return node.apply(RULES["simple"] + (RULES["block"] if node.depth > 1 else []))

    def integer(self, lanes: int | None = None) -> Number:
        lanes = lanes or self.random.choices(LANES, [12, 3, 1, 5, 1, 0.5])[0]
        return Number(self.pick(*INTEGERS), lanes)

    def real(self) -> str:
        return "double" if (self.has("doubles") or self.has("demoted")) else "float"

    def is_rounded(self, type: Number) -> bool:
        return type.is_half or (type.element == "double" and self.has("doubles"))

    def number(self, lanes: int | None = None) -> Number:
        type = self.integer(lanes)
        if self.has("halves") and self.chance(0.35):
            return type.of("half")
        share = 0.5 if self.real() == "double" else 0.2
        return type.of(self.pick("float", self.real(), self.real())) if self.chance(share) else type

    def type(self) -> Type:
        # Support code that loops over a large object is dearest in a long loop.
        if self.turns > 100 and self.chance(0.6):
            return Array(self.number(1), 128)
        if self.chance(0.5):
            return self.number()
        if self.unit.records and self.chance(0.55):
            record = self.pick(*self.unit.records)
            return Array(record, 2) if record.size < 64 and self.chance(0.2) else record
        if self.has("long-loops") and self.chance(0.5):
            return Array(self.number(1), self.pick(64, 128))
        row = Array(self.number(self.pick(1, 1, 2, 4)), self.pick(2, 3, 5))
        return Array(row, 2) if self.chance(0.15) else row


def block(*lines: str) -> str:
    return "\n".join(["{", *(line for line in lines if line not in ("", ";")), "}"])
