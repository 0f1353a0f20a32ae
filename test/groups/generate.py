#!/usr/bin/env python3
"""Writes self-checking kernels whose work-items meet under divergent control flow."""

import argparse
from pathlib import Path

from kernels import Kernel

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--seed", type=int, required=True, help="the first seed")
parser.add_argument("--count", type=int, default=1)
options = parser.parse_args()
options.folder.mkdir(parents=True, exist_ok=True)
for seed in range(options.seed, options.seed + options.count):
    (options.folder / f"seed-{seed}.cl").write_text(Kernel(seed).source())
