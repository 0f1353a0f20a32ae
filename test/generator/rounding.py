"""The types whose results IEEE 754 fixes: half, and double unless it is demoted.

They take any value, where floats stay exact. Only the bits of a NaN are open, and the sign of a
zero that comes from a float or from `fmin`, so neither may reach a result.

The oracle has no half. In the reference a half is a float, which `vstore_half` rounds after each
step, and a ushort wherever its bits can be seen.
"""

from datatypes import LANES, Number
from grammar import Scope, twin

MODES = ("", "", "_rte", "_rtz", "_rtp", "_rtn")
HALVES = [Number("half", lanes) for lanes in LANES]
HALF_PRELUDE = "typedef half stored_half;\n" + "".join(
    f"#define {type} {type.of('float')}\n#define convert_{type} convert_{type.of('float')}\n"
    for type in HALVES
)
"""For the reference."""


def in_reference(function: str, text: str) -> str:
    return twin("", f"{function}(") + text + twin("", ")")


def width(type: Number) -> str:
    return str(type.lanes) if type.is_vector else ""


def packer(scope: Scope, source: Number, mode: str = "") -> str:
    """The reference's function from a float or a double to the bits of a half."""
    name, bits = f"pack_{source}{mode}", source.of("ushort")
    body = f"{bits} b = 0; vstore_half{width(source)}{mode}(v, 0, (stored_half *)&b); return b;"
    return scope.define(name, twin("", f"{bits} {name}({source} v) {{ {body} }}"))


def unpacker(scope: Scope, type: Number) -> str:
    name, body = f"unpack_{type}", f"return vload_half{width(type)}(0, (stored_half *)&b);"
    return scope.define(name, twin("", f"{type} {name}({type.unsigned} b) {{ {body} }}"))


def rounded(scope: Scope, text: str, type: Number, mode: str = "", source: str = "float") -> str:
    """A step in `type`, which for a half the reference takes in `source`."""
    if not type.is_half:
        return text
    return in_reference(
        unpacker(scope, type), in_reference(packer(scope, type.of(source), mode), text)
    )


def without_nan(scope: Scope, text: str, type: Number) -> str:
    name = f"number_{type}"
    scope.define(name, f"{type} {name}({type} v) {{ return isnan(v) ? ({type})(-7) : v; }}")
    return f"{name}({text})"


def to_bits(scope: Scope, text: str, type: Number) -> str:
    text, name = without_nan(scope, text, type), f"as_{type.unsigned}"
    return f"{twin(name, packer(scope, type.of('float'))) if type.is_half else name}({text})"


def from_bits(scope: Scope, text: str, type: Number) -> str:
    name = twin(f"as_{type}", unpacker(scope, type)) if type.is_half else f"as_{type}"
    return without_nan(scope, f"{name}({text})", type)


def bounded(text: str, type: Number, lowest: int) -> str:
    """At most 60, so that it fits any type."""
    return f"fmin(fmax({text}, ({type.scalar})({lowest})), ({type.scalar})(60))"


def mask_of(text: str, operands: Number) -> str:
    """The result of a comparison, with lanes as wide as those of the operands."""
    is_narrowed = operands.is_half and operands.is_vector
    return in_reference(f"convert_{operands.signed}", text) if is_narrowed else text


def mask_for(text: str, arms: Number) -> str:
    return in_reference(f"convert_{arms.of('int')}", text) if arms.is_half else text


def cast(text: str, type: Number) -> str:
    return f"convert_{type}({text})" if type.is_vector else f"({type}){text}"


def convert_to_rounded(scope: Scope, text: str, source: Number, target: Number) -> str:
    mode = scope.pick(*MODES)
    if target.is_half:
        through = "double" if source.element == "double" else "float"
        plain = f"convert_{target.of(through)}("
        written = f"convert_{target}{mode}(" if mode or target.is_vector else "(half)("
        text = rounded(scope, f"{twin(written, plain)}{text})", target, mode, through)
    else:
        text = f"convert_{target}{mode}({text})" if mode else cast(text, target)
    is_zero_open = source.is_float and not scope.is_rounded(source)
    return f"({text} + 0)" if is_zero_open else text


def convert_from_rounded(scope: Scope, text: str, source: Number, target: Number) -> str:
    if target.is_float:
        return cast(f"rint({bounded(text, source, -60)})", target)
    route = scope.pick("bits", "saturation", "saturation", "bounds")
    if route == "bits":
        return cast(to_bits(scope, text, source), target)
    if route == "saturation":
        return f"convert_{target}_sat{scope.pick(*MODES)}({text})"
    return cast(bounded(text, source, -60 if target.is_signed else 0), target)


def convert_rounded(scope: Scope, text: str, source: Number, target: Number) -> str:
    """Between different types of as many lanes, at least one of them rounded."""
    convert = convert_to_rounded if scope.is_rounded(target) else convert_from_rounded
    return convert(scope, text, source, target)


def update(scope: Scope, place: str, type: Number) -> str:
    """A compound assignment. For a half, the reference evaluates the place twice."""
    if not type.is_vector and scope.chance(0.2):
        operator, operand = scope.pick("+", "-"), "1"
        written = operator * 2 + place
    else:
        operator, operand = scope.pick(*"+-*/"), scope.value(scope.pick(type, type.scalar))
        written = f"{place} {operator}= {operand}"
    if not type.is_half:
        return written
    return twin(written, f"{place} = {rounded(scope, f'{place} {operator} {operand}', type)}")
