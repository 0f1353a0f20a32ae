"""Work-items that cooperate: barriers, atomics, work-group functions and asynchronous copies."""

from datatypes import UINT, Number
from grammar import Place, Scope, block, rule, twin

from rules.objects import digest, observe
from rules.values import condition, small_float

BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
COMMUTING = ("add", "sub", "xor", "or", "and", "min", "max")
ORDERS = [
    f"memory_order_{name}" for name in ("relaxed", "acquire", "release", "acq_rel", "seq_cst")
]


def local_array(scope: Scope, type: Number, is_written: bool = True) -> str:
    name = scope.fresh("slots")
    text = f"local {type} {name}[ITEMS];"
    scope.unit.inner[name] = text if is_written else twin("", text)
    return name


@rule("block", 7, needs="groups")
def exchange(scope: Scope) -> str | None:
    """Gives a stale value if the statement in the middle upsets the barriers."""
    if not scope.is_uniform:
        return None
    type = scope.number()
    slots = local_array(scope, type)
    return block(
        f"{slots}[id] = ({type})(0);",
        BARRIER,
        scope.but(depth=scope.depth + 1, is_uniform=False).statement(),
        f"{slots}[id] = {scope.value(type)};",
        BARRIER,
        f"MIX({digest(scope, f'{slots}[ITEMS - 1u - id]', type)});",
        BARRIER,
    )


@rule("simple", 3, needs="groups")
def asynchronous_copy(scope: Scope) -> str | None:
    if not scope.is_uniform:
        return None
    type = scope.integer(scope.pick(1, 2, 4, 4))
    slots, event = local_array(scope, type), scope.fresh("copied")
    skipped = scope.pick(1, 2, 3) if scope.has("misaligned") else 8
    source = f"(in + in[{skipped}])"
    arguments = twin(
        f"{slots}, (global const {type} *){source}, ITEMS",
        f"(local uchar *){slots}, (global const uchar *){source}, sizeof {slots}",
    )
    return block(
        f"event_t {event} = async_work_group_copy({arguments}, 0);",
        f"wait_group_events(1, &{event});",
        f"MIX({digest(scope, f'{slots}[id]', type)});",
        BARRIER,
    )


def gather(scope: Scope, type: Number, operation: str, text: str, first: str, end: str) -> str:
    """The reference's work-group function, over a range of work-items that is not empty."""
    name = f"gather_{operation}_{type}"
    chosen = "<" if operation == "min" else ">"
    step = "r + all[k]" if operation == "add" else f"all[k] {chosen} r ? all[k] : r"
    body = block(
        "all[get_local_id(0)] = v;",
        BARRIER,
        f"{type} r = all[first];",
        f"for (uint k = first + 1; k < end; ++k) r = {step};",
        BARRIER,
        "return r;",
    )
    parameters = f"local {type} *all, {type} v, uint first, uint end"
    scope.define(name, twin("", f"{type} {name}({parameters}) {body}"))
    return f"{name}({local_array(scope, type, is_written=False)}, {text}, {first}, {end})"


@rule("simple", 6, needs="groups 2.0")
def work_group_function(scope: Scope) -> str | None:
    if not scope.is_uniform:
        return None
    reals = ["float", scope.real(), *["half"] * scope.has("halves")]
    type = Number(scope.pick("int", "uint", "long", "ulong", *reals))
    operation = scope.pick("add", "min", "max")
    text = small_float(scope, type) if type.is_float else scope.value(type)
    if operation == "add" and type.is_signed:
        text = f"({text} >> 5)"
    sender = scope.random.randrange(scope.unit.items)
    call, first, end = scope.pick(
        (f"reduce_{operation}({text})", "0", "ITEMS"),
        (f"scan_inclusive_{operation}({text})", "0", "id + 1"),
        (f"broadcast({text}, {sender})", str(sender), str(sender + 1)),
    )
    result = twin(f"work_group_{call}", gather(scope, type, operation, text, first, end))
    name = scope.fresh("v")
    return block(f"{type} {name} = {result};", observe(scope, Place(name, type, name)))


@rule("simple", 2, needs="groups 2.0")
def vote_or_count(scope: Scope) -> str | None:
    if not scope.is_uniform:
        return None
    name = scope.fresh("v")
    call, meaning = scope.pick(
        ("any(%s) != 0", gather(scope, UINT, "max", name, "0", "ITEMS")),
        ("all(%s) != 0", gather(scope, UINT, "min", name, "0", "ITEMS")),
        ("scan_exclusive_add(%s)", f"{gather(scope, UINT, 'add', name, '0', 'id + 1')} - {name}"),
    )
    result = twin(f"work_group_{call % name}", meaning)
    return block(f"uint {name} = {condition(scope)} != 0;", f"MIX({result});")


@rule("simple", 3, needs="groups 2.0")
def reduction_with_nan(scope: Scope) -> str | None:
    """NaN may win or be passed over, but must not make a number win that should have lost."""
    if not scope.is_uniform:
        return None
    name, type = scope.fresh("v"), Number(scope.real())
    operation, loser = scope.pick(("max", "-INFINITY"), ("min", "INFINITY"))
    reduce = f"work_group_reduce_{operation}(id == odd_one ? %s : {name})"
    check = block(
        f"{type} with = {reduce % 'NAN'}, without = {reduce % loser};",
        "MIX(isnan(with) || with == without);",
    )
    # Only some positions of the NaN upset a tree of comparisons.
    each = f"for (uint odd_one = 0; odd_one < ITEMS; ++odd_one) {twin(check, 'MIX(1);')}"
    spread = f"(id * {scope.pick(1, 5, 11)}u % ITEMS)"
    return block(f"{type} {name} = {small_float(scope, type)} + {spread};", each)


@rule("simple", 10, needs="atomics")
def shared_total(scope: Scope) -> str | None:
    """Each total has one operation, so the order of the work-items cannot matter."""
    if not scope.in_kernel:
        return None
    slot = scope.random.randrange(len(COMMUTING))
    operation, operand = COMMUTING[slot], scope.value(UINT)
    text = f"atomic_{operation}(totals + {slot}, {operand});"
    if scope.has("2.0"):
        order = scope.pick(ORDERS[0], ORDERS[0], f"{ORDERS[3]}, memory_scope_work_group")
        arguments = f"(global atomic_uint *)totals + {slot}, {operand}, {order}"
        text = twin(f"atomic_fetch_{operation}_explicit({arguments});", text)
    if scope.turns > 20 or scope.chance(0.5):
        return text
    name = scope.fresh("k")
    return f"for (uint {name} = 0; {name} < id; ++{name}) {text}"


@rule("value", 2, needs="atomics 2.0")
def memory_orders(scope: Scope, type: Number) -> str | None:
    """Their values are not specified, but they differ."""
    if type.is_vector:
        return None
    first, second, third = (
        twin(ORDERS[index], index) for index in scope.random.choices(range(len(ORDERS)), k=3)
    )
    order = twin("memory_order", "int")
    scope.define("same_order", f"int same_order({order} a, {order} b) {{ return a == b; }}")
    return f"({type})same_order({condition(scope)} ? {first} : {second}, {third})"
