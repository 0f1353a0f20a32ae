"""Cast pointers into every address space, by every route, at any alignment."""

import re
from dataclasses import dataclass, replace

from datatypes import UCHAR, Number, Record
from grammar import Arena, Place, Scope, block, rule, twin

from rules.objects import dereference, digest, observe, part, read, recent, write
from rules.values import condition, convert

SMALL_ARENA = 96


@dataclass(frozen=True)
class View:
    """A type to see an arena as. Two fit after any offset, for each gets a third of the arena."""

    arena: Arena
    type: Number | Record
    name: str
    space: str
    """As spelled, which is not at all for a generic pointer."""

    @property
    def pointer(self) -> str:
        return f"{self.space} {self.name} *"

    @property
    def base_pointer(self) -> str:
        return f"{self.space} {self.arena.base} *"


def choose_view(scope: Scope, arena: Arena, wanted: Number | Record | None = None) -> View:
    lanes = scope.pick(1, 2, 4, 4, 4, 8, 16)
    plain = [Number(arena.word.element, lanes)] * 3
    if not arena.word.is_float:
        plain += [Number("uchar", lanes), scope.unit.records[0]]
    type = wanted or (scope.integer(scope.pick(1, lanes)) if scope.chance(0.25) else None)
    is_plain = type == plain[-1] or getattr(type, "element", "") == arena.word.element
    if not type or (not is_plain and (arena.word.is_float or getattr(type, "is_float", True))):
        type, is_plain = scope.pick(*plain), True
    while isinstance(type, Number) and (type.lanes == 3 or type.size > arena.size // 3):
        type = Number(type.element, type.lanes // 2)
    name = str(type)
    if not is_plain:
        name = scope.define(f"any_{type}", f"typedef {type} __attribute__((may_alias)) any_{type};")
    may_be_generic = scope.has("generic") and arena.space != "constant"
    is_generic = arena.is_generic or (may_be_generic and scope.chance(0.6))
    return View(arena, type, name, twin("", arena.space) if is_generic else arena.space)


def offset(scope: Scope, view: View) -> str:
    step = view.arena.base.size
    if scope.has("macros") and scope.chance(0.6):
        return f"{scope.index(2)} * PITCH"
    if not scope.has("misaligned") or scope.chance(0.2):
        return f"{scope.index(2)} * {view.type.size // step}"
    return scope.index(min(8, view.arena.size // 3 // step))


def address(scope: Scope, view: View) -> str:
    return f"({view.arena.name} + {offset(scope, view)})"


def pointer(scope: Scope, view: View) -> str:
    route = scope.pick(*["cast"] * 5, "integer", "union", "helper", "choice", "void")
    if route == "integer":
        bytes_on = f"{offset(scope, view)} * {view.arena.base.size}"
        return f"(({view.pointer})((uintptr_t){view.arena.name} + {bytes_on}))"
    if route == "union":
        name = scope.fresh("Pun")
        members = f"{view.base_pointer}from; {view.pointer}to;"
        scope.define(name, f"typedef union {{ {members} }} {name};")
        return f"(({name}){{{address(scope, view)}}}).to"
    if route == "helper":
        name = scope.fresh("view")
        body = f"{{ return ({view.pointer})p; }}"
        scope.define(name, f"{view.pointer}{name}({view.base_pointer}p) {body}")
        return f"{name}({address(scope, view)})"
    if route == "choice" and scope.depth > 0:
        inner = scope.but(depth=scope.depth - 1)
        return f"({condition(scope)} ? {pointer(inner, view)} : {pointer(inner, view)})"
    through = f"({view.space} void *)" if route == "void" else ""
    return f"(({view.pointer}){through}{address(scope, view)})"


def target(scope: Scope, view: View, text: str) -> Place:
    """The reference goes through a type that is valid at any address."""
    loose = f"loose_{view.type}"
    attributes = "__attribute__((aligned(1), may_alias))"
    scope.define(loose, twin("", f"typedef {view.type} {attributes} {loose};"))
    text = twin("", f"(({view.arena.space} {loose} *)") + text + twin("", ")")
    return Place(text, view.type, view.arena.name, view.arena.is_writable, False, span=2)


@rule("leaf", 2)
@rule("value", 3)
def load(scope: Scope, type: Number) -> str | None:
    if not scope.arenas:
        return None
    view = choose_view(scope, recent(scope, scope.arenas), type if scope.chance(0.7) else None)
    place = target(scope, view, pointer(scope, view))
    return dereference(scope, place).text if view.type == type else read(scope, place, type)


@rule("record", 4)
def load_record(scope: Scope, type: Record) -> str | None:
    arenas = [arena for arena in scope.arenas if not arena.word.is_float]
    if not arenas or type != scope.unit.records[0]:
        return None
    view = choose_view(scope, scope.pick(*arenas), type)
    return dereference(scope, target(scope, view, pointer(scope, view))).text


@rule("simple", 5)
def store(scope: Scope) -> str | None:
    if not (arenas := [arena for arena in scope.arenas if arena.is_writable]):
        return None
    view = choose_view(scope, recent(scope, arenas))
    return write(scope, target(scope, view, pointer(scope, view)))


@rule("simple")
def vector_load_and_store(scope: Scope) -> str | None:
    if not (arenas := [arena for arena in scope.arenas if arena.is_writable]):
        return None
    arena = recent(scope, arenas)
    type, at = Number(arena.base.element, scope.pick(2, 3, 4)), f"{arena.name} + {scope.index(4)}"
    if scope.chance(0.5):
        return f"vstore{type.lanes}({scope.value(type)}, {scope.index(2)}, {at});"
    return f"MIX({digest(scope, f'vload{type.lanes}({scope.index(2)}, {at})', type)});"


@rule("block", 4)
def held_pointer(scope: Scope) -> str | None:
    """A pointer waits in an object of some other kind, while statements use it."""
    if not scope.arenas:
        return None
    view, name = choose_view(scope, recent(scope, scope.arenas)), scope.fresh("q")
    to, base = view.pointer, view.base_pointer
    holder, text = scope.pick(
        (f"{to}{name} = POINTER;", name),
        (f"union {{ {base}from; {to}to; }} {name}; {name}.from = ADDRESS;", f"{name}.to"),
        (f"union {{ uintptr_t bits; {to}to; }} {name} = {{(uintptr_t)ADDRESS}};", f"{name}.to"),
        (f"uintptr_t {name} = (uintptr_t)ADDRESS;", f"(({to}){name})"),
        (f"{to}{name}[2]; {name}[0] = POINTER; {name}[1] = POINTER;", f"{name}[id & 1u]"),
        (f"{to}{name}; {to}*{name}_at = &{name}; *{name}_at = POINTER;", name),
        (f"struct {{ int n; {to}to; }} {name} = {{1, POINTER}};", f"{name}.to"),
        (f"struct {{ {to}to; int n; }} {name}; {name}.to = POINTER;", f"(*({to}*)&{name})"),
        (
            f"struct {{ struct {{ {to}to; }} in; int n; }} {name}; {name}.in.to = POINTER;\n"
            f"typedef struct __attribute__((may_alias)) {{ {to}first; }} {name}_head;",
            f"(({name}_head *)&{name})->first",
        ),
    )
    while "POINTER" in holder:
        holder = holder.replace("POINTER", pointer(scope, view), 1)
    holder = re.sub(r"\bADDRESS\b", lambda _: address(scope, view), holder)
    place = target(scope, view, text)
    return block(holder, scope.seeing(place).statement(), observe(scope, place))


@rule("block", 1.5)
def alias(scope: Scope) -> str | None:
    """A second name for a variable, or for a part of one."""
    if not (places := [p for p in scope.places if p.is_addressable and p.is_writable]):
        return None
    place, name = part(scope, recent(scope, places), allows_record=True), scope.fresh("q")
    if not place.is_addressable:
        return None
    inside = scope.seeing(replace(place, text=name, span=1))
    return block(f"{place.type} *{name} = &{place.text};", inside.statement(), inside.statement())


@rule("block", 2)
def new_arena(scope: Scope) -> str | None:
    # Filling it in a long loop would spend all the turns that llvmpipe allows.
    if scope.turns > 8:
        return None
    name, word = scope.fresh("cells"), scope.unit.word
    base = scope.pick(word, word, UCHAR)
    count, aligned = SMALL_ARENA // base.size, "__attribute__((aligned(32)))"
    space = scope.pick("private", "local") if scope.in_kernel else "private"
    start = f"{base} {name}[{count}] {aligned};"
    if space == "local":
        tile = scope.fresh("tile")
        scope.unit.inner[tile] = f"local {base} {tile}[ITEMS * {count}] {aligned};"
        start = f"local {base} *{name} = {tile} + id * {count};"
    inside = scope.but(arenas=(*scope.arenas, Arena(name, space, base, word, SMALL_ARENA)))
    each = f"for (uint k = 0; k < {count}; ++k)"
    return block(
        start,
        f"{each} {name}[k] = {convert(scope, '((k + id) * 2654435761u)', Number('uint'), base)};",
        inside.statement(),
        inside.statement(),
        f"{each} MIX({digest(scope, f'{name}[k]', base)});",
    )
