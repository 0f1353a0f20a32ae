"""The math functions that have a bound, from "Relative Error as ULPs" and "Edge Case Behavior"."""

import math
from collections.abc import Iterator
from random import Random

import gmpy2
from accuracy import Anything, Within, exactly
from checks import Check
from formats import DOUBLE, INT, Real
from gmpy2 import const_pi, mpfr
from samples import Draw, alike, anything, around, between, inputs, near, scaled

# The double that is nearest to a multiple of pi / 2.
HARDEST_ANGLE = math.ldexp(6381956970095103, 797)


def sinpi(a: float):
    turn = gmpy2.fmod(a, 2)
    return math.copysign(0, a) if turn.is_integer() else gmpy2.sin(turn * const_pi())


def cospi(a: float):
    turn = gmpy2.fmod(a, 2)
    return 0.0 if abs(turn) in (0.5, 1.5) else gmpy2.cos(turn * const_pi())


def tanpi(a: float):
    """The quotient has the signs that the specification gives to the zeros and the poles."""
    return gmpy2.div(sinpi(a), cospi(a))


def in_half_turns(function):
    return lambda *arguments: function(*arguments) / const_pi()


def rsqrt(a: float):
    return 1 / gmpy2.sqrt(a)


def power(a: float, b: float):
    return exactly(1.0) if a == 1 else mpfr(a) ** mpfr(b)


def pown(a: float, n: int):
    return mpfr(a) ** mpfr(n)


def powr(a: float, b: float):
    is_indeterminate = b == 0 and a in (0, math.inf) or a == 1 and math.isinf(b)
    return math.nan if a < 0 or is_indeterminate or gmpy2.is_unordered(a, b) else power(abs(a), b)


def rootn(a: float, n: int):
    return math.nan if n == 0 else gmpy2.rootn(a, n) if n > 0 else 1 / gmpy2.rootn(a, -n)


def lgamma(a: float):
    """The specification sets no bound. This one is tgamma's, and absolute below 1."""
    value = gmpy2.lgamma(a)[0]
    return Within(value, 16, max(abs(value), 1)) if gmpy2.is_regular(value) else value


def lgamma_r(a: float) -> tuple:
    if not math.isfinite(a):
        return lgamma(a), Anything()
    return lgamma(a), 0 if a <= 0 and a.is_integer() else gmpy2.lgamma(a)[1]


def angles(type: Real) -> Draw:
    def draw(random: Random) -> tuple[int]:
        quarters = random.getrandbits(random.randint(1, type.precision)) * random.choice((1, -1))
        angle = quarters * const_pi() / 2
        return (near(type, random, HARDEST_ANGLE if random.random() < 0.05 else angle),)

    return draw


def exponents(type: Real, base: float) -> list[Draw]:
    """The whole range in which base^a is finite and not zero, and its ends."""
    ends = [
        end / math.log2(base) for end in (type.bottom - 1, type.top, 2 - type.top, type.top + 1)
    ]
    return [between(type, ends[0], ends[1]), around(type, *ends, -ends[1], -ends[3])]


def powers(type: Real, exponent_type: Real) -> Draw:
    """The result is anywhere in the type's range, so the logarithm's error is much magnified."""

    def draw(random: Random) -> tuple[int, ...]:
        a = random.choice((anything(type, random), near(type, random, 1)))
        logarithm = gmpy2.log2(abs(type.decode(a)))
        b = random.uniform(type.bottom - 2, type.top + 2) / logarithm
        if exponent_type == INT:
            return a, INT.encode(int(b) if gmpy2.is_finite(b) else 0)
        return a, type.encode(gmpy2.rint(b) if a & type.sign_bit else b)

    return draw


