"""OpenCL's scalar types. Values travel as their bits, so that a NaN keeps its sign and payload."""

import math
import struct
from dataclasses import dataclass
from functools import cache, cached_property

import gmpy2

ROUNDINGS = {
    "_rte": gmpy2.RoundToNearest,
    "_rtz": gmpy2.RoundToZero,
    "_rtp": gmpy2.RoundUp,
    "_rtn": gmpy2.RoundDown,
}


@dataclass(frozen=True)
class Integer:
    name: str
    bits: int

    @cached_property
    def least(self) -> int:
        return 0 if self.name.startswith("u") else -(1 << self.bits - 1)

    @cached_property
    def greatest(self) -> int:
        return self.least + (1 << self.bits) - 1

    def encode(self, value: int) -> int:
        return value % (1 << self.bits)

    def decode(self, bits: int) -> int:
        return bits if bits <= self.greatest else bits - (1 << self.bits)


@cache
def ieee_context(bits: int, rounding: str) -> gmpy2.context:
    context = gmpy2.ieee(bits)
    context.round = ROUNDINGS[rounding]
    return context


@dataclass(frozen=True)
class Real:
    name: str
    bits: int
    precision: int
    code: str  # For `struct`.

    @cached_property
    def top(self) -> int:
        """The exponent of the first power of two that overflows."""
        return 1 << self.bits - self.precision - 1

    @cached_property
    def bottom(self) -> int:
        """The exponent of the least subnormal number."""
        return 3 - self.top - self.precision

    @cached_property
    def least_normal(self) -> float:
        return 2.0 ** (2 - self.top)

    @cached_property
    def epsilon(self) -> float:
        return 2.0 ** (1 - self.precision)

    @cached_property
    def sign_bit(self) -> int:
        return 1 << self.bits - 1

    @cached_property
    def quiet_bit(self) -> int:
        return 1 << self.precision - 2

    def round(self, value, rounding: str = "_rte") -> float:
        return float(ieee_context(self.bits, rounding).plus(gmpy2.mpfr(value)))

    def encode(self, value) -> int:
        return int.from_bytes(struct.pack(self.code, self.round(value)), "little")

    def decode(self, bits: int) -> float:
        return struct.unpack(self.code, bits.to_bytes(self.bits // 8, "little"))[0]

    def ulp(self, value) -> float:
        """As the specification defines it: at a power of two, it is the smaller gap."""
        if not value:
            return 2.0**self.bottom
        exponent, fraction = gmpy2.frexp(gmpy2.mpfr(value))
        exponent -= abs(fraction) == 0.5
        return 2.0 ** max(min(exponent, self.top) - self.precision, self.bottom)


def is_negative(value: float) -> bool:
    return math.copysign(1, value) < 0


Scalar = Integer | Real

HALF = Real("half", 16, 11, "<e")
FLOAT = Real("float", 32, 24, "<f")
DOUBLE = Real("double", 64, 53, "<d")
SIGNED = {8 << i: Integer(name, 8 << i) for i, name in enumerate(["char", "short", "int", "long"])}
UNSIGNED = {bits: Integer("u" + type.name, bits) for bits, type in SIGNED.items()}
INT = SIGNED[32]
