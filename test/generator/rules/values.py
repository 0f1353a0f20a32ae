"""Expressions of scalar and vector types."""

from datatypes import INT, INTEGERS, LANES, UINT, Number, literal
from grammar import Scope, rule
from rounding import cast, convert_rounded, mask_for, mask_of


def selector(source: Number, lanes: list[int]) -> str:
    if source.lanes <= 4 and len(lanes) <= 4 and sum(lanes) % 2:
        return "".join("xyzw"[lane] for lane in lanes)
    return "s" + "".join(f"{lane:x}" for lane in lanes)


def convert(scope: Scope, text: str, source: Number, target: Number) -> str:
    """Makes a value of any type from one of any other."""
    if source.is_vector and source.lanes != target.lanes:
        lanes = scope.random.choices(range(source.lanes), k=target.lanes)
        text, source = f"({text}).{selector(source, lanes)}", Number(source.element, target.lanes)
    if source.element != target.element and (scope.is_rounded(source) or scope.is_rounded(target)):
        converted = source.of(target.element)
        text, source = convert_rounded(scope, text, source, converted), converted
    elif source.is_float and not target.is_float:
        text, source = cast(f"({text} * 4)", source.of("int")), source.of("int")
    elif target.is_float and not source.is_float and source.bits > 16:
        text = cast(text, source.of("short"))
    if source.element != target.element:
        text = cast(text, source.of(target.element))
    return text if source.lanes == target.lanes else f"({target})({text})"


def small_float(scope: Scope, type: Number) -> str:
    """At most 64, so that sums and products of these are exact."""
    if scope.chance(0.3):
        return literal(scope.random, type)
    if scope.is_rounded(type):
        return f"({cast(scope.value(type.of('char')), type)} / 4)"
    return f"clamp({scope.value(type)}, ({type})(-64), ({type})(64))"


def condition(scope: Scope) -> str:
    """As likely true as false, and often not the same for all work-items."""
    if scope.chance(0.3):
        return scope.pick("(id & 1u)", "(id < 2u)", "(id % 3u)", "(id > 8u)")
    if scope.chance(0.6):
        return f"({scope.value(scope.integer(1))} & {scope.pick(1, 2, 4)})"
    type = scope.number(1)
    return f"({scope.value(type)} {scope.pick('<', '>=', '!=')} {scope.value(type)})"


@rule("leaf", 2)
def constant(scope: Scope, type: Number) -> str:
    return literal(scope.random, type)


@rule("leaf", 1)
def work_item(scope: Scope, type: Number) -> str:
    return convert(scope, scope.pick("id", f"(id * {literal(scope.random, UINT)})"), UINT, type)


@rule("leaf", 2)
def side_effect(scope: Scope, type: Number) -> str | None:
    if scope.is_pure:
        return None
    if scope.counters and scope.chance(0.5):
        text = scope.pick("(%s++)", "(++%s)", "(%s += 3u)", "tick(&%s)") % scope.counters.pop()
    else:
        text = f"note(effects, {scope.random.randrange(1, 1 << 16)}u)"
    return convert(scope, text, UINT, type)


@rule("value", 2)
def call_with_effect(scope: Scope, type: Number) -> str | None:
    if scope.is_pure:
        return None
    amount, name = f"{scope.random.randrange(1, 1 << 16)}u", f"noted_{type}"
    if scope.chance(0.3):
        return f"(note(effects, {amount}), {scope.value(type)})"
    scope.define(name, f"{type} {name}(uint *sum, uint n, {type} v) {{ *sum += n; return v; }}")
    return f"{name}(effects, {amount}, {scope.value(type)})"