def checks(type: Real) -> Iterator[Check]:
    one, two, with_int = (type,), (type, type), (type, INT)

    def check(call: str, bounds, reference, *draws: Draw, arguments=one, results=one) -> Check:
        """The bounds are for double, then for half."""
        title, given = f"{type.name} {call.partition('(')[0]}", inputs(arguments, *draws)
        ulps = bounds[0] if type == DOUBLE else bounds[1]
        return Check(title, f"r = {call}", arguments, results, reference, given, ulps)

    def positive(random: Random) -> tuple[int]:
        return (anything(type, random) & ~type.sign_bit,)

    def quarters(random: Random) -> tuple[int]:
        return (near(type, random, random.randint(-800, 800) / 4),)

    def small_root(random: Random) -> tuple[int, int]:
        a = scaled(type, random, random.randrange(type.bottom, type.top))
        return a, INT.encode(random.randint(-9, 9))

    unit, ends = between(type, -1, 1), around(type, -1, 1, -0.5, 0.5)
    trigonometric = angles(type), between(type, -100, 100)
    logarithmic = positive, around(type, 1, math.sqrt(2), math.sqrt(0.5)), between(type, 0.5, 2)
    natural, moderate = exponents(type, math.e), between(type, -30, 30)
    gamma_limit = 172 if type == DOUBLE else 10
    gammas = between(type, -gamma_limit - 15, gamma_limit), moderate, quarters

    yield check("sin(a)", (4, 2), gmpy2.sin, *trigonometric)
    yield check("cos(a)", (4, 2), gmpy2.cos, *trigonometric)
    yield check("tan(a)", (5, 2.5), gmpy2.tan, *trigonometric)
    yield check("sincos(a, &s)", (4, 2), gmpy2.sin_cos, *trigonometric, results=two)
    yield check("sinpi(a)", (4, 2), sinpi, quarters)
    yield check("cospi(a)", (4, 2), cospi, quarters)
    yield check("tanpi(a)", (6, 2), tanpi, quarters)
    yield check("asin(a)", (4, 2), gmpy2.asin, unit, ends)
    yield check("acos(a)", (4, 2), gmpy2.acos, unit, ends)
    yield check("atan(a)", (5, 2), gmpy2.atan, moderate)
    yield check("atan2(a, b)", (6, 2), gmpy2.atan2, alike(type), arguments=two)
    yield check("asinpi(a)", (5, 2), in_half_turns(gmpy2.asin), unit, ends)
    yield check("acospi(a)", (5, 2), in_half_turns(gmpy2.acos), unit, ends)
    yield check("atanpi(a)", (5, 2), in_half_turns(gmpy2.atan), moderate)
    yield check("atan2pi(a, b)", (6, 2), in_half_turns(gmpy2.atan2), alike(type), arguments=two)
    yield check("sinh(a)", (4, 2), gmpy2.sinh, moderate, *natural)
    yield check("cosh(a)", (4, 2), gmpy2.cosh, moderate, *natural)
    yield check("tanh(a)", (5, 2), gmpy2.tanh, moderate)
    yield check("asinh(a)", (4, 2), gmpy2.asinh, moderate)
    yield check("acosh(a)", (4, 2), gmpy2.acosh, *logarithmic)
    yield check("atanh(a)", (5, 2), gmpy2.atanh, unit, ends)
    yield check("exp(a)", (3, 2), gmpy2.exp, *natural)
    yield check("exp2(a)", (3, 2), gmpy2.exp2, *exponents(type, 2))
    yield check("exp10(a)", (3, 2), gmpy2.exp10, *exponents(type, 10))
    yield check("expm1(a)", (3, 2), gmpy2.expm1, between(type, -45, 45), unit, *natural)
    yield check("log(a)", (3, 2), gmpy2.log, *logarithmic)
    yield check("log2(a)", (3, 2), gmpy2.log2, *logarithmic)
    yield check("log10(a)", (3, 2), gmpy2.log10, *logarithmic)
    yield check("log1p(a)", (2, 2), gmpy2.log1p, positive, unit, ends)
    yield check("pow(a, b)", (16, 4), power, powers(type, type), arguments=two)
    yield check("powr(a, b)", (16, 4), powr, powers(type, type), arguments=two)
    yield check("pown(a, b)", (16, 4), pown, powers(type, INT), arguments=with_int)
    yield check("rootn(a, b)", (16, 4), rootn, small_root, arguments=with_int)
    yield check("cbrt(a)", (2, 2), gmpy2.cbrt)
    yield check("rsqrt(a)", (2, 1), rsqrt, positive)
    yield check("hypot(a, b)", (4, 2), gmpy2.hypot, alike(type), arguments=two)
    yield check("erf(a)", (16, 4), gmpy2.erf, between(type, -7, 7))
    yield check("erfc(a)", (16, 4), gmpy2.erfc, between(type, -7, 28))
    yield check("tgamma(a)", (16, 4), gmpy2.gamma, *gammas)
    yield check("lgamma(a)", (16, 16), lgamma, *gammas)
    yield check("lgamma_r(a, &s)", (16, 16), lgamma_r, *gammas, results=with_int)
