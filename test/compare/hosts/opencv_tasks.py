"""OpenCV's functions on UMat."""
import ctypes
from collections.abc import Callable
from ctypes import c_int, c_uint, c_void_p

import cv2
import numpy

from protocol import Builds, Skip, Task, serve

builds = Builds()
launches = 0
hooks = []  # ctypes does not keep a callback alive.


def hook(name: str, signature: list[type], notice: Callable[[int], None]) -> None:
    """OpenCV falls back to the CPU in silence, so watch the function pointers that it calls OpenCL by."""
    prototype = ctypes.CFUNCTYPE(*signature)
    real = prototype((name, ctypes.CDLL("libOpenCL.so.1")))

    def forward(*arguments: object) -> int:
        result = real(*arguments)
        notice(result)
        return result

    hooks.append(prototype(forward))
    c_void_p.in_dll(ctypes.CDLL(cv2.__file__), f"{name}_pfn").value = ctypes.cast(hooks[-1], c_void_p).value


def notice_launch(status: int) -> None:
    global launches
    launches += status == 0


def notice_source(program: int) -> None:
    builds.sources += 1


def notice_binary(program: int) -> None:
    builds.binaries += 1


def download(result: object) -> object:
    if isinstance(result, (tuple, list)):
        return [download(part) for part in result]
    return result.get() if isinstance(result, cv2.UMat) else result


def perform(task: Task) -> object:
    before = launches
    result = download(task())
    cv2.ocl.finish()
    if launches == before:
        raise Skip
    return result


def picture(channels: int = 1, kind: str = "uint8", seed: int = 0, width: int = 128) -> cv2.UMat:
    """Blocks with noise, so that there are edges and corners."""
    random = numpy.random.default_rng(seed)
    blocks = random.integers(1, 230, (12, 16, channels)).repeat(8, 0).repeat(8, 1)
    return cv2.UMat((blocks + random.integers(0, 25, blocks.shape))[:, :width].astype(kind))


def floats(channels: int = 1, seed: int = 0) -> cv2.UMat:
    return picture(channels, "float32", seed)


def odd(channels: int = 1, kind: str = "uint8") -> cv2.UMat:
    """A view whose start and rows are not aligned."""
    return cv2.UMat(picture(channels, kind, width=125), (3, 90), (1, 118))


def shifted() -> cv2.UMat:
    return cv2.UMat(numpy.roll(picture().get(), 2, 1))


def subtract_background(model: cv2.BackgroundSubtractor) -> list[cv2.UMat]:
    return [model.apply(picture(3, seed=seed)) for seed in (0, 0, 1)]


def disparity() -> cv2.UMat:
    matcher = cv2.StereoBM_create(16, 9)
    matcher.setTextureThreshold(0)  # Any other value is left to the CPU.
    return matcher.compute(shifted(), picture())


TURN = cv2.getRotationMatrix2D((60, 40), 17, 0.9)
BOX = numpy.ones((3, 3), "uint8")
POINTS = numpy.float32([[[x, y]] for x in range(24, 104, 16) for y in range(24, 72, 16)])

