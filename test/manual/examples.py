"""Runs the examples of README.md and docs/ against an installed clmend, and follows their links.

docs/contributing.md describes the kinds of block.
"""

import argparse
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pages import DOCS, HERE, PROJECT, WITH_DRIVER, Block, Check, Mismatch
from pages import blocks, judge, output_of, require, run


def matches(shown: str, actual: str) -> bool:
    """In `shown`, `...` on a line of its own is any lines, and elsewhere any text of that line."""
    pattern = "".join(
        r"(.*\n)*?" if line == "..." else re.escape(line).replace(r"\.\.\.", ".*") + " *\n"
        for line in shown.splitlines()
    )
    return re.fullmatch(pattern, actual) is not None


def check_session(text: str, driver: str, folder: Path) -> None:
    script = "".join(
        f"status=$?; echo {shlex.quote('$ ' + command)}; (exit $status)\n{command}\n"
        for command in re.findall(r"^\$ (.*)", text, re.M)
    )
    require(script, "has no command")
    _, transcript = run(WITH_DRIVER, driver, "bash", "-c", script, cwd=folder)
    require(matches(text, transcript), f"the session goes:\n{transcript}")


def check_excerpt(text: str, path: Path) -> None:
    require(path.is_file(), f"there is no {path}")
    quoted, whole = (re.sub(r"^ +", "", code, flags=re.M) for code in (text, path.read_text()))
    require(matches(f"...\n{quoted}...", whole), f"is not in {path}")


def check_block(block: Block, later: list[Block], folder: Path) -> None:
    kind, _, argument = block.mark.partition(": ")
    driver = argument if kind == "on" else "pocl"
    if kind == "file":
        require(any(argument in other.text for other in later), "no later example uses this file")
        (folder / argument).write_text(block.text)
    elif kind == "excerpt":
        check_excerpt(block.text, PROJECT / argument)
    elif kind == "not run":
        require(argument, "gives no reason")
    elif kind in ("", "on") and block.language == "console":
        check_session(block.text, driver, folder)
    elif kind in ("", "on") and block.language == "sh":
        output_of(WITH_DRIVER, driver, "bash", "-e", "-o", "pipefail", "-c", block.text, cwd=folder)
    else:
        raise Mismatch("nothing checks this block")


def check_links(page: Path) -> None:
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        require(target.exists(), f"there is no {path}")
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            require(anchor in anchors, f"there is no {path}#{anchor}")


def blocks_of(page: Path) -> list[Block]:
    text = page.read_text()
    if page.suffix == ".1":
        text = text.replace("\\-", "-").replace("\n.EX\n", "\n```sh\n").replace("\n.EE\n", "\n```\n")
    # rewrites.py runs the blocks of that page.
    return blocks(text) if page.name != "rewrites.md" else []


def checks(pages: list[Path], scratch: Path) -> Iterator[Check]:
    files = shutil.copytree(HERE / "files", scratch / "files")
    output_of("cc", "my-program.c", "-lOpenCL", "-o", "my-program", cwd=files)
    for page in pages:
        yield page.name, partial(check_links, page)
        folder = shutil.copytree(files, scratch / page.stem)
        found = blocks_of(page)
        for index, block in enumerate(found, 1):
            yield f"{page.name}:{block.line}", partial(check_block, block, found[index:], folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="a build folder to install, or an installed tree")
    parser.add_argument("pages", type=Path, nargs="*")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch, prefix = Path(name), arguments.tree.resolve()
        if (prefix / "cmake_install.cmake").exists():
            prefix = scratch / "prefix"
            output_of("cmake", "--install", arguments.tree, "--prefix", prefix)
        os.environ.update(
            PREFIX=str(prefix),
            PATH=f"{prefix}/bin:{os.environ['PATH']}",
            PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig",
            LD_LIBRARY_PATH=f"{prefix}/lib",
        )
        pages = arguments.pages or [PROJECT / "README.md", *DOCS.glob("*.md"), *DOCS.glob("*.1")]
        judge(checks(pages, scratch))


if __name__ == "__main__":
    main()
