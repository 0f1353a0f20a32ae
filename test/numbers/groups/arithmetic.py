"""Operators, sqrt and fma, all correctly rounded, and the relational functions."""

import math
import operator
from collections.abc import Iterator
from random import Random

import gmpy2
from checks import Check, test
from formats import Real, is_negative
from samples import Draw, alike, anything, exponent_of, inputs, near, pattern, scaled

COMPARISONS = {
    "==": ("isequal", operator.eq),
    "!=": ("isnotequal", operator.ne),
    "<": ("isless", operator.lt),
    "<=": ("islessequal", operator.le),
    ">": ("isgreater", operator.gt),
    ">=": ("isgreaterequal", operator.ge),
}
RELATIONS = dict(COMPARISONS.values()) | {
    "islessgreater": lambda a, b: a < b or a > b,
    "isordered": lambda a, b: not gmpy2.is_unordered(a, b),
    "isunordered": gmpy2.is_unordered,
}


def at_the_limits(type: Real, power: int) -> Draw:
    """Then a * b^power is subnormal, or about to overflow."""

    def draw(random: Random) -> tuple[int, ...]:
        low = type.bottom + random.randint(-2, type.precision + 1)
        wanted = random.choice((low, low, type.top - random.randint(0, 2)))
        exponent = wanted // 2 + random.randint(-type.top // 2, type.top // 2)
        return scaled(type, random, exponent), scaled(type, random, (wanted - exponent) * power)

    return draw


def midpoint(type: Real, random: Random) -> gmpy2.mpfr:
    """Halfway between two numbers, or one of them."""
    return 1 + gmpy2.mpfr(pattern(type.precision, random)) * type.epsilon / 2


def hard_quotient(type: Real) -> Draw:
    def draw(random: Random) -> tuple[int, ...]:
        divisor = anything(type, random)
        return type.encode(midpoint(type, random) * type.decode(divisor)), divisor

    return draw


def hard_root(type: Real) -> Draw:
    return lambda random: (near(type, random, midpoint(type, random) ** 2),)


def with_addend(type: Real, factors: Draw) -> Draw:
    """The addend cancels the product, or lies anywhere from far above it to below its last bit."""

    def draw(random: Random) -> tuple[int, ...]:
        a, b = factors(random)
        if random.random() < 0.3:
            return a, b, near(type, random, -gmpy2.mul(type.decode(a), type.decode(b)))
        offset = random.randint(-3 * type.precision, 2 * type.precision)
        return a, b, scaled(type, random, exponent_of(type, a) + exponent_of(type, b) + offset)

    return draw


def operations(type: Real) -> Iterator[Check]:
    def check(name: str, statement: str, arity: int, reference, *draws: Draw) -> Check:
        types = (type,) * arity
        title = f"{type.name} {name}"
        return Check(title, statement, types, (type,), reference, inputs(types, *draws))

    def unfused(a: float, b: float, c: float) -> gmpy2.mpfr:
        return gmpy2.add(type.round(gmpy2.mul(a, b)), c)

    close, products = alike(type), at_the_limits(type, 1)
    triples = with_addend(type, close), with_addend(type, products)
    yield check("a + b", "r = a + b", 2, gmpy2.add, close, close)
    yield check("a - b", "r = a - b", 2, gmpy2.sub, close, close)
    yield check("a * b", "r = a * b", 2, gmpy2.mul, products)
    yield check("a / b", "r = a / b", 2, gmpy2.div, at_the_limits(type, -1), hard_quotient(type))
    yield check("a * b + c", "r = a * b + c", 3, unfused, *triples)
    yield check("fma", "r = fma(a, b, c)", 3, gmpy2.fma, *triples)
    yield check("sqrt", "r = sqrt(a)", 1, gmpy2.sqrt, hard_root(type))
    yield check("-a", "r = -a", 1, operator.neg)
    yield check("a -= b", "r = a; r -= b", 2, gmpy2.sub, close)


def checks(type: Real) -> Iterator[Check]:
    yield from operations(type)
    singles, pairs = inputs((type,)), inputs((type, type), alike(type))
    for symbol, (_, reference) in COMPARISONS.items():
        yield test(f"a {symbol} b", f"a {symbol} b", type, 2, reference, pairs)
    for name, reference in RELATIONS.items():
        yield test(name, f"{name}(a, b)", type, 2, reference, pairs)
    for name, reference in {
        "isfinite": math.isfinite,
        "isinf": math.isinf,
        "isnan": math.isnan,
        "isnormal": lambda a: type.least_normal <= abs(a) < math.inf,
        "signbit": is_negative,
    }.items():
        yield test(name, f"{name}(a)", type, 1, reference, singles)
    yield test("!a", "!a", type, 1, operator.not_, singles)
    yield test("a && b", "a && b", type, 2, lambda a, b: a != 0 and b != 0, pairs)
    yield test("a || b", "a || b", type, 2, lambda a, b: a != 0 or b != 0, pairs)
