"""hostile_macros.py FILE...: defines each word of the files as a macro that would break the code.

Left out are OpenCL C's own words, clmend's prefixes, and those of everything.cl, which start my_.
"""

import re
import subprocess
import sys
from pathlib import Path

KEYWORD_TEXT = """bool break case const continue defined do double else enum false for half if
return sizeof static struct switch true typedef union void volatile while global local constant
private sampler_t OPENCL EXTENSION enable"""
KEYWORDS = KEYWORD_TEXT.split()


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\b[A-Za-z]\w*", re.sub(r'//.*|/\*.*?\*/|"[^"\n]*"', "", text)))


def builtin_words() -> set[str]:
    command = "clang-19 -x cl -cl-std=CL2.0 -target spir64 -include opencl-c.h -E -dD -P /dev/null"
    header = subprocess.run(command.split(), check=True, capture_output=True, text=True).stdout
    declared = r"#define (\w+)|(\w+) *\(|typedef[^;{]* (\w+)(?:;| __attribute__)"
    names = {name for match in re.findall(declared, header) for name in match}
    return names | {*KEYWORDS, "char", "short", "int", "long", "float"}


words = set().union(*(words_of(Path(path).read_text()) for path in sys.argv[1:]))
# A private name is tried without its prefix too.
words |= {word.removeprefix("clmend__") for word in words}
for word in sorted(words - builtin_words()):
    if not re.match(r"clmend_|CLMEND_|my_|cl_|image\w+_t", word):
        print(f"#define {word} @")
