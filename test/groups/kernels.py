"""Grows a kernel whose work-items meet under any kind of control flow, and interprets it."""

import itertools
import operator
from dataclasses import dataclass, replace
from functools import reduce
from math import prod
from random import Random

import nodes
from nodes import WORD, Expression, Frame, Statement, constant, each, together, variable

PARAMETERS = "global uint *mem, global const uint *in, local uint *tile"
PRELUDE = f"""uint self(void) {{
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}}
void add(global uint *mem, uint term) {{ *mem += term; }}
uint partner(uint value) {{
  const uint4 present = sub_group_ballot(1);
  value = sub_group_shuffle_xor(value, 3);
  return sub_group_ballot_bit_extract(present, get_sub_group_local_id() ^ 3) ? value : 0;
}}
uint neighbour(uint value, {PARAMETERS}) {{
  tile[self()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = tile[self() ^ 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  tile[self()] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}}
"""
SHAPES = [(32,), (20,), (6, 6), (4, 2, 3), (70,)]
OPERATORS = {"+": operator.add, "*": operator.mul, "^": operator.xor, "<": operator.lt}


@dataclass(frozen=True)
class Place:
    """What a statement may name, change and leave."""

    depth: int
    readable: tuple[str, ...]
    writable: tuple[str, ...]
    exits: tuple[Statement, ...] = ()
    is_helper: bool = False

    def deeper(self, **changes) -> "Place":
        return replace(self, depth=self.depth - 1, **changes)

    def with_exits(self, *exits: Statement) -> "Place":
        texts = [each.text for each in exits]
        return self.deeper(exits=(*(old for old in self.exits if old.text not in texts), *exits))


