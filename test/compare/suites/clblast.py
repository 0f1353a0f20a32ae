"""CLBlast's DGEMM and HGEMM, on a driver that has neither double nor half."""

from suites.offered import OfferedHost

DRIVERS = ["rusticl"]
OFFER = "cl_khr_fp16,cl_khr_fp64"
cases = OfferedHost("clblast_tasks.py", "libclblast1", "BINARY_CACHE", {}, OFFER).cases
