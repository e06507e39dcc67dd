"""OpenCV's OpenCL paths, on images that stay on the device, with a wait after each call."""

import importlib
import math

from common import Call, Picture, microseconds


class OpenCv:
    def __init__(self, picture: Picture) -> None:
        cv = self.cv = importlib.import_module("cv2")
        numpy = importlib.import_module("numpy")
        if not cv.ocl.useOpenCL():
            raise OSError("it finds no OpenCL device; OPENCV_OPENCL_DEVICE can name one")
        self.heading = f"OpenCV {cv.__version__}, waited"
        pixels = numpy.frombuffer(picture.pixels, numpy.uint8).reshape(picture.height, -1)
        source, edges = cv.UMat(pixels), cv.UMat(cv.Canny(pixels, 50, 150))
        gray = cv.UMat(picture.height, picture.width, cv.CV_8U)
        scores = cv.UMat(picture.height, picture.width, cv.CV_32F)
        border, degree = cv.BORDER_REPLICATE, math.pi / 180
        line_votes = 800 if picture.height > 1080 else 400 if picture.height > 480 else 150
        segment_votes = 800 if picture.height > 1080 else 80

        self.calls: dict[str, Call] = {
            "minmax-locations-u8": lambda: cv.minMaxLoc(source),
            "box-31": lambda: cv.blur(source, (31, 31), gray, borderType=border),
            "gaussian-7": lambda: cv.GaussianBlur(source, (7, 7), 0, gray, borderType=border),
            "harris-3": lambda: cv.cornerHarris(source, 3, 3, 0.04, scores, border),
            "harris-5": lambda: cv.cornerHarris(source, 5, 3, 0.04, scores, border),
            "harris-7": lambda: cv.cornerHarris(source, 7, 3, 0.04, scores, border),
            "corners-harris": lambda: cv.goodFeaturesToTrack(
                source, 1000, 0.01, 5, blockSize=3, useHarrisDetector=True),
            "canny-l1": lambda: cv.Canny(source, 50, 150, gray),
            "hough-lines": lambda: cv.HoughLines(edges, 1, degree, line_votes),
            "hough-segments": lambda: cv.HoughLinesP(
                edges, 1, degree, segment_votes, minLineLength=30, maxLineGap=10),
        }

    def measure(self, case: str) -> float | None:
        return microseconds(self.calls[case], self.cv.ocl.finish, 1) if case in self.calls else None
