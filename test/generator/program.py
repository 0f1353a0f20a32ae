"""Makes a program from a seed."""

import re
from dataclasses import dataclass
from random import Random

from datatypes import INTEGERS, UCHAR, UINT, UINT4, Array, Number, Record, declare, union
from grammar import Arena, Place, Scope, Unit, block, side_of, twin
from layout import ARENA_BYTES, WORDS
from rounding import HALF_PRELUDE
from rules import idioms, macros
from rules.objects import initialiser, observe

# The share of programs with each feature. Few have many, so one failure does not hide the rest.
FEATURES = {
    "misaligned": 0.45,
    "lenient": 0.3,
    "own-builtin": 0.04,
    "2.0": 0.25,
    "groups": 0.3,
    "atomics": 0.25,
    "long-loops": 0.15,
    "images": 0.12,
    "doubles": 0.06,
    "demoted": 0.1,
    "forced": 0.15,
    "macros": 0.15,
}
# These are drawn apart, so that they leave the other programs as they are.
NUMBERS = {"doubles": 0.1, "halves": 0.15}
# Of the programs with one of those: emulated where the driver has it, and with FP_CONTRACT OFF.
TREATMENTS = {"emulated": 0.8, "unfused": 0.5}
# Of the programs that run under clmend: on a device whose groups are too small for them.
LIMITED = 0.3
GROUP_LIMITS = (1, 2, 5)
FEATURE_NAMES = [*(FEATURES | NUMBERS | TREATMENTS), "rounded", "limited"]
IMAGES = "read_only image2d_t small, read_only image2d_t large, write_only image2d_t canvas"
STATEMENTS = 3
DEPTH = 4


@dataclass(frozen=True)
class Program:
    seed: int
    dropped: frozenset[str]
    paths: list[str]
    """The nodes that could be dropped, each before its children."""
    features: frozenset[str]
    items: int
    written: str
    reference: str
    options: str
    """For both texts. The written one may also need `dialect`."""
    other_options: str
    """For a second build, of what `clmend rewrite` made with the first."""

    @property
    def group_limit(self) -> int:
        return Random(self.seed).choice([limit for limit in GROUP_LIMITS if limit < self.items])

    @property
    def dialect(self) -> str:
        return "-cl-std=CL2.0" if "2.0" in self.features else ""


def draw(random: Random, shares: dict[str, float]) -> set[str]:
    return {name for name, share in shares.items() if random.random() < share}


def choose_features(random: Random, seed: int) -> frozenset[str]:
    apart = Random(f"{seed}/numbers")
    features = draw(random, FEATURES) | draw(apart, NUMBERS)
    if features & NUMBERS.keys():
        features |= {"rounded", *draw(apart, TREATMENTS)}
    if "2.0" in features:
        features |= {name for name in ("generic", "groups", "atomics") if random.random() < 0.5}
    if "doubles" in features:
        features -= {"demoted"}
    if "macros" in features:
        # Output with lowered images cannot be built without the runtime.
        features -= {"images"}
    if "demoted" in features:
        features -= {"forced"}
    # On llvmpipe, work-items that take turns share one ration for their loops.
    if not features & {"macros", "long-loops"} and Random(f"{seed}/limit").random() < LIMITED:
        features |= {"limited"}
    return frozenset(features)


def choose_options(random: Random, features: frozenset[str]) -> tuple[str, str]:
    if "macros" not in features:
        return "", ""
    first = {name: random.choice(values) for name, values in macros.OPTIONS.items()}
    changed = random.sample(sorted(first), 2)
    second = first | {name: random.choice(macros.OPTIONS[name]) for name in changed}
    second[random.choice(macros.UNRELATED)] = "4"
    return tuple(" ".join(f"-D{name}={text}" for name, text in d.items()) for d in (first, second))


def define_records(scope: Scope) -> None:
    unit = scope.unit
    flat = [
        ("m0", unit.word),
        ("m1", scope.pick(unit.word, Array(unit.word, 2))),
        ("m2", unit.word),
    ]
    unit.records += [Record("Flat", tuple(flat)), union(scope.random, "Overlay")]
    members = tuple((f"m{index}", scope.type()) for index in range(scope.pick(2, 3)))
    unit.records.append(Record("Mixed", members))
    for record in unit.records:
        scope.define(record.name, record.definition)


