"""Inputs: edge values, and random ones that lean towards where arithmetic goes wrong."""

import itertools
import math
from collections.abc import Callable
from random import Random

from checks import Effort, Inputs
from formats import Integer, Real, Scalar

Draw = Callable[[Random], tuple[int, ...]]


def edges(type: Scalar, is_thorough: bool) -> list[int]:
    if isinstance(type, Integer):
        values = [0, 1, 2, 3, -1, -2, -3, type.least, type.least + 1, type.greatest]
        return [type.encode(value) for value in values]
    infinity, normal, one = map(type.encode, (math.inf, type.least_normal, 1))
    whole = 1 / type.epsilon  # From here on, every number is an integer.
    magnitudes = [0, 1, normal, infinity - 1, infinity, infinity | type.quiet_bit]
    magnitudes += map(type.encode, (0.5, 1, 2, 3))
    if is_thorough:
        magnitudes += [2, 3, normal - 1, normal + 1, one - 1, one + 1, infinity - 2, infinity + 1]
        magnitudes += map(type.encode, (type.epsilon / 2, 0.25, 0.5 - type.epsilon / 4, 1.5, 2.5))
        magnitudes += map(type.encode, (whole - 0.5, whole, whole + 1, 2 * whole - 1, 2 * whole))
    return [sign | magnitude for magnitude in magnitudes for sign in (0, type.sign_bit)]


def inputs(types: tuple[Scalar, ...], *draws: Draw) -> Inputs:
    """Each combination of edge values; then by turns independent values, and those of each draw."""

    def independent(random: Random) -> tuple[int, ...]:
        return tuple(anything(type, random) for type in types)

    def generate(random: Random, effort: Effort):
        if len(types) == 1 and types[0].bits <= (16 if effort.is_thorough else 8):
            yield from zip(range(1 << types[0].bits))
            return
        is_thorough = len(types) == 1 or len(types) == 2 and effort.is_thorough
        if len(types) <= 3:
            yield from itertools.product(*(edges(type, is_thorough) for type in types))
        yield from only(independent, *draws)(random, effort)

    return generate


def only(*draws: Draw) -> Inputs:
    return lambda random, effort: (draws[i % len(draws)](random) for i in range(effort.count))


def pattern(bits: int, random: Random) -> int:
    """Often a few runs of ones and zeros, for ties, long carries and lone sticky bits."""
    if random.random() < 0.5:
        return random.getrandbits(bits)
    result = 0
    for _ in range(random.randrange(5)):
        result ^= (1 << random.randint(0, bits)) - 1
    return result


def scaled(type: Real, random: Random, exponent: int) -> int:
    """Of either sign, between 2^exponent and twice that, as far as the type reaches."""
    significand = 1 + pattern(type.precision - 1, random) * type.epsilon
    exponent = min(max(exponent, type.bottom), type.top - 1)
    return type.encode(math.ldexp(random.choice((significand, -significand)), exponent))


def exponent_of(type: Real, bits: int) -> int:
    return math.frexp(type.decode(bits))[1] - 1


def near(type: Real, random: Random, value) -> int:
    """Often within two steps of the value; otherwise at any distance up to its binade's width."""
    reach = 2 if random.random() < 0.5 else 1 << random.randrange(type.precision)
    bits = type.encode(value)
    magnitude = abs(bits % type.sign_bit + random.randint(-reach, reach))
    return bits & type.sign_bit | min(magnitude, type.sign_bit - 1)


def anything(type: Scalar, random: Random) -> int:
    if isinstance(type, Integer):
        length = random.randint(1, type.bits)
        return type.encode(random.choice((1, -1)) * (1 << length - 1 | pattern(length, random)))
    match random.randrange(8):
        case 0:
            return random.getrandbits(type.bits)
        case 1:
            return scaled(type, random, random.randrange(type.bottom, type.top))
        case 2:
            return scaled(type, random, random.randint(-type.precision - 8, type.precision + 12))
        case 3:
            return scaled(type, random, random.randint(-4, 10))
        case 4:
            return scaled(type, random, type.bottom + random.randrange(type.precision + 2))
        case 5:
            return near(type, random, random.randint(-8, 8) / 2)
        case 6:
            return type.encode(random.uniform(-1, 1))
        case _:
            return type.encode(random.uniform(-8, 8))


def between(type: Real, low: float, high: float) -> Draw:
    return lambda random: (type.encode(random.uniform(low, high)),)


def around(type: Real, *landmarks: float) -> Draw:
    return lambda random: (near(type, random, random.choice(landmarks)),)


def alike(type: Real) -> Draw:
    """Two numbers whose significands overlap, or that nearly cancel."""

    def draw(random: Random) -> tuple[int, ...]:
        a = anything(type, random)
        if random.random() < 0.3:
            return a, near(type, random, type.decode(a) * random.choice((1, -1)))
        reach = type.precision + 3
        return a, scaled(type, random, exponent_of(type, a) + random.randint(-reach, reach))

    return draw
