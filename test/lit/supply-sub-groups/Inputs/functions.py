"""functions.py FOLDER WIDTH SIZE TYPE...: self-checking kernels for every sub-group function."""

import operator
import sys
from functools import reduce
from pathlib import Path

FOLDER, WIDTH, SIZE, TYPES = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:]
BITS = {"char": 8, "short": 16, "int": 32, "long": 64}


def kernel(name, type, checks):
    """A check is an expression, and its value from a lane and its sub-group's `x`; None for any."""
    hashes, lines = [0] * SIZE, []
    for text, function in checks:
        results = []
        for item in range(SIZE):
            start = item - item % WIDTH
            values = [at * 7 % 11 + 1 for at in range(start, min(start + WIDTH, SIZE))]
            results.append(function(item % WIDTH, values))
        hashes = [(31 * a + (b or 0)) % 2**32 for a, b in zip(hashes, results, strict=True)]
        mask = "".join("0" if result is None else "1" for result in results)
        lines.append(f'  hash = 31 * hash + (uint)(long)({text}) * ("{mask}"[item] & 1);')
    expected = " ".join(str(value - (value >> 31 << 32)) for value in hashes)
    body = "\n".join(lines)
    (FOLDER / f"{name}-{type}.cl").write_text(f"""// global: {SIZE}
// local: {SIZE}
// expect: {expected}
__attribute__((intel_reqd_sub_group_size({WIDTH})))
kernel void test(global uint *out, global const int *in) {{
  const uint item = get_local_id(0), lane = get_sub_group_local_id();
  const {type} x = in[item] * 7 % 11 + 1;
  uint hash = 0;
{body}
  out[item] = hash;
}}
""")


def typed(type):
    bits = BITS.get(type.removeprefix("u"))

    def at(values, lane):
        return values[lane] if 0 <= lane < len(values) else None

    def fold(name, function, identity, operand="x", value=lambda x: x):
        def folded(values):
            result = reduce(function, map(value, values), identity)
            if bits:
                result %= 2**bits
                result -= (not type.startswith("u")) * (result >> bits - 1 << bits)
            return result if bits or abs(result) < 2048 else None

        stem = "sub_group_" + "non_uniform_" * (name not in ("add", "min", "max"))
        return [
            (f"{stem}reduce_{name}({operand})", lambda _, of: folded(of)),
            (f"{stem}scan_inclusive_{name}({operand})", lambda lane, of: folded(of[: lane + 1])),
            (f"{stem}scan_exclusive_{name}({operand})", lambda lane, of: folded(of[:lane])),
            (
                f"sub_group_clustered_reduce_{name}({operand}, 2)",
                lambda lane, of: folded(of[lane & -2 :][:2]),
            ),
        ]

    greatest = 2 ** (bits - (not type.startswith("u"))) - 1 if bits else float("inf")
    least = 0 if type.startswith("u") else -greatest - 1
    sign = f"({type})(x > 5 ? -1 : 1)", lambda x: -1 if x > 5 else 1
    checks = fold("add", operator.add, 0) + fold("mul", operator.mul, 1, *sign)
    checks += fold("min", min, greatest) + fold("max", max, least)
    if bits:
        checks += fold("and", operator.and_, -1) + fold("xor", operator.xor, 0)
    return checks + [
        ("sub_group_broadcast(x, 1)", lambda _, of: at(of, 1)),
        (f"sub_group_broadcast(({type}3)(x, ({type})9, x), 0).z", lambda _, of: of[0]),
        ("sub_group_broadcast_first(x)", lambda _, of: of[0]),
        ("sub_group_shuffle(x, lane / 2)", lambda lane, of: of[lane // 2]),
        ("sub_group_shuffle_xor(x, 1)", lambda lane, of: at(of, lane ^ 1)),
        ("sub_group_shuffle_up(x, 2)", lambda lane, of: at(of, lane - 2)),
        ("sub_group_shuffle_down(x, 1)", lambda lane, of: at(of, lane + 1)),
        ("sub_group_rotate(x, -1)", lambda lane, of: at(of, (lane - 1) % WIDTH)),
        ("sub_group_clustered_rotate(x, 1, 2)", lambda lane, of: at(of, lane ^ 1)),
        ("!sub_group_non_uniform_all_equal(x)", lambda _, of: len(set(of)) > 1),
        (
            f"intel_sub_group_shuffle_down(x, ({type})0, 3)",
            lambda lane, of: at(of, lane + 3) if lane + 3 < WIDTH else 0,
        ),
        (
            f"intel_sub_group_shuffle_up(({type})20, x, 1)",
            lambda lane, of: of[lane - 1] if lane else at([20] * len(of), WIDTH - 1),
        ),
    ]


def untyped():
    def odd(values):
        return [lane for lane, value in enumerate(values) if value % 2]

    ballot = "sub_group_ballot(x % 2)"
    return [
        ("get_sub_group_size()", lambda _, of: len(of)),
        ("get_max_sub_group_size()", lambda *_: WIDTH),
        ("get_enqueued_num_sub_groups()", lambda *_: -(-SIZE // WIDTH)),
        ("!sub_group_any(x == 11)", lambda _, of: 11 not in of),
        ("!sub_group_all(x != 3)", lambda _, of: 3 in of),
        ("!sub_group_elect()", lambda lane, _: lane > 0),
        (
            "!sub_group_non_uniform_reduce_logical_xor(x & 3)",
            lambda _, of: 1 - sum(x & 3 > 0 for x in of) % 2,
        ),
        (f"{ballot}.y", lambda _, of: sum(1 << lane for lane in odd(of)) >> 32),
        (f"!sub_group_inverse_ballot({ballot})", lambda lane, of: lane not in odd(of)),
        (f"sub_group_ballot_bit_count({ballot})", lambda _, of: len(odd(of))),
        (f"sub_group_ballot_inclusive_scan({ballot})", lambda lane, of: len(odd(of[: lane + 1]))),
        (f"sub_group_ballot_exclusive_scan({ballot})", lambda lane, of: len(odd(of[:lane]))),
        (f"sub_group_ballot_find_lsb({ballot})", lambda _, of: min(odd(of), default=None)),
        (f"sub_group_ballot_find_msb({ballot})", lambda _, of: max(odd(of), default=None)),
        ("sub_group_ballot_find_lsb(get_sub_group_eq_mask())", lambda lane, _: lane),
        ("sub_group_ballot_bit_count(get_sub_group_gt_mask())", lambda lane, _: WIDTH - lane - 1),
        ("get_sub_group_ge_mask().x", lambda lane, _: 2**WIDTH - 2**lane),
        ("get_sub_group_le_mask().w", lambda lane, _: 2 ** (lane + 1) - 1 >> 96),
    ]


FOLDER.mkdir(exist_ok=True)
kernel(f"ballots-{WIDTH}", "int", untyped())
for each in TYPES:
    kernel(f"exchanges-{WIDTH}", each, typed(each))
