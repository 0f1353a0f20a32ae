"""pyopencl, with its binary cache on."""
from suites.cached import Host

DRIVERS = ["pocl", "rusticl"]
cases = Host("pyopencl_tasks.py", "python3-pyopencl", "BINARY_CACHE", {}).cases
