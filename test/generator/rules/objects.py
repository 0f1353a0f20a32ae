"""Variables, structs, unions and arrays: declaring, reading, writing and passing them."""

from dataclasses import replace

from datatypes import UINT, Array, Number, Record, Type, declare, literal, zero
from grammar import Place, Scope, block, rule, twin
from rounding import to_bits, update

from rules.values import condition, convert, selector, small_float


def dereference(scope: Scope, place: Place) -> Place:
    if not place.span:
        return place
    text = f"(*{place.text})" if scope.chance(0.5) else f"{place.text}[{scope.index(place.span)}]"
    return replace(place, text=text, span=0)


def part(scope: Scope, place: Place, allows_record: bool = False) -> Place:
    """Walks down to a number, or perhaps only to a struct."""
    place = dereference(scope, place)
    type = place.type
    if isinstance(type, Array):
        place = replace(place, text=f"{place.text}[{scope.index(type.length)}]", type=type.item)
    elif isinstance(type, Record) and not (allows_record and scope.chance(0.5)):
        name, member = scope.pick(*type.members)
        # A union may be read as another member only by name.
        is_addressable = place.is_addressable and not type.is_union
        text = f"{place.text}.{name}"
        place = replace(place, text=text, type=member, is_addressable=is_addressable)
    elif isinstance(type, Number) and type.is_vector and scope.chance(0.3):
        lanes = scope.random.sample(range(type.lanes), scope.pick(1, 2))
        text = f"{place.text}.{selector(type, lanes)}"
        if len(lanes) == 1 and scope.chance(0.3):
            text = f"{place.text}[{scope.index(type.lanes)}]"
        type = Number(type.element, len(lanes))
        return replace(place, text=text, type=type, is_addressable=False)
    else:
        return place
    return part(scope, place, allows_record)


def recent(scope: Scope, places: list[Place]) -> Place:
    """Favours what was declared last, which is there to be used."""
    return places[-1] if scope.chance(0.5) else scope.pick(*places)


def digest(scope: Scope, text: str, type: Number) -> str:
    """A uint that depends on every bit of the value."""
    if type == UINT:
        return text
    if scope.is_rounded(type):
        return digest(scope, to_bits(scope, text, type), type.unsigned)
    name = f"digest_{type}"
    lanes = [f"v.s{lane:x}" for lane in range(type.lanes)] if type.is_vector else ["v"]
    if type.is_float:
        lanes = [f"(int)({lane} * 4)" for lane in lanes]
    elif type.bits == 64:
        lanes = [f"({lane} ^ {lane} >> 32)" for lane in lanes]
    total = " + ".join(f"{2 * index + 1}u * (uint){lane}" for index, lane in enumerate(lanes))
    scope.define(name, f"uint {name}({type} v) {{ return {total}; }}")
    return f"{name}({text})"


def numbers_in(text: str, type: Type) -> list[tuple[str, Number]]:
    if isinstance(type, Number):
        return [(text, type)]
    if isinstance(type, Array):
        return [n for at in range(type.length) for n in numbers_in(f"{text}[{at}]", type.item)]
    members = type.members[-1:] if type.is_union else type.members
    return [n for name, member in members for n in numbers_in(f"{text}.{name}", member)]


def observe(scope: Scope, place: Place) -> str:
    """Statements that make the result depend on the place, or on a sample of its parts."""
    if not (scope := scope.child(0)):
        return ""
    text, type = dereference(scope, place).text, place.type
    if isinstance(type, Array) and isinstance(type.item, Number):
        if type.length * scope.turns <= 500:
            each = digest(scope, f"{text}[k]", type.item)
            return f"for (uint k = 0; k < {type.length}; ++k) MIX({each});"
        return f"MIX({digest(scope, f'{text}[(h + id) % {type.length}u]', type.item)});"
    numbers = numbers_in(text, type)
    sample = scope.random.sample(numbers, min(len(numbers), 4))
    return " ".join(f"MIX({digest(scope, *number)});" for number in sample)


def initialiser(scope: Scope, type: Type) -> str:
    """Whole, partial or designated; constant or not."""
    if isinstance(type, Number):
        return scope.value(type)
    if not (scope := scope.child(-1 if scope.chance(0.3) else scope.depth - 1)):
        return zero(type)
    if isinstance(type, Array):
        slots = [(f"[{index}]", type.item) for index in range(type.length)]
    else:
        slots = [(f".{name}", member) for name, member in type.members]
    is_union = isinstance(type, Record) and type.is_union
    count = 1 if is_union else scope.random.randint(1, min(len(slots), 4))
    if scope.chance(0.15):
        return zero(type)
    if scope.chance(0.3):
        chosen = scope.random.sample(slots, count)
        return "{" + ", ".join(f"{at} = {initialiser(scope, item)}" for at, item in chosen) + "}"
    return "{" + ", ".join(initialiser(scope, item) for _, item in slots[:count]) + "}"


