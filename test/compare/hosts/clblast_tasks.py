"""CLBlast's matrix products against numpy's in long double."""

import ctypes
import functools
import itertools
from ctypes import byref, c_char_p, c_double, c_size_t, c_uint16, c_void_p

import numpy
import pyopencl as cl
from protocol import Builds, Task, serve
from pyopencl import array

ROW_MAJOR, PLAIN, TRANSPOSED = 101, 111, 112
ALPHA, BETA = 1.5, -0.25
# CLBlast has one kernel for small products, and for large ones another, between copies that pad.
SMALLEST_INDIRECT = {"direct": 1 << 16, "indirect": 1}

clblast = ctypes.CDLL("libclblast.so.1")


@functools.cache
def queue() -> cl.CommandQueue:
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))


def call(name: str, *arguments: object) -> None:
    if status := getattr(clblast, "CLBlast" + name)(*arguments):
        raise RuntimeError(f"CLBlast{name} failed with {status}")


def choose_kernel(kernel: str, kind: numpy.dtype) -> None:
    setting = (
        byref(c_char_p(b"XGEMM_MIN_INDIRECT_SIZE")),
        byref(c_size_t(SMALLEST_INDIRECT[kernel])),
    )
    device = c_void_p(queue().device.int_ptr)
    call("OverrideParameters", device, b"GemmRoutine", kind.itemsize * 8, c_size_t(1), *setting)


def gemm(a: numpy.ndarray, b: numpy.ndarray, c: numpy.ndarray, forms: tuple[int, int]):
    def scalar(value: float) -> object:
        bits = int(numpy.float16(value).view("uint16"))
        return c_double(value) if c.dtype == "float64" else c_uint16(bits)

    def matrix(on_device: array.Array) -> tuple:
        return c_void_p(on_device.data.int_ptr), c_size_t(0), c_size_t(on_device.shape[1])

    sizes = map(c_size_t, (*c.shape, len(b)))
    stored = [m.T if form == TRANSPOSED else m for m, form in zip((a, b), forms, strict=True)]
    a, b, c = (array.to_device(queue(), numpy.ascontiguousarray(m)) for m in (*stored, c))
    operands = scalar(ALPHA), *matrix(a), *matrix(b), scalar(BETA), *matrix(c)
    name = "Dgemm" if c.dtype == "float64" else "Hgemm"
    call(name, ROW_MAJOR, *forms, *sizes, *operands, byref(c_void_p(queue().int_ptr)), None)
    return c.get()


def product(kind: numpy.dtype, kernel: str, forms: tuple[int, int], m: int, n: int, k: int) -> list:
    """Small integers must give the exact product, and reals one within a dot product's bound."""
    choose_kernel(kernel, kind)
    random, results = numpy.random.default_rng(0), []
    for epsilon in 0, numpy.finfo(kind).eps:
        matrices = [random.uniform(-2, 2, shape) for shape in ((m, k), (k, n), (m, n))]
        matrices = [(values if epsilon else values.round()).astype(kind) for values in matrices]
        results.append(gemm(*matrices, forms))
        a, b, c = (values.astype(numpy.longdouble) for values in matrices)
        bound = (k + 2) * epsilon / 2 * (abs(ALPHA * a) @ abs(b) + abs(BETA * c))
        excess = abs(results[-1] - (ALPHA * a @ b + BETA * c)) - bound
        assert (excess <= 0).all(), f"an element is {excess.max()} beyond its bound"
    return results


def tasks(kind: str) -> dict[str, Task]:
    forms = {"n": PLAIN, "t": TRANSPOSED}
    return {
        f"{kernel}-{a}{b}-{m}x{n}x{k}": functools.partial(
            product, numpy.dtype(kind), kernel, (forms[a], forms[b]), m, n, k
        )
        for kernel, a, b in itertools.product(SMALLEST_INDIRECT, forms, forms)
        for m, n, k in ((128, 128, 64), (67, 45, 29))
    }


serve({"dgemm": tasks("float64"), "hgemm": tasks("float16")}, lambda task: task(), Builds())
