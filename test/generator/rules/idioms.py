"""Rules for fixed shapes of source, read from idioms/. Any other rule may fill their holes.

An idiom starts with a line `//: KIND`. What stands above a line `//-` goes to program scope. The
kinds are `u` (a uint), `v` (a uint4) and `s` (a statement). In an idiom:

    $u $v $s        a hole of that kind; `$u1` is the same text each time
    $i              an index from 0 to 3
    @name           a local name, which may shadow; inner statements can use `@u` and `@v`
    @@name          a new name at program scope
    <<<A|||B>>>     A needs a mend; B means the same in OpenCL C 1.2
"""

import re
from dataclasses import dataclass
from pathlib import Path

from datatypes import UINT, UINT4, Number
from grammar import RULES, Place, Rule, Scope, block, twin

from rules.values import convert

FOLDER = Path(__file__).parent.parent / "idioms"
TYPES = {"u": UINT, "v": UINT4}
# Ordinary names, builtins, the support library's own words, and names that rewrites make up.
NAMES = ["a", "b", "c", "a_clmend", "b_clmend", "length", "step", "dot", "mix", "value", "index"]
NAMES += ["object", "type", "name", "space", "old", "clmend_scratch", "unnamed0", "half_clmend"]
# Reserved words, and builtins that rewrites call.
TAKEN = ["half", "pipe", "generic", "mem_fence", "get_local_size"]
# The weight of one idiom in each file.
WEIGHTS = {"plain": 0.08, "aggregates": 0.08, "pointers": 0.06, "images": 1.2, "mends": 0.5}


@dataclass(frozen=True)
class Idiom:
    kind: str
    outer: str
    text: str

    def __call__(self, scope: Scope, type: Number | None = None) -> str | None:
        # They use the kernel's variables, and the loops in some would multiply a long one.
        if not scope.in_kernel or scope.is_pure or (scope.turns > 100 and "for (" in self.text):
            return None
        text = self.expand(scope)
        return convert(scope, f"({text})", TYPES[self.kind], type) if type else text

    def names(self, scope: Scope) -> dict[str, str]:
        taken = [twin(name, f"my_{name}") for name in TAKEN] if scope.has("lenient") else []
        if scope.has("halves"):
            taken = [name for name in taken if "half" not in name]
        unused = scope.random.sample(NAMES + taken, len(NAMES))
        marks = sorted(set(re.findall(r"@@?[a-zA-Z]+", self.outer + self.text)))
        return {m: scope.fresh(f"{m[2:]}_") if m.startswith("@@") else unused.pop() for m in marks}

    def expand(self, scope: Scope) -> str:
        names = self.names(scope)
        for name in names.values():
            scope = scope.hiding(name)
        declared = [
            Place(name, TYPES[mark[1]], name, "const" not in self.text, is_addressable=False)
            for mark, name in names.items()
            if mark in ("@u", "@v")
        ]
        inside = scope.seeing(*declared).but(is_uniform=False, turns=scope.turns * 2)
        is_macro = "$s" not in self.text and scope.chance(0.2)
        fillings: dict[str, str] = {}
        arguments: dict[str, str] = {}

        def fill(match: re.Match[str]) -> str:
            kind, key = match[1], match[0] if match[2] else str(match.start())
            if key in fillings:
                return fillings[key]
            if kind == "s":
                text = block(inside.statement())
            else:
                text = f"({scope.value(UINT)} & 3u)" if kind == "i" else scope.value(TYPES[kind])
            if is_macro:
                parameter = f"P{len(arguments)}"
                arguments[parameter], text = text, parameter
            return fillings.setdefault(key, text)

        def paste(word: re.Match[str]) -> str:
            halves = f"CAT({word[0][:2]}, {word[0][2:]})"
            return twin(halves, word[0]) if scope.chance(0.02) else word[0]

        def spell(text: str) -> str:
            text = re.sub(r"(?<![@$#\w])[a-z]\w{3,}", paste, text)
            return re.sub(r"@@?[a-zA-Z]+", lambda match: names[match[0]], text)

        if self.outer:
            shared = [name for mark, name in names.items() if mark.startswith("@@")]
            scope.define(" ".join(shared), spell(self.outer).strip())
        text = re.sub(r"\$([a-z])(\d?)", fill, spell(self.text))
        if self.kind == "s":
            text = f"{{ {text} }}"
        if not is_macro:
            return text
        macro = scope.fresh("M")
        scope.define(macro, f"#define {macro}({', '.join(arguments)}) {text}")
        return f"{macro}({', '.join(arguments.values())})"


def register_idioms() -> None:
    for file, weight in WEIGHTS.items():
        for number, entry in enumerate((FOLDER / f"{file}.txt").read_text().split("//: ")[1:]):
            kind, text = entry.split(maxsplit=1)
            outer, _, text = text.rpartition("//-\n")
            needs = {"images"} if file == "images" else set()
            if "<<<" in entry and file != "images":
                needs.add("lenient")
            group = "value" if kind in TYPES else "block" if "$s" in text else "simple"
            idiom = Idiom(kind, outer, " ".join(text.split()))
            RULES[group].append(Rule(f"{file}/{number}", weight, frozenset(needs), idiom))


register_idioms()
