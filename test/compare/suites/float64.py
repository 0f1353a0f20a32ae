"""pyopencl's float64 arrays, on a driver that has no double."""

from suites.offered import OfferedHost

DRIVERS = ["rusticl"]
cases = OfferedHost("float64_tasks.py", "python3-pyopencl", "BINARY_CACHE", {}, "cl_khr_fp64").cases
