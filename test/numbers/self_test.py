"""Shows that the judge can fail: results on either side of each kind of demand. Needs no device."""

import importlib
import sys
from math import inf, nan

from check import GROUPS
from checks import judge
from formats import DOUBLE, HALF, Real

E = 2.718281828459045  # 0.33 ULP below e.
MAX = sys.float_info.max

# The check, its arguments, results that it must accept, and results that it must not.
VERDICTS = [
    ("double a + b", (1, 2**-53), [1], [1 + 2**-52]),
    ("double a + b", (1, 2**-53 + 2**-105), [1 + 2**-52], [1]),
    ("double a - b", (1, 1), [0.0], [-0.0]),
    ("double a * b", (3 * 2**-1074, 0.5), [2 * 2**-1074], [2**-1074, 0.0]),
    ("double a / b", (0, 0), [nan], [0.0, inf]),
    ("double a < b", (nan, 1), [0], [1]),
    ("half fma", (3, 683, 2**-24), [2050], [2048]),
    ("double convert_half", (1 + 2**-11 + 2**-40,), [1 + 2**-10], [1]),
    ("double convert_float_rtz", (1e300,), [2**128 - 2**104], [inf]),
    ("long convert_double_rtn", (-(2**53) - 1,), [-(2**53) - 2], [-(2**53)]),
    ("double convert_uchar_sat_rte", (255.5,), [255], [0]),
    ("double convert_int_sat", (nan,), [0], [-(2**31)]),
    ("double exp", (1,), [E - 2 * 2**-51, E + 3 * 2**-51], [E - 3 * 2**-51, E + 4 * 2**-51, nan]),
    ("double exp", (0,), [1], [1 + 2**-52]),
    ("double exp", (709,), [8.218407461554972e307], [inf]),
    ("double exp", (710,), [inf], [MAX]),
    ("double exp2", (3,), [8 - 3 * 2**-50, 8 + 2**-49], [8 - 4 * 2**-50, 8 + 2 * 2**-49]),
    ("half exp2", (-20,), [18 * 2**-24], [19 * 2**-24, 0.0]),
    ("double tanpi", (1,), [-0.0], [0.0]),
    ("double fmax", (nan, 1), [1], [nan]),
    ("double remquo", (-1000, 3), [(-1, -77), (-1, -333)], [(-1, 51), (-1, -13), (2, -77)]),
    ("double2 length", (3 * 2.0**1000, 4 * 2.0**1000), [5 * 2.0**1000], [inf]),
    ("double2 dot", (1, 1, 1, -1), [3 * 2**-52], [4 * 2**-52]),
]

CHECKS = {
    check.name: check
    for group in GROUPS
    for type in (DOUBLE, HALF)
    for check in importlib.import_module(f"groups.{group}").checks(type)
}


def encoded(types: tuple, values) -> tuple[int, ...]:
    pairs = zip(types, values if isinstance(values, tuple) else (values,), strict=True)
    return tuple(type.encode(float(v) if isinstance(type, Real) else v) for type, v in pairs)


def main() -> int:
    mistakes = 0
    for name, arguments, right, wrong in VERDICTS:
        check = CHECKS[name]
        for results, is_right in [(r, True) for r in right] + [(r, False) for r in wrong]:
            given, got = encoded(check.arguments, arguments), encoded(check.results, results)
            if bool(judge(check, [given], [got]).faults) == is_right:
                print(
                    f"{name} of {arguments}: {results} is {'refused' if is_right else 'accepted'}"
                )
                mistakes += 1
    return int(mistakes > 0)


if __name__ == "__main__":
    sys.exit(main())
