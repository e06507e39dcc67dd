"""The wheel's side of the operations. The calls and tolerances are those of ../opencv/, which gives
the reasons, unless a comment says otherwise. Arguments are bound beforehand, so that little Python
is counted."""

from functools import partial
from typing import Any

from saved_case import (Array, Peer, SavedCase, Work, covers_segments, cv, largest_difference, np,
                        share_found)

REPLICATE = cv.BORDER_REPLICATE


def into(ours: Array, tolerance: float, function: Any, *arguments: Any, **options: Any) -> Work:
    """A function that writes to `dst` an image like Tarsier's."""
    theirs = np.zeros_like(ours)
    return Work(partial(function, *arguments, dst=theirs, **options),
                lambda _: largest_difference(ours, theirs) <= tolerance)


def on_source(case: SavedCase, tolerance: float, function: Any, *arguments: Any,
              **options: Any) -> Work:
    return into(case.image(1), tolerance, function, case.image(0), *arguments, **options)


def mostly(case: SavedCase, share: float, run: Any) -> Work:
    """A mask, of which a share may differ."""
    return Work(run, lambda theirs: (case.image(1) != theirs).mean() <= share)


def on_two(function: Any) -> Peer:
    return lambda case: into(case.image(2), 0, function, case.image(0), case.image(1))


def blend(case: SavedCase) -> Work:
    return into(case.image(2), 1, cv.addWeighted, case.image(0), case.fields["weight_a"],
                case.image(1), case.fields["weight_b"], case.fields["offset"])


def masked_copy(case: SavedCase) -> Work:
    source, mask, ours = (case.image(index) for index in range(3))
    return Work(partial(cv.copyTo, source, mask, np.zeros_like(ours)),
                lambda theirs: cv.norm(ours, theirs, cv.NORM_INF, mask) == 0)


def size_of(case: SavedCase) -> tuple[int, int]:
    return case.whole("width"), case.whole("height")


def gaussian(case: SavedCase) -> Work:
    side = case.whole("side")
    tolerance = 0 if side <= 7 else 3 if case.image(0).itemsize == 2 else 2
    return on_source(case, tolerance, cv.GaussianBlur, (side, side), 0, borderType=REPLICATE)


def matrix(case: SavedCase) -> Work:
    weights = case.items("weights", "float32").reshape(size_of(case))
    return on_source(case, 1, cv.filter2D, -1, weights, borderType=REPLICATE)


def separable(case: SavedCase) -> Work:
    weights = case.items("weights_x", "float32")
    return on_source(case, 1, cv.sepFilter2D, -1, weights, weights, borderType=REPLICATE)


def morphology(case: SavedCase) -> Work:
    shape = cv.getStructuringElement(case.whole("shape"), size_of(case))
    function = cv.erode if case.name.startswith("erode") else cv.dilate
    return on_source(case, 0, function, shape)


def sobel(case: SavedCase) -> Work:
    source, ours, side = case.image(0), [case.image(1), case.image(2)], case.whole("gradient")
    depth, samples = (cv.CV_32F, "float32") if side == 7 else (cv.CV_16S, "int16")
    dx, dy = (np.zeros(source.shape, samples) for _ in ours)

    def each_alone() -> tuple[Array, Array]:
        return (cv.Sobel(source, depth, 1, 0, dx, side, 1, 0, REPLICATE),
                cv.Sobel(source, depth, 0, 1, dy, side, 1, 0, REPLICATE))

    together: Any = partial(cv.spatialGradient, source, dx, dy, side, REPLICATE)
    return Work(together if side == 3 else each_alone,
                lambda theirs: max(map(largest_difference, ours, theirs)) == 0)


def canny(case: SavedCase) -> Work:
    return mostly(case, 0, partial(cv.Canny, case.image(0), 50, 150, np.zeros_like(case.image(1)),
                                   3, case.name == "canny-l2"))


def harris(case: SavedCase) -> Work:
    return on_source(case, 1e-5 * np.abs(case.image(1)).max(), cv.cornerHarris, case.whole("block"),
                     case.whole("gradient"), 0.04, borderType=REPLICATE)


def corners(case: SavedCase) -> Work:
    ours = case.items("corners", "3float32")[:, :2]
    return Work(partial(cv.goodFeaturesToTrack, case.image(0), 1000, 0.01, 5,
                        useHarrisDetector=case.name == "corners-harris"),
                lambda theirs: min(share_found(ours, theirs, 5),
                                   share_found(theirs, ours, 5)) >= 0.95)


def fast(case: SavedCase) -> Work:
    return Work(partial(cv.FastFeatureDetector_create(20).detect, case.image(0)),
                lambda theirs: len(theirs) == case.lengths["corners"])