def used(definitions: dict[str, str], user: str) -> str:
    """The definitions that a text needs. A key may hold several names."""
    text, words = "", set(re.findall(r"\w+", user))
    for names, definition in reversed(definitions.items()):
        if words & set(names.split()):
            words |= set(re.findall(r"\w+", definition))
            text = f"{definition}\n{text}"
    return text


def indent(text: str) -> str:
    lines, depth = [], 0
    for line in filter(None, map(str.strip, text.splitlines())):
        lines.append("  " * (depth - line.startswith("}")) + re.sub(r"(?<=[ (]) +", "", line))
        depth += line.count("{") - line.count("}")
    return "\n".join(lines) + "\n"


def kernel(scope: Scope) -> str:
    unit, real = scope.unit, Number(scope.real())
    base = scope.pick(unit.word, unit.word, UCHAR)
    unit.inner |= {
        "four": "const uint four = in[4];",
        "shared": "local uint shared[ITEMS * 4] __attribute__((aligned(16)));",
        "cells": f"global {base} *cells = pool + id * {ARENA_BYTES // base.size};",
        "spare": f"global {base} *spare = pool + (ITEMS + id) * {ARENA_BYTES // base.size};",
        "numbers": f"global {real} *numbers = reals + id * {ARENA_BYTES // real.size};",
        "effects": "uint *effects = &tally;",
        "x": "uint x = mem[0];",
        "y": "uint4 y = (uint4)(mem[2], mem[3], id, 7u);",
    }
    arenas = (
        Arena("fixed", "constant", unit.word, unit.word, ARENA_BYTES, is_writable=False),
        Arena("numbers", "global", real, real, ARENA_BYTES),
        Arena("spare", "global", base, unit.word, ARENA_BYTES),
        Arena("cells", "global", base, unit.word, ARENA_BYTES),
    )
    scope = scope.but(arenas=arenas).seeing(Place("x", UINT, "x"), Place("y", UINT4, "y"))
    for name in ("first", "second"):
        type, name = scope.type(), f"{name}_object"
        unit.inner[name] = f"{declare(type, name)} = {initialiser(scope.but(depth=1), type)};"
        scope = scope.seeing(Place(name, type, name))
    lines = [scope.statement() for _ in range(STATEMENTS)]
    lines += [observe(scope, place) for place in scope.places]
    body = "\n".join(line for line in lines if line != ";")
    parameters = (
        f"global uint *out, global const uint *in, global {base} *pool, global {real} *reals,\n"
        f"constant {unit.word} *fixed, global uint *totals"
    )
    if scope.has("images"):
        parameters += f",\n{IMAGES}, sampler_t edge"
    return f"kernel void test({parameters}) " + block(
        "const uint id = get_local_id(0);",
        f"global uint *mem = out + id * {WORDS};",
        "uint h = 0, tally = 0, n0 = id, n1 = 9;",
        used(unit.inner, used(unit.outer, body) + body) + body,
        f"mem[{WORDS - 1}] = h;",
        f"mem[{WORDS - 2}] = tally + 65599u * n0 + 257u * n1;",
    )


def preamble(scope: Scope) -> str:
    """Lenient compilers need no extension's pragma."""
    text = "#pragma OPENCL FP_CONTRACT OFF\n" if scope.has("unfused") else ""
    if scope.real() == "double":
        pragma = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
        text += twin("", pragma) if scope.has("lenient") else pragma
    if scope.has("halves"):
        pragma = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
        text += twin("" if scope.has("lenient") else pragma, HALF_PRELUDE)
    return text


def generate(seed: int, dropped: frozenset[str] = frozenset()) -> Program:
    random = Random(seed)
    features = choose_features(random, seed)
    options, other_options = choose_options(random, features)
    # llvmpipe runs 8 work-items in step, so only a larger group needs its barriers.
    items = random.choice([12, 16] if features & {"groups", "atomics"} else [3, 4, 10])
    unit = Unit(seed, features, dropped, items, Number(random.choice([*INTEGERS, "int", "uint"])))
    unit.outer["ITEMS"] = f"#define ITEMS {items}u"
    for line in (idioms.FOLDER / "prelude.cl").read_text().splitlines():
        name = re.search(r"#define (\w+)|(\w+);$|(\w+)\(", line)
        unit.outer[name[name.lastindex]] = line
    scope = Scope(unit, random, DEPTH)
    define_records(scope)
    text = kernel(scope)
    text = preamble(scope) + used(unit.outer, text) + text
    written, reference = (indent(side_of(text, is_reference)) for is_reference in (False, True))
    return Program(
        seed, dropped, unit.paths, features, items, written, reference, options, other_options
    )
