"""What a reference may demand of a result. Each demand says how far off a result is, if allowed."""

import math
from dataclasses import dataclass

import gmpy2
from formats import Real, Scalar, is_negative

WRONG = None


@dataclass(frozen=True)
class Anything:
    """The specification leaves the result undefined."""

    def error(self, type: Scalar, bits: int) -> float | None:
        return 0


@dataclass(frozen=True)
class OneOf:
    """Integers; or reals, which are correctly rounded, with the sign of a zero."""

    values: tuple

    def error(self, type: Scalar, bits: int) -> float | None:
        got = type.decode(bits)
        if not isinstance(type, Real):
            return 0 if got in self.values else WRONG
        if math.isnan(got):
            return 0 if any(map(gmpy2.is_nan, self.values)) else WRONG
        return 0 if bits in map(type.encode, self.values) else WRONG

    def __str__(self) -> str:
        return " or ".join(map(show, self.values))


@dataclass(frozen=True)
class Bits:
    """The bits under the mask are prescribed, even those of a NaN."""

    value: int
    mask: int = -1

    def error(self, type: Scalar, bits: int) -> float | None:
        return WRONG if (bits ^ self.value) & self.mask else 0


@dataclass(frozen=True)
class Quotient:
    """Of remquo: the sign and at least the last seven bits."""

    value: int

    def error(self, type: Scalar, bits: int) -> float | None:
        got = type.decode(bits)
        return WRONG if got * self.value < 0 or (got - self.value) % 128 else 0


@dataclass(frozen=True)
class Within:
    """A bound in ULPs: those of the value, or of `scale` where the bound is absolute."""

    value: gmpy2.mpfr
    ulps: float
    scale: gmpy2.mpfr | None = None

    def error(self, type: Real, bits: int) -> float | None:
        got = type.decode(bits)
        if math.isnan(got) or self.scale is None and is_negative(got) != (self.value < 0):
            return WRONG
        if math.isinf(got):
            if type.round(self.value) == got:
                return 0
            # An overflow counts as the number that would follow the greatest.
            got = gmpy2.exp2(type.top) * math.copysign(1, got)
        unit = type.ulp(self.value if self.scale is None else self.scale)
        error = abs(gmpy2.sub(got, self.value)) / unit
        return float(error) if error <= self.ulps else WRONG

    def __str__(self) -> str:
        return f"{show(self.value)} within {self.ulps} ULP"


Demand = Anything | OneOf | Bits | Quotient | Within


def exactly(*values) -> OneOf:
    return OneOf(values)


def demand(value, ulps: float, type: Scalar, arguments: tuple) -> Demand:
    """What follows from a reference's answer, and the function's bound."""
    if isinstance(value, Demand):
        return value
    if not ulps or not isinstance(type, Real) or not gmpy2.is_regular(gmpy2.mpfr(value)):
        return exactly(value)
    # Where C99's annex F or OpenCL prescribes a result, no error is allowed: exp(0), erfc(-inf).
    is_edge = not all(argument and math.isfinite(argument) for argument in arguments)
    return exactly(value) if is_edge and type.round(value) == value else Within(value, ulps)


def show(value) -> str:
    return str(value) if isinstance(value, int) else float(value).hex()
