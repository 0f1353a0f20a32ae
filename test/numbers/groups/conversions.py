"""Conversions to and from every type, with each rounding mode, and with and without saturation."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

import gmpy2
from accuracy import Anything
from checks import Check, Inputs
from formats import DOUBLE, FLOAT, HALF, ROUNDINGS, SIGNED, UNSIGNED, Integer, Real, Scalar
from samples import anything, around, inputs, near, pattern

TO_INTEGER = {
    "": math.trunc,
    "_rte": round,
    "_rtz": math.trunc,
    "_rtp": math.ceil,
    "_rtn": math.floor,
}


def to_integer(target: Integer, rounding: str, saturates: bool, value: float) -> int | Anything:
    if math.isnan(value):
        return 0 if saturates else Anything()
    whole = TO_INTEGER[rounding](value) if math.isfinite(value) else value
    clamped = min(max(whole, target.least), target.greatest)
    return clamped if saturates or clamped == whole else Anything()


def to_real(target: Real, rounding: str, value: int | float) -> float:
    return target.round(value, rounding or "_rte")


def inputs_for(source: Scalar, target: Scalar) -> Inputs:
    def near_a_tie(random: Random) -> tuple[int]:
        """Rounding twice goes wrong just beside the middle between two of the target's numbers."""
        if isinstance(target, Integer):
            value = target.decode(anything(target, random)) + gmpy2.mpfr(random.choice((0, 0.5)))
        else:
            value = target.decode(anything(target, random))
            value += random.choice((0, 0.5, -0.5)) * gmpy2.mpfr(target.ulp(value))
        return (near(source, random, value),)

    def long_integer(random: Random) -> tuple[int]:
        """Has one bit more than the target holds, then zeros, give or take one."""
        value = 1 << target.precision | pattern(target.precision, random)
        value <<= random.randint(0, max(0, min(source.bits, target.top) - target.precision - 1))
        return (source.encode(random.choice((1, -1)) * value + random.randint(-1, 1)),)

    if isinstance(source, Integer):
        return inputs((source,), long_integer)
    if isinstance(target, Integer):
        limits = [target.least - 0.5, target.least - 1, target.greatest + 0.5, target.greatest + 1]
        limits += [target.least, target.greatest]
    else:
        beyond = gmpy2.exp2(target.top)
        limits = [beyond, beyond * (1 - target.epsilon / 4), beyond * (1 - target.epsilon / 2)]
        limits += [gmpy2.exp2(target.bottom - 1), target.least_normal]
        limits += [-limit for limit in limits]
    return inputs((source,), near_a_tie, around(source, *limits))


def conversions(source: Scalar, target: Scalar) -> Iterator[Check]:
    def check(name: str, statement: str, reference, **more) -> Check:
        title, given = f"{source.name} {name}", inputs_for(source, target)
        return Check(title, statement, (source,), (target,), reference, given, **more)

    def reference(rounding: str, saturation: str = ""):
        if isinstance(target, Real):
            return partial(to_real, target, rounding)
        return partial(to_integer, target, rounding, bool(saturation))

    yield check(f"to {target.name}", "r = a", reference(""), is_elementwise=False)
    for rounding in "", *ROUNDINGS:
        for saturation in ("", "_sat") if isinstance(target, Integer) else ("",):
            name = f"convert_{target.name}#{saturation}{rounding}"
            yield check(name.replace("#", ""), f"r = {name}(a)", reference(rounding, saturation))
        if (source, target) == (DOUBLE, HALF):
            statement = f"vstore_half#{rounding}(a, 0, (half*)&r)"
            yield check(f"vstore_half{rounding}", statement, reference(rounding))


def checks(type: Real) -> Iterator[Check]:
    for other in *SIGNED.values(), *UNSIGNED.values(), FLOAT:
        yield from conversions(type, other)
        yield from conversions(other, type)
    yield from conversions(type, type)
    if type == HALF:
        yield from conversions(HALF, DOUBLE)
        yield from conversions(DOUBLE, HALF)
    title, types = f"{type.name} to bool", (type,)
    yield Check(
        title, "r = (bool)a", types, (SIGNED[32],), bool, inputs(types), is_elementwise=False
    )
