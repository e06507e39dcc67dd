"""NVIDIA's NPP, as the mean of 20 queued calls. Its results stay on the device, and it has
conventions of its own, so only its time is compared. LD_LIBRARY_PATH must reach CUDA's libraries.
"""

from ctypes import (CDLL, Structure, byref, c_float, c_int, c_short, c_size_t, c_uint, c_void_p,
                    sizeof)

from common import Call, Picture, microseconds

MASK_SIZES = {3: 200, 5: 201, 7: 400}
SOBEL, NORM_L1, REPLICATE = 0, 1, 2
HOST_TO_DEVICE = 1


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
    def __init__(self, picture: Picture) -> None:
        self.cuda = CDLL("libcudart.so")
        self.heading = "NPP, queued"
        self.size = Pair(picture.width, picture.height)
        # In the order of the fields: the numbers are those of cudaDeviceAttr.
        self.stream = StreamContext(None, 0, *(self.attribute(n) for n in (16, 39, 1, 8, 75, 76)))
        self.source = self.allocate(len(picture.pixels))
        self.output = self.allocate(4 * len(picture.pixels))
        require(self.cuda.cudaMemcpy(self.source, picture.pixels, c_size_t(len(picture.pixels)),
                                     HOST_TO_DEVICE))
        self.calls = {**self.filters(), **self.others()}

    def attribute(self, number: int) -> int:
        value = c_int()
        require(self.cuda.cudaDeviceGetAttribute(byref(value), number, 0))
        return value.value

    def allocate(self, byte_count: int) -> c_void_p:
        address = c_void_p()
        require(self.cuda.cudaMalloc(byref(address), c_size_t(byte_count)))
        return address

    def filters(self) -> dict[str, Call]:
        npp = CDLL("libnppif.so")
        harris_bytes, canny_bytes = c_int(), c_int()
        require(npp.nppiFilterHarrisCornersBorderGetBufferSize(self.size, byref(harris_bytes)))
        require(npp.nppiFilterCannyBorderGetBufferSize(self.size, byref(canny_bytes)))
        scratch = self.allocate(max(harris_bytes.value, canny_bytes.value))
        source = (self.source, self.size.x, self.size, Pair(0, 0))
        gray = (self.output, self.size.x, self.size)
        scores = (self.output, 4 * self.size.x, self.size)

        def harris(block: int) -> Call:
            return lambda: require(npp.nppiFilterHarrisCornersBorder_8u32f_C1R_Ctx(
                *source, *scores, SOBEL, MASK_SIZES[3], MASK_SIZES[block], c_float(0.04),
                c_float(1), REPLICATE, scratch, self.stream))

        return {
            "box-31": lambda: require(npp.nppiFilterBoxBorder_8u_C1R_Ctx(
                *source, *gray, Pair(31, 31), Pair(15, 15), REPLICATE, self.stream)),
            "gaussian-7": lambda: require(npp.nppiFilterGaussBorder_8u_C1R_Ctx(
                *source, *gray, MASK_SIZES[7], REPLICATE, self.stream)),
            "harris-3": harris(3),
            "harris-5": harris(5),
            "canny-l1": lambda: require(npp.nppiFilterCannyBorder_8u_C1R_Ctx(
                *source, *gray, SOBEL, MASK_SIZES[3], c_short(50), c_short(150), NORM_L1,
                REPLICATE, scratch, self.stream)),
        }

    def others(self) -> dict[str, Call]:
        statistics, exchange = CDLL("libnppist.so"), CDLL("libnppidei.so")
        scratch_bytes = c_size_t()
        require(statistics.nppiMinMaxIndxGetBufferHostSize_8u_C1R_Ctx(
            self.size, byref(scratch_bytes), self.stream))
        scratch = self.allocate(scratch_bytes.value)
        results = [self.allocate(sizeof(Pair)) for _ in range(4)]
        return {
            "copy": lambda: require(exchange.nppiCopy_8u_C1R_Ctx(
                self.source, self.size.x, self.output, self.size.x, self.size, self.stream)),
            "minmax-locations-u8": lambda: require(statistics.nppiMinMaxIndx_8u_C1R_Ctx(
                self.source, self.size.x, self.size, *results, scratch, self.stream)),
        }

    def measure(self, case: str) -> float | None:
        if case not in self.calls:
            return None
        return microseconds(self.calls[case], lambda: require(self.cuda.cudaDeviceSynchronize()),
                            20)
