"""Checks the manual's generated tables against the clmend on PATH; with --write, renews them."""

import re
import sys
from functools import partial

from pages import DOCS, judge, output_of, require

TABLE = re.compile(r"^(<!-- generated: (\w+) -->\n)(?:\|.*\n)*", re.M)
WANTED = {"rewrites", "features", "cures", "quirks"}


def renewed(text):
    return TABLE.sub(lambda found: found[1] + output_of("clmend", "manual", found[2]), text)


def check_page(page):
    text = page.read_text()
    require(text == renewed(text), "has a table that is out of date; run ./dev docs")


def check_all_are_there(pages):
    found = {name for page in pages for _, name in TABLE.findall(page.read_text())}
    require(found == WANTED, f"the generated tables are {found}, not {WANTED}")


if __name__ == "__main__":
    pages = sorted(DOCS.glob("*.md"))
    if "--write" in sys.argv:
        for page in pages:
            page.write_text(renewed(page.read_text()))
    checks = [(page.name, partial(check_page, page)) for page in pages]
    judge([*checks, ("docs", partial(check_all_are_there, pages))])
