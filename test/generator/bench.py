"""Keeps a host alive for each driver and set of flags, for starting one costs more than a build."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from program import Program

HERE = Path(__file__).parent
TIME_LIMIT = 20
PROGRAMS_PER_HOST = 200
"""Drivers leak."""
LANE_STORE = re.compile(r"Invalid memory store - .* not aligned.*\n(?:\t.*\n){4}\t.*loose_.*\n\t\n")
"""The oracle takes one lane of a loose vector to be aligned, and stores it all the same."""
MISALIGNED = re.compile(r"Invalid memory .* not aligned.*\n(?:\t.*\n?)*")


@dataclass(frozen=True)
class Run:
    """What became of one build and launch."""

    memory: dict[str, list[float]] | None = None
    """None unless it ran."""
    log: str = ""
    has_crashed: bool = False
    """Or hung; or, on Oclgrind, did what OpenCL forbids."""
    report: str = ""
    """What clmend says it did."""
    rewritten: str | None = None
    if_tolerant: dict[str, list[float]] | None = None
    """The memory, if the oracle's only complaint was of alignment."""


class Host:
    def __init__(self, folder: Path, driver: str, clmend: list[str]) -> None:
        self.folder = folder
        self.dump = folder / "dump"
        self.dump.mkdir(parents=True)
        launcher = [*clmend, "--dump", self.dump, "--"] if clmend else []
        host = [sys.executable, "-B", HERE / "host.py"]
        self.command = [HERE.parent / "tools/with-driver", driver, *launcher, *host]
        self.process: subprocess.Popen[str] | None = None
        self.served = 0
        self.seconds = 0.0
        """The CPU time that the process has reported."""

    def start(self) -> None:
        # Generated programs never come again, so they stay out of the user's caches.
        environment = os.environ | {
            "XDG_CACHE_HOME": str(self.folder.parent / "cache"),
            "TMPDIR": str(self.folder),
            "POCL_KERNEL_CACHE": "0",
            "MESA_SHADER_CACHE_MAX_SIZE": "64M",
            "OCLGRIND_LOG": str(self.folder / "faults"),
            "OCLGRIND_MAX_ERRORS": "1000",
        }
        with (self.folder / "errors").open("a") as errors:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env=environment,
                start_new_session=True,
            )
        self.served, self.seconds = 0, 0.0

    def stop(self) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()
            self.process = None

    def take(self, name: str) -> str:
        path = self.folder / name
        if not path.exists():
            return ""
        text = path.read_text(errors="replace").replace("\0", "")
        os.truncate(path, 0)
        return text

    def ask(self, request: dict) -> tuple[Run, float]:
        """Also gives the time that it took."""
        if not self.process:
            self.start()
        began = time.monotonic()
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=self.process.stdin, flush=True)
        is_in_time = select.select([self.process.stdout], [], [], TIME_LIMIT)[0]
        line = self.process.stdout.readline() if is_in_time else ""
        self.served += 1
        if line:
            answer = json.loads(line)
            seconds, self.seconds = answer["seconds"] - self.seconds, answer["seconds"]
            faults = LANE_STORE.sub("", self.take("faults")).strip()
            run = Run(answer.get("memory"), answer.get("log", ""))
            if faults:
                memory = None if MISALIGNED.sub("", faults).strip() else run.memory
                run = Run(log=faults, has_crashed=True, if_tolerant=memory)
            self.take("errors")
        else:
            ending = f"status {self.process.wait()}" if is_in_time else "out of time"
            run = Run(log=f"{self.take('errors')[-2000:]}\n{ending}".strip(), has_crashed=True)
            seconds = time.monotonic() - began
        if run.has_crashed or self.served == PROGRAMS_PER_HOST:
            self.stop()
        return self.with_dump(run), seconds

    def with_dump(self, run: Run) -> Run:
        for path in self.dump.iterdir():
            if path.name.startswith("refit-"):
                pass
            elif path.suffix == ".txt":
                run = replace(run, report=path.read_text(errors="replace"))
            elif path.name.endswith(".rewritten.cl"):
                run = replace(run, rewritten=path.read_text())
            path.unlink()
        return run


class Bench:
    """The hosts of one job."""

    def __init__(self, clmend: Path, folder: Path) -> None:
        self.clmend = clmend
        self.folder = folder
        self.hosts: dict[tuple, Host] = {}
        self.seconds: Counter[str] = Counter()
        self.account = ""
        """The key in `seconds` to charge."""
        folder.mkdir()

    def run(
        self,
        driver: str,
        program: Program,
        source: str,
        options: str,
        flags: tuple[str, ...] | None = None,
    ) -> Run:
        """Under `clmend run` if there are flags, even none; else on the driver alone."""
        if (driver, flags) not in self.hosts:
            clmend = [] if flags is None else [self.clmend, "run", *flags]
            self.hosts[driver, flags] = Host(self.folder / str(len(self.hosts)), driver, clmend)
        if driver == "oclgrind":
            # It cannot run all that its own optimiser makes.
            options += " -cl-opt-disable"
        request = {
            "source": source,
            "options": " ".join(["-w", *options.split()]),
            "items": program.items,
            "has_doubles": bool(program.features & {"doubles", "demoted"}),
            "has_images": "images" in program.features,
        }
        run, seconds = self.hosts[driver, flags].ask(request)
        self.seconds[self.account] += seconds
        return run

    def rewrite(self, driver: str, program: Program, flags: tuple[str, ...]) -> Run:
        """Runs `clmend rewrite`, and no kernel."""
        (self.folder / "written.cl").write_text(program.written)
        options = f"{program.dialect} {program.options}".split()
        command = [self.clmend, "rewrite", "--target", driver, *flags, "written.cl", "--", *options]
        began = time.monotonic()
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.seconds[self.account] += time.monotonic() - began
        if result.returncode:
            return Run(log=f"clmend:\n{result.stderr}", has_crashed=result.returncode != 1)
        return Run(report=result.stderr, rewritten=result.stdout)

    def close(self) -> None:
        for host in self.hosts.values():
            host.stop()
