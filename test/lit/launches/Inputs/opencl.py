"""Just enough of OpenCL for the hosts beside it, which know nothing of clmend."""

import ctypes
from array import array
from ctypes import byref, c_char_p, c_int, c_size_t, c_ulong, c_void_p

api = ctypes.CDLL("libOpenCL.so.1")
NO_EVENTS = (0, None, None)


def call(name, *arguments):
    status = getattr(api, name)(*arguments)
    assert status == 0, f"{name} gave {status}"


def attempt(name, *arguments):
    """The object and the status."""
    function, status = getattr(api, name), c_int()
    function.restype = c_void_p
    return c_void_p(function(*arguments, byref(status))), status.value


def make(name, *arguments):
    handle, status = attempt(name, *arguments)
    assert status == 0, f"{name} gave {status}"
    return handle


def ask(name, *subject, kind=c_size_t):
    answer = kind()
    call(name, *subject, c_size_t(ctypes.sizeof(answer)), byref(answer), None)
    return getattr(answer, "value", answer)


def sizes(*values):
    return (c_size_t * len(values))(*values) if values else None


def address(values):
    return c_void_p(values.buffer_info()[0])


platform, device = c_void_p(), c_void_p()
call("clGetPlatformIDs", 1, byref(platform), None)
call("clGetDeviceIDs", platform, c_ulong(0xFFFFFFFF), 1, byref(device), None)
context = make("clCreateContext", None, 1, byref(device), None, None)
queue = make("clCreateCommandQueue", context, device, c_ulong(2))


def program_of(source):
    return make("clCreateProgramWithSource", context, 1, byref(c_char_p(source.encode())), None)


def built(program, options=""):
    program = program_of(program) if isinstance(program, str) else program
    if api.clBuildProgram(program, 0, None, options.encode(), None, None):
        log = ask("clGetProgramBuildInfo", program, device, 0x1183, kind=ctypes.c_char * 65536)
        raise SystemExit(log.decode())
    return program


def buffer_of(values):
    values = array("i", values)
    return make("clCreateBuffer", context, c_ulong(32), c_size_t(4 * len(values)), address(values))


def read(buffer):
    values = array("i", bytes(ask("clGetMemObjectInfo", buffer, 0x1102)))
    whole = (c_size_t(0), c_size_t(4 * len(values)), address(values))
    call("clEnqueueReadBuffer", queue, buffer, 1, *whole, *NO_EVENTS)
    return list(values)


class Local(int):
    """The bytes of a local argument."""


def set_argument(kernel, index, value):
    if isinstance(value, Local):
        return api.clSetKernelArg(kernel, index, c_size_t(value), None)
    value = c_int(value) if isinstance(value, int) else value
    return api.clSetKernelArg(kernel, index, c_size_t(ctypes.sizeof(value)), byref(value))


def kernel_of(program, *arguments, name="k"):
    kernel = make("clCreateKernel", program, name.encode())
    for index, value in enumerate(arguments):
        assert set_argument(kernel, index, value) == 0, f"argument {index}"
    return kernel


def launch(kernel, size, group=(), offset=(), events=NO_EVENTS):
    """The status."""
    ranges = (sizes(*offset), sizes(*size), sizes(*group))
    return api.clEnqueueNDRangeKernel(queue, kernel, len(size), *ranges, *events)