GROUPS: dict[str, dict[str, Task]] = {
    "basics": {
        "add": lambda: cv2.add(picture(3), picture(3, seed=1)),
        "cvtColor-gray": lambda: cv2.cvtColor(picture(3), cv2.COLOR_BGR2GRAY),
        "threshold-view": lambda: cv2.threshold(odd(), 100, 255, cv2.THRESH_BINARY),
        "resize-linear": lambda: cv2.resize(picture(4), (77, 53)),
    },
    "arithmetic": {
        "subtract-view": lambda: cv2.subtract(odd(4), odd(4)),
        "multiply": lambda: cv2.multiply(floats(), floats(seed=1), scale=0.3),
        "divide-double": lambda: cv2.divide(picture(1, "float64"), picture(1, "float64", 1)),
        "absdiff": lambda: cv2.absdiff(picture(1, "int16"), picture(1, "int16", 1)),
        "addWeighted": lambda: cv2.addWeighted(picture(3), 0.3, picture(3, seed=1), 0.6, 5),
        "bitwise_xor": lambda: cv2.bitwise_xor(picture(), picture(seed=1)),
        "compare": lambda: cv2.compare(floats(), floats(seed=1), cv2.CMP_LT),
        "log": lambda: cv2.log(floats()),
        "pow": lambda: cv2.pow(floats(), 1.7),
        "cartToPolar": lambda: cv2.cartToPolar(floats(), floats(seed=1)),
        "convertScaleAbs": lambda: cv2.convertScaleAbs(floats(), alpha=-0.7),
        "inRange": lambda: cv2.inRange(picture(), picture(seed=1), picture(seed=2)),
    },
    "layout": {
        "transpose": lambda: cv2.transpose(odd(3)),
        "flip": lambda: cv2.flip(odd(), -1),
        "split": lambda: cv2.split(picture(3)),
        "merge": lambda: cv2.merge([picture(), picture(seed=1)]),
        "copyMakeBorder": lambda: cv2.copyMakeBorder(picture(), 2, 3, 4, 5, cv2.BORDER_REFLECT),
        "LUT": lambda: cv2.LUT(odd(), cv2.UMat(numpy.arange(256, dtype="uint8")[::-1].copy())),
    },
    "reductions": {
        "sumElems": lambda: cv2.sumElems(picture(3)),
        "countNonZero": lambda: cv2.countNonZero(odd()),
        "minMaxLoc": lambda: cv2.minMaxLoc(floats()),
        "meanStdDev": lambda: cv2.meanStdDev(picture(), mask=picture(seed=1)),
        "norm": lambda: cv2.norm(floats(), cv2.NORM_L2, picture(seed=1)),
        "reduce": lambda: cv2.reduce(floats(), 0, cv2.REDUCE_SUM),
        "integral": lambda: cv2.integral(picture()),
        "equalizeHist": lambda: cv2.equalizeHist(picture()),
        "gemm": lambda: cv2.gemm(floats(), floats(seed=1), 1, picture(1, "float32", width=96), 1, flags=cv2.GEMM_2_T),
        "dft": lambda: cv2.dft(floats(2)),
    },
    "colours": {
        "hsv": lambda: cv2.cvtColor(picture(3), cv2.COLOR_BGR2HSV),
        "lab": lambda: cv2.cvtColor(picture(3), cv2.COLOR_BGR2Lab),
        "ycrcb": lambda: cv2.cvtColor(floats(3), cv2.COLOR_BGR2YCrCb),
        "nv12": lambda: cv2.cvtColor(picture(), cv2.COLOR_YUV2BGR_NV12),
    },
    "filters": {
        "blur": lambda: cv2.blur(picture(), (5, 5)),
        "GaussianBlur": lambda: cv2.GaussianBlur(floats(), (7, 7), 1.5),
        "medianBlur": lambda: cv2.medianBlur(picture(), 3),
        "bilateralFilter": lambda: cv2.bilateralFilter(picture(), 5, 30, 3),
        "filter2D": lambda: cv2.filter2D(odd(), -1, numpy.float32([[0, 1, 0], [1, -3, 1], [0, 1, 0]])),
        "Sobel": lambda: cv2.Sobel(picture(), cv2.CV_16S, 1, 0),
        "Laplacian": lambda: cv2.Laplacian(picture(), cv2.CV_16S, ksize=5),
        "erode": lambda: cv2.erode(picture(4), BOX),
        "CLAHE": lambda: cv2.createCLAHE().apply(picture()),
    },
    "geometry": {
        "resize-area": lambda: cv2.resize(picture(), (50, 40), interpolation=cv2.INTER_AREA),
        "warpAffine": lambda: cv2.warpAffine(picture(3), TURN, (128, 96), flags=cv2.INTER_CUBIC),
        "warpPerspective": lambda: cv2.warpPerspective(floats(), numpy.vstack([TURN, [0.001, 0, 1]]), (128, 96)),
        "remap": lambda: cv2.remap(picture(), floats(seed=1), floats(seed=2), cv2.INTER_LINEAR),
        "pyrDown": lambda: cv2.pyrDown(odd()),
        "pyrUp": lambda: cv2.pyrUp(picture()),
    },
    "features": {
        "Canny": lambda: cv2.Canny(picture(), 60, 160),
        "cornerHarris": lambda: cv2.cornerHarris(picture(), 3, 3, 0.04),
        "FAST": lambda: sorted(point.pt for point in cv2.FastFeatureDetector_create().detect(picture())),
        "matchTemplate": lambda: cv2.matchTemplate(picture(), cv2.UMat(picture(), (8, 16), (8, 16)), cv2.TM_SQDIFF),
        "BFMatcher": lambda: [pair.trainIdx for pair in cv2.BFMatcher().match(floats(), floats(seed=1))],
    },
    "video": {
        "accumulateWeighted": lambda: cv2.accumulateWeighted(picture(), floats(seed=1), 0.2),
        "MOG2": lambda: subtract_background(cv2.createBackgroundSubtractorMOG2()),
        "PyrLK": lambda: cv2.calcOpticalFlowPyrLK(picture(), shifted(), cv2.UMat(POINTS.reshape(1, -1, 2)), None)[:2],
        "Farneback": lambda: cv2.calcOpticalFlowFarneback(picture(), shifted(), cv2.UMat(96, 128, cv2.CV_32FC2),
                                                          0.5, 1, 9, 1, 5, 1.1, 0),
        "StereoBM": disparity,
        "fastNlMeans": lambda: cv2.fastNlMeansDenoising(picture(), None, 10, 3, 7),
    },
}

hook("clEnqueueNDRangeKernel", [c_int, c_void_p, c_void_p, c_uint, *[c_void_p] * 3, c_uint, *[c_void_p] * 2],
     notice_launch)
hook("clCreateProgramWithSource", [c_void_p, c_void_p, c_uint, *[c_void_p] * 3], notice_source)
hook("clCreateProgramWithBinary", [c_void_p, c_void_p, c_uint, *[c_void_p] * 5], notice_binary)
serve(GROUPS, perform, builds)
