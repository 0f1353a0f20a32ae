"""Code that depends on macros: the program's own, and those of its build options."""

from datatypes import UINT, Number, literal
from grammar import Scope, block, rule, twin

from rules.objects import digest
from rules.values import convert

OPTIONS = {
    "PITCH": ("4", "4", "3", "1"),
    "MODE": ("0", "1"),
    "COUNT": ("2", "3", "7"),
    "WORD": ("uchar", "ushort", "uint", "ulong"),
    "REAL": ("float", "float", "double"),
}
"""A program is valid with any of these values."""
UNRELATED = ("parts", "result", "total", "pointer", "source", "piece", "slot", "turn")
"""Names that a host may define, for no generated program uses them."""


@rule("value")
def through_macro(scope: Scope, type: Number) -> str:
    """The macro may use its argument twice, and so repeat its effects."""
    name = scope.fresh("THROUGH")
    scope.define(name, f"#define {name}(e) {scope.pick('(e)', '((e), (e))', 'PASS((e))')}")
    return f"{name}({scope.value(type)})"


@rule("block", 8, needs="macros")
def conditional_code(scope: Scope) -> str:
    """Both branches may use a table, which can hide another."""
    name, type = scope.fresh("table"), scope.number(1)
    outer, own = (", ".join(literal(scope.random, type) for _ in range(2)) for _ in range(2))
    scope.define(name, f"constant {type} {name}[2] = {{{outer}}};")
    hiding = f"{twin('static', '')} const {type} {name}[2] = {{{own}}};"
    use = [f"MIX({digest(scope, f'{name}[{scope.index(2)}]', type)});" for _ in range(2)]
    return block(
        hiding if scope.chance(0.4) else "",
        scope.pick("#if MODE", "#if COUNT > 2", "#if PITCH % 4 == 0"),
        use[0],
        scope.statement(),
        "#else",
        use[1],
        scope.statement(),
        "#endif",
    )


@rule("leaf", 2, needs="macros")
def macro_value(scope: Scope, type: Number) -> str:
    text = scope.pick("COUNT", "PITCH", "sizeof(WORD)", "(WORD)(-1)")
    return convert(scope, f"(uint){text}", UINT, type)


@rule("simple", 4, needs="macros")
def array_from_macros(scope: Scope) -> str:
    name = scope.fresh("v")
    return block(
        f"WORD {name}[COUNT] = {{{scope.value(UINT)}}};",
        f"{name}[{scope.value(UINT)} % COUNT] -= {scope.value(UINT)};",
        f"MIX((uint)({name}[id % COUNT] / 3u) + (uint)sizeof {name});",
    )


@rule("simple", 4, needs="macros lenient")
def call_at_macro_type(scope: Scope) -> str:
    operand, bound = f"(WORD){scope.value(Number('ulong'))}", twin("200", "(WORD)200")
    return f"MIX((uint)({scope.pick('max', 'min')}({operand}, {bound}) / 3u));"


@rule("simple", 3, needs="macros")
def literal_at_macro_precision(scope: Scope) -> str | None:
    """Only a double holds the literal, and a float rounds it the same everywhere."""
    if scope.has("demoted"):
        return None
    name = scope.fresh("v")
    start = scope.pick("16777217.0", "1000000001.0")
    return block(f"REAL {name} = {start};", f"MIX((uint){name} + {scope.value(UINT)});")
