"""Branches, loops and jumps, which work-items may take differently."""

from datatypes import UINT
from grammar import Place, Scope, block, rule

from rules.values import condition


def divergent(scope: Scope, turns: int = 1) -> Scope:
    return scope.but(is_uniform=False, turns=scope.turns * turns)


def counting(scope: Scope, name: str) -> Scope:
    return scope.seeing(Place(name, UINT, name, is_writable=False, is_addressable=False))


@rule("block", 3)
def branch(scope: Scope) -> str:
    inside = divergent(scope)
    text = f"if ({condition(scope)}) {block(inside.statement())}"
    return f"{text} else {block(inside.statement())}" if scope.chance(0.5) else text


@rule("block", 3)
def loop(scope: Scope) -> str | None:
    if scope.turns > 100:
        return None
    name, most = scope.fresh("k"), scope.pick(2, 3, 8)
    turns = scope.pick(f"id % {most}u", f"id / 3u % {most}u", scope.index(most))
    inside = counting(divergent(scope, most), name)
    body = [inside.statement()]
    if scope.chance(0.4):
        jump = f"if ({condition(inside)}) {scope.pick('break', 'continue')};"
        body += [jump, inside.statement()]
    # The bound is computed once, for the body may change what it reads.
    start, test = f"uint {name} = 0, {name}_end = {turns};", f"{name}++ < {name}_end"
    return scope.pick(
        f"for ({start} {name} < {name}_end; ++{name}) {block(*body)}",
        block(start, f"while ({test}) {block(*body)}"),
        block(start, f"do {block(*body)} while ({test});"),
    )


@rule("block", 0.7)
def uniform_loop(scope: Scope) -> str | None:
    if not scope.is_uniform or scope.turns > 2:
        return None
    name = scope.fresh("k")
    body = counting(scope.but(turns=scope.turns * 2), name).statement()
    return f"for (uint {name} = 0; {name} < in[2]; ++{name}) {block(body)}"


@rule("block", 14, needs="long-loops")
def long_loop(scope: Scope) -> str | None:
    """Well within llvmpipe's 65,535 turns, unless support code spends them too."""
    if scope.turns > 1:
        return None
    name, turns = scope.fresh("k"), scope.pick(150, 300, 300, 1200)
    inside = counting(divergent(scope, turns), name)
    body = inside.but(depth=min(scope.depth, 3 if turns < 1000 else 2)).statement()
    # One work-item is enough, and the oracle is an interpreter.
    end = f"(id == 1u ? {turns}u : 1u)"
    return f"for (uint {name} = 0; {name} < {end}; ++{name}) {block(body, f'MIX({name});')}"


@rule("block")
def switch(scope: Scope) -> str:
    inside = divergent(scope)
    cases = [
        f"{label}: {inside.statement()}{scope.pick('', ' break;')}"
        for label in scope.random.sample(["case 0", "case 1", "case 3", "default"], 2)
    ]
    return f"switch ({scope.index(4)}) {block(*cases)}"


@rule("block", 0.7)
def jump_forward(scope: Scope) -> str:
    label = scope.fresh("skip")
    skipped = divergent(scope).statement()
    return block(f"if ({condition(scope)}) goto {label};", skipped, f"{label}: MIX(7u);")


@rule("simple", 1.5)
def early_return(scope: Scope) -> str | None:
    if scope.in_kernel or not scope.result:
        return None
    return block(f"if ({condition(scope)}) return {scope.value(scope.result)};")
