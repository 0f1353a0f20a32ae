"""Each of ffmpeg's OpenCL filters, by the hashes of its frames."""
import hashlib
import re
from functools import partial

from judging import Case, Grade, Outcome, Results, Selection
from running import HERE, Side, require

DRIVERS = ["pocl", "rusticl"]
QUICK = ["avgblur", "avgblur-nv12", "unsharp", "overlay"]
KERNELS = HERE / "hosts" / "ffmpeg_kernels.cl"


def source(form: str, pattern: str = "testsrc2") -> str:
    return f"{pattern}=s=160x120:r=5:d=1,format={form},hwupload"


def graph(filters: str, form: str = "yuv420p", others: tuple[str, ...] = (), output: str = "") -> str:
    inputs = [source(form), *others]
    labels = [f"[in{index}]" for index in range(len(inputs))]
    chains = [chain + label for chain, label in zip(inputs, labels)]
    return ";".join([*chains, f"{''.join(labels)}{filters},hwdownload,format={output or form}"])


def coordinates(formula: str) -> str:
    return f"nullsrc=s=160x120:r=5:d=1,format=gray16,geq={formula},hwupload"


GRAPHS = {
    "avgblur": graph("avgblur_opencl=3"),
    "avgblur-nv12": graph("avgblur_opencl=3", "nv12"),
    "boxblur": graph("boxblur_opencl=2:2"),
    "colorkey": graph("colorkey_opencl=red:0.3:0.2", "rgba"),
    "convolution": graph("convolution_opencl=0 -1 0 -1 5 -1 0 -1 0"),
    "deshake": graph("deshake_opencl"),
    "dilation": graph("dilation_opencl"),
    "erosion": graph("erosion_opencl"),
    "nlmeans": graph("nlmeans_opencl=s=8:p=3:r=5"),
    "openclsrc": "openclsrc=source=kernels.cl:kernel=ramp:s=160x120:format=rgba,hwdownload,format=rgba",
    "overlay": graph("overlay_opencl=20:10", others=(source("yuva420p", "smptebars"),)),
    "pad": graph("pad_opencl=200:160:10:20:blue"),
    "prewitt": graph("prewitt_opencl"),
    "program": graph("program_opencl=source=kernels.cl:kernel=zoom", "rgba"),
    "remap": graph("remap_opencl", "rgba", (coordinates("W-1-X"), coordinates("Y/2"))),
    "roberts": graph("roberts_opencl"),
    "sobel": graph("sobel_opencl"),
    "tonemap": graph("setparams=color_trc=smpte2084:color_primaries=bt2020:colorspace=bt2020nc,"
                     "tonemap_opencl=tonemap=hable:format=nv12", "p010", output="nv12"),
    "transpose": graph("transpose_opencl"),
    "unsharp": graph("unsharp_opencl"),
    "xfade": graph("xfade_opencl=wipeleft:duration=0.6:offset=0.2", others=(source("yuv420p", "smptebars"),)),
}


def observe(filters: str, side: Side) -> Results:
    (side.folder / "kernels.cl").symlink_to(KERNELS)  # A full path would need escaping in the graph.
    finished = side.run(["ffmpeg", "-v", "error", "-init_hw_device", "opencl=device:0.0", "-filter_hw_device", "device",
                         "-filter_complex", filters, "-frames:v", "5", "-f", "framemd5", "-"], 120)
    frames = re.findall(r"^0,.*, ([0-9a-f]{32})$", finished.output, re.M)
    if finished.status != 0 or not frames:
        return {"": Outcome(Grade.CRASH if finished.died else Grade.FAIL)}
    return {"": Outcome(Grade.PASS, f"{len(frames)} frames, {hashlib.sha256(str(frames).encode()).hexdigest()[:12]}")}


def cases(selection: Selection) -> list[Case]:
    require("/usr/bin/ffmpeg", "ffmpeg")
    return [Case(name, partial(observe, GRAPHS[name])) for name in (QUICK if selection.quick else GRAPHS)]
