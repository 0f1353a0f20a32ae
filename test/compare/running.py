"""Starts a program on one driver, alone or under clmend, and records what happened."""
import os
import re
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
WITH_DRIVER = HERE.parent / "tools" / "with-driver"


class Broken(Exception):
    """The comparison cannot be made, or would prove nothing."""


@dataclass(frozen=True)
class Finished:
    status: int | None  # None after a timeout; negative after a signal.
    output: str

    @property
    def died(self) -> bool:
        return self.status is None or self.status < 0


@dataclass(frozen=True)
class Side:
    """One half of a comparison. Its folder holds the log, the dumps and the program's own files."""

    clmend: Path
    driver: str
    is_mended: bool
    folder: Path
    offer: str = ""

    def run(self, command: list[str], timeout: int, **variables: str) -> Finished:
        """Runs an OpenCL host, and has the dynamic linker confirm which side it really was on."""
        prefix = [str(WITH_DRIVER), self.driver]
        if self.is_mended:
            prefix += [str(self.clmend), "run", "--dump", str(self.folder / "dump")]
            prefix += ["--offer", self.offer, "--"] if self.offer else ["--"]
        linker = {"LD_DEBUG": "files", "LD_DEBUG_OUTPUT": str(self.folder / "linker")}
        pid, finished = self.start(prefix + command, timeout, variables | linker)
        trace = (self.folder / f"linker.{pid}").read_text(errors="replace")
        for path in self.folder.glob("linker.*"):
            path.unlink()
        if bool(re.search(rf"\b{pid}:\s+calling init: .*/libclmend\.so", trace)) != self.is_mended:
            raise Broken(f"clmend was {'not ' * self.is_mended}in the process:\n{finished.output[-500:]}")
        return finished

    def start(self, command: list[str], timeout: int, variables: dict[str, str]) -> tuple[int, Finished]:
        with open(self.folder / "log", "a+", errors="replace") as log:
            print("$", *command, file=log, flush=True)
            beginning = log.tell()
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=self.folder,
                                       env=os.environ | variables, start_new_session=True)
            status = None
            try:
                status = process.wait(timeout)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
            log.seek(beginning)
            return process.pid, Finished(status, log.read())

    def programs(self) -> list[list[str]]:
        """For each program that clmend saw, the rewrites that reached the driver."""
        reports = [path.read_text(errors="replace") for path in self.folder.glob("dump/program-*.txt")]
        return [re.findall(r"[\w-]+", re.findall(r"^rewrites:(.*)", report, re.M)[0])
                if "the driver got the rewritten source" in report else [] for report in reports]

    def rewrites(self) -> set[str]:
        return set().union(*self.programs())


def require(path: str, package: str) -> Path:
    if not Path(path).exists():
        raise Broken(f"{path} is missing; install {package}")
    return Path(path)


def python_host(name: str) -> list[str]:
    """Debian's modules belong to Debian's interpreter, which need not be the one running this."""
    return ["/usr/bin/python3", "-B", str(HERE / "hosts" / name)]
