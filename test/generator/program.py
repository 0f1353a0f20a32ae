"""Makes a program from a seed, by filling the holes of idioms with other idioms.

An idiom in idioms/ starts with a line `//: KIND`. What stands above a line `//-` goes to program
scope. The kinds are `u` (a uint), `v` (a uint4), `s` (a statement) and `group` (a statement that
every work-item must reach). In an idiom:

    $u $v $s        a hole for an idiom of that kind; `$u1` is the same text each time
    $i $w           an index from 0 to 3; a uint variable to write
    @name           a local name, which may shadow; inner statements can use `@u` and `@v`
    @@name          a new name at program scope
    <<<A|||B>>>     A needs a mend, so no driver can be its judge; B means the same in OpenCL C 1.2

Results are determined because all arithmetic is unsigned, and an expression's only side effects are
on counters that nothing else in its statement touches.
"""

import random
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from host import ITEMS, WORDS

HERE = Path(__file__).parent
COUNTERS = [f"n{index}" for index in range(6)]
# Ordinary names, builtins, the support library's own words, and names that rewrites make up.
NAMES = """a b c a_clmend b_clmend length step dot mix value index object type name space old
    clmend_scratch unnamed0 half_clmend""".split()
# Reserved words, and builtins that rewrites call.
LENIENT_NAMES = [f"<<<{name}|||my_{name}>>>" for name in
                 "half pipe generic barrier mem_fence get_local_size fmax convert_uint4".split()]
PARAMETERS = "read_only image2d_t small, read_only image2d_t large, write_only image2d_t canvas, sampler_t edge"
TWIN = re.compile(r"<<<((?:(?!<<<).)*?)\|\|\|((?:(?!<<<).)*?)>>>", re.DOTALL)


@dataclass(frozen=True)
class Idiom:
    kind: str
    outer: str
    text: str


def read_idioms() -> list[Idiom]:
    idioms = []
    for path in sorted(HERE.glob("idioms/*.txt")):
        for entry in path.read_text().split("//: ")[1:]:
            kind, text = entry.split(maxsplit=1)
            outer, _, text = text.rpartition("//-\n")
            idioms.append(Idiom(kind, outer, " ".join(text.split())))
    return idioms


IDIOMS = read_idioms()


@dataclass(frozen=True)
class Place:
    """What a hole may use."""

    depth: int
    variables: dict[str, str]
    counters: list[str] = field(default_factory=list)


