"""pyopencl's generated kernels, and images, through its binary cache."""
import functools
import logging
import os

import numpy
import pyopencl as cl
from pyopencl import algorithm, array, clmath, clrandom, elementwise, reduction, scan

from protocol import Builds, Task, serve

builds = Builds()


def notice_build(record: logging.LogRecord) -> bool:
    builds.sources += "binary cache miss" in record.getMessage()
    builds.binaries += "binary cache hit" in record.getMessage()
    return False


@functools.cache
def queue() -> cl.CommandQueue:
    cl.Context.cache_dir = os.environ["BINARY_CACHE"]  # Each query for a context makes a new object.
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))


def numbers(kind: str = "float32", seed: int = 0) -> array.Array:
    return array.to_device(queue(), numpy.random.default_rng(seed).uniform(1, 100, 3001).astype(kind))


def custom_elementwise() -> object:
    x, y = numbers(), numbers(seed=1)
    elementwise.ElementwiseKernel(queue().context, "float a, float *x, float *y", "y[i] += a * sin(x[i])")(3, x, y)
    return y.get()


def custom_reduction() -> object:
    kernel = reduction.ReductionKernel(queue().context, numpy.int32, "0", "a ^ b", "x[i] * i", "int *x")
    return kernel(numbers("int32")).get()


def inclusive_scan() -> object:
    return scan.InclusiveScanKernel(queue().context, numpy.int32, "a + b", "0")(numbers("int32")).get()


def copy_if() -> object:
    kept, count, _ = algorithm.copy_if(numbers("int32"), "ary[i] > 50")
    return kept.get()[:count.get()]


def resample(order: int, kind: int, shape: tuple[int, ...], filtering: int) -> object:
    context, form = queue().context, cl.ImageFormat(order, kind)
    pixels = numpy.random.default_rng(0).integers(0, 255, (*shape[::-1], form.channel_count))
    pixels = pixels.astype("float32" if kind == cl.channel_type.FLOAT else "uint8")
    source = cl.Image(context, cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR, form, shape, hostbuf=pixels)
    target = cl.Image(context, cl.mem_flags.WRITE_ONLY, form, shape[:2])
    position = "p" if len(shape) == 2 else "(float4)(p, 1.25f, 0)"
    program = cl.Program(context, f"""
        kernel void resample(read_only image{len(shape)}d_t in, sampler_t sampler, write_only image2d_t out) {{
          int2 at = (int2)(get_global_id(0), get_global_id(1));
          float2 p = convert_float2(at) * 1.25f - 1.0f;
          write_imagef(out, at, read_imagef(in, sampler, {position}));
        }}""").build()
    sampler = cl.Sampler(context, False, cl.addressing_mode.CLAMP_TO_EDGE, filtering)
    program.resample(queue(), shape[:2], None, source, sampler, target)
    result = numpy.empty((shape[1], shape[0], form.channel_count), pixels.dtype)
    cl.enqueue_copy(queue(), result, target, origin=(0, 0), region=shape[:2])
    return result


ORDER, KIND, FILTER = cl.channel_order, cl.channel_type, cl.filter_mode

GROUPS: dict[str, dict[str, Task]] = {
    "basics": {
        "elementwise": custom_elementwise,
        "reduction": custom_reduction,
        "image-rgba8": lambda: resample(ORDER.RGBA, KIND.UNORM_INT8, (16, 12), FILTER.LINEAR),
    },
    "elementwise": {
        "arithmetic": lambda: (2 * numbers() + numbers(seed=1)).get(),
        "double": lambda: (numbers("float64") / numbers("float64", 1)).get(),
        "complex": lambda: (numbers("complex64") * numbers("complex64", 1)).get(),
        "astype": lambda: numbers().astype(numpy.int16).get(),
        "take": lambda: array.take(numbers(), numbers("int32")).get(),
        "log": lambda: clmath.log(numbers()).get(),
        "frexp": lambda: [part.get() for part in clmath.frexp(numbers())],
    },
    "reduction": {
        "sum": lambda: array.sum(numbers()).get(),
        "dot": lambda: array.dot(numbers(), numbers(seed=1)).get(),
        "max": lambda: array.max(numbers("int64")).get(),
    },
    "scan": {"inclusive": inclusive_scan, "copy_if": copy_if},
    "clrandom": {
        "philox": lambda: clrandom.PhiloxGenerator(queue().context, seed=1).uniform(queue(), 999, "float32").get(),
        "threefry": lambda: clrandom.ThreefryGenerator(queue().context, seed=1).normal(queue(), 999, "float32").get(),
    },
    "images": {
        "r-float": lambda: resample(ORDER.R, KIND.FLOAT, (16, 12), FILTER.NEAREST),
        "rg-float": lambda: resample(ORDER.RG, KIND.FLOAT, (16, 12), FILTER.LINEAR),
        "bgra8": lambda: resample(ORDER.BGRA, KIND.UNORM_INT8, (16, 12), FILTER.NEAREST),
        "3d-float": lambda: resample(ORDER.RGBA, KIND.FLOAT, (16, 12, 4), FILTER.LINEAR),
    },
}

logging.getLogger("pyopencl.cache").setLevel(logging.DEBUG)
logging.getLogger("pyopencl.cache").addFilter(notice_build)
serve(GROUPS, lambda task: task(), builds)
