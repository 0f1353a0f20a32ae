"""piglit's OpenCL tests, with their subtests."""
import ast
import gzip
import re
import sysconfig
from collections import Counter
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from judging import Case, Grade, Outcome, Results, Selection
from running import Side, require

DRIVERS = ["pocl", "rusticl"]
GRADES = {"pass": Grade.PASS, "skip": Grade.SKIP, "warn": Grade.FAIL, "fail": Grade.FAIL}

# Build tests whose build fails alone, and the rewrite that makes it succeed.
CURED = {"program@build@vector-data-types": "drop-unused-fp64"}  # Rusticl has no double.

# The tests of the API expect the errors that these cure.
ERROR_CURES = "fill-empty-locals,fit-large-groups,offset-sub-buffers,order-queues,resize-arguments"

QUICK = re.compile(r"api@cl(buildprogram|compileprogram|linkprogram|createprogramwithbinary|getprogram|getkernelarg"
                   r"|setkernelarg|getdeviceinfo|createimage|getimageinfo)|custom@run|program@build@(fail|vector-data)"
                   r"|program@execute@(image-read-2d|calls-struct|vload@vload-int-private)$")


def observe(command: list[str], root: Path, side: Side) -> Results:
    disabled = ERROR_CURES if Path(command[0]).name.startswith("cl-api-") else ""
    finished = side.run(command, 120, PIGLIT_SOURCE_DIR=str(root), CLMEND_DISABLE=disabled)
    results: Results = {}
    seen: Counter[str] = Counter()
    for name, grade in re.findall(r'PIGLIT: \{"subtest": \{"(.*)" : "(\w+)"', finished.output):
        seen[name] += 1
        results[f"{name} #{seen[name]}" if seen[name] > 1 else name] = Outcome(GRADES[grade])
    said = re.findall(r'PIGLIT: \{"result": "(\w+)"', finished.output)
    # A test that fails exits with commands in flight, and Rusticl's queue thread can then crash in LLVM.
    has_ended = said and (not finished.died or said[-1] == "fail")
    results[""] = Outcome(GRADES[said[-1]] if has_ended else Grade.CRASH)
    return results


def cases(selection: Selection) -> list[Case]:
    root = require(f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/piglit", "piglit")
    found = {}
    for test in ElementTree.fromstring(gzip.decompress((root / "tests" / "cl.xml.gz").read_bytes())):
        name = test.attrib["name"].replace(" ", "_")
        options = {option.attrib["name"]: ast.literal_eval(option.attrib["value"]) for option in test}
        program, *arguments = options.get("command") or ["cl-program-tester", str(root / options["filename"])]
        if not name.startswith("interop"):  # It needs a display.
            found[name] = Case(name, partial(observe, [str(root / "bin" / program), *arguments], root),
                               builds_source="filename" in options, tests_a_build=name.startswith("program@build"),
                               cured_by=CURED.get(name))
    names = sorted(found)
    if selection.quick:
        return [found[name] for name in names if QUICK.match(name)]
    execute = [name for name in names if name.startswith("program@execute")]
    sample = set(execute[selection.offset::selection.every])
    return [found[name] for name in names if name in sample or name not in execute]
