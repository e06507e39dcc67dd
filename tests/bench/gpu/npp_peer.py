"""NVIDIA's NPP, as the mean of 20 queued calls whose results stay on the device. LD_LIBRARY_PATH
must reach CUDA's libraries.
"""

from ctypes import (CDLL, POINTER, Structure, byref, c_double, c_float, c_int, c_short, c_size_t,
                    c_uint, c_void_p, sizeof)
from math import cos, radians, sin

import agreement
from agreement import Array, Difference, Results, numpy
from common import Call, Work

MASK_SIZES = {3: 200, 5: 201}
# NPP's own 7x7 Gaussian has other weights, and is slower.
GAUSSIAN_7 = [weight / 64 for weight in (2, 7, 14, 18, 14, 7, 2)]
SOBEL, NORM_L1, REPLICATE, LINEAR = 0, 1, 2, 2
HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2


class Pair(Structure):
    """NppiSize and NppiPoint."""
    _fields_ = [("x", c_int), ("y", c_int)]


class Rectangle(Structure):
    _fields_ = [("corner", Pair), ("size", Pair)]


class StreamContext(Structure):
    _fields_ = [("stream", c_void_p), ("device", c_int), ("multiprocessors", c_int),
                ("threads_per_multiprocessor", c_int), ("threads_per_block", c_int),
                ("shared_bytes_per_block", c_size_t), ("major", c_int), ("minor", c_int),
                ("stream_flags", c_uint), ("reserved", c_int)]


def require(status: int) -> None:
    if status != 0:
        raise OSError(f"CUDA or NPP gave the status {status}")


def lens_places(width: int, height: int) -> list[Array]:
    """The map of the case remap-lens."""
    focal_length, cx, cy = 0.8 * max(width, height), 0.49 * (width - 1), 0.52 * (height - 1)
    x, y = numpy().meshgrid((numpy().arange(width) - cx) / focal_length,
                            (numpy().arange(height) - cy) / focal_length)
    square = x * x + y * y
    gain = 1 - 0.27 * square + 0.08 * square * square
    across = x * gain + 0.002 * x * y - 0.002 * (square + 2 * x * x)
    down = y * gain + 0.001 * (square + 2 * y * y) - 0.004 * x * y
    return [(focal_length * across + cx).astype("float32"),
            (focal_length * down + cy).astype("float32")]


