"""Memory stays flat over 100,000 calls."""

import ctypes
import gc
import sys

import numpy as np
import pytest

import tarsier


class Heap(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in
                "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keep".split()]


def heap_bytes():
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Heap
    heap = mallinfo()
    return heap.uordblks + heap.hblkhd


def refused(function, *args, **keywords):
    try:
        function(*args, **keywords)
    except (ValueError, TypeError, OSError):
        return
    pytest.fail("the call was taken")


@pytest.mark.memory
def test_memory_is_flat():
    gray = np.random.default_rng(1).integers(0, 256, (12, 16), np.uint8)
    out, yuv, png = gray.copy(), tarsier.Image(gray, "nv12"), tarsier.image_encode(gray, "png")
    lens = tarsier.Lens(fx=9, fy=9)
    camera, pyramid = tarsier.Camera("scene", size=(4, 4)), tarsier.Pyramid((16, 12))
    tracker, context = tarsier.Tracker(4), tarsier.Context(threads=1)
    calls = [
        lambda: tarsier.gaussian_blur(gray, out=out, border="Constant", context=context),
        lambda: tarsier.median(gray.T),
        lambda: tarsier.convert(yuv, "rgb"),
        lambda: tarsier.sobel(gray),
        lambda: tarsier.corners(gray, limit=5, mask=out),
        lambda: tarsier.components(gray, limit=5),
        lambda: tarsier.mean_deviation(gray),
        lambda: tarsier.convex_hull([(0, 0), (1, 5), (4, 2)]),
        lambda: tarsier.lens_check(lens),
        lambda: tarsier.draw_text(out, "a", (0, 0), 255),
        lambda: tarsier.image_decode(png),
        lambda: tracker.update(gray, flow={"levels": 1}),
        lambda: pyramid.level(1),
        lambda: tarsier.Pyramid((8, 8)),
        lambda: tarsier.Context(threads=1).device,
        lambda: camera.read(),
        lambda: refused(tarsier.median, gray, side=4),
        lambda: refused(tarsier.median, gray, border=gray),
        lambda: refused(tarsier.median, gray, out=gray.T),
        lambda: refused(tarsier.image_decode, png[:20]),
    ]

    def usage_after(count):
        for call in calls * (count // len(calls)):
            call()
        gc.collect()
        return heap_bytes(), sys.getallocatedblocks(), list(map(sys.getrefcount, [gray, out, png]))

    before, after = usage_after(4000), usage_after(100_000)
    print(f"the heap grew by {after[0] - before[0]} bytes, Python by {after[1] - before[1]} blocks")
    # The least leak in one kind of call would be 160,000 bytes, or 5,000 blocks.
    assert after[0] - before[0] < 50_000 and after[1] - before[1] < 1000 and after[2] == before[2]