class Kernel:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.shape = self.random.choice(SHAPES)
        self.width = self.random.choice([4, 8, 16, 32, 32, 64])
        self.has_barriers = self.random.random() < 0.4
        self.meetings_left = 8
        self.numbers = itertools.count()
        self.helpers: dict[str, Statement] = {}

    def name(self, stem: str) -> str:
        return f"{stem}{next(self.numbers)}"

    def leaf(self, place: Place) -> Expression:
        number = self.random.randrange(5)
        return self.random.choice(
            [
                constant(number),
                each(f"in[{number}]", lambda _: number),
                each("self()", lambda lane: lane),
                each("get_sub_group_id()", lambda lane: lane // self.width),
                *(variable(self.random.choice(place.readable)) for _ in range(4)),
            ]
        )

    def meeting(self, operand: Expression) -> Expression:
        def of_sub_group(text, function, width=self.width):
            return together(f"(uint)sub_group_{text}", width, function, operand)

        def below(at, values):
            return [value for other, value in values.items() if other < at]

        options = [
            of_sub_group("non_uniform_reduce_add({})", lambda _, of: sum(of.values())),
            of_sub_group("non_uniform_reduce_min({})", lambda _, of: min(of.values())),
            of_sub_group("non_uniform_scan_exclusive_add({})", lambda at, of: sum(below(at, of))),
            of_sub_group(
                "non_uniform_scan_inclusive_xor({})",
                lambda at, of: reduce(operator.xor, below(at + 1, of)),
            ),
            of_sub_group("clustered_reduce_max({}, 4)", lambda _, of: max(of.values()), 4),
            of_sub_group("broadcast_first({})", lambda _, of: of[min(of)]),
            of_sub_group("non_uniform_all({} % 8)", lambda _, of: all(x % 8 for x in of.values())),
            of_sub_group("ballot({} & 1).x", lambda _, of: sum(of[at] % 2 << at for at in of)),
            together("partner({})", self.width, lambda at, of: of.get(at ^ 3, 0), operand),
        ]
        across = [
            together("work_group_reduce_add({})", 256, lambda _, of: sum(of.values()), operand),
            together("neighbour({}, mem, in, tile)", 2, lambda at, of: of.get(at ^ 1, 0), operand),
        ]
        return self.random.choice(options + across * 3 * self.has_barriers)

    def expression(self, place: Place, depth: int = 2) -> Expression:
        kind = self.random.random()
        if depth == 0 or kind < 0.2:
            return self.leaf(place)
        left = self.expression(place, depth - 1)
        if kind < 0.5 and self.meetings_left > 0:
            self.meetings_left -= 1
            return self.meeting(left)
        right = self.expression(place, depth - 1)
        if kind < 0.56 and self.helpers and self.meetings_left > 0:
            self.meetings_left -= 2
            return nodes.call(*self.random.choice(list(self.helpers.items())), left, right)
        if kind < 0.62:
            return nodes.choice("({} ? {} : {})", self.condition(place, depth - 1), left, right)
        if kind < 0.68:
            truth = each("{}", lambda _, value: value != 0, right)
            if self.random.random() < 0.5:
                return nodes.choice("(uint)({0} && {1})", left, truth, constant(0))
            return nodes.choice("(uint)({0} || {2})", left, constant(1), truth)
        sign, function = self.random.choice(list(OPERATORS.items()))
        return each(f"(uint)({{}} {sign} {{}})", lambda _, a, b: function(a, b), left, right)

    def small(self, place: Place, limit: int, depth: int = 1) -> Expression:
        return each(
            f"{{}} % {limit}", lambda _, value: value % limit, self.expression(place, depth)
        )

    def condition(self, place: Place, depth: int = 1) -> Expression:
        return self.small(place, self.random.choice([2, 3, 5]), depth)

    def leave(self, place: Place) -> Statement:
        if place.exits and self.random.random() < 0.75:
            return self.random.choice(place.exits)
        return self.result(place) if place.is_helper else nodes.jump("return;", "return")

    def result(self, place: Place) -> Statement:
        keep = nodes.assign("result", self.expression(place, 1), "return {1};")
        return nodes.sequence(keep, nodes.jump("", "return"), text="{}")

    def block(self, place: Place) -> Statement:
        statements = []
        for _ in range(self.random.randint(1, 3)):
            if self.random.random() < 0.3:
                name = self.name("v")
                statements.append(nodes.assign(name, self.expression(place), "uint {} = {};"))
                place = replace(
                    place, readable=(*place.readable, name), writable=(*place.writable, name)
                )
            statements.append(self.statement(place))
        return nodes.sequence(*statements)

    def body(self, place: Place) -> Statement:
        return self.block(place) if self.random.random() < 0.8 else self.action(place)

    def action(self, place: Place) -> Statement:
        if self.random.random() < 0.5:
            return nodes.record(self.expression(place))
        return nodes.assign(self.random.choice(place.writable), self.expression(place))

    def statement(self, place: Place) -> Statement:
        kinds = [self.action] * 2 + [self.exit]
        if place.depth > 0:
            kinds += [self.branch, self.branch, self.loop, self.loop, self.switch, self.labelled]
            kinds += [self.bounds_test]
        return self.random.choice(kinds)(place)

    def exit(self, place: Place) -> Statement:
        rarely = each("{} == 1", lambda _, value: value == 1, self.condition(place))
        return nodes.branch(rarely, self.leave(place), None)

    def branch(self, place: Place) -> Statement:
        other = self.body(place.deeper()) if self.random.random() < 0.5 else None
        return nodes.branch(self.condition(place), self.body(place.deeper()), other)

    def bounds_test(self, place: Place) -> Statement:
        """An idle work-item that made this load would be out of bounds."""
        name = self.name("v")
        index = each("{} * 50", lambda _, value: value * 50, self.leaf(place))
        load = each("in[{}]", lambda _, value: value, index)
        inner = place.deeper(readable=(*place.readable, name, name))
        guarded = nodes.sequence(nodes.assign(name, load, "const uint {} = {};"), self.block(inner))
        return nodes.branch(each("{} < 256", lambda _, value: value < 256, index), guarded, None)

    def loop(self, place: Place) -> Statement:
        name = self.name("i")
        exits = nodes.jump("break;", f"break {name}"), nodes.jump("continue;", f"continue {name}")
        inner = replace(place.with_exits(*exits), readable=(*place.readable, name))
        limit = self.small(place, 4) if self.random.random() < 0.7 else constant(3)
        test = each("{} < {}", lambda _, turn, end: turn < end, variable(name), limit)
        step = nodes.assign(name, each("", lambda _, turn: turn + 1, variable(name)))
        start = nodes.assign(name, constant(0), "uint {} = {};")
        body = self.body(inner)
        head, tests_first = self.random.choice(
            [
                ("for (uint {name} = 0; {test}; ++{name}) {body}", True),
                ("uint {name} = self(); for ({name} = 0; {test}; {name}++) {body}", True),
                ("for (uint {name} = 0;; {name} += 1) {{ if (!({test})) break; {body} }}", True),
                ("uint {name} = -1; while (++{name}, {test}) {body}", True),
                ("uint {name} = 0; do {body} while (++{name}, {test});", False),
            ]
        )
        text = head.format(name=name, test=test.text, body=body.text)
        whole = nodes.loop(text, name, test, body, step, tests_first)
        return nodes.sequence(replace(start, text=""), whole)

    def switch(self, place: Place) -> Statement:
        name = self.name("switch")
        out = nodes.jump("break;", f"break {name}")
        arms = {}
        for key in self.random.sample([0, 1, 2, None], self.random.randint(1, 3)):
            ending = [out] if self.random.random() < 0.7 else []
            arms[key] = nodes.sequence(self.body(place.with_exits(out)), *ending, text="{}")
        return nodes.switch(name, self.small(place, 4), arms)

    def labelled(self, place: Place) -> Statement:
        name = self.name("past")
        inner = place.with_exits(nodes.jump(f"goto {name};", name))
        return nodes.sequence(self.exit(inner), self.block(inner), nodes.label(name))

    def add_helper(self) -> str:
        place = Place(2, ("a", "b"), ("a", "b"), is_helper=True)
        self.meetings_left = 2
        body = nodes.sequence(self.block(place), self.result(place))
        name = self.name("helper")
        self.helpers[name] = body
        return f"uint {name}(uint a, uint b, {PARAMETERS}) {body.text}\n"

    def source(self) -> str:
        """With a header that has the interpreter's results, as run-kernel takes it."""
        helpers = "".join(self.add_helper() for _ in range(self.random.randint(0, 2)))
        self.meetings_left = 6
        place = Place(3, ("own", "shared"), ("own", "shared"))
        body = nodes.sequence(
            nodes.assign("own", each("self() * 7", lambda lane: lane * 7), "uint {} = {};"),
            nodes.assign("shared", each("in[2]", lambda _: 2), "uint {} = {};"),
            self.block(place),
            self.block(place),
            nodes.record(self.meeting(variable("own"))),
            nodes.record(variable("shared")),
        )
        frame = Frame([0] * prod(self.shape))
        body.run(frame, frozenset(range(prod(self.shape))))
        sizes = " ".join(map(str, self.shape))
        results = " ".join(str(value - (value >> 31) * (WORD + 1)) for value in frame.memory)
        return f"""// options: -cl-std=CL2.0 -w
// global: {sizes}
// local: {sizes}
// expect: {results}
{PRELUDE}{helpers}__attribute__((intel_reqd_sub_group_size({self.width})))
kernel void test(global uint *out, global const uint *in) {{
local uint tile[128];
global uint *mem = out + self();
tile[self()] = 0;
barrier(CLK_LOCAL_MEM_FENCE);
{body.text}
}}
"""
