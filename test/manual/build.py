"""build.py FILE OPTIONS: builds FILE on the first device, and prints the log and the status."""

import ctypes
import sys
from ctypes import byref, c_char_p, c_size_t, c_void_p
from pathlib import Path

CL_DEVICE_TYPE_ALL = 0xFFFFFFFF
CL_PROGRAM_BUILD_LOG = 0x1183
STATUS_NAMES = {0: "CL_SUCCESS", -11: "CL_BUILD_PROGRAM_FAILURE", -43: "CL_INVALID_BUILD_OPTIONS"}


def build(source: bytes, options: bytes) -> int:
    cl = ctypes.CDLL("libOpenCL.so.1")
    cl.clCreateContext.restype = cl.clCreateProgramWithSource.restype = c_void_p
    platform, device = c_void_p(), c_void_p()
    cl.clGetPlatformIDs(1, byref(platform), None)
    cl.clGetDeviceIDs(platform, ctypes.c_uint64(CL_DEVICE_TYPE_ALL), 1, byref(device), None)
    context = c_void_p(cl.clCreateContext(None, 1, byref(device), None, None, None))
    text, size = c_char_p(source), c_size_t(len(source))
    program = c_void_p(cl.clCreateProgramWithSource(context, 1, byref(text), byref(size), None))
    status: int = cl.clBuildProgram(program, 0, None, options, None, None)
    log = ctypes.create_string_buffer(1 << 20)
    cl.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, c_size_t(len(log)), log, None)
    print(log.value.decode(errors="replace"), STATUS_NAMES.get(status, status), sep="\n")
    return status


if __name__ == "__main__":
    sys.exit(build(Path(sys.argv[1]).read_bytes(), sys.argv[2].encode()) != 0)