def to_rgb(case: SavedCase) -> Work:
    source, ours = case.image(0), case.image(1)
    is_packed = source.ndim == 3
    compared = (source[..., 0] if is_packed else source[:len(ours)]) >= 16
    code = cv.COLOR_YUV2RGB_YUYV if is_packed else cv.COLOR_YUV2RGB_NV12
    return Work(partial(cv.cvtColor, source, code, np.zeros_like(ours)),
                lambda theirs: cv.norm(ours, theirs, cv.NORM_INF, compared.view("uint8")) <= 1)


def to_yuv(case: SavedCase) -> Work:
    source, ours = case.image(0), case.image(1)
    return Work(partial(cv.cvtColor, source, cv.COLOR_RGB2YUV_I420, np.zeros_like(ours)),
                lambda theirs: largest_difference(ours[:len(source)], theirs[:len(source)]) <= 1)


def in_range(case: SavedCase) -> Work:
    source, theirs = case.image(0), np.zeros_like(case.image(1))
    low, high = (case.fields[f"{end}[0]"] if source.ndim == 2
                 else tuple(case.fields[f"{end}[{i}]"] for i in range(3))
                 for end in ("low", "high"))
    if case.name == "range-hsv":
        hsv = np.zeros_like(source)
        return mostly(case, 0.01, lambda: cv.inRange(cv.cvtColor(source, cv.COLOR_RGB2HSV, hsv),
                                                     low, high, theirs))
    return mostly(case, 0, partial(cv.inRange, source, low, high, theirs))


def adaptive(case: SavedCase) -> Work:
    return mostly(case, 0.001, partial(
        cv.adaptiveThreshold, case.image(0), 255, cv.ADAPTIVE_THRESH_MEAN_C, cv.THRESH_BINARY,
        case.whole("side"), case.fields["offset"], np.zeros_like(case.image(1))))


def resize(case: SavedCase) -> Work:
    method = [cv.INTER_LINEAR, cv.INTER_AREA, cv.INTER_NEAREST_EXACT][case.whole("method")]
    return on_source(case, 8 if case.image(0).itemsize == 2 else 1, cv.resize,
                     case.image(1).shape[1::-1], interpolation=method)


def remap(case: SavedCase) -> Work:
    """Of the three forms of a map, pairs of floats cost the wheel least."""
    places = case.items("places", "float32").reshape(*case.image(1).shape[:2], 2)
    return on_source(case, 1, cv.remap, np.nan_to_num(places, nan=-2), None, cv.INTER_LINEAR)


def warp(case: SavedCase) -> Work:
    ours, is_affine = case.image(1), case.name.startswith("affine")
    entries = case.items("matrix" if is_affine else "homography", "float64").reshape(3, 3)
    flags = cv.INTER_LINEAR | (cv.WARP_INVERSE_MAP if case.fields["inverse"] else 0)
    return Work(partial(cv.warpAffine if is_affine else cv.warpPerspective, case.image(0),
                        entries[:2] if is_affine else entries, ours.shape[1::-1],
                        np.zeros_like(ours), flags),
                lambda theirs: largest_difference(ours, theirs) <= 16
                and cv.norm(ours, theirs, cv.NORM_L1) <= 0.5 * ours.size)


def minmax(case: SavedCase) -> Work:
    return Work(partial(cv.minMaxLoc, case.image(0), case.images.get("mask")),
                lambda theirs: list(theirs[:2]) == list(case.items("extremes", "float64")))


def histogram(case: SavedCase) -> Work:
    counts, mask = case.items("counts", "uint32"), case.images.get("mask")
    return Work(partial(cv.calcHist, [case.image(0)], [0], mask, [256], [0, 256]),
                lambda theirs: (theirs.ravel() == counts).all())


def mean(case: SavedCase) -> Work:
    ours = case.items("distribution", "float64")[:2]
    return Work(partial(cv.meanStdDev, case.image(0), mask=case.images.get("mask")),
                lambda theirs: np.abs(np.ravel(theirs) - ours).max() < 1e-3)


def components(case: SavedCase) -> Work:
    labels = np.zeros(case.image(0).shape, "int32")
    return Work(partial(cv.connectedComponentsWithStats, case.image(0), labels),
                lambda theirs: theirs[0] == case.lengths["blobs"] + 1)


def contours(case: SavedCase) -> Work:
    method = cv.CHAIN_APPROX_SIMPLE if case.name == "contours" else cv.CHAIN_APPROX_NONE
    return Work(partial(cv.findContours, case.image(0), cv.RETR_TREE, method),
                lambda theirs: len(theirs[0]) == case.lengths["contours"]
                and sum(map(len, theirs[0])) == case.lengths["points"])


def lines(case: SavedCase) -> Work:
    bins = np.array([1, np.pi / 180])
    ours = case.items("lines", "3float32")[:, :2] / bins
    return Work(partial(cv.HoughLines, case.image(0), *bins, case.whole("min_votes") - 1),
                lambda theirs: theirs is None
                or share_found(theirs.reshape(-1, 2)[:100] / bins, ours, 1.5) >= 0.95)


