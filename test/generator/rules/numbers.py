"""Half and double at any value: see `rounding`."""

import operator
import struct

from datatypes import INT, UINT, Number
from grammar import Scope, block, rule, twin
from rounding import (
    MODES,
    bounded,
    from_bits,
    in_reference,
    mask_for,
    mask_of,
    packer,
    rounded,
    unpacker,
    without_nan,
)

from rules.objects import digest
from rules.pointers import View, pointer, target
from rules.values import convert, small_float

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
DOUBLES = ["DBL_MAX", "DBL_MIN", "DBL_EPSILON", "M_PI", "M_SQRT1_2", "0x1p-1074", "0x1.8p-1030"]
DOUBLES += ["9007199254740993.0", "1e300", "0.1", "HUGE_VAL"]
HALVES = {"HALF_MAX": 65504, "HALF_MIN": 2**-14, "HALF_EPSILON": 2**-10, "M_PI_H": 3.14159}
HALVES |= {"0x1p-24h": 2**-24, "0x1.8p-20h": 1.5 * 2**-20, "2049.0h": 2049, "0.1h": 0.1}
UNARY = ("fabs", "floor", "ceil", "trunc", "round", "rint", "sqrt", "logb", "sign")
TESTS = {"isnan": 1, "isinf": 1, "isfinite": 1, "signbit": 1, "isless": 2, "isunordered": 2}
TESTS |= {"isnotequal": 2, "islessgreater": 2, "isgreaterequal": 2}


def some_rounded(scope: Scope, lanes: int | None = None) -> Number:
    names = ["double"] * scope.has("doubles") + ["half"] * scope.has("halves")
    return scope.integer(lanes).of(scope.pick(*names))


def nearest(value: float, type: Number) -> float:
    return struct.unpack("e", struct.pack("e", value))[0] if type.is_half else value


def constant_of(written: str, value: float, type: Number) -> str:
    return twin(written, f"{nearest(value, type).hex()}f") if type.is_half else written


def decimal(scope: Scope, type: Number) -> tuple[str, float]:
    """One that few types hold exactly, and its value in this one."""
    text = f"{scope.random.randint(1, 9999) / 100}"
    return text + "h" * type.is_half, nearest(float(text), type)


def unfused(scope: Scope, product: str, type: Number) -> str:
    """Without the pragma, only the end of an expression keeps a product from a sum."""
    if scope.has("unfused"):
        return product
    name = scope.define(f"kept_{type}", f"{type} kept_{type}({type} v) {{ return v; }}")
    return f"{name}({product})"


@rule("simple", 25, needs="rounded")
def rounded_observation(scope: Scope) -> str:
    """Few other statements have room for two steps of arithmetic."""
    type = some_rounded(scope)
    return f"MIX({digest(scope, scope.but(depth=3).value(type), type)});"


@rule("leaf", 4, needs="rounded")
def rounded_constant(scope: Scope, type: Number) -> str | None:
    if not scope.is_rounded(type):
        return None
    if scope.chance(0.1):
        text = scope.pick("INFINITY", "NAN", "0")
    elif scope.chance(0.6):
        text = constant_of(*decimal(scope, type), type)
    elif type.is_half:
        text = constant_of(*scope.pick(*HALVES.items()), type)
    else:
        text = scope.pick(*DOUBLES)
    return f"({type})({scope.pick('', '', '-')}({type.scalar}){text})"


@rule("value", 3, needs="rounded")
def folded_table(scope: Scope, type: Number) -> str | None:
    """Arithmetic where no function can be called."""
    if not scope.is_rounded(type):
        return None
    entries = []
    for sign in scope.random.sample(sorted(OPERATORS), 2):
        (left, a), (right, b) = decimal(scope, type), decimal(scope, type)
        entry = constant_of(f"{left} {sign} {right}", OPERATORS[sign](a, b), type)
        entries.append(f"({type})({entry})" if type.is_vector else entry)
    name = scope.fresh("table")
    scope.define(name, f"constant {type} {name}[2] = {{{', '.join(entries)}}};")
    return f"{name}[{scope.index(2)}]"


