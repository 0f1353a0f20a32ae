"""The common and the geometric functions, and mad.

The specification gives mad, mix and smoothstep no bound: here it is what their formulas reach. For
dot and cross in double it names float's epsilon: here it is double's.
"""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

import gmpy2
from accuracy import Anything, Within, exactly
from checks import ARGUMENTS, RESULTS, Check, Inputs
from formats import DOUBLE, Real
from gmpy2 import mpfr
from groups.exact import fmax, fmin
from samples import Draw, alike, edges, inputs, only, scaled


def if_finite(reference):
    return lambda *values: reference(*values) if all(map(math.isfinite, values)) else Anything()


def clamp(x: float, low: float, high: float):
    if low > high:
        return Anything()
    return exactly(*(least for value in fmax(x, low).values for least in fmin(value, high).values))


def sign(x: float) -> float:
    return 0.0 if math.isnan(x) else x and math.copysign(1, x)


def mad(a: float, b: float, c: float) -> Within:
    return Within(gmpy2.fma(a, b, c), 2, max(abs(gmpy2.mul(a, b)), abs(c)))


def mix(x: float, y: float, share: float) -> Within:
    return Within(x + gmpy2.sub(y, x) * share, 4, max(abs(x), abs(y)))


def smoothstep(low: float, high: float, x: float):
    if low >= high:
        return Anything()
    t = gmpy2.sub(x, low) / gmpy2.sub(high, low)
    return (
        exactly(0.0, -0.0)
        if t <= 0
        else exactly(1.0)
        if t >= 1
        else Within(t * t * (3 - 2 * t), 8, 1)
    )


def halves(values: tuple) -> Iterator[tuple]:
    return zip(values[: len(values) // 2], values[len(values) // 2 :], strict=True)


def absolute(type: Real, value: mpfr, operations: int, operands: tuple) -> Within:
    """The error may be the greatest operand's square, times epsilon, for each operation."""
    square = gmpy2.square(max(map(abs, operands)))
    return Within(value, operations * max(square * type.epsilon / type.ulp(square), 1), square)


def dot(type: Real, *values: float) -> Within:
    value = sum(gmpy2.mul(p, q) for p, q in halves(values))
    return absolute(type, value, len(values) - 1, values)


def cross(type: Real, *values: float) -> tuple:
    p, q = zip(*halves(values), strict=True)
    lanes = [gmpy2.fmms(p[i], q[j], p[j], q[i]) for i, j in ((1, 2), (2, 0), (0, 1))]
    return (*(absolute(type, lane, 3, p[:3] + q[:3]) for lane in lanes), exactly(0.0))[: len(p)]


def length(*values):
    value = gmpy2.sqrt(sum(map(gmpy2.square, values)))
    if gmpy2.is_nan(value) and any(map(gmpy2.is_infinite, values)):
        return exactly(math.nan, math.inf)  # The formula gives the first, and hypot the second.
    return value


def distance(*values: float):
    return length(*(gmpy2.sub(p, q) for p, q in halves(values)))


def normalize(*values: float) -> tuple:
    if any(map(math.isnan, values)):
        return (math.nan,) * len(values)
    if any(map(math.isinf, values)):
        values = tuple(math.copysign(math.isinf(value), value) for value in values)
    return tuple(value / length(*values) for value in values) if any(values) else values


def moderate(type: Real, count: int) -> Draw:
    """No product of two overflows."""
    return lambda random: tuple(scaled(type, random, random.randint(-6, 5)) for _ in range(count))


def vectors(type: Real, count: int) -> Inputs:
    """Lanes of like size, whose squares may overflow or vanish; and edge values."""

    def of_one_size(random: Random) -> tuple[int, ...]:
        exponent = random.choice((type.bottom + 4, type.top, random.randint(type.bottom, type.top)))
        return tuple(scaled(type, random, exponent - random.randint(1, 6)) for _ in range(count))

    def special(random: Random) -> tuple[int, ...]:
        return tuple(random.choices(random.sample(edges(type, False), 3), k=count))

    return only(of_one_size, special, moderate(type, count))


def common(type: Real) -> Iterator[Check]:
    def check(name: str, arity: int, reference, given: Inputs | None = None, ulps=0) -> Check:
        types, call = (type,) * arity, f"r = {name}({', '.join(ARGUMENTS[:arity])})"
        given = given or inputs(types, *[alike(type)] * (arity == 2))
        return Check(f"{type.name} {name}", call, types, (type,), reference, given, ulps)

    def blend(random: Random) -> tuple[int, ...]:
        return *moderate(type, 2)(random), type.encode(random.choice((0, 1, random.random())))

    def ramp(random: Random) -> tuple[int, ...]:
        low, x, high = sorted(moderate(type, 3)(random), key=type.decode)
        return low, high, x

    yield check("clamp", 3, clamp)
    yield check("max", 2, if_finite(fmax))
    yield check("min", 2, if_finite(fmin))
    yield check("step", 2, lambda edge, x: 0.0 if x < edge else 1.0)
    yield check("sign", 1, sign)
    yield check("degrees", 1, lambda x: x / gmpy2.const_pi() * 180, ulps=2)
    yield check("radians", 1, lambda x: x * gmpy2.const_pi() / 180, ulps=2)
    yield check("mad", 3, mad, only(moderate(type, 3)), ulps=2)
    yield check("mix", 3, mix, only(blend), ulps=4)
    yield check("smoothstep", 3, smoothstep, only(ramp, moderate(type, 3)), ulps=8)


def geometric(type: Real, n: int) -> Iterator[Check]:
    vector = type.name + str(n) * (n > 1)

    def check(name: str, arity: int, lanes: int, reference, given: Inputs, ulps: float) -> Check:
        operands = [f"({vector})({', '.join(ARGUMENTS[i * n :][:n])})" for i in range(arity)]
        call = f"{name}({', '.join(operands)})"
        parts = "; ".join(f"{RESULTS[i]} = v.s{i}" for i in range(lanes))
        statement = f"{vector} v = {call}; {parts}" if lanes > 1 else f"r = {call}"
        types = (type,) * (arity * n), (type,) * lanes
        return Check(f"{vector} {name}", statement, *types, reference, given, ulps, False)

    bounds = (5.5 + n, 5.5 + 2 * n, 4.5 + n) if type == DOUBLE else (0.25 + n / 2, 2 * n, 1 + n)
    yield check("length", 1, 1, length, vectors(type, n), bounds[0])
    yield check("distance", 2, 1, distance, vectors(type, 2 * n), bounds[1])
    yield check("normalize", 1, n, normalize, vectors(type, n), bounds[2])
    yield check("dot", 2, 1, partial(dot, type), only(moderate(type, 2 * n)), 2 * n - 1)
    if n >= 3:
        yield check("cross", 2, n, partial(cross, type), only(moderate(type, 2 * n)), 3)


def checks(type: Real) -> Iterator[Check]:
    yield from common(type)
    for n in 1, 2, 3, 4:
        yield from geometric(type, n)