class Function:
    """One function and its helpers. It has a seed of its own, so it is the same when made alone."""

    def __init__(self, seed: int, number: int, is_lenient: bool) -> None:
        self.random = random.Random(f"{seed}/{number}")
        self.number = number
        self.idioms = [idiom for idiom in IDIOMS if is_lenient or "<<<" not in idiom.outer + idiom.text]
        self.names = NAMES + LENIENT_NAMES * is_lenient
        self.outer: list[str] = []
        self.serial = 0

    def fresh(self, stem: str) -> str:
        self.serial += 1
        return f"{stem}{self.number}_{self.serial}"

    def leaf(self, kind: str, place: Place) -> str:
        variables = [name for name, held in place.variables.items() if held == kind]
        if kind == "s":
            return f"MIX({self.fill('u', place)});"
        if kind == "v":
            return self.random.choice(variables)
        if place.counters and self.random.random() < 0.4:
            return self.random.choice(["%s++", "++%s", "(%s += 3u)", "tick(&%s)"]) % place.counters.pop()
        return self.random.choice([*variables, "id", f"{self.random.getrandbits(32)}u", "whole"])

    def fill(self, kind: str, place: Place) -> str:
        if kind == "i":
            return f"({self.fill('u', place)} & 3u)"
        if kind == "w":
            return self.random.choice([name for name, held in place.variables.items() if held == "u"])
        if kind in ("s", "group"):
            place = replace(place, counters=list(COUNTERS))
        if place.depth <= 0 or (kind in ("u", "v") and self.random.random() < 0.45):
            return self.leaf(kind, place)
        return self.expand(self.random.choice([idiom for idiom in self.idioms if idiom.kind == kind]), place)

    def expand(self, idiom: Idiom, place: Place) -> str:
        marks = sorted(set(re.findall(r"@@?[a-zA-Z]+", idiom.outer + idiom.text)))
        unused = self.random.sample(self.names, len(self.names))
        names = {mark: self.fresh(mark[2:]) if mark.startswith("@@") else unused.pop() for mark in marks}
        visible = {name: held for name, held in place.variables.items() if name not in names.values()}
        declared = {name: mark[1] for mark, name in names.items() if mark in ("@u", "@v")}
        is_macro = self.random.random() < 0.2
        fillings: dict[str, str] = {}
        arguments: dict[str, str] = {}

        def hole(match: re.Match[str]) -> str:
            kind = match[1]
            key = match[0] if match[2] else str(match.start())
            if key not in fillings:
                inner = Place(place.depth - 1, visible | declared if kind == "s" else visible, place.counters)
                fillings[key] = self.fill(kind, inner)
                if is_macro and kind != "s":
                    parameter = f"P{len(arguments)}"
                    arguments[parameter], fillings[key] = fillings[key], parameter
            return fillings[key]

        def spell(text: str) -> str:
            text = re.sub(r"(?<![@$#\w])[a-z]\w{3,}", self.paste, text)
            return re.sub(r"@@?[a-zA-Z]+", lambda match: names[match[0]], text)

        if idiom.outer:
            self.outer.append(spell(idiom.outer))
        text = re.sub(r"\$([a-z])(\d?)", hole, spell(idiom.text))
        if idiom.kind in ("s", "group"):
            text = f"{{ {text} }}"
        if not is_macro:
            return text
        macro = self.fresh("M")
        self.outer.append(f"#define {macro}({', '.join(arguments)}) {text}\n")
        return f"{macro}({', '.join(arguments.values())})"

    def paste(self, word: re.Match[str]) -> str:
        """Now and then, spells a word in two halves."""
        return f"CAT({word[0][:2]}, {word[0][2:]})" if self.random.random() < 0.02 else word[0]

    def text(self) -> str:
        place = Place(3, {"x": "u", "y": "v"})
        body = [self.fill(kind, place) for kind in self.random.choices(["s", "group"], [5, 1], k=3)]
        return "\n  ".join([
            "".join(self.outer) +
            f"uint function{self.number}(global uint *mem, global const uint *in, local uint *shared, {PARAMETERS}) {{",
            f"const uint id = get_local_id(0), four = in[4], row = {self.number};",
            "uint h = 0, x = mem[0], " + ", ".join(f"{name} = mem[1]" for name in COUNTERS) + ";",
            "uint4 y = (uint4)(mem[2], mem[3], id, 7u);",
            *body,
            " ".join(f"MIX({name});" for name in ["x", "fold(y)", *COUNTERS]),
            "return h;\n}\n"])


@dataclass(frozen=True)
class Program:
    written: str
    reference: str
    """The same text, unless the program needs a mend."""


def choose(text: str, side: int) -> str:
    while "<<<" in text:
        text = TWIN.sub(lambda match: match[side], text)
    return text


def generate(seed: int, numbers: list[int]) -> Program:
    """The program with these functions. Those of even seeds are valid OpenCL C 1.2."""
    is_lenient = seed % 2 == 1
    text = (HERE / "idioms/prelude.cl").read_text() + (HERE / "idioms/mends.cl").read_text() * is_lenient
    text += "\n".join(Function(seed, number, is_lenient).text() for number in numbers)
    text += f"\nkernel void test(global uint *out, global const uint *in, {PARAMETERS}) {{\n"
    text += f"  local uint shared[{ITEMS * WORDS}] __attribute__((aligned(64)));\n  global uint *mem;\n"
    for number in numbers:
        text += (f"  mem = out + ({number * ITEMS} + get_local_id(0)) * {WORDS};\n"
                 f"  mem[{WORDS - 1}] = function{number}(mem, in, shared, small, large, canvas, edge);\n")
    text += "}\n"
    return Program(choose(text, 1), choose(text, 2))