@rule("value", 4)
def integer_operator(scope: Scope, type: Number) -> str | None:
    if type.is_float:
        return None
    operator = scope.pick("+", "-", "*", "<<", ">>", "&", "|", "^", "/", "%")
    work = type.unsigned if operator in ("+", "-", "*", "<<") else type
    if operator in ("*", "<<") and not type.is_vector and type.bits < 32:
        work = UINT
    other = work.scalar if scope.chance(0.25) else work
    left, right = scope.value(work), scope.value(other)
    if operator in ("/", "%"):
        right = f"({other})(({right} & ({other})(63)) + ({other})(1))"
    text = f"({left} {operator} {right})"
    return text if work == type and (type.is_vector or type.bits >= 32) else cast(text, type)


@rule("value", 3)
def integer_builtin(scope: Scope, type: Number) -> str | None:
    if type.is_float:
        return None
    binary = ["min", "max", "rotate", "mul_hi", "add_sat", "sub_sat", "rhadd"]
    name, count = scope.pick(*((name, 2) for name in binary), ("clz", 1), ("bitselect", 3))
    return f"{name}({', '.join(scope.value(type) for _ in range(count))})"


@rule("value", 6)
def float_operator(scope: Scope, type: Number) -> str | None:
    if not type.is_float or scope.is_rounded(type):
        return None
    left = small_float(scope, type)
    if scope.chance(0.5):
        return f"({left} {scope.pick('+', '-')} {small_float(scope, type)})"
    whole = cast(scope.value(type.of("char")), type)
    return scope.pick(f"({left} * {whole})", f"mad({left}, {whole}, {literal(scope.random, type)})")


@rule("value", 3)
def float_builtin(scope: Scope, type: Number) -> str | None:
    if not type.is_float or scope.is_rounded(type):
        return None
    if scope.chance(0.5):
        return f"{scope.pick('fmin', 'fmax')}({scope.value(type)}, {scope.value(type)})"
    return f"{scope.pick('fabs', 'floor', 'ceil', 'trunc', '-')}({scope.value(type)})"


@rule("value", 2)
def conversion(scope: Scope, type: Number) -> str:
    source = scope.number(scope.pick(type.lanes, None))
    if source.lanes == type.lanes and not (source.is_float or type.is_float) and scope.chance(0.4):
        return f"convert_{type}_sat({scope.value(source)})"
    return convert(scope, scope.value(source), source, type)


@rule("value", 2)
def reinterpretation(scope: Scope, type: Number) -> str | None:
    if type.is_float or type.lanes == 3:
        return None
    shapes = [Number(element, lanes) for element in INTEGERS for lanes in LANES if lanes != 3]
    source = scope.pick(*(shape for shape in shapes if shape.size == type.size))
    return f"as_{type}({scope.value(source)})"


@rule("value", 1.5)
def comparison(scope: Scope, type: Number) -> str:
    operands = scope.number(type.lanes)
    operator = scope.pick("<", "<=", "==", "!=", *(() if operands.is_float else ("&&", "||")))
    text = f"({scope.value(operands)} {operator} {scope.value(operands)})"
    return convert(scope, mask_of(text, operands), operands.signed if type.is_vector else INT, type)


@rule("value", 3)
def choice(scope: Scope, type: Number) -> str:
    if type.is_vector and scope.chance(0.3):
        # Whether both arms run is not specified for a vector condition.
        arms = scope.but(is_pure=True)
        mask = mask_for(scope.value(type.signed), type)
        return f"({mask} ? {arms.value(type)} : {arms.value(type)})"
    arms = scope.but(depth=-1) if scope.chance(0.3) else scope
    text = f"({condition(scope)} ? {arms.value(type)} : {arms.value(type)})"
    return text if type.is_vector or type.bits >= 32 else cast(text, type)


@rule("value", 2)
def vector_from_parts(scope: Scope, type: Number) -> str | None:
    if not type.is_vector:
        return None
    half = type.lanes // 2
    parts = scope.pick([1, 2], [1, 1, 1]) if type.lanes == 3 else [half, half]
    return f"({type})({', '.join(scope.value(Number(type.element, n)) for n in parts)})"
