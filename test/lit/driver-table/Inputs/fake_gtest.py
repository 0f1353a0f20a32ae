#!/usr/bin/env python3
"""Speaks as GoogleTest does. Each test does what its name says."""

import atexit
import os
import sys
import time
from fnmatch import fnmatchcase

NAMES = ["First", "Fails", "Crashes", "Hangs", "Skips", "SpoilsExit", "Last"]
patterns = sys.argv[-1].removeprefix("--gtest_filter=").split(":")
names = [name for name in NAMES if any(fnmatchcase(f"T.{name}", each) for each in patterns)]
if "--gtest_list_tests" in sys.argv:
    print("\n  ".join(["T.", *names]))
    sys.exit()
for name in names:
    print(f"[ RUN      ] T.{name}", flush=True)
    if name == "Crashes":
        os.abort()
    if name == "Hangs":
        time.sleep(100)
    if name == "SpoilsExit":
        atexit.register(os.abort)
    mark = {"Fails": " FAILED ", "Skips": " SKIPPED"}.get(name, "      OK")
    print(f"[ {mark} ] T.{name} (0 ms)", flush=True)
sys.exit("Fails" in names)
