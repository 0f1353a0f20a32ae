"""host.py FILE OPTIONS FUNCTIONS: runs a generated program on the first device.

Prints one line for each of its functions: the memory and the pixels that the function owns.
"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_ulong, c_void_p
from typing import Any

ITEMS = 4
"""The size of the one work-group."""
WORDS = 32
"""The words of global memory that each work-item has in each function."""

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


def noise(count: int) -> Any:
    return (c_uint * count)(*((index + 1) * 2654435761 >> 7 for index in range(count)))


def build(context: c_void_p, device: c_void_p, source: bytes, options: bytes) -> c_void_p:
    program = create("clCreateProgramWithSource", context, 1, byref(c_char_p(source)), None)
    if opencl.clBuildProgram(program, 1, byref(device), options, None, None):
        log = ctypes.create_string_buffer(1 << 22)
        call("clGetProgramBuildInfo", program, device, PROGRAM_BUILD_LOG, c_size_t(len(log)), log, None)
        sys.exit("the build failed:\n" + log.value.decode(errors="replace"))
    return create("clCreateKernel", program, b"test")


def main(path: str, options: str, functions: int) -> None:
    platform, device = c_void_p(), c_void_p()
    call("clGetPlatformIDs", 1, byref(platform), None)
    call("clGetDeviceIDs", platform, DEVICE_TYPE_ALL, 1, byref(device), None)
    context = create("clCreateContext", None, 1, byref(device), None, None)
    queue = create("clCreateCommandQueue", context, device, c_ulong(0))
    with open(path, "rb") as file:
        kernel = build(context, device, file.read(), options.encode())

    def buffer(data: Any) -> c_void_p:
        return create("clCreateBuffer", context, COPY_HOST_PTR, c_size_t(ctypes.sizeof(data)), data)

    def image(height: int, data: Any) -> c_void_p:
        return create("clCreateImage2D", context, COPY_HOST_PTR, RGBA_UINT32, c_size_t(ITEMS),
                      c_size_t(height), ZERO, data)

    words, pixels = noise(functions * ITEMS * WORDS), noise(functions * ITEMS * 4)
    memory, canvas = buffer(words), image(functions, pixels)
    arguments = [memory, buffer((c_uint * WORDS)(*range(WORDS))),
                 image(3, noise(3 * ITEMS * 4)), image(5, noise(5 * ITEMS * 4)), canvas,
                 create("clCreateSampler", context, 0, ADDRESS_CLAMP_TO_EDGE, FILTER_NEAREST)]
    for index, handle in enumerate(arguments):
        call("clSetKernelArg", kernel, index, c_size_t(ctypes.sizeof(handle)), byref(handle))
    call("clEnqueueNDRangeKernel", queue, kernel, 1, None, sizes(ITEMS), sizes(ITEMS), 0, None, None)
    call("clEnqueueReadBuffer", queue, memory, 1, ZERO, c_size_t(ctypes.sizeof(words)), words, 0, None, None)
    call("clEnqueueReadImage", queue, canvas, 1, sizes(0, 0, 0), sizes(ITEMS, functions, 1), ZERO, ZERO,
         pixels, 0, None, None)
    for index in range(functions):
        print(*words[index * ITEMS * WORDS:][:ITEMS * WORDS], *pixels[index * ITEMS * 4:][:ITEMS * 4])


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
