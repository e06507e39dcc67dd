"""OpenCV's OpenCL paths, on images that stay on the device, with a wait after each call."""

import importlib
import math

import agreement
from agreement import Array, numpy
from common import Call, Work


def rows_of(found: Array, words: int) -> Array:
    """One of OpenCV's lists on the host. An empty one is None."""
    listed = None if found is None else found.get()
    return numpy().zeros((0, words), int) if listed is None else listed.reshape(-1, words)


class OpenCv:
    queued_calls = 1

    def __init__(self, picture: Array) -> None:
        cv = self.cv = importlib.import_module("cv2")
        if not cv.ocl.useOpenCL():
            raise OSError("it finds no OpenCL device; OPENCV_OPENCL_DEVICE can name one")
        self.heading = f"OpenCV {cv.__version__}, waited"
        self.cases = {**self.filters(picture), **self.searches(picture)}

    def filters(self, picture: Array) -> dict[str, Work]:
        cv = self.cv
        source, border = cv.UMat(picture), cv.BORDER_REPLICATE
        gray, scores = cv.UMat(*picture.shape, cv.CV_8U), cv.UMat(*picture.shape, cv.CV_32F)

        def blur(call: Call) -> Work:
            return Work(call, lambda ours, theirs: agreement.levels(ours, theirs.get(), 1))

        def harris(block: int) -> Work:
            return Work(lambda: cv.cornerHarris(source, block, 3, 0.04, scores, border),
                        lambda ours, theirs: agreement.scores(ours, theirs.get(), 1e-5))

        return {
            "box-31": blur(lambda: cv.blur(source, (31, 31), gray, borderType=border)),
            "gaussian-7": blur(lambda: cv.GaussianBlur(source, (7, 7), 0, gray, borderType=border)),
            **{f"harris-{block}": harris(block) for block in (3, 5, 7)},
            "canny-l1": Work(
                lambda: cv.Canny(source, 50, 150, gray),
                lambda ours, theirs: agreement.marks(ours.image(), theirs.get(), 1, 0.05)),
        }

    def searches(self, picture: Array) -> dict[str, Work]:
        cv = self.cv
        source, edges = cv.UMat(picture), cv.UMat(cv.Canny(picture, 50, 150))
        height, degree = len(picture), math.pi / 180
        line_votes = 800 if height > 1080 else 400 if height > 480 else 150
        segment_votes = 800 if height > 1080 else 80
        return {
            "minmax-locations-u8": Work(
                lambda: cv.minMaxLoc(source),
                lambda ours, theirs: agreement.extremes(ours, theirs[:2], theirs[2:])),
            "corners-harris": Work(
                lambda: cv.goodFeaturesToTrack(source, 1000, 0.01, 5, useHarrisDetector=True),
                lambda ours, theirs: agreement.corners(ours, rows_of(theirs, 2))),
            "hough-lines": Work(
                lambda: cv.HoughLines(edges, 1, degree, line_votes),
                lambda ours, theirs: agreement.lines(ours, rows_of(theirs, 2))),
            "hough-segments": Work(
                lambda: cv.HoughLinesP(edges, 1, degree, segment_votes, None, 30, 10),
                lambda ours, theirs: agreement.segments(ours, rows_of(theirs, 4))),
        }

    def wait(self) -> None:
        self.cv.ocl.finish()
