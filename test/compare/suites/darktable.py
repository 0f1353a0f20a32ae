"""darktable's kernels through `clmend check`, which must not crash or refuse what the driver builds."""
import json
import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from judging import Case, Grade, Outcome, Results, Selection
from running import Broken, Side, python_host

DRIVERS = ["pocl", "rusticl", "clover", "intel-cpu", "nvidia"]
QUICK = ["sharpen.cl", "bilateral.cl"]

# These drivers are not at hand. darktable supports them, so they are taken to build every file.
VENDORS = {"intel-cpu": ["-DINTEL=1"], "nvidia": ["-cl-fast-relaxed-math", "-DNVIDIA_SM_20=1", "-DNVIDIA=1"]}


def fetch_kernels(downloads: Path) -> Path:
    """Unpacks the package, since installing it would bring a desktop's libraries."""
    kernels = downloads / "darktable-kernels"
    if not kernels.exists():
        downloads.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=downloads) as folder:
            done = subprocess.run("apt-get download darktable && dpkg-deb -x darktable_*.deb .", shell=True,
                                  cwd=folder, capture_output=True, text=True, timeout=300)
            if done.returncode != 0:
                raise Broken(f"cannot download darktable; try apt-get update:\n{done.stderr}")
            Path(folder, "usr/share/darktable/kernels").rename(kernels)
    return kernels


def observe(file: Path, side: Side) -> Results:
    (side.folder / "kernels").symlink_to(file.parent)  # Drivers split their options at spaces.
    options = ["-w", *VENDORS.get(side.driver, ["-DUNKNOWN=1"]), "-Ikernels"]
    return {"": Outcome(check(file, options, side) if side.is_mended else build(file, options, side))}


def build(file: Path, options: list[str], side: Side) -> Grade:
    if side.driver in VENDORS:
        return Grade.PASS
    finished = side.run([*python_host("build_file.py"), str(file), " ".join(options)], 300)
    if finished.status in (None, 2) or "Traceback" in finished.output:  # 2 is a missing driver.
        raise Broken(f"cannot tell whether the driver builds it:\n{finished.output[-500:]}")
    # A driver's crash counts as a refusal, so that it never excuses a crash of clmend.
    return Grade.PASS if finished.status == 0 else Grade.FAIL


def check(file: Path, options: list[str], side: Side) -> Grade:
    command = [str(side.clmend), "check", str(file), "--json", "--target", side.driver, "--", *options]
    _, finished = side.start(command, 120, {})
    if finished.status not in (0, 1):
        return Grade.CRASH
    [result] = json.loads(finished.output)["results"]
    if result["result"] != "cannot-run":
        return Grade.PASS
    # Each file is checked in a child, whose death shows as a refusal with no error in the source.
    is_located = any(message["level"] == "error" and message.get("line") for message in result["diagnostics"])
    return Grade.FAIL if is_located else Grade.CRASH


def cases(selection: Selection) -> list[Case]:
    kernels = fetch_kernels(selection.downloads)
    names = QUICK if selection.quick else re.findall(r"^(\S+\.cl)\s", (kernels / "programs.conf").read_text(), re.M)
    return [Case(name, partial(observe, kernels / name), builds_source=False) for name in names]