def segments(case: SavedCase) -> Work:
    edges, votes = case.image(0), case.whole("min_votes")
    return Work(partial(cv.HoughLinesP, edges, 1, np.pi / 180, votes, None, 30, 10),
                lambda theirs: covers_segments(case, theirs, edges))


def circles(case: SavedCase) -> Work:
    ours = case.items("circles", "5float32")
    best = ours[(ours[:, 3] >= 0.9) & (np.abs(ours[:, 4]) >= 80), :2]
    return Work(partial(cv.HoughCircles, case.image(0), cv.HOUGH_GRADIENT_ALT, 1.5, 10, None, 300,
                        0.9, case.whole("min_radius")),
                lambda theirs: share_found(
                    best, () if theirs is None else theirs.reshape(-1, 3)[:, :2], 4) >= 0.5)


def chessboard(case: SavedCase) -> Work:
    """Only the wheel has this peer. Both must find the same corners, or none."""
    ours = case.items("corners", "2float32")
    board = case.whole("columns"), case.whole("rows")
    return Work(partial(cv.findChessboardCorners, case.image(0), board),
                lambda theirs: theirs[0] == (len(ours) > 0)
                and share_found(ours, theirs[1], 2) == 1)


# The first pattern that matches counts.
PEERS: dict[str, Peer] = {
    "absdiff-gray": on_two(cv.absdiff),
    "add-gray": on_two(cv.add),
    "subtract-gray": on_two(cv.subtract),
    "and-gray": on_two(cv.bitwise_and),
    "or-gray": on_two(cv.bitwise_or),
    "xor-gray": on_two(cv.bitwise_xor),
    "not-gray": lambda case: on_source(case, 0, cv.bitwise_not),
    "blend-gray": blend,
    "lookup-gray": lambda case: on_source(case, 0, cv.LUT, case.items("table", "uint8")),
    "masked-copy-[gr]*": masked_copy,
    "box-*": lambda case: on_source(case, 1, cv.blur, size_of(case), borderType=REPLICATE),
    "gaussian-*": gaussian,
    "convolve-matrix-*": matrix,
    "convolve-separable-*": separable,
    "median-*": lambda case: on_source(case, 0, cv.medianBlur, case.whole("side")),
    "erode-*": morphology,
    "dilate-*": morphology,
    "sobel-*": sobel,
    "canny-l[12]": canny,
    "harris-*[357]": harris,
    "corners-*": corners,
    "fast": fast,
    "convert-rgb-gray": lambda case: on_source(case, 1, cv.cvtColor, cv.COLOR_RGB2GRAY),
    "convert-rgb-bgra": lambda case: on_source(case, 0, cv.cvtColor, cv.COLOR_RGB2BGRA),
    "convert-rgb-i420": to_yuv,
    "convert-*-rgb": to_rgb,
    "demosaic-rgb": lambda case: on_source(case, 0, cv.cvtColor, cv.COLOR_BayerBG2RGB),
    "demosaic-gray": lambda case: on_source(case, 2, cv.cvtColor, cv.COLOR_BayerBG2GRAY),
    "extract-*": lambda case: on_source(case, 0, cv.extractChannel, case.whole("channel")),
    "range-[!n]*": in_range,
    "threshold-gray": lambda case: on_source(case, 0, cv.threshold, case.fields["level"], 255,
                                             cv.THRESH_BINARY),
    "otsu-gray": lambda case: on_source(case, 0, cv.threshold, 0, 255, cv.THRESH_OTSU),
    "adaptive-31": adaptive,
    "equalize-plain": lambda case: on_source(case, 0, cv.equalizeHist),
    "equalize-clahe": lambda case: on_source(case, 1, cv.createCLAHE().apply),
    "resize-?[!v]*": resize,
    "pyramid": lambda case: on_source(case, 0, cv.pyrDown, borderType=REPLICATE),
    "orient-flip*": lambda case: on_source(case, 0, cv.flip, 1),
    "orient-*[!2]": lambda case: on_source(case, 0, cv.rotate, cv.ROTATE_90_CLOCKWISE),
    "remap-[al]*[!2]": remap,
    "affine": warp,
    "affine-[rs][gh]*": warp,
    "perspective": warp,
    "perspective-rgb": warp,
    "minmax-*": minmax,
    "histogram-gray": histogram,
    "histogram-masked": histogram,
    "mean-*": mean,
    "integral": lambda case: mostly(case, 0, partial(cv.integral, case.image(0),
                                                     np.zeros_like(case.image(1)))),
    "components-l*": components,
    "contours*": contours,
    "hough-lines": lines,
    "hough-segments": segments,
    "hough-circles": circles,
    "chessboard*": chessboard,
}
