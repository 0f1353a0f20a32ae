"""The math functions that are exact or correctly rounded."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from random import Random

import gmpy2
from accuracy import Anything, Bits, OneOf, Quotient, exactly
from checks import Check
from formats import INT, SIGNED, UNSIGNED, Real
from samples import Draw, alike, anything, exponent_of, inputs, near, scaled


def fmax(a: float, b: float) -> OneOf:
    """C99 leaves the order of the two zeros open."""
    return exactly(a, b) if a == b else exactly(gmpy2.maxnum(a, b))


def fmin(a: float, b: float) -> OneOf:
    return exactly(a, b) if a == b else exactly(gmpy2.minnum(a, b))


def maxmag(a: float, b: float):
    return a if abs(a) > abs(b) else b if abs(b) > abs(a) else fmax(a, b)


def minmag(a: float, b: float):
    return a if abs(a) < abs(b) else b if abs(b) < abs(a) else fmin(a, b)


def fdim(a: float, b: float):
    return 0.0 if a <= b else gmpy2.sub(a, b)


def nextafter(type: Real, a: float, b: float) -> float:
    if gmpy2.is_unordered(a, b):
        return math.nan
    if a == b:
        return b
    if a == 0:
        return math.copysign(type.decode(1), b)
    return type.decode(type.encode(a) + (1 if (b > a) == (a > 0) else -1))


def logb(a: float) -> float:
    return -math.inf if a == 0 else float(math.frexp(a)[1] - 1) if math.isfinite(a) else abs(a)


def ilogb(a: float) -> tuple:
    """The device chooses two of the values, so the kernel also says whether it gave its macros'."""
    if math.isnan(a):
        return exactly(INT.least, INT.greatest), Bits(1, 1), Anything()
    if a == 0:
        return exactly(INT.least, -INT.greatest), Anything(), Bits(1, 1)
    return INT.greatest if math.isinf(a) else math.frexp(a)[1] - 1, Anything(), Anything()


def ldexp(a: float, n: int):
    return a * gmpy2.exp2(min(max(n, -5000), 5000))


def fract(type: Real, a: float) -> tuple:
    if a == 0 or math.isinf(a):
        return math.copysign(0, a), a
    whole = gmpy2.rint_floor(a)
    return a if math.isnan(a) else min(a - whole, 1 - type.epsilon / 2), whole


def remquo(a: float, b: float) -> tuple:
    remainder = gmpy2.remainder(a, b)
    if gmpy2.is_nan(remainder) or math.isinf(b):
        return remainder, 0
    return remainder, Quotient(round(Fraction(a) / Fraction(b)))


def multiples(type: Real) -> Draw:
    """The quotient is about an integer, or halfway between two."""

    def draw(random: Random) -> tuple[int, ...]:
        b = anything(type, random)
        return near(type, random, gmpy2.mul(type.decode(b), random.randint(-600, 600) / 2)), b

    return draw


def rescalings(type: Real) -> Draw:
    def draw(random: Random) -> tuple[int, ...]:
        a = scaled(type, random, random.randrange(type.bottom, type.top))
        low = type.bottom + random.randint(-3, type.precision)
        wanted = random.choice((low, random.randint(type.bottom, type.top + 1)))
        return a, INT.encode(wanted - exponent_of(type, a))

    return draw


def checks(type: Real) -> Iterator[Check]:
    def check(call: str, arguments, results, reference, *draws: Draw) -> Check:
        title, given = f"{type.name} {call.partition('(')[0]}", inputs(arguments, *draws)
        return Check(title, f"r = {call}", arguments, results, reference, given)

    def about_an_integer(random: Random) -> tuple[int]:
        return (near(type, random, random.getrandbits(random.randint(1, type.precision + 1)) / 2),)

    one, two = (type,), (type, type)
    for name, reference in {
        "ceil": gmpy2.rint_ceil,
        "floor": gmpy2.rint_floor,
        "rint": gmpy2.rint,
        "round": gmpy2.rint_round,
        "trunc": gmpy2.rint_trunc,
        "fabs": abs,
        "logb": logb,
    }.items():
        yield check(f"{name}(a)", one, one, reference, about_an_integer)
    for name, reference in {
        "copysign": math.copysign,
        "fdim": fdim,
        "fmax": fmax,
        "fmin": fmin,
        "maxmag": maxmag,
        "minmag": minmag,
        "nextafter": partial(nextafter, type),
    }.items():
        yield check(f"{name}(a, b)", two, one, reference, alike(type))

    yield check("fmod(a, b)", two, one, gmpy2.fmod, alike(type), multiples(type))
    yield check("remainder(a, b)", two, one, gmpy2.remainder, alike(type), multiples(type))
    yield check("remquo(a, b, &s)", two, (type, INT), remquo, alike(type), multiples(type))
    yield check("fract(a, &s)", one, two, partial(fract, type), about_an_integer)
    yield check("modf(a, &s)", one, two, math.modf, about_an_integer)
    yield check("frexp(a, &s)", one, (type, INT), math.frexp)
    yield check("ldexp(a, b)", (type, INT), one, ldexp, rescalings(type))
    yield check("ilogb(a); s = r == FP_ILOGBNAN; t = r == FP_ILOGB0", one, (INT,) * 3, ilogb)

    quiet_nan = type.encode(math.inf) | type.quiet_bit
    yield check("nan(a)", (UNSIGNED[type.bits],), one, lambda _: Bits(quiet_nan, quiet_nan))
    mask = SIGNED[type.bits]
    select = f"select(a, b, convert_{mask.name}#(c < ({mask.name})0))"
    yield check(select, (*two, mask), one, lambda a, b, c: b if c < 0 else a)
    bitselect = f"bitselect(as_{type.name}#(a), as_{type.name}#(b), as_{type.name}#(c))"
    yield check(bitselect, (mask,) * 3, one, lambda a, b, c: Bits(mask.encode(a & ~c | b & c)))
