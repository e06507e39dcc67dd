"""Prints the table of docs/python.md. Run it with a Python that has both tarsier and cv2."""

import subprocess
import sys
import time
import timeit
from importlib import metadata

import cv2
import numpy as np

import tarsier

IMPORT = """
import numpy, resource, time
def resident():
    return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize()
start = time.process_time(), resident()
import {}
print(time.process_time() - start[0], resident() - start[1])
"""


def megabytes_installed(package):
    return sum(file.locate().stat().st_size for file in metadata.files(package)) / 1e6


def cost_of_import(module):
    """The least seconds and bytes, beyond numpy's, in 15 new processes."""
    command = [sys.executable, "-c", IMPORT.format(module)]
    runs = [subprocess.check_output(command).split() for _ in range(15)]
    return np.array(runs, float).min(axis=0)


def microseconds(call, count):
    return min(timeit.repeat(call, timer=time.process_time, number=count, repeat=25)) / count * 1e6


def row(title, values):
    print(f"| {title} |", " | ".join(f"{value:.1f}" for value in values), "|")


def main():
    opencv, = metadata.packages_distributions()["cv2"]
    print(f"Python {sys.version.split()[0]}, numpy {np.__version__}, {opencv} {cv2.__version__}")
    row("Installed, MB", map(megabytes_installed, ["tarsier", opencv]))
    seconds, memory = np.transpose([cost_of_import(module) for module in ("tarsier", "cv2")])
    row("Import, ms", seconds * 1e3)
    row("Memory of the import, MB", memory / 1e6)

    cv2.setNumThreads(1)
    one = tarsier.Context(threads=1)
    frame = tarsier.convert(tarsier.Camera("scene").read(), "gray8")
    tiny, out = frame[:8, :8].copy(), np.zeros((8, 8), np.uint8)
    for title, count, *calls in [
        ("Threshold of 8x8 into `out`", 2000, lambda: tarsier.threshold(tiny, out=out, context=one),
         lambda: cv2.threshold(tiny, 127, 255, cv2.THRESH_BINARY, out)),
        ("Threshold of 8x8 into a new array", 2000, lambda: tarsier.threshold(tiny, context=one),
         lambda: cv2.threshold(tiny, 127, 255, cv2.THRESH_BINARY)),
        ("A line of 8 pixels", 500, lambda: tarsier.draw_line(out, (0, 0), (7, 7), 255),
         lambda: cv2.line(out, (0, 0), (7, 7), 255, lineType=cv2.LINE_AA)),
        ("Gaussian blur 5x5 of 640x480", 50,
         lambda: tarsier.gaussian_blur(frame, side=5, context=one),
         lambda: cv2.GaussianBlur(frame, (5, 5), 0)),
    ]:
        row(f"{title}, \N{MICRO SIGN}s", [microseconds(call, count) for call in calls])


if __name__ == "__main__":
    main()
