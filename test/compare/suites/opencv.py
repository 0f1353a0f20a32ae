"""OpenCV's functions on UMat. One that launches no kernel counts as skipped."""
from suites.cached import Host

DRIVERS = ["pocl", "rusticl"]
cases = Host("opencv_tasks.py", "python3-opencv", "OPENCV_OPENCL_CACHE_DIR", {"OPENCV_OPENCL_DEVICE": ":CPU:0"}).cases
