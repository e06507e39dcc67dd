"""NVIDIA's NPP, as the mean of 20 queued calls whose results stay on the device. LD_LIBRARY_PATH
must reach CUDA's libraries.
"""

from ctypes import (CDLL, POINTER, Structure, byref, c_float, c_int, c_short, c_size_t, c_uint,
                    c_void_p, sizeof)

import agreement
from agreement import Array, Difference, Results, numpy
from common import Work

MASK_SIZES = {3: 200, 5: 201}
# NPP's own 7x7 Gaussian has other weights, and is slower.
GAUSSIAN_7 = [weight / 64 for weight in (2, 7, 14, 18, 14, 7, 2)]
SOBEL, NORM_L1, REPLICATE = 0, 1, 2
HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2


class Pair(Structure):
    """NppiSize and NppiPoint."""
    _fields_ = [("x", c_int), ("y", c_int)]


class StreamContext(Structure):
    _fields_ = [("stream", c_void_p), ("device", c_int), ("multiprocessors", c_int),
                ("threads_per_multiprocessor", c_int), ("threads_per_block", c_int),
                ("shared_bytes_per_block", c_size_t), ("major", c_int), ("minor", c_int),
                ("stream_flags", c_uint), ("reserved", c_int)]


def require(status: int) -> None:
    if status != 0:
        raise OSError(f"CUDA or NPP gave the status {status}")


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
        self.cases = {**self.filters(), "minmax-locations-u8": self.minmax()}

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