def read(scope: Scope, place: Place, type: Number) -> str:
    place = part(scope, place)
    return convert(scope, place.text, place.type, type)


def write(scope: Scope, place: Place) -> str:
    # The reference may have to name a half twice.
    place = part(scope.but(is_pure=True) if scope.has("halves") else scope, place, True)
    type = place.type
    # C forbids assigning from an object that partly overlaps the target.
    apart = scope if place.is_addressable else scope.hiding(place.root)
    if isinstance(type, Record):
        return f"{place.text} = {apart.value(type)};"
    if scope.chance(0.45):
        text = f"{place.text} = {apart.value(type)}"
    elif scope.is_rounded(type):
        text = update(scope, place.text, type)
    elif type.is_float:
        text = f"{place.text} {scope.pick('+=', '-=')} {small_float(scope, type)}"
    elif not type.is_signed and scope.chance(0.25):
        text = scope.pick("%s++", "--%s") % place.text
    else:
        operator = scope.pick("^=", "|=", ">>=", *(() if type.is_signed else ("+=", "-=")))
        text = f"{place.text} {operator} {scope.value(scope.pick(type, type.scalar))}"
    return f"MIX({digest(scope, f'({text})', type)});" if scope.chance(0.3) else f"{text};"


@rule("leaf", 6)
def variable(scope: Scope, type: Number) -> str | None:
    matches = [place for place in scope.places if place.type == type]
    if matches and scope.chance(0.7):
        return dereference(scope, recent(scope, matches)).text
    return read(scope, recent(scope, list(scope.places)), type) if scope.places else None


@rule("record", 4)
def record_variable(scope: Scope, type: Record) -> str | None:
    matches = [place for place in scope.places if place.type == type]
    return dereference(scope, recent(scope, matches)).text if matches else None


@rule("record")
def compound_literal(scope: Scope, type: Record) -> str:
    return f"(({type}){initialiser(scope, type)})"


@rule("record")
def record_choice(scope: Scope, type: Record) -> str | None:
    if scope.depth <= 0:
        return None
    return f"({condition(scope)} ? {scope.value(type)} : {scope.value(type)})"


@rule("record")
@rule("value", 2)
def helper(scope: Scope, type: Number | Record) -> str | None:
    """A new function, which changes its own arguments and may read the caller's memory."""
    if scope.is_pure or scope.depth <= 0:
        return None
    types = [scope.pick(scope.number(), *scope.unit.records) for _ in range(scope.pick(1, 2))]
    places = tuple(Place(name := scope.fresh("p"), type, name) for type in types)
    parameters = ["uint *effects", *(f"{place.type} {place.text}" for place in places)]
    arguments = ["effects", *(scope.value(type) for type in types)]
    arenas = ()
    if scope.arenas and scope.chance(0.4):
        arena = scope.pick(*scope.arenas)
        is_generic = arena.is_generic or (scope.has("generic") and arena.space != "constant")
        space = twin("", arena.space) if is_generic else arena.space
        parameters.append(f"{space} {arena.base} *{arena.name}")
        arguments.append(arena.name)
        arenas = (replace(arena, is_writable=False, is_generic=is_generic),)
    inside = scope.but(places=places, arenas=arenas, counters=[], in_kernel=False, is_uniform=False)
    body = block(
        "uint h = 0, id = get_local_id(0);",
        inside.but(depth=scope.depth + 1, result=type).statement(),
        observe(inside, places[0]),
        "*effects += h;",
        f"return {inside.value(type)};",
    )
    name, storage = scope.fresh("helper"), scope.pick("", "", "", "", "static ", "static inline ")
    scope.define(name, f"{storage}{type} {name}({', '.join(parameters)}) {body}")
    return f"{name}({', '.join(arguments)})"


@rule("simple", 6)
def assignment(scope: Scope) -> str | None:
    places = [place for place in scope.places if place.is_writable]
    return write(scope, recent(scope, places)) if places else None


@rule("simple", 4)
def observation(scope: Scope) -> str:
    type = scope.number()
    return f"MIX({digest(scope, scope.value(type), type)});"


@rule("simple", 2)
@rule("block", 3)
def declaration(scope: Scope) -> str:
    type, name = scope.type(), scope.fresh("v")
    qualifier = scope.pick("const ", *[""] * 6, *["volatile "] * isinstance(type, Number))
    place = Place(name, type, name, qualifier != "const ", not qualifier)
    is_copy = isinstance(type, Record) and scope.chance(0.4)
    start = scope.value(type) if is_copy else initialiser(scope, type)
    use = scope.seeing(place).statement() if scope.depth > 0 else ""
    return block(f"{qualifier}{declare(type, name)} = {start};", use, observe(scope, place))


@rule("value", 0.5)
def constant_table(scope: Scope, type: Number) -> str:
    name = scope.fresh("table")
    entries = ", ".join(literal(scope.random, type) for _ in range(2))
    scope.define(name, f"constant {type} {name}[3] = {{{entries}}};")
    return f"{name}[{scope.index(3)}]"
