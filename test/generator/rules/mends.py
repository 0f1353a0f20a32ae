"""Source that only some compilers take, at any type, beside the one thing that it can mean."""

from datatypes import INT, INTEGERS, UINT, Array, Number, declare, integer_literal
from grammar import Place, Scope, block, rule, twin
from rounding import cast

from rules.objects import digest, observe
from rules.values import convert, small_float


def narrower(scope: Scope, type: Number) -> Number | None:
    """Another integer type, all of whose values this one holds."""
    others = [type.of(name) for name in INTEGERS if name != type.element]
    fits = [t for t in others if t.values[0] in type.values and t.values[-1] in type.values]
    return scope.pick(*fits) if fits else None


@rule("value", 3, needs="lenient")
def mixed_extremum(scope: Scope, type: Number) -> str | None:
    """Compares by value, whichever operand is the narrow one and however huge the literal."""
    wide = Number(scope.pick("int", "uint", "long", "ulong"))
    narrow = narrower(scope, wide)
    other = scope.value(wide)
    if scope.chance(0.5):
        extreme = scope.pick(wide.values[-1], wide.values[0], narrow.values[-1] + 1, 7)
        other = integer_literal(wide, extreme)
    operands = [twin("", f"({wide})") + scope.value(narrow), other]
    scope.random.shuffle(operands)
    return convert(scope, f"({wide}){scope.pick('min', 'max')}({', '.join(operands)})", wide, type)


@rule("value", 3, needs="lenient")
def call_at_own_width(scope: Scope, type: Number) -> str | None:
    """The result depends on the width, which an int among the operands must not change."""
    own = Number(scope.pick("char", "uchar", "short", "ushort", "uint", "ulong"))
    name = scope.pick("rotate", "mul_hi", "add_sat", "sub_sat")
    count = str(scope.pick(1, 7, 100)) if scope.chance(0.5) else f"({scope.value(INT)} & 127)"
    text = f"({own}){name}({scope.value(own)}, {twin('', f'({own})')}{count})"
    return convert(scope, text, own, type)


@rule("value", 2, needs="lenient")
def float_call_with_literal(scope: Scope, type: Number) -> str:
    real, number = Number("float"), scope.pick("2", "0.25", "(-3)", "100000")
    arguments = f"{scope.value(real)}, {twin('', '(float)')}{number}"
    return convert(scope, f"(float){scope.pick('fmin', 'fmax')}({arguments})", real, type)


@rule("value", 8, needs="lenient doubles")
def literal_beyond_float(scope: Scope, type: Number) -> str:
    operand = twin("", "(double)") + small_float(scope, Number("float"))
    test = scope.pick(
        "(fmax(%s, 1e-300) > 0)",
        "(fmin(%s, -1e-60) < 0)",
        "isinf(fmax(%s, 1e300))",
        "(fmax(%s, 16777217.0) > 16777216)",
    )
    return convert(scope, test % operand, INT, type)


@rule("simple", 2, needs="lenient")
def small_vector_with_wide_scalar(scope: Scope) -> str:
    wide = Number(scope.pick("int", "uint", "ulong"), scope.pick(2, 4, 8))
    narrow, name = wide.of(scope.pick("uchar", "ushort")), scope.fresh("v")
    vector = scope.value(narrow)
    # Some compilers take a literal that fits the lanes at their width, so this one does not fit.
    scalar = integer_literal(wide.scalar, narrow.values[-1] + 45)
    if scope.chance(0.6):
        scalar = f"({scope.value(wide.scalar)} & 1023)"
    operator = "+" if wide.is_signed and narrow.bits == 16 else scope.pick("*", "+")
    text = f"{twin(vector, cast(vector, wide))} {operator} {scalar}"
    return block(f"{wide} {name} = {text};", f"MIX({digest(scope, name, wide)});")


@rule("simple", needs="lenient")
def vector_widens(scope: Scope) -> str | None:
    wide, name = scope.integer(scope.pick(2, 3, 4, 8)), scope.fresh("v")
    if not (narrow := narrower(scope, wide)):
        return None
    vector = scope.value(narrow)
    start = twin(vector, cast(vector, wide))
    return block(f"{wide} {name} = {start};", f"MIX({digest(scope, name, wide)});")


@rule("value", 10, needs="own-builtin")
def own_builtin(scope: Scope, type: Number) -> str:
    """The program's own `min` for ints agrees with the builtin, which other types still need."""
    name, operator = scope.pick(("min", "<"), ("max", ">"))
    text = f"int {name}(int a, int b) {{ return a {operator} b ? a : b; }}"
    scope.define(name, twin(text, ""))
    operands = scope.pick(INT, scope.integer(1), scope.integer())
    if not operands.is_vector and operands.bits >= 32:
        # Any other such type would mean one thing to the builtin, and another to this function.
        operands = INT
    text = f"{name}({scope.value(operands)}, {scope.value(operands)})"
    return convert(scope, text if operands.is_vector else cast(text, operands), operands, type)


@rule("value", 1.5, needs="lenient")
def float_condition(scope: Scope, type: Number) -> str:
    test = scope.value(Number(scope.real())) + twin("", " != 0")
    text = f"({test} ? {scope.value(type)} : {scope.value(type)})"
    return text if type.is_vector else cast(text, type)


@rule("value", 1.5, needs="lenient")
def function_of_c(scope: Scope, type: Number) -> str:
    real, name = Number("float"), scope.pick("fabs", "floor", "ceil", "trunc")
    return convert(scope, f"{twin(f'{name}f', name)}({scope.value(real)})", real, type)


@rule("block", 1.5, needs="lenient")
def declaration_after_label(scope: Scope) -> str:
    type, name = scope.number(), scope.fresh("v")
    place, inside = Place(name, type, name), scope.but(is_uniform=False)
    lines = [
        f"{twin('', ';')} {type} {name} = {scope.value(type)};",
        inside.seeing(place).statement(),
        observe(scope, place),
    ]
    if scope.chance(0.5):
        return f"switch ({scope.index(2)}) {block('case 1:', *lines)}"
    return block(f"if (id & 1u) goto {name}_at;", "MIX(3u);", f"{name}_at:", *lines)


@rule("simple", 1.5, needs="lenient")
def range_designator(scope: Scope) -> str:
    """GNU C evaluates the value once."""
    item, name = scope.number(scope.pick(1, 1, 4)), scope.fresh("v")
    type, first, text = Array(item, 4), scope.pick(0, 1), scope.value(item)
    each = ", ".join(f"[{index}] = {name}_each" for index in range(first, 3))
    start = twin(
        f"{declare(type, name)} = {{[{first} ... 2] = {text}}};",
        f"{item} {name}_each = {text}; {declare(type, name)} = {{{each}}};",
    )
    return block(start, observe(scope, Place(name, type, name)))


@rule("value", 0.7, needs="lenient")
def vendor_builtin(scope: Scope, type: Number) -> str:
    text, shift = scope.value(UINT), scope.pick(0, 5, 24)
    field = twin(f"amd_bfe({text}, {shift}u, 7u)", f"({text} >> {shift} & 127u)")
    return convert(scope, field, UINT, type)
