"""pyopencl's float64 arrays against numpy's. Whatever IEEE 754 determines must be identical."""

import functools
import itertools
import math
import operator
import os

import numpy
import pyopencl as cl
from protocol import Builds, Task, serve
from pyopencl import algorithm, array, clmath, clrandom, reduction, scan

COUNT = 3001


@functools.cache
def queue() -> cl.CommandQueue:
    cl.Context.cache_dir = os.environ["BINARY_CACHE"]
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))


def numbers(low: float = -100, high: float = 100, seed: int = 0) -> numpy.ndarray:
    return numpy.random.default_rng(seed).uniform(low, high, COUNT)


X, Y, POSITIVE, UNIT = numbers(), numbers(seed=1), numbers(0, 100), numbers(-1, 1)
Z, W = X + 1j * Y, UNIT + 1j * POSITIVE


def task(ours, theirs, *inputs: numpy.ndarray, ulps: float = 0, scale: object = None) -> Task:
    """The error is counted in ULPs of the result, or of `scale` where terms cancel."""

    def run() -> numpy.ndarray:
        got = ours(*(array.to_device(queue(), values) for values in inputs))
        got = numpy.array([part.get() for part in got]) if isinstance(got, tuple) else got.get()
        wanted = numpy.asarray(theirs(*inputs))
        bound = ulps * numpy.spacing(abs(wanted if scale is None else scale)) if ulps else 0
        assert got.shape == wanted.shape, f"the shape is {got.shape}"
        error = abs(got - wanted) if ulps else got != wanted
        assert (error <= bound).all(), f"{numpy.sum(~(error <= bound))} results differ from numpy's"
        return got

    return run


def same(function, *inputs: numpy.ndarray, **bound: object) -> Task:
    return task(function, function, *inputs, **bound)


def function(name: str, ulps: float, *inputs: numpy.ndarray) -> Task:
    """numpy's own error, and that of Python's functions where it has none, is allowed for."""
    numpy_name = "arc" + name[1:] if name.startswith("a") else name
    python_name = "gamma" if name == "tgamma" else name
    theirs = getattr(numpy, numpy_name, None) or numpy.vectorize(getattr(math, python_name))
    return task(getattr(clmath, name), theirs, *inputs, ulps=ulps and ulps + 4)


def functions(names: str, ulps: float, *inputs: numpy.ndarray) -> dict[str, Task]:
    return {name: function(name, ulps, *inputs) for name in names.split()}


def norm(x: array.Array) -> array.Array:
    arguments = "0", "hypot(a, b)", "x[i]", "double *x"
    return reduction.ReductionKernel(queue().context, numpy.float64, *arguments)(x)


def running_maximum(x: array.Array) -> array.Array:
    return scan.InclusiveScanKernel(queue().context, numpy.float64, "fmax(a, b)", "-INFINITY")(x)


def copy_if(x: array.Array) -> array.Array:
    kept, count, _ = algorithm.copy_if(x, "ary[i] > 0.1")
    return kept[: int(count.get())]


def uniform() -> numpy.ndarray:
    values = (
        clrandom.PhiloxGenerator(queue().context, seed=1).uniform(queue(), COUNT, "float64").get()
    )
    assert 0 <= values.min() < 0.01 and 0.99 < values.max() < 1 and abs(values.mean() - 0.5) < 0.02
    assert (values != values.astype("float32")).mean() > 0.9
    return values


def exact_sums(x: numpy.ndarray) -> list[float]:
    return [float(total) for total in itertools.accumulate(x.astype(numpy.longdouble))]


SUM = {"ulps": 16, "scale": abs(X).sum()}
DOT = {"ulps": 16, "scale": abs(X * Y).sum()}

GROUPS: dict[str, dict[str, Task]] = {
    "basics": {
        "add": same(operator.add, X, Y),
        "multiply": same(operator.mul, X, Y),
        "divide": same(operator.truediv, X, Y),
        "scalars": same(lambda x: 0.1 - 0.3 / abs(-x), X),
        "compare": same(operator.lt, X, Y),
        "power": same(operator.pow, POSITIVE, UNIT, ulps=17),
    },
    "arrays": {
        "to-float": same(lambda x: x.astype(numpy.float32), X),
        "to-long": same(lambda x: x.astype(numpy.int64), X * 1e16),
        "from-long": same(lambda n: n.astype(numpy.float64), (X * 1e8).astype("int64") ** 2),
        "with-float": same(operator.mul, X, Y.astype("float32")),
        "maximum": task(array.maximum, numpy.maximum, X, Y),
        "take": task(array.take, numpy.take, X, POSITIVE.astype("int32")),
        "arange": task(
            lambda: array.arange(queue(), 0, 9, 0.125, dtype="float64"),
            lambda: numpy.arange(0, 9, 0.125),
        ),
        "complex-multiply": same(operator.mul, Z, W, ulps=4),
        "complex-divide": same(operator.truediv, Z, W, ulps=8),
        "complex-abs": same(abs, Z, ulps=5),
        "random": uniform,
    },
    "reductions": {
        "sum": task(array.sum, math.fsum, X, **SUM),
        "dot": task(array.dot, lambda x, y: math.fsum(x * y), X, Y, **DOT),
        "min": task(array.min, numpy.min, X),
        "max": task(array.max, numpy.max, X),
        "norm": task(norm, numpy.linalg.norm, X, ulps=64),
    },
    "scans": {
        "cumsum": task(array.cumsum, exact_sums, X, **SUM),
        "running-maximum": task(running_maximum, numpy.maximum.accumulate, X),
        "copy_if": task(copy_if, lambda x: x[x > 0.1], X),
    },
    "clmath-exact": functions("ceil fabs floor rint trunc frexp modf", 0, X)
    | functions("sqrt", 0, POSITIVE)
    | functions("fmod", 0, X, Y)
    | functions("ldexp", 0, X, Y.astype("int32")),
    "clmath-angles": functions("sin cos tan atan", 5, X)
    | functions("asin acos", 4, UNIT)
    | functions("atan2", 6, X, Y),
    "clmath-powers": functions("exp exp2 expm1 cbrt", 3, X)
    | functions("log log2 log10 log1p", 3, POSITIVE),
    "clmath-special": functions("sinh cosh tanh asinh", 5, X / 10)
    | functions("acosh", 4, POSITIVE + 1)
    | functions("atanh", 5, UNIT)
    | functions("erf erfc", 16, X / 20)
    | functions("tgamma lgamma", 16, POSITIVE + 3),
}

serve(GROUPS, lambda task: task(), Builds())
