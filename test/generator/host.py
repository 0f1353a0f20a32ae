"""Runs generated programs on the first device: a line of JSON in, and a line of JSON out."""

import ctypes
import json
import os
import resource
import sys
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_ulong, c_void_p
from typing import Any

from layout import ARENA_BYTES, WORDS

DEVICE_TYPE_ALL = c_ulong(0xFFFFFFFF)
COPY_HOST_PTR = c_ulong(1 << 5)
PROGRAM_BUILD_LOG = 0x1183
RGBA_UINT32 = (c_uint * 2)(0x10B5, 0x10DC)
ADDRESS_CLAMP_TO_EDGE = 0x1131
FILTER_NEAREST = 0x1140
ZERO = c_size_t(0)

opencl = ctypes.CDLL("libOpenCL.so.1")


def call(name: str, *arguments: Any) -> None:
    if status := getattr(opencl, name)(*arguments):
        sys.exit(f"{name} failed with {status}")


def create(name: str, *arguments: Any) -> c_void_p:
    function = getattr(opencl, name)
    function.restype = c_void_p
    status = c_int()
    handle = function(*arguments, byref(status))
    if status.value:
        sys.exit(f"{name} failed with {status.value}")
    return c_void_p(handle)


def sizes(*values: int) -> Any:
    return (c_size_t * len(values))(*values)


def size_of(data: Any) -> c_size_t:
    return c_size_t(ctypes.sizeof(data))


def noise(count: int) -> Any:
    return (c_uint * count)(*((index + 1) * 2654435761 >> 7 for index in range(count)))


def quarters(type: Any, size: int) -> Any:
    count = size // ctypes.sizeof(type)
    return (type * count)(*((index * 37 % 401 - 200) / 4 for index in range(count)))


class Device:
    def __init__(self) -> None:
        platform, self.device = c_void_p(), c_void_p()
        call("clGetPlatformIDs", 1, byref(platform), None)
        call("clGetDeviceIDs", platform, DEVICE_TYPE_ALL, 1, byref(self.device), None)
        self.context = create("clCreateContext", None, 1, byref(self.device), None, None)
        self.queue = create("clCreateCommandQueue", self.context, self.device, c_ulong(0))

    def buffer(self, data: Any) -> c_void_p:
        return create("clCreateBuffer", self.context, COPY_HOST_PTR, size_of(data), data)

    def image(self, width: int, height: int) -> c_void_p:
        shape = (RGBA_UINT32, c_size_t(width), c_size_t(height), ZERO, noise(width * height * 4))
        return create("clCreateImage2D", self.context, COPY_HOST_PTR, *shape)

    def launch(self, kernel: c_void_p, items: int, has_doubles: bool, has_images: bool) -> dict:
        real = ctypes.c_double if has_doubles else ctypes.c_float
        data = {
            "out": noise(items * WORDS),
            "in": (c_uint * 256)(*range(256)),
            "pool": noise(2 * items * ARENA_BYTES // 4),
            "reals": quarters(real, items * ARENA_BYTES),
            "fixed": noise(ARENA_BYTES // 4),
            "totals": noise(8),
        }
        memory = {name: self.buffer(contents) for name, contents in data.items()}
        samplers = []
        if has_images:
            shapes = {"small": (4, 3), "large": (4, 5), "canvas": (items, 1)}
            memory |= {name: self.image(*shape) for name, shape in shapes.items()}
            modes = (0, ADDRESS_CLAMP_TO_EDGE, FILTER_NEAREST)
            samplers.append(create("clCreateSampler", self.context, *modes))
        for index, handle in enumerate([*memory.values(), *samplers]):
            call("clSetKernelArg", kernel, index, size_of(handle), byref(handle))
        no_events, group = (0, None, None), sizes(items)
        call("clEnqueueNDRangeKernel", self.queue, kernel, 1, None, group, group, *no_events)
        for name, contents in data.items():
            whole = (ZERO, size_of(contents), contents)
            call("clEnqueueReadBuffer", self.queue, memory[name], 1, *whole, *no_events)
        if has_images:
            data["canvas"] = noise(items * 4)
            whole = (sizes(0, 0, 0), sizes(items, 1, 1), ZERO, ZERO, data["canvas"])
            call("clEnqueueReadImage", self.queue, memory["canvas"], 1, *whole, *no_events)
        for handle in memory.values():
            call("clReleaseMemObject", handle)
        for handle in samplers:
            call("clReleaseSampler", handle)
        # No NaN equals itself, and its bits are open.
        return {name: [n if n == n else "nan" for n in values] for name, values in data.items()}

    def run(self, source: str, options: str, **launch: Any) -> dict:
        text = c_char_p(source.encode())
        program = create("clCreateProgramWithSource", self.context, 1, byref(text), None)
        if opencl.clBuildProgram(program, 1, byref(self.device), options.encode(), None, None):
            log = ctypes.create_string_buffer(1 << 20)
            query = (self.device, PROGRAM_BUILD_LOG, size_of(log), log, None)
            call("clGetProgramBuildInfo", program, *query)
            answer = {"log": log.value.decode(errors="replace")}
        else:
            kernel = create("clCreateKernel", program, b"test")
            answer = {"memory": self.launch(kernel, **launch)}
            call("clReleaseKernel", kernel)
        call("clReleaseProgram", program)
        return answer


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Drivers print to standard output too.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    device = Device()
    for line in sys.stdin:
        answer = device.run(**json.loads(line))
        print(json.dumps(answer | {"seconds": sum(os.times()[:4])}), file=answers, flush=True)


if __name__ == "__main__":
    main()
