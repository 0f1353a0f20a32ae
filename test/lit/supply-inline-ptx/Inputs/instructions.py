"""Prints a self-checking kernel for the supplied PTX, with values from the ISA's pseudo-code."""

from random import Random

random = Random(1)
EDGES = [0, 1, 7, 31, 32, 33, 63, 64, 255, 260, 2**31, 2**32 - 1, 2**63, 2**64 - 1]
MODES = {
    "f4e": ["3210", "4321", "5432", "6543"],
    "b4e": ["5670", "6701", "7012", "0123"],
    "rc8": ["0000", "1111", "2222", "3333"],
    "ecl": ["3210", "3211", "3222", "3333"],
    "ecr": ["0000", "1110", "2210", "3210"],
    "rc16": ["1010", "3232", "1010", "3232"],
}


def from_bits(count, bit):
    return sum((bit(at) & 1) << at for at in range(count))


def signed(value, size):
    return value - (value >> size - 1 << size)


def prmt(a, b, c):
    def byte(selector):
        value = (b << 32 | a) >> 8 * (selector & 7) & 0xFF
        return value if selector < 8 else (value >> 7) * 0xFF

    return sum(byte(c >> 4 * at & 15) << 8 * at for at in range(4))


def bfe(size, is_signed):
    def extract(a, b, c):
        start, length = b & 0xFF, c & 0xFF
        sign = is_signed and length and a >> min(start + length - 1, size - 1)
        return from_bits(size, lambda i: a >> start + i if i < min(length, size - start) else sign)

    return extract


def bfi(a, b, c, d):
    start, length = c & 0xFF, d & 0xFF
    return from_bits(64, lambda i: a >> i - start if start <= i < start + length else b >> i)


def lop3(a, b, c):
    return from_bits(32, lambda i: 0x1A >> (a >> i & 1) * 4 + (b >> i & 1) * 2 + (c >> i & 1))


# The text, the constraints with the result's first, and the result.
CASES = [
    ("lop3.b32 %0, %1, %2, %3, 0x1A;", "rrrr", lop3),
    ("prmt.b32 %0, %1, %2, %3;", "rrrr", prmt),
    *(
        (
            f"prmt.b32.{mode} %0,%1,%2,%3;",
            "rrrr",
            lambda a, b, c, of=of: prmt(a, b, int(of[c & 3], 16)),
        )
        for mode, of in MODES.items()
    ),
    ("bfe.u32 %0, %1, %2, %3;", "rrrr", bfe(32, False)),
    ("bfe.s32 %0, %1, %2, %3;", "rrrr", bfe(32, True)),
    ("bfe.s64 %0, %1, %2, %3;", "llbb", bfe(64, True)),
    ("bfi.b32 %0, %1, %2, %3, %4;", "rrrrr", bfi),
    ("bfi.b64 %0, %1, %2, %3, %4;", "lllbb", bfi),
    ("shf.l.wrap.b32 %0, %1, %2, %3;", "rrrr", lambda a, b, c: (b << 32 | a) << c % 32 >> 32),
    ("shf.r.clamp.b32 %0, %1, %2, %3;", "rrrr", lambda a, b, c: (b << 32 | a) >> min(c, 32)),
    ("shl.b32 %0, %1, %2; not.b32 %0, %0;", "rrr", lambda a, b: ~(a << min(b, 32))),
    ("shr.s64 %0, %1, %2;", "llr", lambda a, b: signed(a, 64) >> min(b, 64)),
    ("mul.wide.s32 %0, %1, %2;", "lrr", lambda a, b: signed(a, 32) * signed(b, 32)),
    (
        r"{ .reg .u32 a, b, c, d;\n\tmov.b64 {a, b}, %1; mov.b64 {c, d}, %2; // Words.\n"
        "sub.cc.u32 a, a, c; subc.u32 b, b, d; mov.b64 %0, {a, b}; }",
        "lll",
        lambda a, b: a - b,
    ),
    (
        "add.cc.u64 %0, %1, %2; addc.cc.u64 %0, %2, -1; addc.u64 %0, %0, 0;",
        "lll",
        lambda a, b: (total := b + 2**64 - 1 + (a + b >> 64)) + (total >> 64),
    ),
    (
        "mad.lo.cc.u32 %0, %1, %2, %3; madc.hi.u32 %0, %1, %2, 5;",
        "rrrr",
        lambda a, b, c: (a * b + c >> 32) + 5,
    ),
]
# "b" is an "r" of 8 bits. Past those, NVIDIA's 64-bit fields differ from the pseudo-code.
TYPES = {"b": ("uint", 8), "r": ("uint", 32), "l": ("ulong", 64)}
ROWS = 48

table, blocks, expected = [], [], []
for text, constraints, function in CASES:
    (result, size), *operands = (TYPES[letter] for letter in constraints)
    first, total = len(table), 0
    for _ in range(ROWS):
        values = [
            random.choice([random.choice(EDGES), random.getrandbits(64)]) % 2**bits
            for _, bits in operands
        ]
        table += values
        total = (total * 31 + function(*values) % 2**size) % 2**64
    expected.append(signed((total ^ total >> 32) % 2**32, 32))
    inputs = ", ".join(
        f'"{letter.replace("b", "r")}"'
        f"(({TYPES[letter][0]})table[{first} + row * {len(operands)} + {at}])"
        for at, letter in enumerate(constraints[1:])
    )
    blocks.append(f"""  total = 0;
  for (int row = 0; row < in[{ROWS}]; ++row) {{
    {result} result;
    asm("{text}" : "=&{constraints[0]}"(result) : {inputs});
    total = total * 31 + result;
  }}
  *out++ = total ^ total >> 32;""")

print("// global: 1\n// expect:", *expected)
print("constant ulong table[] = {", ", ".join(f"{value}UL" for value in table), "};")
print(
    "kernel void test(global int *out, global const int *in) {\n  ulong total;",
    *blocks,
    "}",
    sep="\n",
)