@rule("value", 25, needs="rounded")
def rounded_operator(scope: Scope, type: Number) -> str | None:
    """The other operand may be a scalar, or of a type that is converted without a word."""
    if not scope.is_rounded(type):
        return None
    others = [type, type, type, type.scalar, scope.integer(1)]
    if scope.has("halves") and not type.is_half:
        others.append(Number("half"))
    other = scope.pick(*others)
    text = scope.value(other)
    operands = [scope.value(type), text if other.is_float else rounded(scope, text, type.scalar)]
    scope.random.shuffle(operands)
    sign = scope.pick(*OPERATORS)
    text = rounded(scope, f"({f' {sign} '.join(operands)})", type)
    return unfused(scope, text, type) if sign == "*" else text


@rule("value", 8, needs="rounded")
def product_and_sum(scope: Scope, type: Number) -> str | None:
    """The product is exact, so it does not matter whether it is fused."""
    if not scope.is_rounded(type):
        return None
    factor = f"({scope.pick(type, type.scalar)})({scope.pick('3', '-5', '0.75f')})"
    terms = [f"{small_float(scope, type)} * {factor}", scope.value(type)]
    scope.random.shuffle(terms)
    return rounded(scope, f"({scope.pick(' + ', ' - ').join(terms)})", type)


@rule("value", 25, needs="rounded")
def rounded_builtin(scope: Scope, type: Number) -> str | None:
    if not scope.is_rounded(type):
        return None
    name = scope.pick(*UNARY, "-", "-", "fma", "fma", "ldexp", "copysign", "select", "select")
    if scope.chance(0.3):
        # The last two loop, and llvmpipe counts the turns.
        looping = ("fmod", "remainder") if scope.turns <= 8 else ()
        name = scope.pick("fmin", "fmax", "maxmag", "fdim", "step", *looping)
        return rounded(scope, f"({name}({scope.value(type)}, {scope.value(type)}) + 0)", type)
    arguments = [scope.value(type)]
    if name == "fma":
        arguments += [scope.value(type), scope.value(type)]
        if type.is_half:
            wide = [in_reference(f"convert_{type.of('double')}", text) for text in arguments]
            return rounded(scope, f"fma({', '.join(wide)})", type, source="double")
    elif name == "ldexp":
        exponent = scope.value(scope.pick(type.of("int"), INT))
        reach = 40 if type.is_half else 1200
        # The oracle does not spread a scalar exponent over the lanes.
        arguments.append(in_reference(f"({type.of('int')})", f"{exponent} % {reach}"))
    elif name == "copysign":
        arguments.append(without_nan(scope, scope.value(type), type))
    elif name == "select":
        arguments += [scope.value(type), mask_for(scope.value(type.signed), type)]
    return rounded(scope, f"({name}({', '.join(arguments)}))", type)


@rule("simple", 1, needs="rounded")
def second_result(scope: Scope) -> str:
    type, name = some_rounded(scope), scope.fresh("v")
    function, other = scope.pick(("modf", type), ("frexp", type.of("int")))
    call = f"{function}({bounded(scope.value(type), type, -60)} + 0, &{name})"
    return block(
        f"{other} {name};",
        f"MIX({digest(scope, call, type)});",
        f"MIX({digest(scope, name, other)});",
    )


@rule("value", 2, needs="rounded")
def rounded_test(scope: Scope, type: Number) -> str:
    operands = some_rounded(scope, type.lanes)
    name, count = scope.pick(*TESTS.items(), ("!", 1), ("&&", 2), ("||", 2))
    # Whether both operands run is not specified for vectors.
    inside = scope.but(is_pure=True) if name in ("&&", "||") and type.is_vector else scope
    texts = [inside.value(operands) for _ in range(count)]
    if name == "signbit":
        texts = [without_nan(scope, texts[0], operands)]
    text = (
        f"({f' {name} '.join(texts)})" if name in ("&&", "||") else f"({name}({', '.join(texts)}))"
    )
    return convert(scope, mask_of(text, operands), operands.signed if type.is_vector else INT, type)


