"""Runs several checks in one kernel, since builds take most of the time."""

import os
import re
import sys
import warnings
from pathlib import Path

import numpy
from checks import ARGUMENTS, RESULTS, Check
from formats import DOUBLE, HALF, Scalar

os.environ["PYOPENCL_NO_CACHE"] = "1"  # Its binaries would outlive a change to the library.
import pyopencl as cl  # noqa: E402

warnings.simplefilter("ignore", cl.CompilerWarning)

EXTENSIONS = {HALF: "fp16", DOUBLE: "fp64"}
GROUP_SIZE = 64
UNWRITTEN = 0xA5

Rows = list[tuple[int, ...]]


def arguments(check: Check) -> list[tuple[str, Scalar]]:
    return list(zip(ARGUMENTS, check.arguments, strict=False))


def results(check: Check) -> list[tuple[str, Scalar]]:
    return list(zip(RESULTS, check.results, strict=False))


def extensions(checks: list[Check]) -> list[str]:
    used = {type for check in checks for type in check.arguments + check.results}
    return [name for type, name in EXTENSIONS.items() if type in used]


def source(checks: list[Check]) -> str:
    """A work-item has a struct, with a member for each argument and each result of each check."""
    members, body = [], []
    for index, check in enumerate(checks):
        width = str(check.width) * (check.width > 1)
        variables = arguments(check) + results(check)
        members += [f"  {type.name}{width} {name}{index};" for name, type in variables]
        lines = [
            f"{type.name}{width} {name} = row->{name}{index};" for name, type in arguments(check)
        ]
        lines += [f"{type.name}{width} {name};" for name, type in results(check)]
        lines += [check.statement.replace("#", width) + ";"]
        lines += [f"row->{name}{index} = {name};" for name, _ in results(check)]
        body.append("  { " + " ".join(lines) + " }")
    return "\n".join(
        [
            *(f"#pragma OPENCL EXTENSION cl_khr_{name} : enable" for name in extensions(checks)),
            "#pragma OPENCL FP_CONTRACT OFF",
            "typedef struct {",
            *members,
            "} Row;",
            "kernel void check(global Row* rows) {",
            "  global Row* row = rows + get_global_id(0);",
            *body,
            "}\n",
        ]
    )


def layout(checks: list[Check]) -> numpy.dtype:
    fields, end, alignment = {}, 0, 1
    for index, check in enumerate(checks):
        for name, type in arguments(check) + results(check):
            size = type.bits // 8 * (check.width + (check.width == 3))
            end += -end % size
            fields[f"{name}{index}"] = (numpy.dtype((f"u{type.bits // 8}", (check.width,))), end)
            end, alignment = end + size, max(alignment, size)
    formats, offsets = zip(*fields.values(), strict=True)
    size = end + -end % alignment
    return numpy.dtype(dict(names=list(fields), formats=formats, offsets=offsets, itemsize=size))


class Device:
    def __init__(self, dump: Path | None) -> None:
        """With a folder for clmend's dumps, every kernel must be emulated."""
        self.dump = dump
        if dump:
            os.environ["CLMEND_DUMP"] = str(dump)
        self.context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
        self.queue = cl.CommandQueue(self.context)

    def confirm_emulation(self, checks: list[Check]) -> None:
        """If a rewriting fails, the driver gets the original, and its own double may pass."""
        reports = ""
        for path in self.dump.glob("program-*.txt"):
            reports += path.read_text()
            path.unlink()
        if "the driver got the rewritten source" not in reports or not all(
            re.search(f"^rewrites:.*emulate-{name}", reports, re.M) for name in extensions(checks)
        ):
            sys.exit(f"the kernel of '{checks[0].title}' is not emulated\n{reports}")

    def run(self, checks: list[Check], inputs: list[Rows]) -> list[Rows]:
        """Gives the results' bits. A check with fewer inputs than others has them repeated."""
        count = max(
            len(rows) // check.width + 1 for check, rows in zip(checks, inputs, strict=True)
        )
        count += -count % GROUP_SIZE
        row = layout(checks)
        memory = numpy.full(count * row.itemsize, UNWRITTEN, numpy.uint8)
        table = memory.view(row)
        for index, (check, rows) in enumerate(zip(checks, inputs, strict=True)):
            for name, column in zip(ARGUMENTS, numpy.array(rows, numpy.uint64).T, strict=False):
                table[f"{name}{index}"] = numpy.resize(column, (count, check.width))

        program = cl.Program(self.context, source(checks)).build()
        if self.dump:
            self.confirm_emulation(checks)
        buffer = cl.Buffer(self.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=memory)
        program.check(self.queue, (count,), (GROUP_SIZE,), buffer)
        cl.enqueue_copy(self.queue, memory, buffer)

        def outputs(index: int, check: Check) -> Rows:
            columns = [table[f"{name}{index}"].ravel().tolist() for name, _ in results(check)]
            return list(zip(*columns, strict=True))[: len(inputs[index])]

        return [outputs(index, check) for index, check in enumerate(checks)]
