"""The types of generated programs, and their literals."""

from dataclasses import dataclass
from random import Random

SIGNED = {"char": 1, "short": 2, "int": 4, "long": 8}
INTEGERS = SIGNED | {f"u{name}": size for name, size in SIGNED.items()}
SIZES = INTEGERS | {"half": 2, "float": 4, "double": 8}
LANES = (1, 2, 3, 4, 8, 16)


@dataclass(frozen=True)
class Number:
    """A scalar or a vector."""

    element: str
    lanes: int = 1

    def __str__(self) -> str:
        return self.element + (str(self.lanes) if self.is_vector else "")

    @property
    def is_vector(self) -> bool:
        return self.lanes > 1

    @property
    def is_float(self) -> bool:
        return self.element not in INTEGERS

    @property
    def is_half(self) -> bool:
        return self.element == "half"

    @property
    def is_signed(self) -> bool:
        return self.element in SIGNED

    @property
    def bits(self) -> int:
        return 8 * SIZES[self.element]

    @property
    def size(self) -> int:
        return SIZES[self.element] * (4 if self.lanes == 3 else self.lanes)

    @property
    def scalar(self) -> "Number":
        return Number(self.element)

    @property
    def signed(self) -> "Number":
        return self.of(next(name for name, size in SIGNED.items() if 8 * size == self.bits))

    @property
    def unsigned(self) -> "Number":
        return self.of(f"u{self.signed.element}")

    @property
    def values(self) -> range:
        lowest = -(1 << self.bits - 1) if self.is_signed else 0
        return range(lowest, lowest + (1 << self.bits))

    def of(self, element: str) -> "Number":
        return Number(element, self.lanes)


@dataclass(frozen=True)
class Array:
    item: "Type"
    length: int

    @property
    def size(self) -> int:
        return self.item.size * self.length


@dataclass(frozen=True)
class Record:
    """A struct, or a union whose members are integers that each fill it."""

    name: str
    members: tuple[tuple[str, "Type"], ...]
    is_union: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        """Without padding."""
        return (max if self.is_union else sum)(type.size for _, type in self.members)

    @property
    def definition(self) -> str:
        members = " ".join(f"{declare(type, name)};" for name, type in self.members)
        return f"typedef {'union' if self.is_union else 'struct'} {{ {members} }} {self.name};"


Type = Number | Array | Record
UCHAR, INT, UINT, UINT4 = Number("uchar"), Number("int"), Number("uint"), Number("uint", 4)


def declare(type: Type, name: str) -> str:
    if isinstance(type, Array):
        return declare(type.item, f"{name}[{type.length}]")
    return f"{type} {name}"


def zero(type: Type) -> str:
    """The shortest initialiser."""
    if isinstance(type, Number):
        return f"({type})(0)" if type.is_vector else "0"
    return "{" + zero(type.item if isinstance(type, Array) else type.members[0][1]) + "}"


def integer_literal(type: Number, value: int) -> str:
    if type.bits < 32:
        return f"({type}){value}"
    suffix = ("" if type.is_signed else "u") + ("L" if type.bits == 64 else "")
    return f"{value}{suffix}" if value >= 0 else f"({value + 1}{suffix} - 1)"


def literal(random: Random, type: Number) -> str:
    """Integers are often extreme. Floats are small multiples of a quarter."""
    if type.is_vector:
        count = type.lanes if type.lanes <= 4 or random.random() < 0.3 else 1
        return f"({type})({', '.join(literal(random, type.scalar) for _ in range(count))})"
    if type.is_float:
        text = f"({random.randint(-256, 256) / 4}{'' if type.bits == 64 else 'f'})"
        return f"(half){text}" if type.is_half else text
    lowest, highest = type.values[0], type.values[-1]
    extremes = [lowest, highest, highest - 1, highest // 2 + 1, 1 << type.bits // 2, 0, 1]
    choices = [random.choice(extremes), random.randint(lowest, highest), random.randint(2, 40)]
    return integer_literal(type, random.choice(choices))


def union(random: Random, name: str) -> Record:
    size = random.choice([4, 8, 16])
    members = []
    for index in range(random.randint(2, 3)):
        element = random.choice([name for name, width in INTEGERS.items() if width <= size])
        count = size // SIZES[element]
        shapes = [Number(element, count), Array(Number(element), count)]
        members.append((f"m{index}", random.choice(shapes)))
    return Record(name, tuple(members), is_union=True)