@rule("block", 1, needs="rounded")
def rounded_condition(scope: Scope) -> str:
    type = some_rounded(scope, 1)
    test = scope.value(type)
    if scope.chance(0.5):
        test = f"trunc({test})"
    if scope.has("lenient") and scope.chance(0.5):
        return f"MIX({test}{twin('', ' != 0')} ? {scope.value(UINT)} : 5u);"
    return f"if ({test}) {block(scope.but(is_uniform=False).statement())}"


@rule("value", 2, needs="rounded")
def rounded_from_bits(scope: Scope, type: Number) -> str | None:
    return from_bits(scope, scope.value(type.unsigned), type) if scope.is_rounded(type) else None


@rule("value", 1, needs="doubles")
def bits_as_float(scope: Scope, type: Number) -> str:
    """The rounded float is not exact, so only its bits go on."""
    source = Number("double", type.lanes)
    number = without_nan(scope, scope.value(source), source)
    text = f"convert_{source.of('float')}{scope.pick(*MODES)}({number})"
    return convert(scope, f"as_{source.of('uint')}({text})", source.of("uint"), type)


@rule("simple", 2, needs="rounded")
def implicit_conversion(scope: Scope) -> str:
    type, other, name = some_rounded(scope, 1), scope.integer(1), scope.fresh("v")
    if scope.chance(0.5):
        other = scope.pick(other, some_rounded(scope, 1))
        through = "double" if other.element == "double" else "float"
        lines = [f"{type} {name} = {rounded(scope, scope.value(other), type, source=through)};"]
        return block(*lines, f"MIX({digest(scope, name, type)});")
    start, step = (bounded(scope.value(type), type, 0) for _ in range(2))
    total = twin(f"{name} += {step}", f"{name} = {rounded(scope, f'{name} + {step}', type)}")
    return block(f"{other} {name} = {start};", f"{total};", f"MIX({digest(scope, name, other)});")


@rule("simple", 3, needs="rounded")
def punned_number(scope: Scope) -> str:
    """It shares its bytes with integers, in a union or behind a cast pointer."""
    type, name = some_rounded(scope, scope.pick(1, 1, 2, 4)), scope.fresh("q")
    stored = type.unsigned if type.is_half else type
    arenas = [arena for arena in scope.arenas if arena.is_writable and not arena.word.is_float]
    if arenas and scope.chance(0.6):
        arena = scope.pick(*arenas)
        alias = f"punned_{type}"
        scope.define(alias, f"typedef {twin(type, stored)} __attribute__((may_alias)) {alias};")
        view = View(
            arena, stored, alias, twin("", arena.space) if arena.is_generic else arena.space
        )
        start = f"{view.pointer}{name} = {pointer(scope, view)};"
        place, end = f"{target(scope, view, name).text}[0]", ""
    else:
        bits = scope.value(type.unsigned)
        start = f"union {{ {type.unsigned} bits; {twin(type, stored)} v; }} {name} = {{{bits}}};"
        place, end = f"{name}.v", f"MIX({digest(scope, f'{name}.bits', type.unsigned)});"
    value = in_reference(unpacker(scope, type), place) if type.is_half else place

    def store(text: str) -> str:
        packed = in_reference(packer(scope, type.of("float")), text) if type.is_half else text
        return f"{place} = {packed};"

    # The operand is computed first, for it may read these bytes.
    sign, operand = scope.pick(*OPERATORS), f"{name}_by"
    return block(
        start,
        f"{type} {operand} = {scope.value(type)};",
        twin(f"{place} {sign}= {operand};", store(f"{value} {sign} {operand}")),
        store(without_nan(scope, value, type)),
        end,
    )
