"""Checks that the man page is clean, and that it and usage.md have every command and flag."""

import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pages import DOCS, Check, judge, output_of, require
from rewrites import rewrite_names

MAN_PAGE = Path(shutil.which("clmend")).parent.parent / "share/man/man1/clmend.1"


def flags_in(help_text: str) -> set[str]:
    spellings = re.findall(r"^  (-[\w,-]+)", help_text, re.M)
    return {flag for spelling in spellings for flag in spelling.split(",")}


def check_mentions(text: str, words: set[str]) -> None:
    missing = [word for word in words if not re.search(rf"(?<![\w-]){word}(?![\w-])", text)]
    require(not missing, f"lacks {', '.join(sorted(missing))}")


def check_roff() -> None:
    # `man --warnings` runs this, with fewer warnings.
    warnings = output_of("groff", "-man", "-Tutf8", "-ww", "-z", MAN_PAGE)
    require(not warnings, warnings)


def checks() -> Iterator[Check]:
    overview = output_of("clmend", "--help")
    commands = re.findall(r"^  (\w+)", overview.split("Subcommands:")[1].split("\n\n")[0], re.M)
    flags = flags_in(overview).union(
        *(flags_in(output_of("clmend", command, "--help")) for command in commands)
    )
    words = flags | {f"clmend {command}" for command in commands}
    page = MAN_PAGE.read_text().replace("\\-", "-")
    yield MAN_PAGE.name, check_roff
    yield MAN_PAGE.name, partial(check_mentions, page, words | set(rewrite_names()))
    variables = set(re.findall(r"^  ([A-Z_]{5,})", overview, re.M))
    yield "usage.md", partial(check_mentions, (DOCS / "usage.md").read_text(), words | variables)


if __name__ == "__main__":
    judge(checks())
