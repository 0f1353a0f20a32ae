"""build_file.py FILE OPTIONS: builds a file on the only device. Status 3 means that the driver refused it."""
import sys
from pathlib import Path

import pyopencl as cl

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
try:
    cl.Program(context, Path(sys.argv[1]).read_text()).build(sys.argv[2], cache_dir=False)
except cl.RuntimeError as error:
    print(error)
    sys.exit(3)