class Npp:
    queued_calls = 20

    def __init__(self, picture: Array) -> None:
        self.cuda = CDLL("libcudart.so")
        get_version = CDLL("libnppc.so").nppGetLibVersion
        get_version.restype = POINTER(c_int)
        self.heading = f"NPP {get_version()[0]}.{get_version()[1]}, queued"
        self.size = Pair(*reversed(picture.shape))
        # In the order of the fields: the numbers are those of cudaDeviceAttr.
        self.stream = StreamContext(None, 0, *(self.attribute(n) for n in (16, 39, 1, 8, 75, 76)))
        self.source = self.upload(picture)
        self.output = self.allocate(4 * picture.size)
        self.cases = {**self.filters(), **self.ranks(), **self.geometry(),
                      "minmax-locations-u8": self.minmax(), "absdiff-gray": self.absdiff(picture),
                      "histogram-gray": self.histogram()}

    def attribute(self, number: int) -> int:
        value = c_int()
        require(self.cuda.cudaDeviceGetAttribute(byref(value), number, 0))
        return value.value

    def allocate(self, byte_count: int) -> c_void_p:
        address = c_void_p()
        require(self.cuda.cudaMalloc(byref(address), c_size_t(byte_count)))
        return address

    def upload(self, array: Array) -> c_void_p:
        address = self.allocate(array.nbytes)
        require(self.cuda.cudaMemcpy(address, array.tobytes(), c_size_t(array.nbytes),
                                     HOST_TO_DEVICE))
        return address

    def fetch(self, address: c_void_p, shape: tuple[int, ...], sample_type: str) -> Array:
        array = numpy().empty(shape, sample_type)
        require(self.cuda.cudaMemcpy(c_void_p(array.ctypes.data), address, c_size_t(array.nbytes),
                                     DEVICE_TO_HOST))
        return array

    def image(self, sample_type: str = "uint8") -> Array:
        return self.fetch(self.output, (self.size.y, self.size.x), sample_type)

    def filters(self) -> dict[str, Work]:
        npp = CDLL("libnppif.so")
        harris_bytes, canny_bytes = c_int(), c_int()
        require(npp.nppiFilterHarrisCornersBorderGetBufferSize(self.size, byref(harris_bytes)))
        require(npp.nppiFilterCannyBorderGetBufferSize(self.size, byref(canny_bytes)))
        scratch = self.allocate(max(harris_bytes.value, canny_bytes.value))
        weights = self.upload(numpy().array(GAUSSIAN_7, "float32"))
        source = (self.source, self.size.x, self.size, Pair(0, 0))
        gray = (self.output, self.size.x, self.size)
        scores = (self.output, 4 * self.size.x, self.size)

        def harris(block: int) -> Work:
            return Work(
                lambda: require(npp.nppiFilterHarrisCornersBorder_8u32f_C1R_Ctx(
                    *source, *scores, SOBEL, MASK_SIZES[3], MASK_SIZES[block], c_float(0.04),
                    c_float(1), REPLICATE, scratch, self.stream)),
                self.compare_scores)

        return {
            "box-31": Work(
                lambda: require(npp.nppiFilterBoxBorder_8u_C1R_Ctx(
                    *source, *gray, Pair(31, 31), Pair(15, 15), REPLICATE, self.stream)),
                lambda ours, _: agreement.levels(ours, self.image(), 1)),
            "gaussian-7": Work(
                lambda: require(npp.nppiFilterGaussAdvancedBorder_8u_C1R_Ctx(
                    *source, *gray, len(GAUSSIAN_7), weights, REPLICATE, self.stream)),
                lambda ours, _: agreement.levels(ours, self.image(), 1)),
            "harris-3": harris(3),
            "harris-5": harris(5),
            "canny-l1": Work(
                lambda: require(npp.nppiFilterCannyBorder_8u_C1R_Ctx(
                    *source, *gray, SOBEL, MASK_SIZES[3], c_short(50), c_short(150), NORM_L1,
                    REPLICATE, scratch, self.stream)),
                lambda ours, _: agreement.edges_among(ours, self.image())),
        }

    def near(self, run: Call, levels: int, size: Pair) -> Work:
        return Work(run, lambda ours, _: agreement.most_levels(
            ours, self.fetch(self.output, (size.y, size.x), "uint8"), levels))

    def ranks(self) -> dict[str, Work]:
        """NPP's median has no border, so it leaves out a margin."""
        filters, morphology = CDLL("libnppif.so"), CDLL("libnppim.so")
        width, margin = self.size.x, 2 * self.size.x + 2
        inner = Pair(width - 4, self.size.y - 4)
        source, output = (c_void_p((at.value or 0) + margin) for at in (self.source, self.output))

        def median(side: int) -> Work:
            scratch_bytes = c_uint()
            require(filters.nppiFilterMedianGetBufferSize_8u_C1R_Ctx(
                inner, Pair(side, side), byref(scratch_bytes), self.stream))
            scratch = self.allocate(scratch_bytes.value)
            return self.near(lambda: require(filters.nppiFilterMedian_8u_C1R_Ctx(
                source, width, output, width, inner, Pair(side, side), Pair(side // 2, side // 2),
                scratch, self.stream)), 0, self.size)

        return {
            "median-3": median(3),
            "median-5": median(5),
            "erode-3": self.near(lambda: require(morphology.nppiErode3x3Border_8u_C1R_Ctx(
                self.source, width, self.size, Pair(0, 0), self.output, width, self.size,
                REPLICATE, self.stream)), 0, self.size),
        }

    def geometry(self) -> dict[str, Work]:
        npp, exchange = CDLL("libnppig.so"), CDLL("libnppidei.so")
        width, height = self.size.x, self.size.y
        whole = Rectangle(Pair(0, 0), self.size)
        small = Pair(-(-3 * width // 5), -(-3 * height // 5))
        source = (self.source, self.size, width, whole)
        xs, ys = (self.upload(places) for places in lens_places(width, height))
        c, s = 0.8 * cos(radians(10)), 0.8 * sin(radians(10))
        x, y = (width - 1) / 2, (height - 1) / 2
        turn = (c_double * 6)(c, s, x - c * x - s * y, -s, c, y + s * x - c * y)
        lean = (c_double * 9)(0.7, -0.15 * width / height, 0.18 * width, 0.08 * height / width,
                              0.65, 0.05 * height, 0.05 / width, -0.25 / height, 1)
        return {
            "remap-lens": self.near(lambda: require(npp.nppiRemap_8u_C1R_Ctx(
                *source, xs, 4 * width, ys, 4 * width, self.output, width, self.size, LINEAR,
                self.stream)), 4, self.size),
            "affine": self.near(lambda: require(npp.nppiWarpAffineBack_8u_C1R_Ctx(
                *source, self.output, width, whole, turn, LINEAR, self.stream)), 4, self.size),
            "perspective": self.near(lambda: require(npp.nppiWarpPerspectiveBack_8u_C1R_Ctx(
                *source, self.output, width, whole, lean, LINEAR, self.stream)), 4, self.size),
            "resize-bilinear": self.near(lambda: require(npp.nppiResizeSqrPixel_8u_C1R_Ctx(
                *source, self.output, small.x, Rectangle(Pair(0, 0), small),
                c_double(small.x / width), c_double(small.y / height), c_double(0), c_double(0),
                LINEAR, self.stream)), 4, small),
            "orient-90": Work(  # a transpose, which is its nearest
                lambda: require(exchange.nppiTranspose_8u_C1R_Ctx(
                    self.source, width, self.output, height, self.size, self.stream)),
                lambda ours, _: agreement.most_levels(
                    ours, self.fetch(self.output, (width, height), "uint8")[:, ::-1], 0)),
        }

    def absdiff(self, picture: Array) -> Work:
        """With the catalogue's next frame, but for its edges."""
        npp, width = CDLL("libnppial.so"), self.size.x
        moved = sum(numpy().roll(picture.astype(int), (-3, -x), (0, 1)) for x in (5, 6))
        other = self.upload(numpy().array(moved * 63 // 128, "uint8"))
        return self.near(lambda: require(npp.nppiAbsDiff_8u_C1R_Ctx(
            self.source, width, other, width, self.output, width, self.size, self.stream)),
            0, self.size)

    def histogram(self) -> Work:
        npp = CDLL("libnppist.so")
        scratch_bytes = c_size_t()
        require(npp.nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(
            self.size, 257, byref(scratch_bytes), self.stream))
        scratch = self.allocate(scratch_bytes.value)
        return Work(
            lambda: require(npp.nppiHistogramEven_8u_C1R_Ctx(
                self.source, self.size.x, self.size, self.output, 257, 0, 256, scratch,
                self.stream)),
            lambda ours, _: agreement.counts(ours, self.fetch(self.output, (256,), "uint32")))

    def compare_scores(self, ours: Results, _: object) -> Difference:
        """NPP scales its scores in a way of its own, so the peaks are made equal first."""
        theirs = self.image("float32")
        factor = abs(ours.image("float32")).max() / (abs(theirs).max() or 1)
        return agreement.scores(ours, theirs * factor, 1e-5)

    def minmax(self) -> Work:
        npp = CDLL("libnppist.so")
        scratch_bytes = c_size_t()
        require(npp.nppiMinMaxIndxGetBufferHostSize_8u_C1R_Ctx(
            self.size, byref(scratch_bytes), self.stream))
        scratch = self.allocate(scratch_bytes.value)
        results = [self.allocate(sizeof(Pair)) for _ in range(4)]
        return Work(
            lambda: require(npp.nppiMinMaxIndx_8u_C1R_Ctx(
                self.source, self.size.x, self.size, *results, scratch, self.stream)),
            lambda ours, _: agreement.extremes_and_rows(
                ours, [self.fetch(value, (1,), "uint8")[0] for value in results[:2]],
                [self.fetch(place, (2,), "int32")[1] for place in results[2:]]))

    def wait(self) -> None:
        require(self.cuda.cudaDeviceSynchronize())
