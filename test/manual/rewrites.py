"""Runs the example of each rewrite in docs/rewrites.md, with the clmend on PATH."""

import re
import shlex
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pages import DOCS, HERE, WITH_DRIVER, blocks, judge, output_of, require

BUILD = (sys.executable, HERE / "build.py")
OPTIONS_LABEL = "Build options: "
INVISIBLE = {"<BOM>": "\ufeff", "<NBSP>": "\u00a0", "<NUL>": "\0"}


@dataclass
class Example:
    command: list[str]
    lines: list[str]

    def side(self, markers: str) -> list[str]:
        return [line[1:] for line in self.lines if line[0] in markers]

    def source(self) -> str:
        return "".join(f"{line}\n" for line in self.side("- ") if OPTIONS_LABEL not in line)

    def options(self) -> str:
        if "--" in self.command:
            return shlex.join(self.command[self.command.index("--") + 1 :])
        first = self.side("- ")[0]
        return first.removeprefix(OPTIONS_LABEL) if OPTIONS_LABEL in first else ""


def sections() -> dict[str, str]:
    page = (DOCS / "rewrites.md").read_text()
    return dict(re.findall(r"^## ([a-z0-9-]+)\n(.*?)(?=^## |\Z)", page, re.M | re.S))


def example_in(section: str) -> Example:
    found = blocks(section)
    require([block.language for block in found] == ["diff"], "needs exactly one block, a diff")
    text = found[0].text
    for name, character in INVISIBLE.items():
        text = text.replace(name, character)
    header, *lines = text.splitlines()
    require(re.fullmatch(r"@@ clmend (rewrite|run).* @@", header), f"bad header: {header}")
    require(all(line[:1] in ("-", "+", " ") for line in lines), "a line lacks its marker")
    return Example(shlex.split(header[3:-3]), lines)


def rewrite_names() -> list[str]:
    return re.findall(r"^  (\S+)", output_of("clmend", "list").split("Quirks")[0], re.M)


def rewritten(example: Example, folder: Path) -> tuple[str, str]:
    """What the example's command makes of it, and the diagnostics."""
    (folder / "k.cl").write_text(example.source())
    tool, verb, *flags = example.command
    if verb == "rewrite":
        diagnostics = output_of(tool, verb, "k.cl", "-o", "out.cl", *flags, cwd=folder)
        return (folder / "out.cl").read_text(), diagnostics
    # PoCL's trace tells which options reached the driver.
    trace = output_of(
        "env", "POCL_DEBUG=llvm", WITH_DRIVER, "pocl", tool, verb, *flags, "--dump", ".", "--",
        *BUILD, "k.cl", example.options(), cwd=folder,
    )
    options = re.findall(r"building program with options (.*)", trace)[-1]
    source = next(folder.glob("*.rewritten.cl")).read_text()
    return f"{OPTIONS_LABEL}{options}\n{source}", next(folder.glob("*.txt")).read_text()


def squeezed(text: str) -> str:
    return re.sub(r"[ \n]|^#line .*", "", text, flags=re.M)


def check_example(name: str, section: str) -> None:
    example = example_in(section)
    with tempfile.TemporaryDirectory() as folder:
        output, diagnostics = rewritten(example, Path(folder))
    require(f"[{name}]" in diagnostics, f"is not named in:\n{diagnostics}")
    rest = squeezed(output)
    for line in example.side("+ "):
        _, found, rest = rest.partition(squeezed(line))
        require(found, f"'{line}' is not in its place in:\n{output}")
    require(not rest, f"the output goes on with '{rest}'")
    kept = set(map(squeezed, output.splitlines()))
    for line in example.side("-"):
        require(squeezed(line) not in kept, f"'{line}' is still in:\n{output}")


def check_order() -> None:
    require(list(sections()) == rewrite_names(), "the sections differ from `clmend list`")


if __name__ == "__main__":
    examples = [(name, partial(check_example, name, text)) for name, text in sections().items()]
    judge([("rewrites.md", check_order), *examples])
